"""Pictures for a review's HTML page. This needs no Textual."""

from collections.abc import Iterable
from html import escape
from typing import Generic, NamedTuple

from tilenook.core.rules import Move
from tilenook.core.text import printable

PLAYED, BETTER = "#c8431a", "#0072b2"
"""Vermilion and blue stay distinct in the common colour blindnesses."""
INK, PAPER = "#2b2722", "#faf7f0"


class Mark(NamedTuple, Generic[Move]):
    """A move to be drawn on a position."""

    move: Move
    label: str
    colour: str
    heat: bytes = b""


class Figure(NamedTuple):
    caption: str
    svg: str


def safe(text: object) -> str:
    """Text that stays text in HTML."""
    return escape(printable(str(text)))


def tag(name: str, inside: str = "", **attributes: object) -> str:
    """`inside` is markup. `font_size` becomes font-size, and `class_` class."""
    listed = "".join(
        f' {key.strip("_").replace("_", "-")}="{safe(_short(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{listed}>{inside}</{name}>"


def square(x: float, y: float, side: float, fill: str, **attributes: object) -> str:
    return tag("rect", "", x=x, y=y, width=side, height=side, fill=fill, **attributes)


def label(x: float, y: float, text: object, size: float, fill: str = INK) -> str:
    """Centred on the point."""
    return tag("text", safe(text), x=x, y=y + 0.35 * size, font_size=size, fill=fill)


def picture(width: float, height: float, parts: Iterable[str], description: str) -> str:
    return tag(
        "svg",
        "".join(parts),
        viewBox=f"0 0 {width} {height}",
        width=width,
        text_anchor="middle",
        role="img",
        aria_label=description,
    )


def _short(value: object) -> object:
    return round(value, 1) if isinstance(value, float) else value
