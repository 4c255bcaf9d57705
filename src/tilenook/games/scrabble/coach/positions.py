"""Making a position in which a habit would cost something, by dealing until one does."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.games.scrabble.board import (
    EMPTY,
    EMPTY_BOARD,
    Accept,
    Board,
    Challenge,
    Exchange,
    Move,
    Pass,
    Play,
    with_tiles,
)
from tilenook.games.scrabble.challenges import unlisted
from tilenook.games.scrabble.coach import habits
from tilenook.games.scrabble.coach.features import kept, laid, open_triples
from tilenook.games.scrabble.coach.units import EVERYDAY, EXPERT
from tilenook.games.scrabble.coach.virtues import VIRTUES
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, Turn, View, off_board
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, in_order, without
from tilenook.games.scrabble.wordlists import everyday_words, offensive_words

if TYPE_CHECKING:
    from tilenook.games.scrabble.coach.coach import Coach

_PLAYS = 2, 6, 11
"""By stage, the fewest words on the board."""
_MAX_LAID = 4, 5, RACK_SIZE
_LEADS = 45, 30, 20
_BOARDS, _RACKS_A_BOARD, _MAX_PLAYS, _OPTIONS_READ = 200, 30, 40, 40
_CLEAR_GAP = 5
_HELD = {habits.BLANK: BLANK, habits.ESS: "S"}
_OF_GREED = habits.BLANK, habits.ESS, habits.VOWELS, habits.TWINS, habits.AWKWARD, habits.EXCHANGE
"""In these, it is the highest score that tempts."""
_ALIKE = "AEIOUY", "CK", "SZ", "GJ"
_CODES = {habit.code: habit for habit in habits.HABITS}


class Found(NamedTuple):
    view: View
    answer: Move
    tempting: Move
    """What someone with the habit would do."""


def after_play(rules: Scrabble, view: View, play: Play) -> View:
    """The view once the other player has made a play that may be challenged."""
    scored, board = rules.score(view.board, play), with_tiles(view.board, play.placement)
    turn = Turn(1, rules.write_move(play), scored.score, tuple(play.placement), scored.words)
    return replace(
        _view(rules, board, view.rack),
        scores=(view.scores[0], view.scores[1] + scored.score),
        history=(turn,),
        can_challenge=True,
    )


def _view(rules: Scrabble, board: Board, rack: str) -> View:
    """The scores are level, and about what such a board would have made."""
    unseen = without(off_board(board, rules.tiles), rack)
    other, score = min(len(unseen), RACK_SIZE), 3 * len("".join(board).replace(EMPTY, ""))
    bag = len(unseen) - other
    return View(board, in_order(rack), (score, score), 0, 0, bag, (len(rack), other), unseen)


class Dealer:
    def __init__(self, rules: Scrabble, coach: "Coach", habit: str, stage: int, dice: Dice) -> None:
        self._rules, self._coach, self._stage, self._dice = rules, coach, stage, dice
        self._habit, self._virtue = _CODES[habit], VIRTUES[habit]
        self._common = everyday_words(rules.lexicon, "common")

    def find(self) -> Found:
        sift = {habits.PHONY: self._with_phony, habits.CHALLENGE: self._with_open_play}
        for view in self._views():
            if found := sift.get(self._habit, self._with_temptation)(view):
                return found
        raise TilenookError(_("No position of this kind was found. Try again."))

    def _views(self) -> Iterator[View]:
        is_ending, stage = self._habit is habits.ENDGAME, self._stage
        size = 3 + stage if is_ending else RACK_SIZE
        for __ in range(_BOARDS):
            plays = _MAX_PLAYS if is_ending else _PLAYS[stage] + self._dice.below(3)
            board = self._board(plays, size + RACK_SIZE)
            if self._habit is habits.PREMIUM and not open_triples(board, None):
                continue
            for __ in range(_RACKS_A_BOARD):
                view = self._dealt(board, size, _HELD.get(self._habit, ""))
                if view.rack_sizes[1] and (view.bag == 0) == is_ending:
                    yield view

    def _board(self, plays: int, tiles_left: int) -> Board:
        """It is made of common words, with no blank."""
        board, rules = EMPTY_BOARD, self._rules
        for __ in range(plays):
            if len(off_board(board, rules.tiles)) <= tiles_left:
                break
            for each in islice(self._coach.options(self._dealt(board, RACK_SIZE)), _OPTIONS_READ):
                if isinstance(each.move, Play) and self._common.issuperset(each.words):
                    board = with_tiles(board, each.move.placement)
                    break
        return board

    def _dealt(self, board: Board, size: int, held: str = "") -> View:
        """A rack has a blank only if it must."""
        tiles = off_board(board, self._rules.tiles)
        rack, bag = held * (held in tiles), list(without(tiles, held).replace(BLANK, ""))
        while bag and len(rack) < size:
            rack += bag.pop(self._dice.below(len(bag)))
        return _view(self._rules, board, rack)

    def _is_answer(self, view: View, move: Move) -> bool:
        """Whether it shows the habit's cure, and is not too hard to find."""
        rules, stage = self._rules, self._stage
        most = RACK_SIZE if self._habit is habits.BINGO else _MAX_LAID[stage]
        longest = min(most + 1, RACK_SIZE) + stage
        words = rules.words_of(view, move)
        is_short = laid(move) <= most and all(len(word) <= longest for word in words[:1])
        is_plain = stage == len(_PLAYS) - 1 or self._common.issuperset(words)
        is_kind = isinstance(move, Play) or self._habit in (habits.EXCHANGE, habits.SCORELESS)
        return is_short and is_plain and is_kind and bool(self._virtue(rules, view, move))

    def _with_temptation(self, view: View) -> Found | None:
        if self._habit is habits.SCORELESS:
            lead = self._dice.choice((-1, 1)) * _LEADS[self._stage]
            scores = view.scores[0] + max(lead, 0), view.scores[1] - min(lead, 0)
            view = replace(view, scores=scores, scoreless=MAX_SCORELESS - 1)
        if (tempting := self._tempting(view)) is None:
            return None
        appraisal = self._coach.appraise(view, tempting, None, EVERYDAY)
        answer = self._rules.read_move(appraisal.best or "-")
        is_clear = appraisal.cost and appraisal.loss >= _CLEAR_GAP
        return Found(view, answer, tempting) if is_clear and self._is_answer(view, answer) else None

    def _tempting(self, view: View) -> Move | None:
        """By static values, which are quick. None if the position is not worth a search."""
        rules, habit, options = self._rules, self._habit, self._coach.options(view)
        if (best := next(options, None)) is None:
            return None
        if habit is habits.SCORELESS:
            return next((m for m in (best.move, Pass()) if not self._virtue(rules, view, m)), None)
        if not self._is_answer(view, best.move):
            return None
        if habit is habits.TURN:
            return Exchange(view.rack)
        if habit is habits.TRIPLE:
            close = takewhile(lambda each: best.worth - each.worth < _CLEAR_GAP, options)
            higher = (each.move for each in close if each.score > best.score)
            return next((move for move in higher if not self._virtue(rules, view, move)), None)
        if habit in _OF_GREED:
            top = self._coach.highest_score(view)
            rivals = iter([top] if top and top.score > best.score else [])
        else:
            rivals = islice(options, _OPTIONS_READ * 5)
        rival = next((each for each in rivals if not self._virtue(rules, view, each.move)), None)
        return rival.move if rival and best.worth - rival.worth >= _CLEAR_GAP else None

    def _with_phony(self, view: View) -> Found | None:
        """The rack can misspell its best play."""
        best = next(self._coach.options(view), None)
        if not (best and isinstance(best.move, Play) and self._is_answer(view, best.move)):
            return None
        phonies = self._misspelled(view, best.move, kept(view, best.move))
        return Found(view, best.move, self._dice.choice(phonies)) if phonies else None

    def _with_open_play(self, view: View) -> Found | None:
        """Half of the plays are good. Past the first stage, those have words that look wrong."""
        best = next(self._coach.options(view, EXPERT if self._stage else EVERYDAY), None)
        if not (best and isinstance(play := best.move, Play)):
            return None
        if self._stage and all(map(self._coach.knows, best.words)):
            return None
        if not (phonies := self._misspelled(view, play, view.unseen)):
            return None
        answer, tempting, is_phony = Accept(), Challenge(), self._dice.below(2)
        play = self._dice.choice(phonies) if is_phony else play
        own = self._dealt(with_tiles(view.board, play.placement), RACK_SIZE).rack
        view = after_play(self._rules, replace(view, rack=own), play)
        return Found(view, tempting, answer) if is_phony else Found(view, answer, tempting)

    def _misspelled(self, view: View, play: Play, tiles: str) -> list[Play]:
        """With one of these tiles for one that sounds like it, so that it looks like a word."""
        rules, found = self._rules, []
        for at, old in enumerate(play.word if len(play.word) > 3 else ""):
            alike = next((group for group in _ALIKE if old in group), "")
            for new in sorted(set(tiles) & set(alike)):
                phony = replace(play, word=play.word[:at] + new + play.word[at + 1 :])
                words = rules.score(view.board, phony).words
                if unlisted(words, rules.lexicon) and offensive_words(rules.lexicon).isdisjoint(
                    words
                ):
                    found.append(phony)
        return found
