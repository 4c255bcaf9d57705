"""Tables in plain text, which suit pipes and screen readers too."""

from collections.abc import Iterable

from tilenook.core.text import printable


def aligned(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    from rich.cells import cell_len, set_cell_size

    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, line, widths)).rstrip() for line in lines)
