"""Rows read straight from a damaged SQLite file's pages.

SQLite reaches a row only through the pages above it, so one bad page can hide thousands of sound
rows. The format is at https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

PAGE_SIZE = 4096
"""SQLite's default size, which every store has."""
_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_INTEGER_SIZES = 0, 1, 2, 3, 4, 6, 8
_LOG_HEADER, _FRAME_HEADER = 32, 24
_MAX_SEARCHED = 1_000
"""Pages. Trying every byte of one takes about a fiftieth of a second."""
_NONSENSE = LookupError, ValueError, struct.error

Row: TypeAlias = tuple[int | None, tuple[Any, ...]]
"""Its id, if it has one, and its values. A page does not say which table it belongs to."""


def scan_rows(path: Path, sign: bytes = b"") -> Iterator[Row]:
    """Rows that a page lists come first. Then pages that do not add up are searched for more.

    That is slow, so a file in which the `sign` is nowhere is taken to have no rows.
    """
    pages = _read_pages(path)
    if not any(sign in page for page in pages.values()):
        return
    free, broken = set(_free_pages(pages)), []
    for page in (page for number, page in pages.items() if number > 1 and number not in free):
        used, first = 0, 12 if page[0] == _INDEX_BRANCH else 8
        if page[0] in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
            cells = min(int.from_bytes(page[3:5]), (PAGE_SIZE - first) // 2)
            for start in set(struct.unpack_from(f">{cells}H", page, first)):
                with suppress(*_NONSENSE):
                    row, end = _read_cell(pages, page, page[0], start + first - 8)
                    used += max(end - start, 4)
                    yield row
        if used + _unused_bytes(page) != PAGE_SIZE:
            broken.append(page)
    for page, kind in product(broken[:_MAX_SEARCHED], (_TABLE_LEAF, _INDEX_LEAF)):
        for start in range(PAGE_SIZE - len(page.lstrip(b"\0")), len(page.rstrip(b"\0"))):
            with suppress(*_NONSENSE):
                yield _read_cell(pages, page, kind, start)[0]


def _unused_bytes(page: bytes) -> int:
    """Those before the first cell, the scraps between cells, and the chain of free blocks."""
    block, _, first_cell, scraps = struct.unpack_from(">HHHB", page, 1)
    unused, last = first_cell + scraps, 0
    while last < block < PAGE_SIZE - 3:
        last, (block, size) = block, struct.unpack_from(">HH", page, block)
        unused += size
    return int(unused)


def _read_pages(path: Path) -> dict[int, bytes]:
    """Pages by number, with what the write-ahead log had committed laid over them."""
    data, log_path = path.read_bytes(), path.with_name(f"{path.name}-wal")
    starts = enumerate(range(0, len(data), PAGE_SIZE), 1)
    pages = {number: data[at : at + PAGE_SIZE].ljust(PAGE_SIZE, b"\0") for number, at in starts}
    log, uncommitted = log_path.read_bytes() if log_path.exists() else b"", {}
    for at in range(
        _LOG_HEADER + _FRAME_HEADER, len(log) - PAGE_SIZE + 1, _FRAME_HEADER + PAGE_SIZE
    ):
        number, commits, salt = struct.unpack_from(">II8s", log, at - _FRAME_HEADER)
        if salt == log[16:24]:
            uncommitted[number] = log[at : at + PAGE_SIZE]
        if commits and salt == log[16:24]:
            pages |= uncommitted
            uncommitted = {}
    return pages


def _free_pages(pages: dict[int, bytes]) -> Iterator[int]:
    """Free pages may still hold rows that were deleted."""
    seen, number = set(), int.from_bytes(pages.get(1, b"")[32:36])
    while number in pages and number not in seen:
        seen.add(number)
        number, count = struct.unpack_from(">II", trunk := pages[number])
        if count <= PAGE_SIZE // 4 - 2:
            yield from struct.unpack_from(f">{count}I", trunk, 8)


def _read_cell(pages: dict[int, bytes], page: bytes, kind: int, at: int) -> tuple[Row, int]:
    """A row, and where its part on this page ends. A long one goes on in a chain of pages."""
    size, at = _read_number(page, at)
    row_id, limit = None, (PAGE_SIZE - 12) * 64 // 255 - 23
    if kind == _TABLE_LEAF:
        (row_id, at), limit = _read_number(page, at), PAGE_SIZE - 35
    least = (PAGE_SIZE - 12) * 32 // 255 - 23
    here = size if size <= limit else least + (size - least) % (PAGE_SIZE - 4)
    here = here if here <= limit else least
    parts, link = [page[at : at + here]], page[at + here : at + here + 4]
    while len(parts) * (PAGE_SIZE - 4) < size - here + PAGE_SIZE - 4:
        if len(parts) > len(pages):
            raise ValueError("The chain of pages has no end.")
        overflow = pages[int.from_bytes(link)]
        link = overflow[:4]
        parts.append(overflow[4:])
    return (row_id, tuple(_read_values(b"".join(parts)[:size]))), at + here + 4 * (size > here)


def _read_values(record: bytes) -> Iterator[Any]:
    header_size, at = _read_number(record, 0)
    start = header_size
    while at < header_size:
        kind, at = _read_number(record, at)
        size = _INTEGER_SIZES[kind] if kind < 7 else 8 if kind == 7 else max(kind - 12, 0) // 2
        data, start = record[start : start + size], start + size
        if len(data) < size:
            raise ValueError("The row is cut short.")
        if kind >= 12:
            yield data.decode(errors="replace") if kind % 2 else data
        elif kind >= 7:
            yield struct.unpack(">d", data)[0] if kind == 7 else kind - 8
        else:
            yield int.from_bytes(data, signed=True) if kind else None
    if start != len(record) or at != header_size:
        raise ValueError("This is not a row.")


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to nine bytes, and where it ends."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 127
        if data[end] < 128:
            return number, end + 1
    return number << 8 | data[at + 8], at + 9
