import asyncio
import re

import pytest

from tests.players import local_session, play_randomly, start
from tests.support import locked
from tests.tui.driving import in_loop, running
from tilenook.session.plan import Plan
from tilenook.store import Store

NEARLY_WON = "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"


def session_for(**settings):
    return local_session(Store(), start(**settings))


@in_loop
async def test_a_whole_game_typed_ahead_from_the_home_menu_drops_no_key():
    async with running() as ui:
        await ui.press("enter", "enter", "down", "left", "enter", *["a", "j", "right", "w"] * 150)
        (saved,) = Store().games.all()
        assert (saved.variant, saved.finished) == ("course 3x3", True)
        assert f"Game over. Final score: {saved.scores[0]:,}." in ui.text
        await ui.press("n")
        assert "◂ 3×3 ▸" in ui.text


@in_loop
async def test_resume_is_disabled_until_a_game_is_left():
    async with running(Plan("2048", seed=1)) as ui:
        await ui.press("down")
        assert "▸ Quit" in ui.text
        await ui.press("up", "enter", "enter", "left", "x", "q")
        assert "The game is saved" in ui.text
        assert "Score 8 after 1 move" in ui.text
        await ui.click("Resume")
        await ui.press("u")
        assert ui.page.session.match.moves == 0
        await ui.press("q", "q")
        assert ui.app.return_code == 0


@in_loop
async def test_a_victory_stops_the_game_until_enter():
    async with running(session=(session := session_for(position=NEARLY_WON))) as ui:
        await ui.press("left", "down")
        assert "You won." in ui.text and "keep going" in ui.text
        assert session.match.moves == 1
        await ui.press("enter", "down")
        assert (session.match.moves, session.outcome.finished) == (3, False)


@in_loop
async def test_hints_and_autoplay_come_from_the_engine_and_mark_the_game():
    session = session_for(position="2,4,8/0,0,0/0,0,0")
    async with running(session=session) as ui:
        await ui.press("tab")
        await ui.until("Hint: Move down")
        await ui.press("p", "+", "+", "+")
        assert session.autoplay == 60
        await ui.until(lambda: session.match.moves > 5)
        await ui.press("p")
        paused_at = session.match.moves
        await ui.pilot.pause(0.2)
        assert session.match.moves == paused_at
        assert session.match.help == {"position", "hint", "autoplay"}


@in_loop
async def test_idle_plays_the_roomiest_move():
    session = session_for(position="2,2,8,0/0,0,8,0/0,0,0,0/0,0,0,0")
    async with running(Plan("2048", idle=0.05), session) as ui:
        await ui.until(lambda: session.match.moves)
        assert session.match.events[0].text == "up"


