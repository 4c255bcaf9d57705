from tests.players import start
from tests.tui.driving import in_loop, running
from tests.tui.test_friends import choose
from tilenook.games.scrabble import wordlists
from tilenook.games.scrabble.tiles import SPANISH
from tilenook.session.plan import Plan


async def list_played(ui, plan, *keys):
    ui.app.plan = plan
    ui.app.set_up("scrabble")
    await ui.until("Words")
    await ui.press(*keys, "enter")
    return ui.page.session.rules.lexicon.name


@in_loop
async def test_the_form_opens_on_modern_and_then_on_the_last_choice():
    async with running() as ui:
        assert await list_played(ui, Plan("scrabble")) == "modern"
        assert await list_played(ui, Plan("scrabble"), "down", "down", "right") == "standard"
        assert await list_played(ui, Plan("scrabble")) == "standard"


@in_loop
async def test_an_added_list_is_a_choice_and_brings_its_tiles(tmp_path):
    (tmp_path / "list").write_text("chino\nperro")
    wordlists.add_list("Casa", str(tmp_path / "list"), SPANISH, skip_capitalised=False)
    async with running() as ui:
        ui.app.set_up("scrabble")
        await ui.until("Words")
        await ui.press("down", "down", "down", "right")
        assert "English" in ui.text
        await ui.press("up", "left")
        assert "Casa" in ui.text and "English" not in ui.text
        await ui.press("enter")
        assert ui.page.session.rules.variant == "2 players, Casa, spanish tiles"


@in_loop
async def test_a_seed_gives_the_game_that_line_mode_would():
    async with running() as ui:
        assert await list_played(ui, Plan("scrabble", seed=1)) == "modern"
        assert ui.page.session.match.events == start("scrabble", seed=1).events


@in_loop
async def test_a_hosted_game_opens_on_modern():
    async with running() as ui:
        await choose(ui, "Host a game")
        await ui.press("right", "enter")
        assert ui.page.session.rules.lexicon.name == "modern"
