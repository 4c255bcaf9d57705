"""The play that an entry means. Paper often leaves out the square, and which tile was a blank."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.text import format_points, listed, sentences
from tilenook.games.scrabble import challenges, notation
from tilenook.games.scrabble.board import EMPTY, EMPTY_BOARD, SQUARES, Board, Play, fit
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import off_board
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, without

_PLACES_TOLD = 6


def with_blanks(rules: Scrabble, board: Board, typed: Play, rack: str, score: int | None) -> Play:
    """A blank stands in for a letter that the rack lacks, and the score tells for which."""
    plays = notation.blank_choices(fit(board, typed), rack)
    scores = {play: rules.score(board, play).score for play in plays}
    return max(plays, key=lambda play: (scores[play] == score, scores[play]))


def may_lack_blank(rules: Scrabble, board: Board, play: Play, score: int) -> bool:
    """Whether the play would make this score if one more of its tiles were a blank."""
    if BLANK not in without(off_board(board, rules.tiles), play.tiles):
        return False
    racks = (without(play.tiles, tile) + BLANK for tile in set(play.tiles))
    plays = (each for rack in racks for each in notation.blank_choices(play, rack))
    return any(rules.score(board, each).score == score for each in plays)


def locate(rules: Scrabble, board: Board, word: str, rack: str, score: int | None) -> Play:
    """The one place where a word makes this score, and only listed words across it."""
    scores = {}
    for play in _places(board, word):
        with suppress(IllegalMove):
            laid = with_blanks(rules, board, play, rack, score)
            scored = rules.score(board, laid)
            is_held = len(laid.tiles + without(rack, laid.tiles)) <= RACK_SIZE
            crossing = [each for each in scored.words if each != word.upper()]
            is_whole = len(crossing) < len(scored.words)
            if is_held and is_whole and not challenges.unlisted(crossing, rules.lexicon):
                scores[play] = scored.score
    fitting = [play for play in scores if score in (None, scores[play])]
    if len(fitting) == 1:
        return fitting[0]
    ask = _("Type its square before it, or choose that on the board.")
    if not scores:
        raise BadInput(sentences(_("No place was found for {word}.").format(word=word), ask))
    best = sorted(fitting or scores, key=lambda play: -scores[play])[:_PLACES_TOLD]
    places = listed((f"{notation.place_of(play)} ({scores[play]})" for play in best), "and")
    told = (
        _("{word} fits in several places, such as {places}.")
        if fitting
        else _("No place was found where {word} makes {points}. It fits at {places}.")
    )
    points = format_points(score or 0)
    raise BadInput(sentences(told.format(word=word, places=places, points=points), ask))


def _places(board: Board, word: str) -> Iterator[Play]:
    """Those where no tile is in the way, which is far quicker to see than whether a play fits."""
    columns = tuple(map("".join, zip(*board, strict=True)))
    for row, column in SQUARES:
        across = Play(row, column, True, word)
        ways = {across: board[row][column:]}
        if board != EMPTY_BOARD:
            ways[replace(across, across=False)] = columns[column][row:]
        for play, line in ways.items():
            pairs = zip(line.upper(), word.upper(), strict=False)
            if len(line) >= len(word) and all(there in (EMPTY, tile) for there, tile in pairs):
                yield play
