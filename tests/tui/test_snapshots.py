"""The main screens against pictures that were looked at. `--snapshot-update` takes new ones."""

import itertools
import string

import pytest

from tests.tui.driving import in_loop
from tests.tui.scenes import KEYS, showing
from tilenook.drawing.theme import THEMES

BOARDS = ["2048", "scrabble", "battleship"]


def text_of(ui):
    return "\n".join(line.rstrip() for line in ui.text.split("\n"))


def colours_of(ui):
    """The screen with a symbol for each cell's style, and then what each symbol stands for."""
    symbols, legend, rows = iter(" " + string.ascii_letters + string.digits), {}, []
    for strip in ui.app.screen._compositor.render_strips():
        rows.append("")
        for segment in strip:
            style = str(segment.style)
            if style not in legend:
                legend[style] = next(symbols)
            rows[-1] += legend[style] * segment.cell_length
    meanings = (f"{symbol!r} {style}" for style, symbol in legend.items())
    return "\n".join(itertools.chain(map(str.rstrip, rows), meanings))


@pytest.mark.parametrize("characters", ["unicode", "ascii"])
@pytest.mark.parametrize("scene", KEYS)
@in_loop
async def test_screen(snapshot, scene, characters):
    async with showing(scene, characters=characters) as ui:
        assert text_of(ui) == snapshot
        assert characters == "unicode" or ui.text.isascii()


@pytest.mark.parametrize("scene", BOARDS)
@in_loop
async def test_large_screen(snapshot, scene):
    async with showing(scene, size=(160, 48)) as ui:
        assert text_of(ui) == snapshot


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("scene", ["setup", *BOARDS])
@in_loop
async def test_colours(snapshot, scene, theme, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    async with showing(scene, theme=theme) as ui:
        assert ui.app.active_theme.name == theme
        assert colours_of(ui) == snapshot
