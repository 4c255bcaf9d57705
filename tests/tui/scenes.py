"""The main screens, set up in the real app. Run as a program, it draws the manual's pictures."""

import asyncio
import os
import re
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

from tests.players import local_session, play_randomly, start
from tests.tui.driving import running
from tilenook import catalog
from tilenook.core.record import Player
from tilenook.games.twenty48.board import roomiest_move
from tilenook.session.plan import Plan
from tilenook.store import Store

_TILES = "1024,512,256,128/8,16,32,64/4,2,2,0/0,0,0,0"
SCRABBLE_POSITION = (
    "15/15/15/15/15/15/4J10/3FACET7/4D2O7/4E2WHARF3/7E7/7L7/15/15/15 AEINRST/DEGOOUV 42/51 0"
)


def against_a_bot(name, **settings):
    players = Player("Player 1"), Player("Medium bot", "medium")
    return catalog.new_match(catalog.make_rules(name, settings), players, 4)


def lost_2048():
    match = start(seed=6)
    while not match.finished:
        match.play(roomiest_move(match.view().board))
    return match


def session_for(scene):
    if scene == "2048":
        return local_session(Store(), play_randomly(start(position=_TILES), 2))
    if scene == "scrabble":
        return local_session(Store(), against_a_bot("scrabble", position=SCRABBLE_POSITION))
    if scene == "battleship":
        return local_session(
            Store(), play_randomly(against_a_bot("battleship", rules="classic"), 62)
        )
    return None


KEYS = {
    "home": (),
    "setup": ("enter",),
    "help": ("?",),
    "2048": (),
    "scrabble": (*["down"] * 5, *["left"] * 6, *"retains"),
    "battleship": ("right", "up"),
}


@asynccontextmanager
async def showing(scene, size=(80, 24), **settings):
    Store().preferences.update("settings", {"characters": "unicode", **settings})
    plan = Plan("battleship") if scene == "setup" else None
    with patch(
        "tilenook.games.twenty48.widget.board.strftime", return_value="2027-01-01  12:00:00"
    ):
        async with running(plan, session_for(scene), size=size) as ui:
            await ui.press(*KEYS[scene])
            yield ui


def picture(ui):
    """Without the web font that Rich would have the page fetch."""
    svg = re.sub(r"@font-face \{.*?\}", "", ui.app.export_screenshot(simplify=True), flags=re.S)
    # A browser leaves seams between half blocks, so they become rectangles.
    return re.sub(
        r'<text class="([^"]+)" x="([^"]+)" y="([^"]+)" textLength="([^"]+)"[^>]*>▀+</text>',
        lambda m: (
            f'<rect class="{m[1]}" x="{m[2]}" y="{float(m[3]) - 18.9:.1f}" width="{m[4]}" '
            'height="12.6" shape-rendering="crispEdges"/>'
        ),
        svg,
    )


async def draw_pictures(folder):
    folder.mkdir(exist_ok=True)
    for scene in ("2048", "scrabble", "battleship"):
        async with showing(scene) as ui:
            (folder / f"{scene}.svg").write_text(picture(ui))
    async with showing("home") as ui:
        ui.app.go(f"/game/{local_session(Store(), lost_2048()).game_id}/review")
        await ui.until(lambda: ui.page.state.summary)
        await ui.press("enter")
        (folder / "review.svg").write_text(picture(ui))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILENOOK_HOME"] = home
        asyncio.run(draw_pictures(Path(sys.argv[1])))
