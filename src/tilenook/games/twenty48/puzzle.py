"""The daily puzzle: a crowded board, and the one way to merge its large tiles in five moves.

No new tile appears, so nothing is left to luck. A change to how a board is dealt or accepted
changes every day's puzzle, past days' too.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from tilenook.core.chance import Dice
from tilenook.core.language import _, ngettext
from tilenook.core.puzzle import AnswerStep, Try
from tilenook.core.rules import AnyRules
from tilenook.core.text import listed, sentence_case, sentences
from tilenook.games.twenty48 import notation, text
from tilenook.games.twenty48.board import DIRECTIONS, Board, Cell, Move, largest, legal_moves, slide
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import Twenty48, View

MOVES = 5
_SIZE = 4
_CELLS = [(row, column) for row, column in product(range(_SIZE), repeat=2)]
_TARGETS = 512, 1024, 2048
_SMALL_TILES = 2, 2, 4, 4, 8, 8, 16
_MAX_SMALL_PAIRS = 2
"""Each pair of equal neighbours is one more thing to keep in mind."""


class Puzzle:
    def __init__(self, dice: Dice) -> None:
        self.rules: AnyRules = Twenty48(Options("classic"))
        self.target = dice.choice(_TARGETS)
        self.board, self.solution = _find(self.target, dice)
        self.position = notation.write_board(self.board)

    @property
    def goal(self) -> str:
        told = _("Save this crowded board: make {tile} in {moves} moves. No new tiles appear.")
        return told.format(tile=self.target, moves=MOVES)

    @property
    def typing_help(self) -> str:
        return _("Move with up, down, left and right, or w, a, s and d.")

    def follow(self, moves: Sequence[Move]) -> Try[View]:
        view = View(self.board)
        for move in moves:
            self.rules.check(view, move)
            board, points = slide(view.board, move)
            view = View(board, view.score + points, move, points)
        if largest(view.board) >= self.target:
            return Try(view, _("You made {target}.").format(target=self.target), "solved")
        if (left := MOVES - len(moves)) > 0:
            told = ngettext("You have {n} move left.", "You have {n} moves left.", left)
            return Try(view, told.format(n=left))
        sound = next(n for n, move in enumerate(moves) if move != self.solution[n])
        told = ngettext(
            "Your first move was good, but then sliding {move} was a mistake.",
            "Your first {n} moves were good, but then sliding {move} was a mistake.",
            sound,
        )
        told = told if sound else _("As a first move, {move} was wrong.")
        told = told.format(n=sound, move=text.name_move(moves[sound]))
        message = _("Begin with {moves}.")
        more = sentences(told, message.format(moves=_in_words(self.solution[: sound + 1])))
        return Try(
            view, _("Your moves ran out."), "close" if sound >= 2 else "missed", (told, more)
        )

    def answer(self) -> str:
        message = _("The way is {solution}. No other first four moves lead there.")
        return message.format(solution=_in_words(self.solution))

    def steps(self) -> list[AnswerStep[View, Move]]:
        views = [self.follow(self.solution[:n]).view for n in range(MOVES + 1)]
        before, after = (sum(map(bool, sum(views[n].board, ()))) for n in (0, -1))
        message = _("That makes {target}, and {before} tiles have become {after}.")
        ending = message.format(target=self.target, before=before, after=after)
        return [
            *(
                AnswerStep(view, move, _explain(view.board, move))
                for view, move in zip(views, self.solution, strict=False)
            ),
            AnswerStep(views[-1], None, ending),
        ]

    def draw(self, view: View) -> str:
        return text.draw_board(view.board)


def _find(target: int, dice: Dice) -> tuple[Board, tuple[Move, ...]]:
    while True:
        board = _deal(target, dice)
        ways = list(_ways(board, target, MOVES))
        # The last two tiles merge either way along their line.
        is_clear = len({way[:-1] for way in ways}) == 1 and len(ways[0]) == MOVES
        if is_clear and len(set(ways[0])) > 2 and not _yields_to_greed(board, target):
            return board, ways[0]


def _deal(target: int, dice: Dice) -> Board:
    """Large tiles that add up to the target trail from a corner, and small ones fill the rest."""
    tiles: dict[Cell, int] = {dice.choice([(0, 0), (0, 3), (3, 0), (3, 3)]): target // 2}
    for share in 4, 8, 16, 16:
        row, column = next(reversed(tiles))
        free = [cell for cell in _CELLS if cell not in tiles]
        near = [(r, c) for r, c in free if abs(r - row) <= 1 and abs(c - column) <= 1]
        tiles[dice.choice(near or free)] = target // share
    tiles[dice.choice([cell for cell in _CELLS if cell not in tiles])] = 0
    while True:
        board = tuple(
            tuple(tiles.get((r, c), dice.choice(_SMALL_TILES)) for c in range(_SIZE))
            for r in range(_SIZE)
        )
        lanes = (*board, *zip(*board, strict=True))
        if sum(a == b for lane in lanes for a, b in pairwise(lane)) <= _MAX_SMALL_PAIRS:
            return board


def _ways(board: Board, target: int, moves: int) -> Iterator[tuple[Move, ...]]:
    """Every way to make the target in so many moves or fewer."""
    if largest(board) >= target:
        yield ()
    elif moves and _largest_pair(board) << moves >= target:  # A move at most doubles that pair.
        for move in DIRECTIONS:
            if (after := slide(board, move)[0]) != board:
                yield from ((move, *rest) for rest in _ways(after, target, moves - 1))


def _largest_pair(board: Board) -> int:
    """The largest tile that is on the board twice."""
    tiles = sorted(sum(board, ()), reverse=True)
    return next((tile for tile, other in pairwise(tiles) if tile == other), 0)


def _yields_to_greed(board: Board, target: int) -> bool:
    for __ in range(MOVES):
        board = max((slide(board, move) for move in legal_moves(board)), key=lambda s: s[1])[0]
    return largest(board) >= target


def _explain(board: Board, move: Move) -> str:
    pair = _largest_pair(board)

    def merges(direction: Move) -> bool:
        return sum(slide(board, direction)[0], ()).count(2 * pair) > sum(board, ()).count(2 * pair)

    if merges(move) and 2 * pair > largest(board):
        told = _("{move} merges the {pair}s.")
    elif merges(move):
        told = _(
            "{move} merges the {pair}s. So would {opposite}, but the rest could not follow in time."
        )
    elif any(map(merges, DIRECTIONS)):
        told = _("The {pair}s could merge now, but wait. {move} first moves the rest into place.")
    else:
        told = _("The {pair}s cannot merge yet. {move} brings them together.")
    opposite = text.name_move(DIRECTIONS[DIRECTIONS.index(move) - 2])
    return told.format(move=sentence_case(text.name_move(move)), pair=pair, opposite=opposite)


def _in_words(moves: Sequence[Move]) -> str:
    return listed(map(text.name_move, moves), "and")
