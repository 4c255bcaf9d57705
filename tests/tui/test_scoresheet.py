from tests.screens.paper import OWN_GAME, lines_of, on_paper
from tests.tui.driving import in_loop, running
from tilenook.session.plan import Plan
from tilenook.store import Store


def keys(*fields):
    """Each field's text, with Tab between."""
    typed = "\t".join(fields)
    return [{" ": "space", "\t": "tab"}.get(each, each) for each in typed]


@in_loop
async def test_a_click_gives_the_square_and_a_note_has_the_whole_row():
    async with running(Plan("scrabble")) as ui:
        await ui.click("Scoresheet")
        await ui.press("enter")
        for place in "1A", "A1":
            await ui.click("3W")
            assert f"Move {place}" in ui.text
        await ui.press(
            "shift+tab", "shift+tab", *keys(note := "A note that is longer than its field.")
        )
        assert f"Note {note}" in ui.text and "Rack" not in ui.text


@in_loop
async def test_a_game_is_typed_in_over_two_sittings_saved_and_exported(tmp_path):
    names, entries = on_paper(OWN_GAME.read_bytes())
    async with running(Plan("scrabble")) as ui:
        await ui.click("Scoresheet")
        await ui.press(*keys(*names), "enter")
        await ui.press(*keys("?aeinrt", "8d retains", "46"))
        assert "On the board it scores 64, not 46." in " ".join(ui.text.split()), ui.text
        await ui.press("enter", *keys("dgooqvz", "e7 ze"))
    async with running(Plan("scrabble")) as ui:
        await ui.click("Scoresheet")
        assert "!8D RETAINs" in ui.text
        await ui.press("up", "tab", "6", "4", "enter", *"god", "enter", "ctrl+o", "ctrl+o", "enter")
        assert "challenged" in ui.text and "!8D" not in ui.text and "F1 help" in ui.text
        for entry in entries[3:-3]:
            await ui.press_quickly(*keys(entry.rack, entry.move, entry.score), "enter")
        await ui.press("enter", "enter", "ctrl+o", "ctrl+o", "ctrl+s", "right", "enter")
        assert "Saved as game 1" in ui.text
        await ui.press("ctrl+g", *f"{tmp_path}/club.gcg", "enter")
        assert "The game is written to" in ui.text
    assert lines_of((tmp_path / "club.gcg").read_bytes()) == lines_of(OWN_GAME.read_bytes())
    assert [(each.player, each.score) for each in Store().scores.history()] == [("Bo", -8)]


@in_loop
async def test_a_move_that_is_typed_where_the_rack_goes_is_taken_as_the_move():
    async with running() as ui:
        ui.app.go("/sheet/scrabble")
        await ui.until("Players and rules")
        await ui.press("enter", *"8D", "space", *"WINDY", "enter")
        assert [row.move for row in ui.page.state.rows] == ["8D WINDY"]
