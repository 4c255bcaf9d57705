import re

import pytest
from textual import events

from tests.players import local_session, resumed, start
from tests.tui.driving import in_loop, running
from tilenook.core.engine import Hint, Ranking, Rated
from tilenook.games.battleship.pieces import Fire, Piece
from tilenook.games.battleship.widget.map_window import middle
from tilenook.session.plan import Plan
from tilenook.store import Store


def session_for(**settings):
    return local_session(Store(), start("battleship", **settings))


def walk(start, end):
    down, right = end[0] - start[0], end[1] - start[1]
    return ["down"] * down + ["up"] * -down + ["right"] * right + ["left"] * -right


def shot_cells(session, seat=0):
    return [shot.cell for shot in session.view(seat).shots]


@pytest.mark.parametrize(
    ("settings", "size"),
    [({"rules": "classic"}, (80, 24)), ({"salvo": "5", "no_touch": "yes"}, (160, 48))],
)
@in_loop
async def test_a_whole_game_by_keys_ends_with_the_other_fleet_revealed(settings, size):
    async with running(session=(session := session_for(**settings)), size=size) as ui:
        await ui.press(*["enter", "x", "enter", "enter"] * 2)
        targets = [cell for piece in session.view(1).fleet for cell in piece.cells]
        own = {cell for piece in session.view(0).fleet for cell in piece.cells}
        # The second player wins, so that there is something left to reveal to the first.
        plans, cursors = [[c for c in session.view(0).untried if c not in targets], sorted(own)], {}
        while (seat := session.turn) is not None:
            keys, due = ["enter"], session.view(seat).shots_due
            for _ in range(due):
                cell = plans[seat].pop(0)
                keys += [*walk(cursors.get(seat, middle(session.view(0).size)), cell), "enter"]
                cursors[seat] = cell
            moves = session.match.moves
            await ui.press_quickly(*keys, *["enter"] * (due > 1))
            assert session.match.moves == moves + 1
            await ui.press_quickly("enter")
        await ui.press("tab")
        assert "Player 2 wins!" in ui.text
        assert f"0/{len(own)} left" in ui.text
        ui.page.board.show(session.view(0), False)
        await ui.settle()
        assert "not found" in ui.text
        assert ui.text.count("■") == (1 + ("rules" in settings)) * len(targets) + 1


@in_loop
async def test_the_ghost_turns_stays_on_the_map_and_shows_where_it_cannot_go():
    async with running(session=(session := session_for(rules="classic", no_touch="yes"))) as ui:
        await ui.press("enter", "home", "pageup", "enter")
        assert "Place your battleship." in ui.text
        await ui.press("up")
        assert "The battleship would touch another here." in ui.text
        assert ui.text.count("×") == 4
        await ui.press("up", "enter")
        assert "would overlap" in ui.text
        await ui.press("r", "end", "pagedown", "enter", "x")
        assert session.match.moves == 0
        await ui.press("enter")
        assert session.match.moves == 1
        assert session.view(0).fleet[:2] == (Piece("5", (0, 0), 0), Piece("4", (6, 9), 90))


@in_loop
async def test_a_fleet_can_be_adjusted_but_for_the_pieces_already_played():
    session = session_for()
    session.play("I 1 3 0")
    async with running(session=session) as ui:
        await ui.press("enter", "x")
        first = ui.text
        await ui.press("x")
        assert ui.text != first
        await ui.press("home", "pageup", "space")
        assert "no piece here that can be moved" in ui.text
        await ui.press(*["backspace"] * 5, "end", "end", "pagedown", "pagedown", "enter", "x")
        await ui.press("space", "left", "r", "x", "enter")
        assert len(fleet := session.view(0).fleet) == 5
        assert fleet[0] == Piece("I", (0, 2), 0)
        await ui.press("ctrl+z", "enter")
        assert session.view(0).fleet == fleet


@in_loop
async def test_a_salvo_is_chosen_changed_and_then_fired():
    async with running(session=(session := session_for(solo="yes", salvo="3"))) as ui:
        await ui.press("space", "right", "space", "space", "right", "space", "down", "space")
        assert "3 of 3 shots aimed. Enter fires." in ui.text
        await ui.press("down", "space")
        assert "All 3 shots are aimed" in ui.text
        await ui.press("backspace", "space", "enter")
        assert shot_cells(session) == [(9, 9), (9, 11), (11, 11)]
        assert ui.text.count("◂") == 2 + 1
        await ui.press("enter")
        assert "Row 12 column 12 is already tried." in ui.text


