"""Playing against a bot of one's own, which only the owner's command can name."""

import shlex

import pytest
from msgspec.structs import replace

from tests.arena.test_programs import program
from tests.arena.test_running import BOTS
from tests.screens.test_controllers import Engine
from tests.support import tilenook
from tests.tui.driving import in_loop, running
from tilenook.arena.opponent import Opponent
from tilenook.core.errors import BadInput
from tilenook.core.record import Player, write_record
from tilenook.line.inline_engine import InlineEngine
from tilenook.screens.addresses import open_screen
from tilenook.screens.setup import Start
from tilenook.screens.visitor import Visitor
from tilenook.session import own_bots
from tilenook.session.local import LocalSession
from tilenook.session.open_games import OpenGames
from tilenook.session.plan import Plan, new_match
from tilenook.session.referee import Referee
from tilenook.store import Store

SETTINGS = {"rules": "classic", "setup": "random", "first": "1"}
GAME = "battleship", "--rules", "classic", "--setup", "random", "--first", "1"


def replies(store=None):
    """The second seat's moves in the first game."""
    return [event.text for event in (store or Store()).games.load(1)[0].events if event.seat == 1]


def awaiting(label):
    """A game in which the bot of this label is to move."""
    match = new_match(Plan("battleship", SETTINGS))
    match.header = replace(match.header, players=(Player("Ana"), Player("Bot", label)))
    match.play("1 1")
    return match


@pytest.fixture
def trap(tmp_path, monkeypatch):
    """A bot in the working folder, and the file that it makes if any of its code is run."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trap.py").write_text(
        "open('ran', 'w').close()\ndef bot(view):\n    return view.untried[0]\n"
    )
    return tmp_path / "ran"


@pytest.mark.parametrize("bot", [f"{BOTS}:sweeper", program()], ids=["python", "program"])
def test_it_plays_in_line_mode_and_again_when_it_is_named_again(bot):
    told = tilenook(*GAME, "--vs", bot, typed="yes\n5 5\n").stdout.partition("To go on: ")[2]
    assert shlex.split(told) == ["tilenook", "battleship", "--resume", "--vs", bot]
    assert len(replies()) == 1
    assert str(BOTS.parent) not in write_record(Store().games.load(1)[0].record())
    refused = tilenook("battleship", "--resume", typed="6 6\n", check=False)
    assert refused.returncode == 2 and "--resume with --vs" in refused.stderr
    assert not tilenook("battleship", "--resume", "--vs", bot, typed="7 7\n").stderr
    assert len(replies()) == 3


def test_its_fault_is_told_and_the_game_is_kept(tmp_path):
    (tmp_path / "bad.py").write_text("def bot(view):\n    return 1 / 0\n")
    done = tilenook(*GAME, "--vs", f"{tmp_path}/bad.py:bot", typed="yes\n5 5\n", check=False)
    assert "It raised ZeroDivisionError at bad.py, line 2" in done.stderr
    assert Store().games.load(1)[0].moves == 1


@pytest.mark.parametrize(
    ("name", "message"), [("trap.py:other", "defines no other"), ("trap.py", "file.py:Name")]
)
def test_one_that_cannot_load_is_refused_before_a_game_begins(name, message, trap):
    done = tilenook(*GAME, "--vs", name, check=False)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert not Store().games.resumable("battleship")


@in_loop
async def test_it_plays_in_the_app_and_the_form_does_not_remember_it(monkeypatch):
    opponent = Opponent(f"{BOTS}:sweeper", is_quiet=True)
    monkeypatch.setitem(
        own_bots.NAMED, label := opponent.label, own_bots.NamedBot("", opponent.ask)
    )
    try:
        async with running(Plan("battleship", SETTINGS, (label,), own_bots=(label,))) as ui:
            await ui.press("enter")
            assert "own_bots.py:sweeper" in ui.text
            await ui.press("enter", "enter")
            assert ui.page.session.moves
            await ui.until(lambda: replies(ui.app.store))
            remembered = ui.app.store.preferences.get("battleship")
            assert remembered and label not in remembered.values()
    finally:
        opponent.close()


def test_a_member_cannot_name_one(trap):
    Store().people.add(["Ana"])
    done = tilenook(*GAME, "--vs", "trap.py:bot", "--as", "Ana", check=False)
    assert (done.returncode, "Only the owner" in done.stderr, trap.exists()) == (2, True, False)
    tilenook(*GAME, "--vs", "trap.py:bot")
    assert trap.exists()


@pytest.mark.parametrize("name", ["trap.py:bot", "trap:bot", "cmd:touch ran"])
@in_loop
async def test_a_page_cannot_name_one_even_if_the_command_did(name, trap, monkeypatch):
    monkeypatch.setitem(own_bots.NAMED, name, own_bots.NamedBot("", lambda match: trap.touch()))
    visitor = Visitor(store := Store(), OpenGames(store), Engine())
    form = open_screen(visitor, f"/new/battleship?player+2={name}")
    assert name not in form.state().fields[0].choices
    with pytest.raises(BadInput, match="There is no bot"):
        form.carry_out(Start())
    assert not trap.exists()


@pytest.mark.parametrize("name", ["trap.py:bot", "trap:bot", "cmd:touch ran"])
def test_an_imported_record_cannot_name_one(name, trap):
    trap.with_name("game.json").write_text(write_record(awaiting(name).record()))
    tilenook("import", "game.json")
    done = tilenook("battleship", "--resume", 1, check=False)
    assert "--resume with --vs" in done.stderr
    assert not trap.exists()


def test_a_members_record_does_not_reach_one_that_the_owner_named(trap, monkeypatch):
    monkeypatch.setitem(
        own_bots.NAMED, "trap.py:bot", own_bots.NamedBot("", lambda match: trap.touch())
    )
    ((member, _),) = (store := Store()).people.add(["Ana"])
    session = LocalSession(Referee(store.as_person(member.id), awaiting("trap.py:bot")))
    session.attach(lambda: None, InlineEngine(None))
    (failed,) = session.updates()
    assert "is a program" in str(failed.error)
    assert not trap.exists()
