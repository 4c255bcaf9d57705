"""Play each part of an installed tilenook once, as a user would. It needs only tilenook itself."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing
from pathlib import Path
from subprocess import PIPE
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil

COMMAND = [sys.executable, "-m", "tilenook"]
SECONDS = 600
SEA = "--rules", "classic", "--setup", "random"


def run(*arguments: str, typed: str = "") -> str:
    done = subprocess.run(
        [*COMMAND, *arguments], input=typed, capture_output=True, text=True, timeout=SECONDS
    )
    assert done.returncode == 0, (arguments, done.stdout, done.stderr)
    return done.stdout


def line_mode() -> None:
    for typed, *arguments in [
        ("left\nhint\n", "2048"),
        ("-\nhint\n", "scrabble"),
        ("A1\nhint\n", "battleship", *SEA, "--first", "1", "--vs", "hard"),
    ]:
        assert "\nHint: " in run(*arguments, "--seed", "1", typed=typed)
        run("review", "last", "--html", "review.html")
        assert json.loads(run("show", "last", "--json"))["moves"]


def files_and_words() -> None:
    Path("quiet").touch()  # Taken as a file pattern, ????? would match it.
    assert len(json.loads(run("words", "match", "?????", "--json"))) > 1000
    run("export", "last", "--out", "game.json")
    assert "already" in run("import", "*.json" if os.name == "nt" else "game.json")
    run("backup", "copy.db")
    assert json.loads(run("recover", "copy.db", "--json"))["known_games"] == 3


def the_app_with_a_hint_and_a_review() -> None:
    from tilenook.store import Store
    from tilenook.tui.app import TilenookApp

    async def play() -> None:
        async with (app := TilenookApp(store)).run_test() as pilot:

            async def see(text: str) -> None:
                async with asyncio.timeout(SECONDS):
                    while text not in app.export_screenshot():
                        await asyncio.sleep(0.2)

            await pilot.press("down", "enter", "enter", "enter", "left", "down", "right")
            await pilot.press("tab", "tab", "tab")
            await see("Hint:")
            await pilot.press("ctrl+r", "y", "r")
            await see("Accuracy")

    with closing((store := Store()).database):
        asyncio.run(play())


def the_arena() -> None:
    Path("bot.py").write_text("def bot(view):\n    return view.legal_moves[0]\n")
    results = json.loads(run("arena", "2048", "bot.py:bot", "medium", "--games", "4", "--json"))
    assert [bot["forfeits"] for bot in results["bots"]] == [0, 0] and results["games"] == 8
    assert not list(Path(os.environ["TEMP"]).glob("tilenook-*"))


def host_and_join() -> None:
    pipes = {"stdin": PIPE, "stdout": PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "host", "battleship", *SEA, "--seed", "1"], **pipes) as host:
        line = host.stdout.readline() + host.stdout.readline()
        shots = "".join(f"{row}{column}\n" for row in "ABCDEFGHIJ" for column in range(1, 11))
        elsewhere = os.environ | {"TILENOOK_HOME": "guest"}
        joining = [*COMMAND, "join", re.search(r"tilenook join (\S+)", line)[1]]
        with subprocess.Popen(joining, env=elsewhere, **pipes) as guest:
            guest.stdin.write(shots)
            guest.stdin.flush()
            while "are connected" not in host.stdout.readline():
                assert host.poll() is None
            with ThreadPoolExecutor() as threads:
                hosts = threads.submit(host.communicate, shots, SECONDS)
                assert "wins!" in guest.communicate(timeout=SECONDS)[0]
                assert "wins!" in hosts.result()[0]


async def first_screen(address: str, command: str = "") -> dict:
    """With a command, its reply."""
    from aiohttp import ClientSession

    async with ClientSession() as session, session.ws_connect(address) as socket:
        message = await socket.receive_json()
        if command:
            await socket.send_json({"id": 1, "stamp": message["stamp"], "command": {"do": command}})
            while message["type"] != "Reply":
                message = await socket.receive_json()
        return message


def the_browser_app() -> None:
    with subprocess.Popen([*COMMAND, "web"], stdout=PIPE, text=True) as server:
        try:
            address = (server.stdout.readline(), server.stdout.readline())[1].strip()
            fetch = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
            files = re.search(r'src="/(.*)/browser/main.js"', fetch(address).read().decode())[1]
            root = address.partition("?")[0]
            for name in "browser/pages/play.js", "games/scrabble/web/board.js":
                assert fetch(f"{root}{files}/{name}").read()
            assert b".rack button" in fetch(f"{root}{files}/browser/styles.css").read()
            assert asyncio.run(first_screen(address))["changes"]["games"]
            token = address.partition("?")[2]
            reply = asyncio.run(first_screen(f"{root}new/scrabble?{token}", "Start"))
            asyncio.run(first_screen(f"{root}{reply['go']['address'][1:]}?{token}"))
            deadline = time.monotonic() + SECONDS
            while not psutil.Process(server.pid).children():  # The bot's engine.
                assert time.monotonic() < deadline
                time.sleep(0.05)
        finally:
            (process := psutil.Process(server.pid)).suspend()
            children = process.children()
            server.kill()
    # They end with their parent. Until then, Windows cannot remove the folder that they are in.
    assert not psutil.wait_procs(children, SECONDS)[1]


def the_extras_that_are_installed() -> None:
    if os.environ.get("EXTRAS"):
        import gymnasium

        from tilenook.envs import scrabble_v0

        envs = gymnasium.make_vec("tilenook/2048-v0", 2, render_mode="rgb_array")
        envs.reset(seed=1)
        assert envs.step(envs.action_space.sample())[0].any() and envs.render()[0].any()
        (env := scrabble_v0.env()).reset(seed=1)
        env.step(env.last()[0]["action_mask"].argmax())

        from distributed import LocalCluster

        alone = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
        with LocalCluster(host="127.0.0.1", **alone) as cluster:
            address = cluster.scheduler_address
            results = json.loads(run("arena", "2048", "random", "--scheduler", address, "--json"))
            assert results["games"] and results["bots"][0]["forfeits"] == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(TILENOOK_HOME=str(Path(folder, "home")), TEMP=folder, TMPDIR=folder)
        for part in (
            *(line_mode, files_and_words, the_app_with_a_hint_and_a_review),
            *(the_arena, host_and_join, the_browser_app, the_extras_that_are_installed),
        ):
            part()
            print(f"{sys.platform}: {part.__name__.replace('_', ' ')}: played", flush=True)
