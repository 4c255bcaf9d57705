"""Finding the words in a list's text. A layout that could be read in two ways is refused."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from tilenook.core.errors import BadInput
from tilenook.core.text import counted, listed, quoted

AUTO = "auto"
"""The column, when the user has named none."""

Item = TypeVar("Item")
Row: TypeAlias = Sequence[str]

_SAMPLE_CHARACTERS, _MAX_TITLE_LINES = 100_000, 5
_LEAST_ALPHAGRAMS = 3
"""Fewer entries may have their letters in order by chance, as ACT and BEST do."""
_LETTERS = r"[^\W\d_]+"
_ONE_WORD = re.compile(rf"·?{_LETTERS}(?:[-'’·]{_LETTERS})*·?[#+$^*]?")
_NUMBER = re.compile(r"[-+]?[0-9][0-9 .,%)]*")
_COMMENT = re.compile(r"(?m)^(?:[ \t]*(?:#|//)|sep=).*")
_RANK = re.compile(r"(?m)^ *[0-9]+[.):]? +")
_PHRASE = re.compile(r'(?m)^[ "]*+([^\s,;:=|]++) ++([^\W\d_].*)')
_WORD_HEADING = re.compile("(?i)words?|mots?|palavras?|palabras?|cuv[aâ]nt|cuvinte|wort|słowo")
_MEANING_HEADING = re.compile("(?i)d[eé]fini.*|meanings?|sens|significado|bedeutung")
_OTHER_HEADING = re.compile("(?i)rank|count|freq(uency)?|score|points|length|probability|.*hooks")


class Entries(NamedTuple):
    text: str
    """A word a line, and after it any meaning."""
    remarks: tuple[str, ...] = ()
    """Sentences on what was left out."""


def read_entries(text: str, column: str) -> Entries:
    """`column` is `AUTO`, or the number or heading of the one that holds the words."""
    text = _COMMENT.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip("\n")
    if re.match(r" *[0-9]+ *\n+\D", text):
        return _spell_checkers(text)
    title, text = _split_title(text)
    remarks = [f"Left out the title {quoted(title)}."] if title else []
    if _most(_sample(text), _RANK.match) and column == AUTO:
        text = _RANK.sub("", text)
    if column == AUTO and (words := _anagram_answers(text)):
        found = Entries(words)
    elif rows := _table(text, column):
        found = _from_table(rows, column)
    else:
        found = _from_lines(text, column)
    return Entries(found.text, (*remarks, *found.remarks))


def _sample(text: str) -> list[str]:
    return [line for line in text[:_SAMPLE_CHARACTERS].split("\n") if line.strip(' \t,;"')]


def _most(items: Sequence[Item], test: Callable[[Item], object]) -> bool:
    return 2 * sum(map(bool, map(test, items))) > len(items)


def _case(text: str) -> tuple[bool, bool]:
    """Whether its first word is in lower case, and whether it is in capitals."""
    word = found[0] if (found := re.search(_LETTERS, text)) else ""
    return word.islower(), word.isupper()


def _differs_in_case(text: str, others: Sequence[str]) -> bool:
    return _most(others, lambda other: _case(other) != _case(text))


def _is_sorted(letters: str) -> bool:
    return list(letters) == sorted(letters)


def _spell_checkers(text: str) -> Entries:
    """A .dic file has a count, comments that begin with a tab, and flags after each stem."""
    remark = (
        "These are only a spell checker's stems, without plurals or other endings. "
        "Expand them with unmunch FILE.dic FILE.aff, or with aspell expand."
    )
    stems = _from_lines(re.sub(r"[/\t].*", "", text.partition("\n")[2]), AUTO)
    return Entries(stems.text, (remark, *stems.remarks) if "/" in text else stems.remarks)


def _split_title(text: str) -> tuple[str, str]:
    """A title is in another case than the list, which is in capitals or comes after a gap."""
    gap = re.match(rf'((?:.*\w \w.*\n){{1,{_MAX_TITLE_LINES}}}?)[ \t,;"]*\n', text)
    title = gap[1] if gap else text.partition("\n")[0]
    below = _sample(text[len(title) :])
    if gap or (" " in title.strip() and all(_case(line)[1] for line in below)):
        is_plain_below = not any(map(_PHRASE.match, below))
        if below and (_differs_in_case(title, below) or (gap and is_plain_below)):
            return title.strip(' \n\t,;"'), text[len(title) :]
    return "", text


def _anagram_answers(text: str) -> str:
    """The words of a quiz as Zyzzyva exports it, if it is one: alphagrams, and their anagrams."""
    words, alphagram, is_quiz = [], "", text.startswith("Q: ")
    for line in re.finditer(r"(?m)^.*\S.*", text):
        found = re.findall(_LETTERS, re.sub("^[QA]: ", "", line[0]))
        if line[0].startswith("Q: ") if is_quiz else not line[0][0].isspace():
            alphagram, *found = found or [""]
            if is_quiz:
                continue
        answer = next((word for word in found if sorted(word) == sorted(alphagram)), "")
        if not (answer and _is_sorted(alphagram)):
            return ""
        words.append(answer)
    return "\n".join(words)


def _table(text: str, column: str) -> list[Row]:
    """The rows, if the text has columns."""
    sample = _sample(text)
    has_meanings = _most(sample, lambda line: (at := _PHRASE.match(line)) and _is_defined(at))
    for delimiter in "" if has_meanings else "\t;|,":
        if _most(_rows(sample, delimiter), lambda row: len(row) > 1):
            rows = _rows(text.splitlines(keepends=True), delimiter)
            if column != AUTO or _columns(rows, _is_word):
                return rows
    # Spaces set off a second column only if it has single words. More are a meaning.
    if _most(sample, lambda line: len(line.split()) == 2 and all(map(_is_word, line.split()))):
        return [row for line in text.split("\n") if (row := line.split(maxsplit=1))]
    return [] if column in (AUTO, "1") else [row for row in map(str.split, text.split("\n")) if row]


def _rows(lines: Iterable[str], delimiter: str) -> list[Row]:
    # A quotation mark in a meaning is only that, unless a spreadsheet may have put it there.
    quote = None if delimiter == "\t" else '"'
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    try:
        rows = [[" ".join(cell.strip('"').split()) for cell in row] for row in reader]
    except csv.Error as error:
        raise BadInput(f"This table cannot be read: {error}.", line=reader.line_num) from None
    return [row for row in rows if any(row)]


def _is_word(cell: str) -> bool:
    return _ONE_WORD.fullmatch(cell) is not None


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [row[column] if column < len(row) else "" for row in rows]


def _columns(rows: Sequence[Row], test: Callable[[str], object]) -> list[int]:
    """Those in which most cells pass the test."""
    sample = rows[:: len(rows) // 1000 + 1]
    width = max(map(len, sample), default=0)
    return [at for at in range(width) if _most(_cells(sample, at), test)]


def _from_table(rows: list[Row], column: str) -> Entries:
    if len(rows) == 1 and column == AUTO and all(map(_is_word, filter(None, rows[0]))):
        return Entries("\n".join(rows[0]))
    start = next((n + 1 for n in range(2 * _MAX_TITLE_LINES) if _is_heading(rows[n:])), 0)
    heading, rows = rows[start - 1] if start else [], rows[start:]
    remarks = [f"Left out the heading {quoted(', '.join(heading))}."] if start else []
    at = _word_column(rows, heading, column)
    if _is_total(rows, at):
        remarks.append(f"Left out the last row, {quoted(', '.join(rows.pop()))}.")
    named = [n for n, name in enumerate(heading) if _MEANING_HEADING.fullmatch(name)]
    meaning = next((n for n in named or _columns(rows, lambda c: " " in c) if n != at), None)
    words = [word.strip("·") for word in _cells(rows, at)]
    if meaning is not None:
        words = [f"{word}\t{text}" for word, text in zip(words, _cells(rows, meaning), strict=True)]
    found = _from_lines("\n".join(words), column, is_column=True)
    return Entries(found.text, (*remarks, *found.remarks))


def _is_heading(rows: Sequence[Row]) -> bool:
    """Whether the first row names the columns of those below it."""
    if len(rows) < 2 or sum(map(bool, first := rows[0])) < 2:
        return False
    below = rows[1:1000]
    names = _WORD_HEADING, _MEANING_HEADING, _OTHER_HEADING
    over_numbers = (first[at] for at in _columns(below, _NUMBER.fullmatch) if at < len(first))
    has_capitals = (
        cell[:1].isupper() and _differs_in_case(cell, _cells(below, at))
        for at, cell in enumerate(first)
    )
    if any(map(_NUMBER.fullmatch, first)):
        return False
    return (
        sum(any(name.fullmatch(cell) for name in names) for cell in first) > 1
        or any(re.match(_LETTERS + r"\b(?!/)", cell) for cell in over_numbers)
        or (all(has_capitals) and _most(_cells(below, 0), str.islower))
    )


def _word_column(rows: Sequence[Row], heading: Row, column: str) -> int:
    names = [name.lower() for name in heading]
    if column != AUTO:
        at = (
            names.index(column)
            if column in names
            else int(column) - 1
            if column.isdecimal()
            else -1
        )
        if not any(_cells(rows, at)) or at < 0:
            raise BadInput(f"This list has no column {quoted(column)}.")
        return at
    if len(named := [at for at, name in enumerate(names) if _WORD_HEADING.fullmatch(name)]) == 1:
        return named[0]
    wordy = _columns(rows, _is_word)
    found = [at for at in wordy if not any(_is_about(rows, at, other) for other in wordy)]
    # Before the words, a column of phrases may be words with their meanings.
    doubtful = [at for at in _columns(rows, _PHRASE.match) if found and at < found[0]]
    if len(found) == 1 and not doubtful:
        return found[0]
    examples = [
        f"{at + 1} ({quoted(next(filter(None, _cells(rows, at))))})" for at in doubtful + found[:4]
    ]
    raise BadInput(
        f"The words could be in column {listed(examples)}." if examples else "No column has words.",
        tip="Choose one with --column N.",
    )


def _is_about(rows: Sequence[Row], at: int, other: int) -> bool:
    """Whether a column holds the alphagrams or the hooks of another's words."""
    pairs = zip(_cells(rows[:1000], at), _cells(rows[:1000], other), strict=True)
    return at != other and all(
        _is_sorted(cell) and (sorted(word) == list(cell) or (word.isupper() and not cell.isupper()))
        for cell, word in pairs
    )


