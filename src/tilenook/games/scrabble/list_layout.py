"""Finding the words in a list's text. A layout that could be read in two ways is refused."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import counted, in_parts, listed, quoted
from tilenook.games.scrabble.options import AUTO

Item = TypeVar("Item")
Row: TypeAlias = Sequence[str]

_SAMPLE_CHARACTERS, _MAX_TITLE_LINES = 100_000, 5
_LEAST_ALPHAGRAMS = 3
"""Fewer entries may have their letters in order by chance, as ACT and BEST do."""
_LETTERS = r"[^\W\d_]+"
_ONE_WORD = re.compile(rf"·?{_LETTERS}(?:[-'’·]{_LETTERS})*·?[#+$^*]?")
_NUMBER = re.compile(r"[-+]?[0-9][0-9 .,%)]*")
_COMMENT = re.compile(r"(?m)^(?:[ \t]*(?:#|//)|sep=).*")
_LABELS = re.compile(
    r"(?:Title|Name|Author|Date|Version|Source|Description|Language|Copyright|Licen[cs]e):.*\n"
    r"(?:[A-Z][a-z ]+:.*\n)*"
)
_RANK = re.compile(r"(?m)^ *[0-9]+[.):]? +")
_PHRASE = re.compile(r'(?m)^[ "]*+([^\s,;:=|]++) ++([^\W\d_].*)')
_SIGN_BEFORE_MEANING = re.compile(r"(?m)^([^\t\n:=]+?)(?: *[:=]| +[-–—]) +")
_HOOKED = re.compile(r"(?m)^ *([a-z]+ +)?·?([A-Z]{2,})·?[#+]?(?: +[a-z]+)? *$")
_WORD_HEADING = re.compile(
    "(?i)(head)?words?|term|lemma|mots?|palavras?|palabras?|cuv[aâ]nt|cuvinte|wort|słowo"
)
_MEANING_HEADING = re.compile("(?i)d[eé]fini.*|meanings?|gloss|notes|sens|significado|bedeutung")
_OTHER_HEADING = re.compile("(?i)rank|count|freq(uency)?|score|points|length|probability|.*hooks")


class Entries(NamedTuple):
    text: str
    """A word a line, and after it any meaning."""
    remarks: tuple[str, ...] = ()
    """Sentences on what was left out."""


def read_entries(text: str, column: str) -> Entries:
    """`column` is `AUTO`, or the number or heading of the one that holds the words."""
    parts = (part.replace("\r\n", "\n").replace("\r", "\n") for part in in_parts(text))
    text = "\n".join(_COMMENT.sub("", part) for part in parts).strip("\n")
    if re.match(r" *[0-9]+ *\n+\D", text):
        return _spell_checkers(text)
    if re.match(r'\s*(\[\s*["{]|[{<])', text):
        raise BadInput(_("This is JSON or a formatted document. Save it with a word a line."))
    title, text = _split_title(text, column)
    title, text = (title, text) if title else _split_labels(text)
    remarks = [f"Left out the title {quoted(title)}."] if title else []
    if _most(_sample(text), _RANK.match) and column == AUTO:
        text = _RANK.sub("", text)
    signs = list(map(_SIGN_BEFORE_MEANING.match, _sample(text)))
    has_word = any(at and len(at[1]) > 1 and _is_word(at[1]) for at in signs)
    if column == AUTO and _most(signs, bool) and has_word:
        found = _from_lines(_SIGN_BEFORE_MEANING.sub("\\1\t", text), column, is_column=True)
    elif column == AUTO and (words := _anagram_answers(text) or _between_hooks(text)):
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


def _split_title(text: str, column: str) -> tuple[str, str]:
    """A title is in another case than the list, which is in capitals or comes after a gap."""
    gap = re.match(rf'((?:[^\t\n]*\w \w.*\n){{1,{_MAX_TITLE_LINES}}}?)[ \t,;"]*\n', text)
    title = gap[1] if gap else text.partition("\n")[0]
    below, shown = _sample(text[len(title) :]), title.strip(' \n\t,;"')
    is_set_off = gap or (" " in shown and all(_case(line)[1] for line in below))
    if is_set_off and _differs_in_case(title, below):
        return shown, text[len(title) :]
    is_unlike = gap and below and not any(" " in line.strip() for line in below)
    phrases = [p for p in _PHRASE.finditer(title) if not _is_defined(p)] if is_unlike else []
    if column == AUTO and phrases and not _are_pairs(phrases):
        raise BadInput(
            _(
                "{text} could be a title, or a word with its meaning. "
                "Put # before a title, or take out the blank line."
            ).format(text=quoted(phrases[0][0])),
            line=1,
        )
    return "", text


def _split_labels(text: str) -> tuple[str, str]:
    """Lines like "Title: Club words", above a list in another case that has no colons."""
    if labels := _LABELS.match(text):
        below = _sample(text[labels.end() :])
        if _differs_in_case(labels[0], below) and not any(":" in line for line in below):
            return labels[0].strip(), text[labels.end() :]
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
        answers = [word for word in found if sorted(word) == sorted(alphagram)]
        if not (answers and _is_sorted(alphagram)):
            return ""
        words += answers
    return "\n".join(words)


def _between_hooks(text: str) -> str:
    """The words in capitals, if each stands between the letters that can go before and after it."""
    lines = list(map(_HOOKED.match, _sample(text)))
    is_hooked = all(lines) and any(line and line[1] for line in lines)
    return _HOOKED.sub(r"\2", text) if is_hooked else ""


def _table(text: str, column: str) -> list[Row]:
    """The rows, if the text has columns."""
    sample = _sample(text)
    has_meanings = _most(sample, lambda line: (at := _PHRASE.match(line)) and _is_defined(at))
    for delimiter in "" if has_meanings else "\t;|,":
        if _most(_rows(sample, delimiter), lambda row: len(row) > 1):
            rows = _rows(text.splitlines(keepends=True), delimiter, strict=True)
            if column != AUTO or _columns(rows, _is_word):
                return rows
    # Spaces set off a second column only if it has single words. More are a meaning.
    if _most(sample, lambda line: len(line.split()) == 2 and all(map(_is_word, line.split()))):
        return [row for line in text.split("\n") if (row := line.split(maxsplit=1))]
    return [] if column in (AUTO, "1") else [row for row in map(str.split, text.split("\n")) if row]


def _rows(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> list[Row]:
    """Unless it is `strict`, a quotation mark that is left open swallows the rows below it."""
    # A quotation mark in a meaning is only that, unless a spreadsheet may have put it there.
    quote = None if delimiter == "\t" else '"'
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict
    )
    try:
        rows = [[" ".join(cell.strip('"').split()) for cell in row] for row in reader]
    except csv.Error as error:
        cause = _("This table cannot be read ({error}). Check its quotation marks.").format(
            error=error
        )
        raise BadInput(cause, line=reader.line_num) from None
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
    first = next(n for n, row in enumerate([*rows, "xx"]) if sum(map(bool, row)) > 1)
    named = [n + 1 for n, row in enumerate(rows[: 2 * _MAX_TITLE_LINES]) if _names_columns(row)]
    start = max(named, default=first + 1 if _is_heading(rows[first:]) else 0)
    if (
        not start
        and len(rows) == 1
        and column == AUTO
        and all(map(_is_word, filter(None, rows[0])))
    ):
        return Entries("\n".join(rows[0]))
    if start == len(rows):
        raise BadInput(_("This table has a heading and no words."))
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


def _names_columns(row: Row) -> bool:
    names = _WORD_HEADING, _MEANING_HEADING, _OTHER_HEADING
    return sum(any(name.fullmatch(cell) for name in names) for cell in row) > 1


def _is_heading(rows: Sequence[Row]) -> bool:
    """Whether the first row is unlike those below it, whatever its language."""
    if len(rows) < 2:
        return False
    first, below = rows[0], rows[1:1000]
    over_numbers = (first[at] for at in _columns(below, _NUMBER.fullmatch) if at < len(first))
    has_capitals = (
        cell[:1].isupper() and _differs_in_case(cell, _cells(below, at))
        for at, cell in enumerate(first)
    )
    if any(map(_NUMBER.fullmatch, first)):
        return False
    return any(re.match(_LETTERS + r"\b(?!/)", cell) for cell in over_numbers) or (
        all(has_capitals) and _most(_cells(below, 0), str.islower)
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
            raise BadInput(_("This list has no column {name}.").format(name=quoted(column)))
        return at
    if len(named := [at for at, name in enumerate(names) if _WORD_HEADING.fullmatch(name)]) == 1:
        return named[0]
    wordy = _columns(rows, _is_word)
    found = [at for at in wordy if not any(_is_about(rows, at, other) for other in wordy)]
    # Before the words, a column of phrases may be words with their meanings.
    doubtful = [at for at in _columns(rows, _PHRASE.match) if found and at < found[0]]
    # One that keeps repeating itself holds something like "noun" and "verb".
    varied = [at for at in found if 4 * len(set(_cells(rows, at))) > 3 * len(rows)]
    if len(varied) == 1 and not doubtful:
        return varied[0]
    examples = [
        f"{at + 1} ({quoted(next(filter(None, _cells(rows, at))))})" for at in doubtful + found[:4]
    ]
    told = _("The words could be in column {columns}. Choose a column, or keep only that one.")
    raise BadInput(
        told.format(columns=listed(examples)) if examples else _("No column has words."),
        tip=_("Add --column N."),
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
    starts = (re.findall(_LETTERS, line)[:1] for line in sample)
    longer = [word for start in starts for word in start if len(word) > 2]
    if column == AUTO and len(longer) >= _LEAST_ALPHAGRAMS and all(map(_is_sorted, longer)):
        raise BadInput(
            _("These are alphagrams, with their letters in order, and not words."),
            tip=_("To play them all the same, add --column 1."),
        )
    if column == AUTO and _could_be_only_words(sample):
        raise BadInput(
            _("A line could be several words, or one with its meaning. Give each word a line."),
            tip=_("To play only the first of each line, add --column 1."),
        )
    if (opening := _PHRASE.match(first)) and _is_defined(opening):
        text = re.sub(r"\n[ \t]+(?=[a-z])", " ", text)  # A meaning goes on in an indented line.
    if "·" in text:  # Zyzzyva marks inner hooks so.
        text = re.sub(r"(?m)^ *·|·(?!\w)", "", text)
    phrases = [p for p in _PHRASE.finditer(text) if not _is_defined(p)] if " " in text else []
    is_chosen = column != AUTO and not is_column
    has_own_meanings = _most(sample, lambda line: "\t" in line) or not _most(sample, _PHRASE.match)
    if phrases and not is_chosen and (_are_pairs(phrases) or (is_column and has_own_meanings)):
        text = _PHRASE.sub(lambda phrase: phrase[0] if _is_defined(phrase) else "", text)
        example = quoted(phrases[0][0].partition("\t")[0])
        remarks.append(f"Left out {counted(len(phrases), 'phrase')}, such as {example}.")
    elif phrases:
        remarks.append("Only the first word of a line is played, and the rest is its meaning.")
    return Entries(text, tuple(remarks))


def _could_be_only_words(lines: Sequence[str]) -> bool:
    """Meanings have punctuation, another case, or small words that come again and again."""
    words = " ".join(lines).split()
    return (
        _most(lines, lambda line: len(line.split(" ")) > 2 and "\t" not in line)
        and all(len(word) > 1 and word.isalpha() for word in words)
        and len(set(map(_case, words))) == 1
        and 10 * len(set(words)) > 9 * len(words)
    )


def _are_pairs(phrases: Sequence[re.Match[str]]) -> bool:
    return _most(phrases, lambda phrase: len(phrase[0].split()) == 2)


def _is_defined(line: re.Match[str]) -> bool:
    """Whether a word in capitals is followed by text that is not, and so by its meaning."""
    return line[1].isupper() and len(line[1]) > 1 and line[2].partition("\t")[0][1:].islower()
