"""What the browser's Scrabble board is told, and the questions that it asks."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, convert

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.scrabble.board import (
    SIZE,
    Exchange,
    Move,
    Play,
    fit,
    play_of,
    tile_at,
)
from tilenook.games.scrabble.challenges import nameable
from tilenook.games.scrabble.definitions import format_meanings, words_of
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.score_sheet import entries
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.text import (
    format_final_adjustments,
    format_near_end,
    format_play_score,
    format_recent,
)
from tilenook.games.scrabble.tiles import RACK_SIZE
from tilenook.games.scrabble.twos import two_letter_words

Line = Annotated[int, Meta(ge=0, lt=SIZE)]
Tile = Annotated[str, Meta(min_length=1, max_length=1)]


class Preview(Struct, tag="preview"):
    tiles: Annotated[list[tuple[Line, Line, Tile]], Meta(max_length=RACK_SIZE)]


class Define(Struct, tag="define"):
    square: tuple[Line, Line]


class Twos(Struct, tag="twos"):
    pass


def position(rules: Scrabble, view: View, names: Sequence[str], before: View | None) -> object:
    letters = rules.tiles.letters
    news = [format_recent(rules, view, names), *format_final_adjustments(view, names, rules.tiles)]
    if view.turn is not None:
        news.append(format_near_end(view))
    return {
        "board": view.board,
        "premiums": rules.layout.premiums,
        "rack": view.rack,
        "values": rules.tiles.values,
        "faces": {tile: rules.tiles.spell(tile) for tile in letters},
        "keys": {rules.tiles.spell(tile): tile.upper() for tile in letters + letters.lower()},
        "fresh": view.last_squares,
        "bag": view.bag,
        "unseen": view.unseen,
        "mostToExchange": rules.tiles.most_to_exchange(view.bag),
        "checksWords": not rules.has_challenges,
        "doubtful": _doubtful(rules, view),
        "nameable": [
            (rules.tiles.spell(word), word) for word in nameable(rules.options.challenge, view)
        ],
        "mustAnswer": view.must_answer,
        "passEnds": view.scoreless == MAX_SCORELESS - 1,
        "sheet": [(names[seat], what, points) for seat, what, points in entries(view, rules.tiles)],
        "news": rules.tiles.spell(" ".join(news).strip()),
    }


def _doubtful(rules: Scrabble, view: View) -> list[str]:
    """The words that this seat may challenge now."""
    can = view.can_challenge and view.turn == view.seat
    return [rules.tiles.spell(word) for word in view.history[-1].words] if can else []


def mark(rules: Scrabble, view: View, move: Move, heat: bytes) -> object:
    placement = fit(view.board, move).placement if isinstance(move, Play) else {}
    return {
        "tiles": [(*square, tile) for square, tile in placement.items()],
        "exchange": move.tiles if isinstance(move, Exchange) else "",
        "words": words_of(rules, view, move),
    }


def hint(rules: Scrabble, view: View, hint: Hint) -> object:
    return mark(rules, view, rules.read_move(hint.move), b"")


def answer(rules: Scrabble, view: View, question: object, dice: Dice) -> object:
    asked = convert(question, Preview | Define | Twos)
    if isinstance(asked, Twos):
        try:
            return " ".join(two_letter_words(rules))
        except IllegalMove as error:
            return str(error)
    if isinstance(asked, Define):
        return format_meanings(rules, view, asked.square)
    placement, score = {(row, column): tile for row, column, tile in asked.tiles}, None
    try:
        if any(tile_at(view.board, square) for square in placement):
            raise IllegalMove(_("There is a tile there already."))
        play = play_of(view.board, placement)
        score = rules.preview(view, play).score
        rules.check(view, play)
    except IllegalMove as error:
        return {"move": None, "score": score, "text": rules.tiles.spell(str(error))}
    return {
        "move": rules.write_move(play),
        "score": score,
        "text": format_play_score(rules, view, play),
    }
