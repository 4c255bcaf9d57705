"""Colours that mean different things must stay apart in a terminal that has only 256."""

import pytest
from rich.color import Color, ColorSystem

from tilenook.drawing.look import THEMES
from tilenook.games.battleship.widget import faces as sea
from tilenook.games.scrabble.tiles import ENGLISH
from tilenook.games.scrabble.widget import faces as words
from tilenook.games.twenty48.widget import tiles

each_theme = pytest.mark.parametrize("look", THEMES.values(), ids=THEMES)


def apart(*colours):
    numbers = [Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number for colour in colours]
    return len(set(numbers)) == len(numbers)


@each_theme
@pytest.mark.parametrize("shaded", [False, True])
def test_scrabble_squares_and_tiles(look, shaded):
    squares = [words.square_face(premium, look, shaded) for premium in ".'\"-="]
    laid = [words.tile_face("A", ENGLISH, look, fresh=fresh) for fresh in (False, True)]
    assert apart(*(face.ink.back for face in squares + laid))


@each_theme
def test_the_sea_its_shots_and_ships(look):
    faces = sea.water(look), sea.shot("M", look), sea.shot("H", look), sea.hull("5", look)
    assert apart(*(face.ink.back for face in faces))


@each_theme
def test_tiles_of_2048(look):
    assert apart(look.raised, *(tiles._SAFE if look.theme == "colour-blind" else tiles._WARM))
