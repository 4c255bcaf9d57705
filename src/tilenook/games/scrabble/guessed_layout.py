"""The words of a list that has no column on record, as in stores of layout 2 and their games.

Its layout was guessed when it was added or played with. It keeps the words that this gave, so
nothing here may change. `list_layout.py` reads every other list.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Sequence
from itertools import zip_longest

from tilenook.reading import decode

_SAMPLE_CHARACTERS = 100_000
_MAX_TITLE_LINES = 5
_SEPARATORS = ",;\t|"
_RANK = re.compile(r'(?m)^[ \t]*+"?[0-9][0-9.]*+"?[):]?[ \t,;|]++')
_WORD = re.compile(r"[^\W\d_]+")
_MORE_WORDS = re.compile(r"[\s,;|][^\w\s,;|]*+[^\W\d_]{2}")
_TOTAL = re.compile(r'(?i)[ "]*+(grand(?= total)|totals?|sum)(?: total| words)?[^a-z]{0,200}')
_FIGURE = re.compile("[0-9]{1,18}")
_COLUMNS = re.compile(
    "(?i)words?|definitions?|meanings?|rank|count|freq(uency)?|score|points|length|probability"
)


def guessed_entries(data: bytes) -> str:
    """A word a line, and after it any meaning."""
    is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    text = data.decode("utf_16", errors="replace") if is_wide else decode(data).text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    rows = _table(text)
    return _without_total(_untitled(text) if rows is None else rows)


def _sample(text: str) -> list[str]:
    return [line.strip() for line in text[:_SAMPLE_CHARACTERS].split("\n") if line.strip()]


def _most(lines: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(map(bool, map(test, lines))) > len(lines)


def _table(text: str) -> str | None:
    """If the columns have names, the rows from their word on."""
    lines = text.split("\n", 2 * _MAX_TITLE_LINES)
    for at, line in enumerate(lines[: 2 * _MAX_TITLE_LINES]):
        cells = [cell.strip(' "').lower() for cell in re.split(f"[{_SEPARATORS}]", line)]
        column = next((n for n, cell in enumerate(cells) if cell in ("word", "words")), None)
        if column is not None and sum(bool(_COLUMNS.fullmatch(cell)) for cell in cells) > 1:
            before = f"(?m)^(?:[^{_SEPARATORS}\n]*+[{_SEPARATORS}]){{{column}}}"
            return re.sub(before, "", "\n".join(lines[at + 1 :]))
    return None


def _without_total(text: str) -> str:
    """TOTAL is a word too, so its row must differ from those above it, or sum or count them."""
    rest, _, last = text.rstrip(f' \n"{_SEPARATORS}').rpartition("\n")
    if not (found := _TOTAL.fullmatch(last)) or not (above := _sample(rest)):
        return text
    figures = [int(figure) for figure in _FIGURE.findall(last)]
    rows = (
        [_FIGURE.findall(row) for row in rest.split("\n") if _WORD.search(row)] if figures else []
    )
    sums = {sum(map(int, column)) for column in zip_longest(*rows, fillvalue="0")}
    is_sum = len(rows) > 1 and not {len(rows), *sums}.isdisjoint(figures)
    is_label = found[1].istitle() and not _most(above, _is_capitalised)
    return rest if is_sum or is_label else text


def _untitled(text: str) -> str:
    text = text.strip()
    if "\n" not in text:
        text = _one_a_line(text)
    if _most(_sample(text), _RANK.match):
        text = _RANK.sub("", text)
    return text[len(_title(text)) :]


def _one_a_line(line: str) -> str:
    """A lone line with nothing but single words between its commas is a list, not a meaning."""
    cells = [cell.strip(" \"'") for cell in re.split(f"[{_SEPARATORS}]", line)]
    return line if any(" " in cell for cell in cells) else "\n".join(cells)


def _title(text: str) -> str:
    """The first lines, if they name columns or are unlike those that follow."""
    lines = text[:_SAMPLE_CHARACTERS].split("\n")
    first, body = _WORD.findall(lines[0]), _sample("\n".join(lines[1:]))
    if len(first) > 1 and all(map(_COLUMNS.fullmatch, first)):
        return lines[0]
    if not body or not (_MORE_WORDS.search(lines[0]) or _COLUMNS.fullmatch(lines[0].strip())):
        return ""
    gaps = [at for at, line in enumerate(lines) if not line.strip(' \t,;"')]
    if gaps and gaps[0] <= _MAX_TITLE_LINES and (below := _sample("\n".join(lines[gaps[0] :]))):
        above = lines[: gaps[0]]
        differs = _is_capitalised(lines[0]) and not _most(below, _is_capitalised)
        if _most(above, _MORE_WORDS.search) and (differs or not _most(below, _MORE_WORDS.search)):
            return "\n".join(above)
    return lines[0] if _is_capitalised(lines[0]) and not _most(body, _is_capitalised) else ""


def _is_capitalised(line: str) -> bool:
    word = _WORD.search(line)
    return bool(word and word[0].istitle())
