"""What the tasks read: the input, and tilenook's word list and bonus board or a user's."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from tilenook.core.errors import located
from tilenook.core.text import numbered_lines, printable
from tilenook.games.scrabble.tasks.notation import read_bonus, read_header, read_words
from tilenook.games.scrabble.tasks.rules import Course
from tilenook.reading import decode, read_stream, read_text

Value = TypeVar("Value")

MAX_MEGABYTES = 1
_DATA = Path(__file__).parent / "data"


def load_course(words: str | None, bonus: str | None, header: str | None) -> Course:
    """Each argument is a file. `words` and `bonus` take the place of those in the header."""
    given = None if header is None else _load(header, read_header)
    return Course(
        given.words if given and not words else _load(words or _DATA / "words.txt", read_words),
        given.bonus if given and not bonus else _load(bonus or _DATA / "bonus.txt", read_bonus),
    )


def typed_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank. From a terminal, each comes as soon as it is typed."""
    if not stream.isatty():
        return numbered_lines(decode(read_stream(stream, "The input", MAX_MEGABYTES)).text)
    lines = enumerate((line.decode(errors="replace").strip() for line in stream), 1)
    return ((number, line) for number, line in lines if line)


def _load(path: str | Path, read: Callable[[str], Value]) -> Value:
    text = read_text(path, MAX_MEGABYTES)
    with located(printable(str(path))):
        return read(text)
