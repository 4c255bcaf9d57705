"""A hint's three steps, for a move that has been chosen. No engine is needed."""

from collections.abc import Callable
from typing import Literal

from tilenook.core.engine import Hint, Ranking
from tilenook.core.language import N_
from tilenook.core.remarks import Phrase
from tilenook.games.scrabble.board import COLUMNS, Exchange, Move, Play, square_name
from tilenook.games.scrabble.coach.features import (
    TRIPLE_WORD,
    kept,
    laid,
    outline_of,
    premiums_used,
)
from tilenook.games.scrabble.coach.habits import ENDGAME, SCORELESS
from tilenook.games.scrabble.coach.remarks import (
    Defined,
    LookHere,
    Merit,
    Outline,
    PlayThis,
    Several,
)
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import RACK_SIZE

_WORTH_NAMING, _MAX_MEANINGS = 6, 2
_NEW_WORD = N_("It takes a word that may be new to you.")
_NO_RANKING = Ranking(())


def merit_of(rules: Scrabble, view: View, move: Move, greedier: Outline | None = None) -> Merit:
    """`greedier` is a play that scores more and keeps worse tiles, if there is one."""
    if not isinstance(move, Play):
        return Merit("exchange" if isinstance(move, Exchange) else "pass")
    if laid(move) == RACK_SIZE:
        return Merit("bingo")
    if not (view.bag or kept(view, move)):
        return Merit("out")
    used = premiums_used(view.board, move, rules.tiles, rules.layout.premiums)
    best = used.get(TRIPLE_WORD) or max(used.values(), default=None)
    across = sum(rules.score(view.board, move).points[1:])
    if greedier and TRIPLE_WORD not in used:
        return Merit("leave", greedier.name, greedier.score)
    if best and (best.sign == TRIPLE_WORD or best.points >= max(across, _WORTH_NAMING)):
        return Merit(best.sign, square_name(best.square))
    return Merit("words" if across >= _WORTH_NAMING else "plain")


def meanings(rules: Scrabble, words: tuple[str, ...], knows: Callable[[str], bool]) -> Phrase:
    """Of a play's words that are new to the player, the shortest first."""
    new = sorted((word for word in dict.fromkeys(words) if not knows(word)), key=len)
    told = [
        Defined(rules.tiles.spell(word), define(word, rules.lexicon) or "", word != words[0])
        for word in sorted(new[:_MAX_MEANINGS], key=words.index)
    ]
    return Several(tuple(each.phrase for each in told)).phrase if told else ""


def hint_for(
    rules: Scrabble,
    view: View,
    move: Move,
    *,
    knows: Callable[[str], bool] = lambda word: True,
    greedier: Outline | None = None,
    is_explained: bool = True,
    outlook: tuple[Outline, Literal["open", "last", "endgame"]] | None = None,
    ranking: Ranking = _NO_RANKING,
) -> Hint:
    """`outlook` is what a search has found of the move, and at which stage of the game."""
    outline, stage = outlook or (outline_of(rules, view, move), "open")
    merit = merit_of(rules, view, move, greedier)
    new = meanings(rules, rules.words_of(view, move), knows)
    is_telling = stage == "open" or merit.kind in ("out", "bingo")
    reason = Several((merit.phrase if is_telling and is_explained else "", new))
    said = PlayThis(outline, stage, reason.phrase).phrase
    idea = merit.idea if is_telling else (ENDGAME if stage == "endgame" else SCORELESS).nudge
    idea_told = Several((idea, _NEW_WORD if new else "")).phrase
    if not isinstance(move, Play):
        return Hint(rules.write_move(move), said, ranking, idea_told)
    line = f"{move.row + 1}" if move.across else COLUMNS[move.column]
    place = LookHere(move.across, line, laid(move)).phrase
    return Hint(rules.write_move(move), said, ranking, idea_told, place, tuple(move.placement))
