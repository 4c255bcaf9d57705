"""Bots that are programs, in the arena."""

import json
import re
import shlex
import shutil
import sys

import pytest

from tests.arena.test_running import (  # noqa: F401  Two are fixtures.
    BOTS,
    duel,
    is_gone,
    signatures,
    start,
    start_cluster,
    wait_until,
)
from tests.support import ROOT
from tilenook import BadInput, run_arena

CLASSIC = {"rules": "classic", "seed": 1, "jobs": 1}


def program(misdeed="none"):
    return f"cmd:{shlex.join([sys.executable, str(BOTS.with_name('program_bot.py')), misdeed])}"


def test_a_program_plays_the_games_that_the_same_bot_in_python_does():
    found = run_arena("battleship", [program(), f"{BOTS}:gambler"], games=4, **CLASSIC)
    expected = duel("sweeper", "gambler", games=4)
    assert [game.scores[n % 2] for n, game in enumerate(found.results)] == [
        game.scores[n % 2] for n, game in enumerate(expected.results)
    ]


def test_a_misbehaving_program_forfeits_is_started_again_and_is_left_no_process(signatures):  # noqa: F811
    reasons = {
        "repeats": "made an illegal move: A1 is already tried.",
        "chats": 'wrote "thinking',
        "mumbles": "made an illegal move",
        "floods": 'wrote "xxx',
        "hangs": "ran out of time (1 s)",
        "dies": "ended its process (exit status 7)",
    }
    bots = list(map(program, reasons))
    found = run_arena("battleship", bots, solo=True, games=3, move_time=1, **CLASSIC)
    for bot, reason in zip(found.bots, reasons.values(), strict=True):
        assert 0 < bot.forfeits < 3
        assert {(each.move, each.reason[: len(reason)]) for each in bot.first_forfeits} == {
            (3, reason)
        }
    assert "\x1b" not in str(found) and len(str(found)) < 9000
    assert len(signatures()) > len(bots)
    wait_until(lambda: all(map(is_gone, signatures())))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "There is no bot"),
        ("no-such-program", "could not be started"),
        ("'open", "could not be started"),
        (f"{shlex.quote(sys.executable)} -c pass", r"ended its process \(exit status 0\)"),
        (f"{shlex.quote(sys.executable)} -c print(1)", 'no line like {"ready": true}'),
    ],
)
def test_a_program_that_cannot_start_is_bad_input(command, message):
    with pytest.raises(BadInput, match=message):
        run_arena("2048", [f"cmd:{command}"], jobs=1)


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_example_in_javascript_beats_random_play(monkeypatch):
    monkeypatch.chdir(ROOT)
    (bot,) = re.findall('"(cmd:.*)"', (ROOT / "examples" / "hunter.mjs").read_text())
    example, chance = run_arena("battleship", [bot, f"{BOTS}:gambler"], games=6, **CLASSIC).bots
    assert (example.forfeits, example.mean < chance.mean - 15) == (0, True)


@pytest.mark.parametrize(("game", "seats"), [("scrabble", 2), ("2048", 1)])
def test_each_seat_has_a_process_that_is_told_what_the_manual_says(game, seats, tmp_path):
    (script := tmp_path / "first.py").write_text(
        "import json, os, sys\n"
        "input()\n"
        "print(json.dumps({'ready': True, 'wants_moves': True}), flush=True)\n"
        "for line in sys.stdin:\n"
        "    with open(f'{sys.argv[0]}.{os.getpid()}', 'a') as log: log.write(line)\n"
        "    moves = [*json.loads(line)['moves'], {'move': 'pass'}]\n"
        "    print(json.dumps({'move': moves[0]['move']}), flush=True)\n"
    )
    bot = f"cmd:{shlex.join([sys.executable, str(script)])}"
    options = {"size": 3} if game == "2048" else {}
    assert run_arena(game, [bot], games=1, seed=1, jobs=1, **options).bots[0].forfeits == 0
    logs = [path.read_text().splitlines() for path in tmp_path.glob("first.py.*")]
    assert len(logs) == seats
    manual = (ROOT / "docs" / "bots.md").read_text().partition("## A bot in any language")[2]
    for requests in (list(map(json.loads, lines)) for lines in logs):
        assert [each["new_game"] for each in requests] == [True] + [False] * (len(requests) - 1)
        assert seats == 1 or len({each["view"]["seat"] for each in requests}) == 1
        assert requests[0]["moves"]
        assert all(f"`{key}`" in manual for key in [*requests[0], *requests[0]["view"]])
        assert all({"leave", "squares"} <= move.keys() for move in requests[0]["moves"])


def test_a_cluster_runs_programs_and_stops_at_the_same_game(start, tmp_path):  # noqa: F811
    _, _, address = start_cluster(start, tmp_path, workers=2)
    bots, options = [program(), program("repeats")], CLASSIC | {"sprt": True}
    here = run_arena("battleship", bots, **options)
    there = run_arena("battleship", bots, **options | {"jobs": None, "scheduler": address})
    assert (there.sprt, there.results, there.pairs) == ("first", here.results, here.pairs)
