"""One game in line mode: whose turn it is, and the commands that every game has."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from tilenook import catalog
from tilenook.core.dialogue import AnyDialogue, Seating
from tilenook.core.engine import AnyEngine, Report, unreported
from tilenook.core.errors import BadInput
from tilenook.core.text import listed
from tilenook.line.console import Console
from tilenook.store.games import MovedOn
from tilenook.table.protocol import Table, verdict

Progress = Callable[[], AbstractContextManager[Report]]


class _Changed(Exception):
    """A command changed the position, so the question that was being asked is out of date."""


class Sitting:
    def __init__(
        self, console: Console, dialogue: AnyDialogue, table: Table, progress: Progress
    ) -> None:
        self._console = console
        self._dialogue = dialogue
        self._table = table
        self._progress = progress
        self._report: Report = unreported
        self._engine: AnyEngine | None = None
        self._warned: str | None = None
        self._absence = ""
        table.watch(console.keyboard.stirred.set)
        console.meanwhile = None if table.offers_help else self._meanwhile

    @property
    def _seating(self) -> Seating:
        """A guest brings its name when it joins."""
        return Seating(tuple(player.name for player in self._table.players), self._table.here)

    def play(self) -> None:
        """Play to the end. Raises Leave, once it has said how the game stands, if the user goes."""
        table, outside = self._table, self._console.commands
        self._console.commands = {
            "help": self._help,
            "?": self._help,
            "hint": self._hint,
            "undo": partial(self._change, table.undo, "Undone."),
            "redo": partial(self._change, table.redo, "Redone."),
            "resign": partial(self._change, self._resign, "You resign."),
            "board": partial(self._change, lambda: None, ""),
        }
        try:
            for seat in table.here:
                self._dialogue.begin(table.game, table.view(seat), self._seating)
            while table.turn is not None:
                self._warn()
                try:
                    self._take_turn(table.turn)
                except (_Changed, MovedOn) as change:
                    self._console.say(str(change))
            self._dialogue.finish(table.game, table.view(table.here[0]), self._seating)
            if table.pending:
                self._console.commands = {}
                self._wait()
        finally:
            self._console.commands = outside
            table.close()
            self._say_how_it_stands()

    def _take_turn(self, seat: int) -> None:
        table = self._table
        if bot := table.players[seat].bot:
            view, dice = table.view(seat), table.dice(seat)
            table.play(self._think(lambda engine: engine.choose(view, bot, dice, polite=True)))
        elif seat in table.here and not table.pending:
            if news := self._comings_and_goings():
                self._console.say(news)
            view, dice = table.view(seat), table.dice(seat)
            move = self._dialogue.take_turn(table.game, view, self._seating, dice)
            try:
                table.play(move)
            except BadInput as error:
                raise _Changed(str(error)) from None
            if table.pending and table.turn is not None and not self._wait():
                return
        else:
            if seat not in table.here:
                self._console.say(f"Waiting for {self._seating.names[seat]}...")
            if not self._wait():
                return
        watcher = seat if seat in table.here else table.here[0]
        if table.resigned is None:
            self._dialogue.report(table.game, table.view(watcher), self._seating)

    def _wait(self) -> bool:
        """For a move from elsewhere, and then say True, or until there is none to wait for."""
        table, moved = self._table, False

        def is_over() -> bool:
            nonlocal moved
            moved = self._catch_up()
            if not moved and (news := self._comings_and_goings()):
                self._console.say(news)
            return moved or (not table.pending and table.turn in (None, *table.here))

        self._console.wait(is_over, keep=table.turn is not None)
        return moved

    def _meanwhile(self) -> str:
        if self._catch_up() or self._table.turn not in self._table.here:
            raise _Changed
        return self._comings_and_goings()

    def _catch_up(self) -> bool:
        try:
            return self._table.catch_up()
        except BadInput as error:
            raise _Changed(str(error)) from None

    def _comings_and_goings(self) -> str:
        before, self._absence = self._absence, self._table.absence
        if self._absence == before:
            return ""
        everyone = f"{listed(self._seating.names, 'and')} are connected."
        return self._absence or ("" if self._table.turn is None else everyone)

    def _think(self, question: Callable[[AnyEngine], Any]) -> Any:
        with self._progress() as self._report:
            if self._engine is None:
                self._engine = catalog.make_engine(
                    self._table.game, lambda activity, share: self._report(activity, share)
                )
            return question(self._engine)

    def _help(self) -> None:
        extras = "hint, undo, redo, " if self._table.offers_help else ""
        self._console.say(self._dialogue.help)
        self._console.say(f"At any time: help, board, {extras}resign, quit. Every move is saved.")

    def _hint(self) -> None:
        view = self._table.view(self._table.turn or 0)
        self._table.note_help("hint")
        self._console.say(f"Hint: {self._think(lambda engine: engine.hint(view)).advice}")

    def _resign(self) -> None:
        table = self._table
        table.resign(table.turn if table.turn in table.here else table.here[0])

    def _change(self, change: Callable[[], None], message: str) -> None:
        change()
        raise _Changed(message)

    def _warn(self) -> None:
        if self._table.warning != self._warned:
            self._warned = self._table.warning
            self._console.say(f"Warning: {self._warned}" if self._warned else "All is well again.")

    def _say_how_it_stands(self) -> None:
        table = self._table
        self._warn()
        if table.outcome.finished:
            self._console.say(verdict(table))
        if table.warning or table.game_id is None:
            return
        if table.outcome.finished:
            self._console.say(f"To see how you played: tilenook review {table.game_id}")
        elif table.offers_help:
            resume = f"tilenook {table.game.name} --resume"
            self._console.say(f"Saved as game {table.game_id}. To go on: {resume}")