@pytest.mark.parametrize("size", [3, 4, 6])
@in_loop
async def test_the_largest_tiles_fit(size):
    position = "/".join([",".join((["131072", "16384"] * 3)[:size])] * size)
    async with running(session=session_for(position=position)) as ui:
        assert ui.text.count("131072") == size * ((size + 1) // 2)
        assert "q, Esc    leave" in ui.text


@in_loop
async def test_a_small_terminal_says_what_it_needs_and_recovers():
    async with running(session=(session := session_for()), size=(50, 12)) as ui:
        await ui.press("left")
        assert "80x24" in ui.text
        assert session.match.moves == 0
        await ui.pilot.resize_terminal(80, 24)
        await ui.press("left")
        assert "80x24" not in ui.text
        assert session.match.moves == 1


@pytest.mark.parametrize("key", ["up", "tab", "p"])
@in_loop
async def test_a_move_made_in_another_terminal_is_told_and_shown(key):
    session = session_for()
    async with running(session=session) as ui:
        local_session(Store(), *Store().games.load(session.game_id)).play("left")
        await ui.press(key)
        assert "another terminal" in ui.text
        assert ui.page.board.view.score == 8


@in_loop
async def test_damage_found_at_the_home_menu_is_told():
    store = Store()
    store.games.add(start())
    with store.database.writing() as db:
        db.execute("UPDATE games SET summary = x'00', header = x'00'")
    async with running(store=store) as ui:
        assert "Skipped 1 entry that could not be read" in ui.text
        assert "Continue" not in ui.text


@in_loop
async def test_a_modifier_by_itself_does_not_answer_a_question():
    async with running(session=(session := local_session(Store(), start()))) as ui:
        await ui.press("ctrl+r", "left_shift", "shift+right_shift", "caps_lock", "Y")
        assert session.resigned == 0


@in_loop
async def test_a_replay_asks_before_it_shows_a_live_rack():
    async with running() as ui:
        ui.app.go(f"/game/{local_session(Store(), start('scrabble')).game_id}/replay")
        await ui.press("enter")
        assert "This game is not over" in ui.text and ui.page.board is None


@in_loop
async def test_a_remark_made_while_a_bot_thinks_goes_when_it_has_moved():
    async with running(Plan("scrabble", opponents=("greedy",), seed=1)) as ui:
        engine, gate = ui.app.visitor.engine, asyncio.Event()

        async def ask_later(*job, ask=engine.ask):
            await gate.wait()
            return await ask(*job)

        engine.ask = ask_later
        await ui.press("enter", "enter", ".", "enter", "enter")
        assert "not your turn" in ui.text
        gate.set()
        await ui.until(lambda: ui.page.session.match.moves == 2)
        assert "not your turn" not in ui.text


@in_loop
async def test_a_saved_game_is_deleted_only_after_a_yes():
    Store().games.add(play_randomly(start(), 3))
    async with running() as ui:
        await ui.click("Saved games")
        await ui.press("d", "n")
        assert "in progress" in ui.text
        await ui.press("d", "y")
        assert Store().games.all() == []
        await ui.press("escape")
        assert "Continue" not in ui.text


@in_loop
async def test_settings_last_and_a_name_shows_as_typed():
    async with running() as ui:
        await ui.click("Settings")
        await ui.press("right", "down", "down", "left", "down", "down", *"[bold]名q", "enter")
    async with running(Plan("scrabble", opponents=("human",))) as ui:
        assert (ui.app.active_theme.name, ui.text.isascii()) == ("light", True)
        await ui.press("enter", "enter")
        assert "[bold]名q's turn" in ui.text


@in_loop
async def test_a_wrong_option_is_explained_on_the_form():
    async with running(Plan("2048")) as ui:
        await ui.press("enter", "down", "9", "enter")
        assert "The size must be from 3 to 6, not 9." in ui.text
        assert Store().games.all() == []


@in_loop
async def test_every_page_of_the_home_menu_opens():
    async with running() as ui:
        headings = []
        for _ in range(8):
            await ui.press(*["down"] * (1 if headings else 4), "enter")
            headings.append(ui.page.heading)
            await ui.press("escape")
    assert headings == [
        *("Learn", "Today's game", "Practice", "Host a game", "Join a game"),
        *("Saved games", "Progress", "Settings"),
    ]


@in_loop
async def test_an_unreadable_store_is_told_and_the_menus_still_work(home):
    (home / "tilenook.db").mkdir(parents=True)
    async with running() as ui:
        assert "Cannot read" in ui.text and "The saved games cannot be read" in ui.text
        await ui.click("Today's game")
        await ui.pilot.resize_terminal(100, 50)
        await ui.press("down", "enter", "escape", *["up"] * 5, "enter", "enter", "enter")
        assert "NOT SAVED" in ui.text


@pytest.mark.parametrize(("answer", "moves"), [("y", 0), ("n", 1)])
@in_loop
async def test_leaving_an_unsaved_game_is_asked_about(answer, moves):
    async with running(session=session_for()) as ui:
        with locked(Store()):
            await ui.press("left", "q")
            assert "Leave, though the last moves are not saved?" in ui.text
            await ui.press(answer)
        if answer == "n":
            await ui.press("q")
        assert ("The game is saved" if moves else "not being saved") in ui.text
        assert Store().games.summary(1).moves == moves


@pytest.mark.parametrize(("moves", "scored"), [(3, [0]), (None, []), (None, [0])])
@in_loop
async def test_deleting_promises_to_keep_only_a_score_that_there_is(moves, scored):
    Store().games.add(play_randomly(start(size="3"), moves), scored)
    async with running() as ui:
        await ui.click("Saved games")
        await ui.press("d")
        assert "for good?" in ui.text
        assert ("Its score stays" in ui.text) == bool(scored and not moves)


@in_loop
async def test_a_field_has_its_arrows_only_while_they_choose():
    async with running(Plan("2048")) as ui:
        await ui.press("enter", "down", "5")
        assert re.search(r"Board +5 *\n", ui.text)
        await ui.press("up", "down")
        assert "◂ 5×5 ▸" in ui.text


@in_loop
async def test_a_name_stops_at_its_limit_and_says_so():
    async with running() as ui:
        await ui.click("Settings")
        await ui.press("up", "up", *"n" * 41)
        assert "room for only 40 characters" in ui.text
    assert Store().preferences.get("settings")["name"] == "n" * 40


@in_loop
async def test_the_keys_in_the_footer_can_be_clicked():
    async with running() as ui:
        await ui.click("? help")
        assert ui.page.heading == "Help"
