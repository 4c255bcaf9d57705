"""Themes, and what the terminal can show."""

import os
import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color as RichColor
from rich.style import Style as RichStyle
from textual.color import Color


class Style(NamedTuple):
    """Colours are like "#rrggbb". With no `back`, what lies beneath shows through."""

    fore: str
    back: str | None = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


class Theme(NamedTuple):
    name: str
    dark: bool
    background: str
    surface: str
    """The colour of boards and bars."""
    raised: str
    """The colour of an empty cell on a board."""
    text: str
    muted: str
    accent: str
    good: str
    warning: str
    bad: str
    colour: bool = True
    """Without it, only shapes, bold, reverse and underline tell things apart."""
    unicode: bool = True
    """Without it, `glyphs.ASCII` stands in for the characters that it lists."""
    animation: bool = True


THEMES = {
    # With any more blue, a terminal of 256 colours shows the two greys as navy and teal.
    "dark": Theme(
        *("dark", True, "#15181e", "#252830", "#343842", "#e6e8ec", "#98a1b3"),
        *("#f2b84b", "#7ed491", "#f5a35c", "#ff7b7b"),
    ),
    "light": Theme(
        *("light", False, "#faf7f0", "#e4dccb", "#d2c8b3", "#2b2722", "#675f52"),
        *("#1c5fb0", "#1d7336", "#9c5400", "#b82525"),
    ),
    # Blue against orange, after Okabe and Ito, stays distinct in the common colour blindnesses.
    "colour-blind": Theme(
        *("colour-blind", True, "#101010", "#242424", "#383838", "#f2f2f2", "#a8a8a8"),
        *("#f0e442", "#56b4e9", "#e69f00", "#ff8a3d"),
    ),
}


def theme_for(settings: Mapping[str, str], colour: bool) -> Theme:
    """The theme that the user's settings and the terminal make."""
    characters = settings.get("characters", "auto")
    unicode = _terminal_has_unicode() if characters == "auto" else characters == "unicode"
    theme = THEMES.get(settings.get("theme", ""), THEMES["dark"])
    animation = settings.get("animation")
    return theme._replace(colour=colour, unicode=unicode, animation=animation != "off")


def _terminal_has_unicode() -> bool:
    # Python writes UTF-8 even under LC_ALL=C, where the terminal may not read it.
    encoding = sys.__stdout__.encoding if sys.__stdout__ else "utf-8"
    return "utf" in encoding.lower() and os.environ.get("LC_ALL") not in ("C", "POSIX")


@lru_cache(maxsize=4096)
def blend(start: str, end: str, share: float) -> str:
    return Color.parse(start).blend(Color.parse(end), share).hex6


@lru_cache(maxsize=1024)
def legible_on(back: str) -> str:
    """Near black or white, whichever reads better."""
    return "#1a1612" if Color.parse(back).brightness > 0.52 else "#ffffff"


@lru_cache(maxsize=4096)
def rich_style(style: Style) -> RichStyle:
    return RichStyle(
        color=RichColor.parse(style.fore),
        bgcolor=RichColor.parse(style.back) if style.back else None,
        bold=style.bold,
        reverse=style.reverse,
        underline=style.underline,
    )


def inverted(colour: str, theme: Theme) -> Style:
    """It stands out where there is no colour too."""
    return Style(colour, theme.background, bold=True, reverse=True)