@in_loop
async def test_a_large_map_scrolls_with_the_cursor_and_takes_clicks():
    async with running(session=(session := session_for(size="40", setup="random"))) as ui:
        await ui.press("enter", *["end", "pagedown"] * 2)
        assert "40 · ·" in ui.text
        assert "21▲· ·" in ui.text
        await ui.click("· []")
        assert not shot_cells(session)
        await ui.click("[]")
        assert shot_cells(session) == [(39, 38)]


@in_loop
async def test_the_maps_swap_and_no_shot_is_fired_at_ones_own():
    async with running(session=(session := session_for(setup="random"))) as ui:
        await ui.press("enter", "m")
        assert "Your shots" in ui.text
        await ui.press("enter")
        assert "Your fleet" in ui.text
        assert not shot_cells(session)


@in_loop
async def test_a_hint_is_a_heat_map_in_digits_and_enter_takes_it():
    async with running(session=(session := session_for(solo="yes"))) as ui:
        chances = Rated("1 3", 0, 0.45), Rated("1 2", 0, 0.2), Rated("1 1", 0, 0.01)
        ui.page.board.show_hint(Hint("1 3", "", Ranking((*chances, Rated("1 4", 0, 0)))))
        await ui.settle()
        assert " 1 1 4[9]· " in ui.text
        assert "9  45% odds" in ui.text
        await ui.press("enter")
        assert shot_cells(session) == [(0, 2)]
        assert "odds" not in ui.text


@in_loop
async def test_a_pasted_move_waits_for_enter():
    async with running(session=(session := session_for(solo="yes", rules="classic"))) as ui:
        ui.app.post_message(events.Paste("z99"))
        await ui.until("off the map")
        ui.app.post_message(events.Paste("b7"))
        await ui.press("enter")
        assert shot_cells(session) == [(1, 6)]


@in_loop
async def test_a_review_scrolls_to_its_two_moves_and_tells_them_apart_by_shape():
    async with running(session=(session := session_for(solo="yes", size="40"))) as ui:
        board = ui.page.board
        board.in_review = True
        board.show(session.view(0), False)
        board.mark(Fire(((39, 37),)), Fire(((39, 39),)))
        await ui.settle()
        assert "()· []" in ui.text


@in_loop
async def test_the_cursor_has_both_brackets_round_a_shot_on_a_narrow_map():
    session = session_for(solo="yes")
    async with running(session=session) as ui:
        await ui.press("enter")
        assert re.search(r"\[[○×IPTXZ]\]", ui.text), ui.text


@in_loop
async def test_space_picks_up_a_ship_while_another_is_in_hand_and_a_draft_outlives_the_program():
    async with running(session=(session := session_for(rules="classic"))) as ui:
        await ui.press("enter", "home", "pageup", "enter", "up")
        assert "Space picks up the carrier." in ui.text
        await ui.press("space", "down", "enter", "enter")
    async with running(session=(session := resumed(Store(), session.game_id))) as ui:
        await ui.press("enter")
        assert "Place your cruiser." in ui.text
        await ui.press("x", "enter")
        assert session.view(0).fleet[:2] == (Piece("5", (1, 0), 0), Piece("4", (2, 0), 0))
        assert Store().preferences.get("drafts") == {}


@in_loop
async def test_a_fleet_that_is_ready_early_is_played_when_its_turn_comes():
    async with running(session=(session := session_for(rules="classic"))) as ui:
        await ui.press("enter", "x")
        ui.page.board.show(session.view(0), False)
        await ui.press("enter")
        assert "Your fleet is ready." in ui.text
        assert session.match.moves == 0
        ui.page.board.show(session.view(0), True)
        await ui.until(lambda: session.match.moves == 1)


@in_loop
async def test_the_form_opens_on_classic_rules_and_draws_the_fleet_of_each():
    async with running(plan=Plan("battleship")) as ui:
        await ui.press("enter")
        assert all(text in ui.text for text in ("Medium", "Classic", "10×10", "■ ■ ■ ×2"))
        await ui.press("down", "down", "right", "up", "right")
        assert all(text in ui.text for text in ("20×20", "One of each shape", "■   ■ X ×1"))
        await ui.press("left", "down", "down", "4", ",", "1")
        assert "■ ■ ■ ■ ×1  ■ ×1" in ui.text
        await ui.press("enter")
        assert ui.page.session.rules.variant == "classic 10x10 4,1"
