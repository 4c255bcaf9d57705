"""A hint in three steps: the habit that decides the move, the tiles to watch, and the move."""

from collections.abc import Sequence
from functools import partial

from tilenook.core.engine import Hint, Ranking
from tilenook.core.language import N_
from tilenook.core.remarks import Phrase
from tilenook.games.twenty48.board import Board, Cell, Move, largest, merges, slide, tile_moves
from tilenook.games.twenty48.coach import reasons
from tilenook.games.twenty48.coach.remarks import LookAtTiles, SlideThere, SolvedChance

_ONLY_MOVE = N_("Nothing can slide any other way.")
_NO_HARM = N_("No move does any harm here, so keep your largest tiles together in one corner.")
_LOOK_FURTHER = N_("Nothing plain decides this move. Picture the move that would follow each one.")
_PAYS_LATER = N_("It leaves you the best moves later on.")


def hint(
    board: Board,
    ranking: Ranking,
    reason: reasons.Difference | None,
    as_good: Sequence[Move] = (),
    chance: float | None = None,
) -> Hint:
    """For the ranking's first move, which has this reason over another."""
    move, others = Move(ranking.moves[0].move), len(ranking.moves) - 1
    slide_there = partial(SlideThere, move, as_good=tuple(as_good), outlook=solved(move, chance))
    if reason and reason.habit:
        said = slide_there(reason.phrase).phrase
        cells = sorted(_concerned(board, reason), key=lambda at: (-board[at[0]][at[1]], at))
        tiles = tuple(board[row][column] for row, column in cells)
        place = LookAtTiles(tiles, cells[0]).phrase if cells else ""
        return Hint(move.value, said, ranking, reason.habit.nudge, place, tuple(cells))
    if not others:
        return Hint(move.value, slide_there(_ONLY_MOVE).phrase, ranking)
    idea, why = (_NO_HARM, "") if len(as_good) == others else (_LOOK_FURTHER, _PAYS_LATER)
    return Hint(move.value, slide_there(why).phrase, ranking, idea)


def solved(move: Move, chance: float | None) -> Phrase:
    return SolvedChance(move, chance).phrase if chance else ""


def _concerned(board: Board, reason: reasons.Difference) -> list[Cell]:
    """Where the tiles are now that a reason speaks of, as they will be after a move."""
    slid, trips = slide(board, reason.better)[0], list(tile_moves(board, reason.better))
    ends = merges(board, reason.better)
    match reason:
        case reasons.WedgedTile(cell=cell):
            trips, ends = list(tile_moves(board, reason.played)), {cell: 0}
        case reasons.MissedWin():
            ends = {end: tile for end, tile in ends.items() if tile == largest(board)}
        case reasons.MissedMerge():
            ends = {end: tile for end, tile in ends.items() if tile == reason.tile}
        case reasons.NotLinedUp():
            onward = max(Move.LEFT, Move.UP, key=lambda m: reason.tile in merges(slid, m).values())
            joined = merges(slid, onward)
            later = tile_moves(slid, onward)
            ends = {at: tile for tile, at, end in later if joined.get(end) == reason.tile}
        case _ if named := reason.tiles():
            whole = {end: tile for tile, _, end in trips if tile in named and end not in ends}
            lacking = set(named) - set(whole.values())
            ends = whole | {end: tile for end, tile in ends.items() if 2 * tile in lacking}
    return [start for _, start, end in trips if end in ends]
