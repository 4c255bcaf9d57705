"""The arena with real worker processes."""

import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from msgspec.structs import replace

from tests.support import COMMAND, tilenook
from tilenook import BadInput, Game, MissingExtra, run_arena

BOTS = Path(__file__).with_name("own_bots.py")
CLASSIC = ["--rules", "classic", "--seed", "1", "--json"]


def duel(*names, **keywords):
    bots = [f"{BOTS}:{name}" for name in names]
    return run_arena("battleship", bots, **{"rules": "classic", "seed": 1, "jobs": 1} | keywords)


def untimed(results):
    return [replace(bot, ms_per_move=None) for bot in results.bots]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def signatures(tmp_path, monkeypatch):
    """Gives the processes in which the bot `signer` has begun a game."""
    folder = tmp_path / "signatures"
    folder.mkdir()
    monkeypatch.setenv("SIGNATURES", str(folder))
    return lambda: [int(path.name) for path in folder.iterdir()]


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(*command, **keywords):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), **keywords))
            stack.callback(process.kill)
            return process

        yield start


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    one, two = (duel("sweeper", "gambler", "Counter", games=6, jobs=jobs) for jobs in (1, 2))
    assert untimed(one) == untimed(two)
    assert (one.games, [(bot.games, bot.forfeits) for bot in one.bots]) == (18, [(12, 0)] * 3)
    assert untimed(duel("sweeper", "gambler", "Counter", games=6, seed=2)) != untimed(one)
    assert "Elo" in str(one)


def test_a_misbehaving_bot_forfeits_and_the_run_goes_on():
    reasons = {
        "raises": "raised KeyError at own_bots.py, line",
        "exits": "called exit at own_bots.py",
        "repeats": "made an illegal move: A1 is already tried.",
        "mumbles": "made an illegal move: None is no move.",
        "loops": "ran out of time (1 s)",
        "holds_the_lock": "ran out of time (1 s)",
        "dies": "ended its process (exit status 7)",
    }
    results = duel(*reasons, solo=True, games=2, move_time=1, seed=1)
    for bot, reason in zip(results.bots, reasons.values(), strict=True):
        assert (bot.games, bot.forfeits, bot.win_rate) == (2, 1, 0.5)
        assert bot.first_forfeits[0].reason.startswith(reason)
        assert f"move 3: {reason}" in str(results)


def test_records_are_kept_and_never_overwritten(tmp_path):
    for _ in range(2):
        results = duel("sweeper", "raises", games=4, records=tmp_path / "kept")
    games = [Game.load(path) for path in sorted((tmp_path / "kept").iterdir())]
    assert len(games) == 8
    assert all(game.finished for game in games)
    wins = [game.winners == (number % 2,) for number, game in enumerate(games)]
    assert results.bots[0].win_rate == sum(wins) / 8
    assert results.bots[1].first_forfeits[0].seed in {game.seed for game in games}


def test_the_command_writes_only_json_whatever_a_bot_prints(monkeypatch):
    monkeypatch.chdir(BOTS.parent)
    done = tilenook("arena", "battleship", "own_bots:noisy", "--games", 3, *CLASSIC)
    report = json.loads(done.stdout)
    assert report["games"] == 3
    assert report["seconds"] > 0
    assert report["bots"][0].keys() >= {"name", "mean", "ci95", "win_rate", "ms_per_move"}
    assert report["bots"][0]["forfeits"] == 0
    assert "harder" in done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import os; os._exit(1)", "it ended its process"),
        ("import tilenook; tilenook.run_arena('2048', ['easy'])", "__main__"),
    ],
)
def test_a_file_that_does_harm_as_it_loads_is_bad_input(source, message, tmp_path):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(BadInput, match=message):
        run_arena("2048", [f"{tmp_path}/bot.py:bot"])


