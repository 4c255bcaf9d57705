"""What a screen shows when it is opened again."""

import asyncio

from tests.coach.support import played
from tests.screens.test_controllers import again, opened, reviewed_game
from tests.tui.driving import in_loop
from tilenook.screens.analysis import PlayMove
from tilenook.screens.round import Nudge, Reveal
from tilenook.store import Store


@in_loop
async def test_analyse_in_a_review_opens_on_its_position_and_a_reload_keeps_ones_own_line():
    (match := played("scrabble", "greedy", 4)).resign(0)
    Store().games.add(match, [0, 1])
    link = opened("/game/1/replay?move=3").state().analysis_address
    start = (screen := opened(link)).state().heading
    while PlayMove not in screen.actions():
        await asyncio.sleep(0)
    screen.carry_out(PlayMove("-"))
    screen = again(screen, link)
    assert "1 move of your own" in screen.state().heading
    screen.close()
    screen = opened(link)
    assert screen.state().heading == start
    screen = again(screen, link)
    assert screen.state().heading == start
    screen.close()


@in_loop
async def test_a_nudge_is_still_shown_after_a_reload():
    reviewed_game(0, 20)
    question = (screen := opened(path := "/game/1/retry")).state().comment
    screen.carry_out(Nudge())
    nudged, stamp = screen.state(), screen.stamp
    screen = again(screen, path)
    assert screen.state().comment == nudged.comment != question
    assert Reveal in screen.state().actions and screen.stamp == stamp
    screen.close()
