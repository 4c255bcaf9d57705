"""The full-screen app at one side of a network game, with a bare session at the other."""

from contextlib import closing

import pytest

from tests.net.support import take_updates
from tests.tui.driving import in_loop, running
from tilenook.net.client import Client
from tilenook.net.guest import join_game
from tilenook.server.host import host_again, host_new
from tilenook.session.plan import Plan
from tilenook.session.wording import format_parting
from tilenook.store import Store

POSITION = "/".join(["15"] * 15) + " CATSXYZ/DOGEINR 0/0 0"


@pytest.fixture
def other_store(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TILENOOK_HOME", str(tmp_path / "other"))
        return Store()


def join(store, invitation):
    client = Client(invitation, "[bold]Bo")
    return closing(join_game(store, client, client.first_message()))


async def choose(ui, choice):
    for _ in range(20):
        if any("▸" in line and choice in line for line in ui.text.split("\n")):
            return await ui.press("enter")
        await ui.press("down")
    raise AssertionError(ui.text)


@in_loop
async def test_the_form_for_hosting_asks_a_name_and_warns_of_the_network():
    async with running() as ui:
        await choose(ui, "Host a game")
        assert "Your name" in ui.text and "Opponent" not in ui.text
        await ui.press("up", "up", "up", "right")
        assert "Nothing is encrypted" in ui.text and "cannot be done" not in ui.text


@in_loop
async def test_the_invitation_shows_until_the_guest_joins_and_outlives_leaving(other_store):
    async with running() as ui:
        await choose(ui, "Host a game")
        await ui.press("right", "enter", "left")
        invitation = ui.page.session.invitations[1]
        assert invitation.command in ui.text
        await ui.press("escape")
        await choose(ui, "Continue")
        assert ui.page.session.here == (0,) and invitation.command in ui.text
        with join(other_store, invitation):
            await ui.until("Player 1 and [bold]Bo are connected")
            assert invitation.code not in ui.text
        await ui.until("Waiting for [bold]Bo to join again")


@in_loop
async def test_a_host_begins_a_rematch_at_the_same_port(other_store):
    host = host_new(Store(), Plan("scrabble", names=("Al",)))
    async with running(session=host) as ui:
        with join(other_store, host.invitations[1]) as guest:
            guest.resign(1)
            await ui.until("g rematch")
        assert "other options" not in ui.text and "The host can" not in ui.text
        await ui.press("g")
        (invitation,) = ui.page.session.invitations.values()
        assert invitation.command in ui.text and invitation.port == host.invitations[1].port
        with join(other_store, invitation) as guest:
            await ui.until("are connected")
            assert (guest.here, guest.turn) == ((0,), 0)


@in_loop
async def test_a_guest_is_told_how_a_rematch_begins(other_store):
    with (
        closing(host_new(Store(), Plan("scrabble"))) as host,
        join(other_store, host.invitations[1]) as guest,
    ):
        async with running(session=guest, store=other_store) as ui:
            host.resign(0)
            await ui.until("The host can begin one")


@in_loop
async def test_a_guest_plays_through_the_hosts_absence_and_keeps_the_record(other_store):
    host = host_new(Store(), Plan("scrabble", {"position": POSITION}, names=("Al",)))
    async with running(store=other_store) as ui:
        await choose(ui, "Join a game")
        await ui.press(*"nonsense", "enter")
        assert "is no invitation" in ui.text
        await ui.press("down", "up", *str(host.invitations[1]), "enter")
        await ui.until("Waiting for Al")
        host.play("-")
        await ui.until(lambda: ui.page.board.active)
        await ui.press("tab")
        assert "no hints" in ui.text
        assert format_parting(ui.page.session).endswith("join again with the same invitation.")

        await ui.press(*"dog")
        host.close()
        await ui.until("The host is away")
        await ui.press("enter")
        assert "with your move" in ui.text and not ui.page.board.active
        with closing(host_again(Store(), 1)) as host:
            await ui.until(lambda: take_updates(host) or host.outcome.scores == (0, 10))
            host.resign(0)
            await ui.until("Al resigned. Player 2 wins!")
    assert [(score.player, score.score) for score in other_store.scores.history()] == [
        ("Player 2", 10)
    ]


@in_loop
async def test_the_form_remembers_a_guests_name(other_store):
    with closing(host_new(Store(), Plan("scrabble", names=("Al",)))) as host:
        async with running(store=other_store) as ui:
            await choose(ui, "Join a game")
            await ui.press(*str(host.invitations[1]), "down", *"Bodil", "enter")
            await ui.until("Waiting for Al")
        async with running(store=other_store) as ui:
            await choose(ui, "Join a game")
            assert "Bodil" in ui.text


@in_loop
async def test_a_wrong_code_leaves_the_form_open(other_store):
    with closing(host_new(Store(), Plan("battleship"))) as host:
        async with running(store=other_store) as ui:
            await choose(ui, "Join a game")
            await ui.press(*f"{host.invitations[1]}x", "enter")
            await ui.until("That code is wrong")
            await ui.press("backspace", "enter")
            await ui.until("Waiting for Player 1")


@in_loop
async def test_an_answer_that_comes_while_help_is_open_is_taken_up_afterwards(other_store):
    with closing(host_new(Store(), Plan("battleship"))) as host:
        async with running(store=other_store) as ui:
            await choose(ui, "Join a game")
            await ui.press(*str(host.invitations[1]))
            ui.page.action_accept()
            ui.page.action_help()
            await ui.until(lambda: take_updates(host) or not host.absence)
            await ui.press("escape")
            await ui.until(lambda: ui.page.heading == "Battleship")
            assert ui.page.session.here == (1,)


@in_loop
async def test_a_remembered_game_that_cannot_be_hosted_is_forgotten():
    Store().preferences.update("host", {"game": "scrabbel"})
    async with running() as ui:
        await choose(ui, "Host a game")
        assert "◂ Battleship ▸" in ui.text
