"""Colours that mean different things must stay apart in a terminal that has only 256."""

import pytest
from rich.color import Color, ColorSystem

from tilenook.drawing.theme import THEMES
from tilenook.games.battleship.widget import cell_styles as sea
from tilenook.games.scrabble.tiles import ENGLISH
from tilenook.games.scrabble.widget import cell_styles as words
from tilenook.games.twenty48.widget import tiles

each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def apart(*colours):
    numbers = [Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number for colour in colours]
    return len(set(numbers)) == len(numbers)


@each_theme
@pytest.mark.parametrize("shaded", [False, True])
def test_scrabble_squares_and_tiles(theme, shaded):
    squares = [words.square_style(premium, theme, shaded) for premium in ".'\"-="]
    laid = [words.tile_style("A", ENGLISH, theme, 3, fresh=fresh) for fresh in (False, True)]
    assert apart(*(cell_style.style.back for cell_style in squares + laid))


@each_theme
def test_the_sea_its_shots_and_ships(theme):
    cell_styles = (
        sea.water(theme),
        sea.shot("M", theme),
        sea.shot("H", theme),
        sea.piece_style("5", theme),
    )
    assert apart(*(cell_style.style.back for cell_style in cell_styles))


@each_theme
def test_tiles_of_2048(theme):
    assert apart(theme.raised, *(tiles._SAFE if theme.name == "colour-blind" else tiles._WARM))
