from textual import events

from tests.coach.support import played
from tests.coach.test_analysis import BOARD, CAT
from tests.tui.driving import in_loop, running
from tilenook.session.plan import Plan
from tilenook.store import Store


@in_loop
async def test_a_pasted_position_is_tried_played_on_and_copied():
    async with running(Plan("scrabble")) as ui:
        await ui.click("Analysis board")
        ui.app.post_message(events.Paste("nonsense"))
        await ui.until("A position is a board")
        ui.app.post_message(events.Paste(CAT))
        await ui.until("is the best of")
        await ui.press("s", *"zz", "enter")
        assert "There is only 1 Z off the board." in ui.text
        await ui.press("backspace", "backspace", *"hs", "enter", "tab", "right", "right", "s")
        await ui.press("enter")
        await ui.until("8G CATS+")
        assert "Score 6, keeps H" in ui.text
        await ui.press("enter", "c")
        assert "/6CATS5/" in ui.app.clipboard and " 10/6 0 " in ui.app.clipboard
        await ui.press("left", "left", "c")
        assert ui.app.clipboard == CAT
        ui.app.post_message(events.Paste("/".join(["15"] * 15) + " [CH]// 0/0/0 0 ld spanish;"))
        await ui.until("Player 3")
        assert "CH" in ui.text


@in_loop
async def test_a_saved_game_that_is_not_over_is_marked_as_helped_and_its_review_leads_there():
    store = Store()
    store.games.add(played("scrabble", "greedy", 3), [0])
    async with running() as ui:
        await ui.click("Saved games")
        await ui.until("? help")  # The most keys that a footer has must fit too.
        await ui.press("a", "n")
        assert not store.games.load(1)[0].help
        await ui.press("a", "y", "left")
        await ui.until(", the game's move,")
        assert "Move 3 of 3" in ui.text and store.games.load(1)[0].help == {"hint"}
        await ui.press("escape", "p", "right", "a")
        assert "Scrabble analysis" in ui.text and "Move 3 of 3" in ui.text


@in_loop
async def test_tiles_are_placed_scores_set_and_a_move_explained():
    async with running(Plan("scrabble")) as ui:
        await ui.click("Analysis board")
        await ui.press("e", "8", "g", "space", *"cat", "enter", "1", "a", "space", "q", "enter")
        await ui.press("ctrl+z", "escape", "s", *"aeinrst", "down", "down", "7", "enter", "c")
        assert ui.app.clipboard.startswith(f"{BOARD} AEINRST/ 7/0 ")
        await ui.press("x")  # Any key clears what was copied.
        await ui.until(" ± ")
        assert "? help" in ui.text
        await ui.press("w")
        await ui.until("In 1,000 deals")
        before = ui.page.state.board
        await ui.press("down")
        assert ui.page.state.board.view.board != before.view.board
        await ui.press("escape", "enter", "left", "left", "left", "v", "enter")
        assert "1 move of your own" in ui.text
