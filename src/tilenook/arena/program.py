"""A bot that is a program in any language, asked in lines of JSON as docs/bots.md says."""

import os
import shlex
import subprocess
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from tilenook import catalog
from tilenook.api import Engine
from tilenook.arena.bots import SECONDS_TO_LOAD, Entrant, Forfeited, format_ending
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.core.rules import AnyRules
from tilenook.core.settings import write_options
from tilenook.core.text import quoted

PROTOCOL = 1
_MAX_LINE_BYTES = 1_000_000
_SEEDS = 2**31
"""Every language can hold a number below this."""
Reply = TypeVar("Reply")


class _Greeting(Struct):
    ready: Literal[True]
    wants_moves: bool = False


class _Answer(Struct):
    move: Any


class _Process:
    def __init__(self, entrant: Entrant, rules: AnyRules) -> None:
        line = entrant.command
        try:
            self._process = subprocess.Popen(
                line if os.name == "nt" else shlex.split(line),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # On a cluster, the folder where the arena was asked for may not be there.
                cwd=entrant.path if Path(entrant.path).is_dir() else None,
            )
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", error)
            if isinstance(error, FileNotFoundError) and os.path.isfile(line):  # noqa: PTH113
                why = f"it is no command. Name what runs it too, as in cmd:node {line}"
            raise Forfeited(f"could not be started: {why}") from None
        options = catalog.without_paths(rules.name, write_options(rules.options))
        hello = {"protocol": PROTOCOL, "game": rules.name, "options": options}
        self.greeting = self.ask(hello, _Greeting, '{"ready": true}')

    def ask(self, request: object, kind: type[Reply], example: str) -> Reply:
        process = self._process
        assert process.stdin and process.stdout
        with suppress(OSError):  # If it has ended, so has its output.
            process.stdin.write(msgspec.json.encode(request) + b"\n")
            process.stdin.flush()
        if not (line := process.stdout.readline(_MAX_LINE_BYTES)):
            raise Forfeited(format_ending(process.wait()))
        try:
            return msgspec.json.decode(line, type=kind)
        except (ValueError, msgspec.DecodeError, RecursionError):
            wrote = quoted(line.decode(errors="replace").strip())
            raise Forfeited(f"wrote {wrote}, which is no line like {example}") from None

    def end(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


class ProgramBot:
    """It has a process for each seat that it takes in a game, and keeps them from game to game."""

    seconds_to_begin = SECONDS_TO_LOAD

    def __init__(self, entrant: Entrant, rules: AnyRules, seats: int) -> None:
        self._start, self._rules, self._seats = partial(_Process, entrant, rules), rules, seats
        try:
            self._processes = deque([self._start()])
        except Forfeited as error:
            raise BadInput(f"Cannot load the bot {entrant.name}: it {error}.") from None
        self.arguments = 3 if self._processes[0].greeting.wants_moves else 2

    def activate(self) -> None:
        """It shares nothing with other bots."""

    def begin(self) -> Callable[..., object]:
        if len(self._processes) < self._seats:
            self._processes.appendleft(self._start())
        self._processes.rotate(-1)
        process, rules, turns = self._processes[-1], self._rules, count()

        def move(view: Any, dice: Dice, engine: Engine | None = None) -> object:
            request = {
                "new_game": next(turns) == 0,
                "seed": dice.below(_SEEDS),
                "view": catalog.spec(rules.name).programs.describe(rules, view, dice),
            }
            if engine:
                moves = engine.moves(view, exchanges=True)
                request["moves"] = list(map(asdict, moves))  # With the fields that are empty.
            return process.ask(request, _Answer, '{"move": "..."}').move

        return move

    def forget(self) -> None:
        """After a forfeit its lines may be out of step, so it is started again."""
        while self._processes:
            self._processes.pop().end()
