from tests.games.scrabble.gcg.test_gcg import CAT
from tests.players import local_session
from tests.support import locked
from tests.tui.driving import in_loop, running
from tilenook.session.hosting import hosted_match
from tilenook.session.plan import Plan, new_match
from tilenook.store import Store
from tilenook.store.files import add_to, read_game


@in_loop
async def test_an_import_is_claimed_judged_by_a_chosen_list_and_its_score_removed():
    text = f"#lexicon CSW24\n{CAT}#note tilenook: player 2 resigned.\n"
    add_to(store := Store(), read_game(text.encode(), "a.gcg", {}))
    async with running(store=store) as ui:
        await ui.click("Saved games")
        await ui.press("m", "right", "enter")
        assert "now counts as yours" in ui.text and "mine" not in ui.text
        assert [score.won for score in store.scores.history()] == [False]
        await ui.press("r")
        await ui.until('"CSW24", which is not here')
        await ui.press("down", "enter")
        await ui.until('is judged with another, "standard"')
        await ui.press("escape", "escape")
        await ui.click("Progress")
        await ui.press("s")
        await ui.press("d", "y")
        assert "No score yet" in ui.text and store.scores.history() == []


@in_loop
async def test_a_friends_game_is_not_laid_open_before_its_end():
    (store := Store()).games.add(hosted_match(Plan("scrabble")), [0])
    async with running(store=store) as ui:
        await ui.click("Saved games")
        for keys in ["r", "y"], ["p", "s", "a", "y"]:
            await ui.press(*keys)
            assert "stays secret until it ends" in " ".join(ui.text.split())
            await ui.press("escape")


@in_loop
async def test_a_setting_that_is_not_saved_says_so_and_others_are_left_alone():
    async with running(store=(store := Store())) as ui:
        await ui.click("Settings")
        store.preferences.update("settings", {"name": "From the browser"})
        with locked(store):
            await ui.press("right")
            assert "This setting is not saved." in ui.text
        await ui.press("enter")
    saved = store.preferences.get("settings")
    assert (saved["theme"], saved["name"]) == ("light", "From the browser")


@in_loop
async def test_one_of_three_is_told_that_resigning_ends_the_game_for_all():
    session = local_session(Store(), new_match(Plan("scrabble", {"players": "3"})))
    async with running(session=session) as ui:
        await ui.press("ctrl+r")
        assert "ends the game for everyone" in ui.text
