"""How the course lays and scores words, and the answer to each task."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from tilenook.games.scrabble.board import SIZE, SQUARES, Square, on_board, step
from tilenook.games.scrabble.tiles import ENGLISH

Letters: TypeAlias = dict[Square, str]
"""The board: what is on each square that is not empty."""


class Course(Struct, frozen=True):
    words: tuple[str, ...]
    bonus: tuple[tuple[int, ...], ...]


class Word(NamedTuple):
    start: Square
    across: bool
    text: str

    @property
    def letters(self) -> Letters:
        """Those that do not run past the edge."""
        squares = (step(self.start, self.across, n) for n in range(SIZE))
        laid = zip(squares, self.text, strict=False)
        return {square: letter for square, letter in laid if on_board(square)}


class Task(Struct, frozen=True):
    number: int
    words: tuple[Word, ...] = ()
    inside: str = ""
    """XX: a word that contains it doubles on each 1."""
    ending: str = ""
    """YY: a word that ends in it triples on each 2."""


def answer(task: Task, course: Course) -> str:
    """Exactly what the checker expects."""
    if task.number == 6:
        return _duel(task, course)
    board = {square: letter for word in task.words for square, letter in word.letters.items()}
    first, second = (sum(score(w, task, course) for w in task.words[n::2]) for n in (0, 1))
    unplayed = _unplayed(course, task.words)
    if task.number in (2, 3):
        return f"Player 1: {first} Points\nPlayer 2: {second} Points\n"
    if task.number == 4 and (move := next(moves(board, unplayed), None)):
        board |= move.letters
    if task.number == 5:
        move = best_move(board, unplayed, task, course)
        if move is None or second + score(move, task, course) < first:
            return "Fail!"
        board |= move.letters
    return draw(board)


def score(word: Word, task: Task, course: Course) -> int:
    points = ENGLISH.value(word.text)
    if task.number >= 3:
        covered = [course.bonus[row][column] for row, column in word.letters]
        points *= 2 ** covered.count(1) if task.inside in word.text else 1
        points *= 3 ** covered.count(2) if word.text.endswith(task.ending) else 1
    return points


def moves(board: Letters, words: Sequence[str]) -> Iterator[Word]:
    """By the order of the words, then row, then column, then right before down."""
    openings: dict[str, list[tuple[Square, bool, int]]] = {}
    for square in filter(board.__contains__, SQUARES):
        for across in (True, False):
            room = 1
            while on_board(ahead := step(square, across, room)) and ahead not in board:
                room += 1
            openings.setdefault(board[square], []).append((square, across, room))
    for text in words:
        for square, across, room in openings.get(text[0], ()):
            if len(text) <= room:
                yield Word(square, across, text)


def best_move(board: Letters, words: Sequence[str], task: Task, course: Course) -> Word | None:
    """The highest score, then the first square. Other ties go as `moves` orders them."""

    def rank(move: Word) -> tuple[int, Square]:
        return -score(move, task, course), move.start

    return min(moves(board, words), key=rank, default=None)


def draw(board: Letters) -> str:
    rule = ":---" * SIZE + ":\n"
    rows = (
        "".join(f"| {board.get((row, column), ' ')} " for column in range(SIZE)) + "|\n"
        for row in range(SIZE)
    )
    return rule + "".join(row + rule for row in rows)


def _unplayed(course: Course, played: Sequence[Word]) -> list[str]:
    used = {word.text for word in played}
    return [text for text in course.words if text not in used]


class _Contenders:
    """The unplayed words that could be the best move.

    Words with one first letter and length fit the same places. If they also earn the same bonuses,
    only the most valuable can be best, and of those the earliest.
    """

    def __init__(self, task: Task, course: Course) -> None:
        self._played: set[str] = set()
        self._groups: dict[tuple[str, int, bool, bool], list[tuple[int, str]]] = {}
        for number, text in sorted(enumerate(course.words), key=lambda w: -ENGLISH.value(w[1])):
            alike = text[0], len(text), task.inside in text, text.endswith(task.ending)
            self._groups.setdefault(alike, []).append((number, text))
        for group in self._groups.values():
            group.reverse()

    def after(self, played: Word) -> list[str]:
        self._played.add(played.text)
        for group in self._groups.values():
            while group and group[-1][1] in self._played:
                group.pop()
        return [text for _, text in sorted(group[-1] for group in self._groups.values() if group)]


def _duel(task: Task, course: Course) -> str:
    board: Letters = {}
    contenders, lead = _Contenders(task, course), 0
    for word in task.words:
        board |= word.letters
        lead += score(word, task, course)
        if reply := best_move(board, contenders.after(word), task, course):
            board |= reply.letters
            contenders.after(reply)
            lead -= score(reply, task, course)
    return f"{draw(board)}Player {1 if lead > 0 else 2} Won!\n"
