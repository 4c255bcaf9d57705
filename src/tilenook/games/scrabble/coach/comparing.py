"""Finding what, on the board or the rack, tells two moves apart."""

import unicodedata
from collections.abc import Iterator

from tilenook.games.scrabble.board import (
    PREMIUMS,
    SQUARES,
    Board,
    Exchange,
    Move,
    Play,
    Square,
    step,
    tile_at,
    with_tiles,
)
from tilenook.games.scrabble.coach import reasons
from tilenook.games.scrabble.coach.choices import Choice
from tilenook.games.scrabble.coach.reasons import MoveDifference
from tilenook.games.scrabble.engine.scoreless import can_end, is_last
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE

_NOTICEABLE = 4
"""Points of score, leave or reply that can explain a difference by themselves."""


def difference(
    view: View, played: Choice, better: Choice, loss: float, *, endgame: bool
) -> MoveDifference:
    """The largest part of what a move gave up."""
    pair = played.outline, better.outline
    if endgame:
        goes_out = isinstance(better.move, Play) and not better.leave and bool(played.leave)
        return (reasons.MissedGoingOut if goes_out else reasons.WorseEnding)(*pair)
    if turns_on_ending(view, played, better):
        if not is_last(view):
            return reasons.OfferedEnding(*pair)
        return (reasons.EndedBadly if _laid(better.move) else reasons.MissedEnding)(*pair)
    if _laid(better.move) == RACK_SIZE > _laid(played.move):
        return reasons.MissedBingo(*pair)
    if isinstance(better.move, Exchange) and not isinstance(played.move, Exchange):
        return reasons.MissedExchange(*pair)
    if better.score and not isinstance(played.move, Play):
        return reasons.GaveUpTurn(*pair)
    parts = [part for part in _parts(view, played, better) if part[0] >= max(_NOTICEABLE, loss / 4)]
    if parts:
        return max(parts, key=lambda part: part[0])[1]
    if _laid(played.move) >= view.bag > _laid(better.move) and len(view.scores) == 2:
        return reasons.EmptiedBag(*pair)
    return reasons.TwoProspects(*pair)


def turns_on_ending(view: View, played: Choice, better: Choice) -> bool:
    """Whether what tells the two apart is that scoreless turns are about to end the game."""
    involved = not _laid(played.move) or (is_last(view) and not _laid(better.move))
    return can_end(view) and involved and better.win > played.win


def _parts(view: View, played: Choice, better: Choice) -> Iterator[tuple[float, MoveDifference]]:
    """Each reason that may hold, with the points that it accounts for."""
    pair = played.outline, better.outline
    keeps_better = bool(better.leave) and better.leave_value >= played.leave_value + _NOTICEABLE
    premium = _premium(played.move, better.move, played.premiums)
    if len(better.words) > len(played.words) + (premium is not None):
        others = tuple(map(better.tiles.spell, better.words[1:]))
        yield better.score - played.score, reasons.FewerWords(*pair, keeps_better, others)
    yield better.score - played.score, reasons.FewerPoints(*pair, keeps_better, premium)
    yield better.leave_value - played.leave_value, _about_the_leave(played, better)
    moves = played.move, better.move, None
    mine, other, already = (open_triples(view.board, move, played.premiums) for move in moves)
    for square in sorted(mine - other - already):
        yield played.reply, reasons.OpenedTriple(*pair, square)


def _about_the_leave(played: Choice, better: Choice) -> MoveDifference:
    pair = played.outline, better.outline
    mine, other = played.leave, better.leave
    if other.count(BLANK) > mine.count(BLANK):
        return reasons.SpentBlank(*pair)
    if _laid(played.move) and "S" in other and "S" not in mine and played.score - better.score < 10:
        return reasons.SpentEss(*pair)
    (vowels, consonants), balanced = _mix(played), _mix(better)
    lopsided = vowels - consonants >= 2 or consonants - vowels >= 3
    if lopsided and abs(vowels - consonants) > abs(balanced[0] - balanced[1]):
        return reasons.KeptUnbalanced(*pair, vowels, consonants)
    for letter in mine.replace(BLANK, ""):
        if mine.count(letter) > max(other.count(letter), 1):
            return reasons.KeptTwins(*pair, played.tiles.spell(letter))
    return reasons.WorseLeave(*pair, round(better.leave_value - played.leave_value))


def open_triples(
    board: Board, move: Move | None, premiums: tuple[str, ...] = PREMIUMS
) -> set[Square]:
    """The free triple word squares that have a tile to play from, in their line and near."""
    after = with_tiles(board, move.placement) if isinstance(move, Play) else board

    def is_open(square: Square, across: bool, way: int) -> bool:
        line = [step(square, across, way * count) for count in range(1, RACK_SIZE + 1)]
        return any(tile_at(after, at) for at in line)

    return {
        square
        for square in SQUARES
        if premiums[square[0]][square[1]] == "=" and not tile_at(after, square)
        for across in (True, False)
        # A word along an edge is what players mean by a way to a triple.
        if square[not across] in (0, 14)
        for way in (-1, 1)
        if is_open(square, across, way)
    }


def _premium(played: Move, better: Move, premiums: tuple[str, ...]) -> tuple[Square, str] | None:
    mine, other = (set(m.placement) if isinstance(m, Play) else set() for m in (played, better))
    for sign in reasons.PREMIUM_REASONS:
        if any(premiums[row][column] == sign for row, column in mine - other):
            break
        for row, column in sorted(other - mine):
            if premiums[row][column] == sign:
                return (row, column), sign
    return None


def _laid(move: Move) -> int:
    return len(move.tiles) if isinstance(move, Play) else 0


def _mix(choice: Choice) -> tuple[int, int]:
    """Vowels and consonants kept. A letter of another alphabet, like a blank, is neither."""
    letters = [unicodedata.normalize("NFD", choice.tiles.spell(tile))[0] for tile in choice.leave]
    vowels = sum(letter in "AEIOU" for letter in letters)
    return vowels, sum("A" <= letter <= "Z" for letter in letters) - vowels
