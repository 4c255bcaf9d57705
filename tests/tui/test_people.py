"""Members at the terminal."""

from tests.people.support import game_between, members
from tests.tui.driving import in_loop, running
from tilenook.session.open_games import OpenGames
from tilenook.store import Store


@in_loop
async def test_one_member_challenges_and_the_other_accepts_and_writes():
    ana, bo = members("Ana", "Bo")
    async with running(store=ana) as ui:
        await ui.click("People")
        await ui.press("down", "down", "enter")
        await ui.click("Scrabble")
        await ui.until("Challenge someone here")
        await ui.press("enter")
        await ui.until("Waiting for Bo to accept")
    async with running(store=bo) as ui:
        assert "You are Bo" in ui.text
        await ui.press("enter")
        await ui.until("Ana challenges you to Scrabble. The rules")
        await ui.press("y", "ctrl+t", *"[b]Hi", "enter")
    assert [each.text for each in ana.messages.of_game(1, 2)] == ["[b]Hi"]


@in_loop
async def test_home_shows_a_turn_as_soon_as_another_program_makes_the_move():
    ana, bo = members("Ana", "Bo")
    game_id = game_between(ana, bo)
    async with running(store=Store().as_person(bo.person)) as ui:
        assert "Your turn" not in ui.text
        (session := OpenGames(ana).session(game_id)).write("[b]Yours")
        session.play("-")
        await ui.until("Scrabble: Ana writes: [b]Yours")
        await ui.click("Your turn")
        await ui.until("Ana pass")


@in_loop
async def test_the_app_ends_when_its_person_is_removed():
    (ana,) = members("Ana")
    async with running(store=ana) as ui:
        ana.people.remove(ana.person)
        ui.app._follow_store()
    assert ui.app.return_code == 1


@in_loop
async def test_people_who_share_the_terminal_switch():
    (ana,) = members("Ana")
    async with running() as ui:
        await ui.click("People")
        await ui.press("down", "s")
    assert ui.app.next_person == ana.person
