"""The main screens against pictures that were looked at. `--snapshot-update` takes new ones."""

import pytest

from tests.tui.driving import in_loop
from tests.tui.scenes import KEYS, showing


@pytest.mark.parametrize("characters", ["unicode", "ascii"])
@pytest.mark.parametrize("scene", KEYS)
@in_loop
async def test_screen(snapshot, scene, characters):
    async with showing(scene, characters=characters) as ui:
        assert "\n".join(line.rstrip() for line in ui.text.split("\n")) == snapshot
        assert characters == "unicode" or ui.text.isascii()


@pytest.mark.parametrize("scene", ["2048", "scrabble", "battleship"])
@in_loop
async def test_large_screen(snapshot, scene):
    async with showing(scene, size=(160, 48)) as ui:
        assert "\n".join(line.rstrip() for line in ui.text.split("\n")) == snapshot
