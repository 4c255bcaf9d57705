from textual import events

from tests.coach.test_analysis import CAT
from tests.tui.driving import in_loop, running
from tilenook.session.plan import Plan


@in_loop
async def test_the_best_move_stays_in_sight_while_the_list_scrolls():
    async with running(Plan("scrabble")) as ui:
        await ui.click("Analysis board")
        ui.app.post_message(events.Paste(CAT))
        await ui.until("is the best of")
        names = [row.cells[0] for row in ui.page.state.candidates.rows]
        for name in reversed(names):
            await ui.press("up")
            assert f"▸ {name}" in ui.text and f"{names[0]}  " in ui.text
        await ui.press("up")
        await ui.click(f"{names[0]}  ")
        assert ui.page.state.candidates.laid == 0