def _is_total(rows: Sequence[Row], at: int) -> bool:
    """TOTAL is a word too, so its row must differ from those above it, or sum or count them."""
    if len(rows) < 2 or not re.fullmatch("(?i)totals?|sum", word := _cells(rows[-1:], at)[0]):
        return False
    *above, last = rows
    numbers = ([c for c in _cells(above, n) if c.isdecimal()] for n in range(len(last)))
    sums = {str(len(above)), *(str(sum(map(int, column))) for column in numbers if column)}
    return not sums.isdisjoint(last) or _differs_in_case(word, _cells(above, at))


def _from_lines(text: str, column: str, *, is_column: bool = False) -> Entries:
    """Lines of several words are phrases if most are pairs, and otherwise words with meanings."""
    sample, remarks = _sample(text), []
    first = sample[0].strip(' ",;\t') if sample else ""
    if _WORD_HEADING.fullmatch(first) and _differs_in_case(first, sample[1:]):
        text, remarks = text.replace(first, "", 1), [f"Left out the heading {quoted(first)}."]
    longer = [line.strip() for line in sample if len(line.strip()) > 2]
    if column == AUTO and len(longer) >= _LEAST_ALPHAGRAMS and all(map(_is_sorted, longer)):
        raise BadInput(
            "These are alphagrams, with their letters in order, and not words.",
            tip="To play them all the same, add --column 1.",
        )
    if "·" in text:  # Zyzzyva marks inner hooks so.
        text = re.sub(r"(?m)^ *·|·(?!\w)", "", text)
    phrases = [p for p in _PHRASE.finditer(text) if not _is_defined(p)] if " " in text else []
    is_chosen = column != AUTO and not is_column
    are_pairs = _most(phrases, lambda phrase: len(phrase[0].split()) == 2)
    if (
        phrases
        and not is_chosen
        and (are_pairs or (is_column and not _most(sample, _PHRASE.match)))
    ):
        text = _PHRASE.sub(lambda phrase: phrase[0] if _is_defined(phrase) else "", text)
        example = quoted(phrases[0][0].partition("\t")[0])
        remarks.append(f"Left out {counted(len(phrases), 'phrase')}, such as {example}.")
    elif phrases:
        remarks.append("Only the first word of a line is played, and the rest is its meaning.")
    return Entries(text, tuple(remarks))


def _is_defined(line: re.Match[str]) -> bool:
    """Whether a word in capitals is followed by text that is not, and so by its meaning."""
    return line[1].isupper() and len(line[1]) > 1 and line[2].partition("\t")[0][1:].islower()
