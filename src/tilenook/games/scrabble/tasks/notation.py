"""A task as it is typed, and the course's word list, bonus board and C header."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from tilenook.core.errors import BadInput, located
from tilenook.core.text import counted, numbered_lines, quoted, whole_number
from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.tasks.rules import Course, Task, Word

Value = TypeVar("Value")

MAX_GIVEN = 1_000
MAX_LISTED = 10_000

_C_TOKEN = re.compile(
    r'(?P<skip>//[^\n]*|/\*.*?(?:\*/|\Z)|^[ \t]*#[^\n]*)|"[^"\n]*"?|-?\w+|\S',
    re.DOTALL | re.MULTILINE,
)


def read_task(lines: Iterator[tuple[int, str]]) -> Task:
    """Take only the numbered lines that the task needs, so that a typist need not end the input."""
    last = 0

    def take(what: str, read: Callable[[str], Value]) -> Value:
        nonlocal last
        last, line = next(lines, (last + 1, ""))
        with located(last):
            if not line:
                raise BadInput(f"The input ends where {what} should be.")
            return read(line)

    number = take("the task's number", lambda line: whole_number(line, "The task", 0, 6))
    if number == 0:
        return Task(0)
    inside, ending = (take(name, _read_pair) if number >= 3 else "" for name in ("XX", "YY"))
    count = take("N", lambda line: whole_number(line, "The number of words", 0, MAX_GIVEN))
    words = tuple(take(f"word {n + 1} of {count}", _read_given) for n in range(count))
    return Task(number, words, inside, ending)


def read_words(text: str) -> tuple[str, ...]:
    return _word_list(list(numbered_lines(text)))


def read_bonus(text: str) -> tuple[tuple[int, ...], ...]:
    return _bonus_board([(n, re.findall(r"[^\s,;]+", line)) for n, line in numbered_lines(text)])


def read_header(text: str) -> Course:
    """The `words` and `bonus_board` arrays of a C header."""
    text, line, at = re.sub(r"\r\n?", "\n", text), 1, 0
    tokens = []
    for found in _C_TOKEN.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        if not found["skip"]:
            tokens.append((line, found[0]))
    words = [(n, token.strip('"')) for n, token in _array(tokens, "words") if token not in "{},"]
    rows: list[tuple[int, list[str]]] = []
    for line, token in _array(tokens, "bonus_board")[1:]:
        if token == "{" or not rows:
            rows.append((line, []))
        if token not in "{},":
            rows[-1][1].append(token)
    return Course(_word_list(words), _bonus_board(rows))


def _array(tokens: Sequence[tuple[int, str]], name: str) -> Sequence[tuple[int, str]]:
    """The tokens from the first { to the ; of the statement that gives an array its values."""
    named, start = False, None
    for at, (_, token) in enumerate(tokens):
        if token == ";" and start:
            return tokens[start:at]
        named = token == name or (named and token != ";")
        if token == "{" and named and tokens[at - 1][1] == "=":
            start = at
    raise BadInput(f"There is no array like char {name}[..][..] = {{...}}; in this header.")


def _word_list(lines: Sequence[tuple[int, str]]) -> tuple[str, ...]:
    if not 0 < len(lines) <= MAX_LISTED:
        raise BadInput(f"The list must have from 1 to {MAX_LISTED:,} words, not {len(lines):,}.")
    words = []
    for number, word in lines:
        with located(number):
            words.append(_read_word(word))
    return tuple(words)


def _bonus_board(rows: Sequence[tuple[int, list[str]]]) -> tuple[tuple[int, ...], ...]:
    board = []
    for number, cells in rows[:SIZE]:
        with located(number):
            if len(cells) != SIZE:
                raise BadInput(f"A row of bonuses needs {SIZE} numbers, not {len(cells)}.")
            board.append(tuple(whole_number(cell, "A bonus", 0, 2) for cell in cells))
    if len(rows) != SIZE:
        raise BadInput(f"The bonus board has {counted(len(rows), 'row')}, but it needs {SIZE}.")
    return tuple(board)


def _read_given(line: str) -> Word:
    if len(fields := line.split()) != 4:
        raise BadInput(f"Expected ROW COLUMN DIRECTION WORD, not {quoted(line)}.")
    row = whole_number(fields[0], "The row", 0, SIZE - 1)
    column = whole_number(fields[1], "The column", 0, SIZE - 1)
    down = whole_number(fields[2], "The direction (0 is right, 1 is down)", 0, 1)
    return Word((row, column), not down, _read_word(fields[3]))


def _read_word(text: str) -> str:
    if not re.fullmatch("[A-Za-z]+", text):
        raise BadInput(f"A word has only the letters A to Z, unlike {quoted(text)}.")
    return text.upper()


def _read_pair(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{2}", text):
        raise BadInput(f"XX and YY are two letters each, on a line each, not {quoted(text)}.")
    return text.upper()
