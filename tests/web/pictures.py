"""Draws the README's picture of a phone, from the real browser app."""

import sys
import tempfile
from pathlib import Path

from tests.tui.scenes import SCRABBLE_POSITION
from tests.web.support import Server, Visit, chromium

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server, chromium() as browser:
        game = server.begin("scrabble", position=SCRABBLE_POSITION, **{"player 2": "medium"})
        ui = Visit(browser, server.own(game), "phone", device_scale_factor=2)
        ui.press(ui.cell("The board", "B13"))
        ui.press(*(f"{letter}, worth 1" for letter in "RETAINS"))
        ui.sees("Bingo!")
        ui.page.screenshot(path=Path(sys.argv[1]) / "phone.png", animations="disabled")
