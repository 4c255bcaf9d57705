import re

from tests.players import daily_session, local_session
from tests.stats.support import duel, keep, slid, worded
from tests.tui.driving import in_loop, running
from tilenook.screens.base import MakeMove
from tilenook.stats.overview import overview
from tilenook.store import Store
from tilenook.store.dates import today


@in_loop
async def test_the_card_shows_at_once_and_the_review_fills_it_in():
    store, match = Store(), duel(won=True, misses=9)
    keep(store, duel(won=True, misses=20))
    last = match.events[-1].text
    match.undo([0])
    match.help.clear()
    async with running(session=(session := local_session(store, match)), store=store) as ui:
        assert "Accuracy" not in ui.text
        ui.page.send(MakeMove(last))
        await ui.settle()
        assert "It took 26 shots." in ui.text and "Fewest shots: 26, beating 37." in ui.text
        await ui.until("Top lesson")
        assert re.search(r"Accuracy +\d+\.\d out of 100", ui.text)
        assert overview(store, "battleship").reviewed == 1
        await ui.click("see the board")
        assert "Accuracy" not in ui.text
        await ui.press("tab", "r")
        assert ui.page.state.summary, "The review is not made twice."
        await ui.press("escape", "u")
        assert "Accuracy" not in ui.text
        await ui.press("ctrl+r", "y")
        assert "keeps the score of its first ending" in ui.text
        await ui.press("g")
        again = ui.page.session
        assert (again.names, again.rules.options) == (session.names[::-1], match.rules.options)
        assert again.game_id == 3 and not again.match.help


@in_loop
async def test_a_daily_game_says_so_and_ends_with_the_bots_scores():
    async with running(session=daily_session(Store(), "battleship")) as ui:
        assert f"Daily game of {today()}" in ui.text
        await ui.press("ctrl+r", "y")
        await ui.until(lambda: re.search(r"The bots +Easy \d+, Medium \d+, Hard \d+", ui.text))


@in_loop
async def test_the_page_opens_on_the_last_game():
    store = Store()
    keep(store, slid(1, 20))
    keep(store, worded("AEINRST", "8H RETAINS"))
    async with running() as ui:
        await ui.click("Progress")
        await ui.until("RETAINS for 66")
        assert "A rating takes 5 games" in ui.text
        await ui.press("left")
        await ui.until("Largest tile")
        await ui.click("Battleship")
        assert "Finish a game without hints or undo" in ui.text
