"""The ways that people lay out a word list, brought to a word a line. What is guessed is told."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tilenook.core.text import counted, quoted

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


class Tidied(NamedTuple):
    text: str
    remarks: tuple[str, ...]


def tidy(text: str, *, skip_capitalised: bool) -> Tidied:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    title, text = _table(text) or _titled(text)
    remarks = [f"Left out the heading {quoted(title.strip())}."] if title else []
    text, total = _without_total(text)
    remarks += [f"Left out the last row, {quoted(total)}."] * bool(total)
    sample = _sample(text)
    if 4 * sum(bool(re.match(r"[^\s/]+/\w", line)) for line in sample) > len(sample):
        remarks.append(
            "These are only a spell checker's stems, without plurals or other endings. "
            "Expand them with unmunch FILE.dic FILE.aff, or with aspell expand."
        )
    elif _most(sample, _MORE_WORDS.search):
        remarks.append("Only the first word of a line is played, and the rest is its meaning.")
    text, remark = _capitals(text, skip_capitalised)
    return Tidied(text, tuple(filter(None, [*remarks, remark])))


def _sample(text: str) -> list[str]:
    return [line.strip() for line in text[:_SAMPLE_CHARACTERS].split("\n") if line.strip()]


def _most(lines: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(map(bool, map(test, lines))) > len(lines)


def _table(text: str) -> tuple[str, str] | None:
    """If the columns have names: all down to them, and the rows from their word on."""
    lines = text.split("\n", 2 * _MAX_TITLE_LINES)
    for at, line in enumerate(lines[: 2 * _MAX_TITLE_LINES]):
        cells = [cell.strip(' "').lower() for cell in re.split(f"[{_SEPARATORS}]", line)]
        column = next((n for n, cell in enumerate(cells) if cell in ("word", "words")), None)
        if column is not None and sum(bool(_COLUMNS.fullmatch(cell)) for cell in cells) > 1:
            before = f"(?m)^(?:[^{_SEPARATORS}\n]*+[{_SEPARATORS}]){{{column}}}"
            return "\n".join(lines[: at + 1]), re.sub(before, "", "\n".join(lines[at + 1 :]))
    return None


def _without_total(text: str) -> tuple[str, str]:
    """TOTAL is a word too, so its row must differ from those above it, or sum or count them."""
    rest, _, last = text.rstrip(f' \n"{_SEPARATORS}').rpartition("\n")
    if not (found := _TOTAL.fullmatch(last)) or not (above := _sample(rest)):
        return text, ""
    figures = [int(figure) for figure in _FIGURE.findall(last)]
    rows = (
        [_FIGURE.findall(row) for row in rest.split("\n") if _WORD.search(row)] if figures else []
    )
    sums = {sum(map(int, column)) for column in zip_longest(*rows, fillvalue="0")}
    is_sum = len(rows) > 1 and not {len(rows), *sums}.isdisjoint(figures)
    is_label = found[1].istitle() and not _most(above, _is_capitalised)
    return (rest, last.strip()) if is_sum or is_label else (text, "")


def _titled(text: str) -> tuple[str, str]:
    text = text.strip()
    if "\n" not in text:
        text = _one_a_line(text)
    if _most(_sample(text), _RANK.match):
        text = _RANK.sub("", text)
    title = _title(text)
    return title, text[len(title) :]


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


def _capitals(text: str, skip: bool) -> tuple[str, str]:
    """Among lower-case words they are names or abbreviations, except in German."""
    initials = Counter(re.findall(r'(?m)^[ \t"]*+(\w)', text))
    capitals = "".join(filter(str.isupper, initials))
    upper = sum(initials[letter] for letter in capitals)
    lower = sum(count for letter, count in initials.items() if letter.islower())
    entries = counted(upper, "capitalised word")
    if skip and upper and lower:
        return re.sub(rf'(?m)^[ \t"]*+[{capitals}].*', "", text), f"Left out {entries}."
    # A short list may have more names than words, but one in capitals has hardly any lower case.
    if upper and 4 * lower >= upper:
        return text, f"It has {entries}, perhaps names, which --skip-capitalised leaves out."
    return text, ""
