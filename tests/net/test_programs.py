"""A host and a guest, each a real program in line mode."""

import signal

import pytest

from tests.net.support import Wire, until
from tests.players import play_randomly, start

SEA = {"rules": "classic", "setup": "random"}
SEA_FLAGS = "--rules", "classic", "--setup", "random", "--seed", 918273645


def moves_of(match, seat):
    return [event.text for event in match.events if event.seat == seat]


def saved_moves(store):
    match, _ = store.games.load(1)
    return [event.text for event in match.events if event.seat is not None]


@pytest.mark.parametrize(
    ("game", "settings"), [("battleship", SEA), ("scrabble", {}), ("scrabble", {"players": "3"})]
)
def test_pipes_play_a_whole_game_and_each_keeps_the_record(game, settings, run, store_of):
    seed = 918273645
    script = play_randomly(start(game, seed, **settings))
    flags = [f"--{name}={value}" for name, value in settings.items()]
    host = run("0", "host", game, "--seed", seed, "--name", "P0", *flags)
    seats = range(script.rules.seats)
    invitations = [host.invitation() for _ in seats[1:]]
    with Wire(invitations[0]) as wire:
        invitations[0] = wire.invitation
        guests = [run(f"{n}", "join", invitations[n - 1], "--name", f"P{n}") for n in seats[1:]]
        host.expect(f"P{seats[-1]} are connected")
        for seat, program in enumerate([host, *guests]):
            program.type(*moves_of(script, seat))
            program.end_input()
        assert [program.status() for program in [host, *guests]] == [0] * len(seats)
    before_the_end, _ = wire.to_guest.split(b'"record":{', 1)
    assert str(seed).encode() not in before_the_end
    assert str(seed).encode() in wire.to_guest

    again = run("1", "join", invitations[0])
    assert again.status() == 0 and "tilenook review 1" in again.output
    for seat in seats:
        store = store_of(f"{seat}")
        match, _ = store.games.load(1)
        assert match.events == script.events and len(store.games.all()) == 1
        players = [(player.name, player.remote) for player in match.header.players]
        assert players == [(f"P{other}", other != seat) for other in seats]
        scores = [(score.player, score.score) for score in store.scores.history()]
        assert scores == [(f"P{seat}", script.outcome.metric[seat])]


def test_kills_and_cuts_in_mid_move_lose_and_double_nothing(run, store_of):
    host = run("al", "host", "battleship", *SEA_FLAGS)
    invitation, store = host.invitation(), store_of("al")
    with Wire(invitation) as wire:
        guest = run("bo", "join", wire.invitation, "--name", "Bo")

        def lose(direction, own_shot, guests_shot):
            host.type(own_shot)
            guest.expect("Bo, your shot")
            wire.losing = direction
            guest.type(guests_shot)
            until(lambda: wire.lost)

        lose("to host", "A1", "B1")
        wire.cut()
        host.expect("Bo shoots at B1")

        lose("to guest", "A2", "B2")
        wire.cut()
        guest.expect("Bo shoots at B2")

        lose("to host", "A3", "B3")
        host.kill()
        wire.cut()
        guest.expect("The host is away. Still trying, with your move")
        host = run("al", "host", "battleship", "--resume")
        assert host.invitation() == invitation
        host.expect("Bo shoots at B3")

        lose("to guest", "A4", "B4")
        guest.kill()
        host.expect("Waiting for Bo to join again")
        host.kill()
        wire.cut()
        guest = run("bo", "join", wire.invitation)
        guest.expect("The host is away")
        host = run("al", "battleship", "--resume")
        host.type("A5")
        guest.expect("shoots at A5")
        guest.type("B5")
        host.expect("Bo shoots at B5")
    assert saved_moves(store) == [f"{row}{n}" for n in range(1, 6) for row in "AB"]


def test_a_guest_who_missed_the_end_can_fetch_the_record(run, store_of):
    host = run("al", "host", "battleship", *SEA_FLAGS)
    invitation = host.invitation()
    guest = run("bo", "join", invitation, "--name", "Bo")
    host.expect("are connected")
    guest.kill()
    host.type("resign")
    host.expect("Waiting to give Bo the record")
    host.type("quit")
    assert host.status() == 0
    assert "To hand over the record: tilenook host battleship --resume 1" in host.output

    host = run("al", "host", "battleship", "--resume")
    host.expect("Waiting to give Bo the record")
    guest = run("bo", "join", invitation)
    assert (host.status(), guest.status()) == (0, 0)
    assert "Player 1 resigned. Bo wins!" in guest.output
    assert store_of("bo").games.summary(1).winners == (2,)
    assert store_of("al").friends.last_hosted("battleship") is None


def test_a_resignation_out_of_turn_ends_the_question_on_the_other_side(run):
    host = run("al", "host", "battleship", *SEA_FLAGS)
    guest = run("bo", "join", host.invitation(), "--name", "Bo")
    host.type("hint", "undo")
    host.expect("no hints")
    host.expect("no undo")
    guest.type("resign")
    assert (host.status(), guest.status()) == (0, 0)
    assert "Bo resigned. Player 1 wins!" in host.output


@pytest.mark.parametrize(("ending", "status"), [("end", 0), ("quit", 0), ("interrupt", 130)])
def test_leaving_while_waiting_saves_the_game(ending, status, run, store_of):
    host = run("al", "host", "battleship", *SEA_FLAGS)
    host.type("A1")
    host.expect("Waiting for Player 2")
    if ending == "end":
        host.end_input()
    elif ending == "quit":
        host.type("quit")
    else:
        host.process.send_signal(signal.SIGINT)
    assert host.status() == status, host.output
    assert saved_moves(store_of("al")) == ["A1"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["host", "2048"], "2048 is for one player"),
        (["host", "scrabble", "--resume"], "No hosted game of Scrabble"),
        (["host", "scrabble", "--salvo", "3"], 'Scrabble has no option "salvo"'),
        (["join", "nonsense"], '"nonsense" is no invitation'),
    ],
)
def test_what_cannot_be_done_is_explained(arguments, complaint, run):
    program = run("al", *arguments)
    assert program.status() == 2
    assert complaint in program.output