@pytest.mark.parametrize(
    ("bots", "keywords", "message"),
    [
        (["clever"], {}, 'no bot "clever"'),
        (["missing.py:Bot"], {}, "Cannot read missing.py"),
        ([3.5], {}, "3.5 is no bot"),
        ([3], {}, "rating must be from 200"),
        ("easy", {}, "as a list"),
        ([], {}, "number of bots"),
        (["easy", "hard"], {"players": 3}, "one bot, or 3 or more"),
        (["easy"], {"games": 0}, "number of games"),
        (["easy"], {"jobs": 0}, "number of jobs"),
        (["easy"], {"move_time": float("nan")}, "move time"),
        (["easy"], {"scheduler": "bogus://"}, "no address"),
        (["easy"], {"salvo": 3}, 'no option "salvo"'),
        (["easy"], {"records": BOTS}, "Cannot keep records"),
    ],
)
def test_bad_requests_are_refused(bots, keywords, message):
    with pytest.raises(BadInput, match=message):
        run_arena("scrabble", bots, **keywords)


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(blow, signatures, start, tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it.
    arguments = ["battleship", f"{BOTS}:signer", "--games", 10**6, "--jobs", 2, *CLASSIC]
    arena = start(
        *COMMAND, "arena", *arguments, "--records", tmp_path / "kept", stdout=subprocess.PIPE
    )
    wait_until(lambda: len(signatures()) == 2 and len(list(tmp_path.glob("kept/b*"))) > 6)
    arena.send_signal(blow)
    output, _ = arena.communicate(timeout=60)
    wait_until(lambda: all(map(is_gone, signatures())))
    if blow == signal.SIGINT:
        assert arena.returncode == 130
        assert 0 < json.loads(output)["games"] < 10**6


def test_bots_with_helpers_of_one_name_each_use_their_own(tmp_path):
    source = (
        "import helper\n"
        "def bot(view, dice):\n"
        "    import late\n"
        "    assert helper.NAME == late.NAME == __file__.split('/')[-2]\n"
        "    return view.untried[0]\n"
    )
    for name in "a", "b":
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.py").write_text(source)
        for module in "helper", "late":
            (tmp_path / name / f"{module}.py").write_text(f"NAME = {name!r}")
    bots = [f"{tmp_path / name / 'bot.py'}:bot" for name in "ab"]
    results = run_arena("battleship", bots, games=2, jobs=1, rules="classic", setup="random")
    assert [bot.forfeits for bot in results.bots] == [0, 0]


def test_an_object_begins_each_game_as_it_was_given():
    class Remembering:
        def __init__(self):
            self.fired = []

        def move(self, view):
            assert len(self.fired) == len(view.shots)
            self.fired.append(view.untried[0])
            return self.fired[-1]

    bots = [Remembering(), Remembering().move]
    results = run_arena("battleship", bots, games=3, jobs=1, rules="classic", solo=True)
    assert [bot.forfeits for bot in results.bots] == [0, 0]


def test_a_forfeit_has_its_traceback_even_if_its_exception_cannot_be_printed(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Odd(Exception):\n    def __str__(self):\n        return 1 / 0\n"
        "def think():\n    raise Odd\n"
        "def bot(view):\n    think()\n"
    )
    results = run_arena("2048", [f"{tmp_path / 'bot.py'}:bot"], games=1, jobs=1)
    (forfeit,) = results.bots[0].first_forfeits
    assert forfeit.reason == "raised Odd at bot.py, line 5"
    assert forfeit.traceback.splitlines()[1].endswith('bot.py", line 7, in bot')
    assert "line 5, in think\n      raise Odd" in str(results)
    assert str(results).splitlines()[3].split()[1:4] == ["1", "-", "-"]


def test_a_scheduler_lost_while_bots_load_is_told_in_a_sentence(start, tmp_path):
    scheduler, _, address = start_cluster(start, tmp_path, workers=1)
    loading = tmp_path / "loading"
    (tmp_path / "slow.py").write_text(f"import time\nopen({str(loading)!r}, 'w')\ntime.sleep(99)")
    arguments = ["2048", f"{tmp_path / 'slow.py'}:bot", "--scheduler", address]
    arena = start(*COMMAND, "arena", *arguments, stderr=subprocess.PIPE, text=True)
    wait_until(loading.exists)
    scheduler.kill()
    assert arena.communicate(timeout=120)[1] == "The Dask scheduler no longer answers.\n"


def test_a_cluster_needs_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingExtra, match=r"\[cluster\]"):
        run_arena("2048", ["easy"], scheduler="never used")


def start_cluster(start, tmp_path, workers):
    def dask(*arguments):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *shared, "--scheduler-file", card]
        return start(*command, cwd=tmp_path, stderr=subprocess.DEVNULL)

    card = tmp_path / "scheduler.json"
    scheduler = dask("scheduler", "--port", 0)
    wait_until(lambda: card.exists() and card.read_text().endswith("}"))
    lone = ["--no-nanny", "--nthreads", 1, "--local-directory", tmp_path]
    started = [dask("worker", *lone) for _ in range(workers)]
    address = json.loads(card.read_text())["address"]
    import distributed

    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(workers, timeout=120)
    return scheduler, started, address


def test_a_cluster_that_loses_a_worker_counts_each_game_once(signatures, start, tmp_path):
    _, workers, address = start_cluster(start, tmp_path, workers=2)
    # The file is gone once it has been read, so the workers cannot be using it.
    copy, kept = shutil.copy(BOTS, tmp_path / "mine.py"), tmp_path / "kept"
    arguments = ["battleship", f"{copy}:signer", "--games", 60, "--records", kept, *CLASSIC]
    arena = start(*COMMAND, "arena", *arguments, "--scheduler", address, stdout=subprocess.PIPE)
    wait_until(kept.exists)
    copy.unlink()
    wait_until(lambda: len(signatures()) == 2)
    workers[0].kill()
    assert len(list(kept.iterdir())) < 60
    report = json.loads(arena.communicate(timeout=120)[0])

    (found,), (expected,) = report["bots"], duel("sweeper", games=60).bots
    assert (report["games"], found["forfeits"]) == (60, 0)
    assert (found["mean"], found["ci95"]) == (expected.mean, expected.ci95)
    assert len({Game.load(path).seed for path in kept.iterdir()}) == 60
    wait_until(lambda: all(map(is_gone, signatures())))
