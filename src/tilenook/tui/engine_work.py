"""What the engine does for a game in play: bots' moves, hints and autoplay."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual.worker import Worker

from tilenook.coach.jobs import ChooseMove, FindHint, Job, Result, WarmUp
from tilenook.core.errors import TilenookError
from tilenook.core.record import Help
from tilenook.drawing.board import Key
from tilenook.table.protocol import Table
from tilenook.tui.page import Message

if TYPE_CHECKING:
    from tilenook.tui.playing import Playing

_MOVES_A_SECOND = (1, 2, 4, 8, 20, 60, 200)


class EngineWork:
    """One job at a time, which is dropped if the position changes under it."""

    def __init__(self, page: "Playing", table: Table) -> None:
        self._page, self._table = page, table
        self._worker: Worker[None] | None = None
        self._doing = self._progress = ""
        self._hinting = self._autoplay = False
        self._speed = 2

    @property
    def activity(self) -> str:
        if self._autoplay and not self._progress:
            return f"Autoplay, at up to {_MOVES_A_SECOND[self._speed]} moves a second."
        return self._progress or self._doing

    def start(self) -> None:
        """Call this once the page is running."""
        if any(player.bot for player in self._table.players):
            self._page.run_worker(self._warm_up())
        self.position_changed()

    def keys(self) -> Sequence[Key]:
        if self._autoplay:
            return Key("p", "pause", "p"), Key("+", "faster", "+"), Key("-", "slower", "-")
        return [Key("p", "autoplay", "p")] if self._table.game.seats == 1 else []

    def handle(self, key: str) -> bool:
        solo = self._table.game.seats == 1
        if self._hinting and key in ("tab", "escape"):
            self._stop()
        elif key == "tab" and self._page.board.active:
            self.pause()
            if self._note_help("hint"):
                self._begin(self._hint, "Thinking. Esc cancels.")
                self._hinting = True
        elif solo and key in ("p", "space") and not self._table.outcome.finished:
            self._autoplay = not self._autoplay and self._note_help("autoplay")
            self.position_changed()
        elif self._autoplay and key in ("+", "=", "-"):
            faster = -1 if key == "-" else 1
            self._speed = min(max(self._speed + faster, 0), len(_MOVES_A_SECOND) - 1)
        else:
            if not self._worker:
                self.position_changed()  # A bot whose engine failed gets another try.
            return False
        return True

    def pause(self) -> None:
        if self._autoplay:
            self._autoplay = False
            self._stop()

    def position_changed(self) -> None:
        table = self._table
        self._stop()
        self._autoplay &= not table.outcome.finished
        if table.turn is None or not self._page.is_running:
            return
        player = table.players[table.turn]
        if player.bot or self._autoplay:
            self._begin(partial(self._move, table.turn, player.bot or "hard"), "")

    def _note_help(self, kind: Help) -> bool:
        """Saving the mark may show that the game has moved on elsewhere."""
        return self._page.change(partial(self._table.note_help, kind))

    def _begin(self, work: Callable[[], Awaitable[None]], doing: str) -> None:
        async def guarded() -> None:
            try:
                await work()
            except TilenookError as error:
                self._autoplay = False
                self._finish()
                self._page.complain(error)

        self._stop()
        self._doing = doing
        self._worker = self._page.run_worker(guarded)

    def _stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._finish()

    def _finish(self) -> None:
        self._worker, self._hinting, self._doing, self._progress = None, False, "", ""

    async def _warm_up(self) -> None:
        with suppress(TilenookError):  # The bot's first move will tell of it.
            await self._page.shell.thinker.ask(self._table.game, WarmUp())

    async def _hint(self) -> None:
        hint = await self._ask(FindHint(self._page.board.view))
        self._finish()
        self._page.board.show_hint(hint)
        self._page.say(Message(f"Hint: {hint.advice}", "good"))

    async def _move(self, seat: int, bot: str) -> None:
        table = self._table
        pace = asyncio.sleep(1 / _MOVES_A_SECOND[self._speed] if self._autoplay else 0)
        job = ChooseMove(table.view(seat), bot, table.dice(seat).seed)
        move, _ = await asyncio.gather(self._ask(job), pace)
        self._finish()
        self._page.change(partial(table.play, move))

    async def _ask(self, job: Job[Result]) -> Result:
        return await self._page.shell.thinker.ask(self._table.game, job, self._report)

    def _report(self, activity: str, share: float) -> None:
        self._progress = describe_progress(activity, share)
        self._page.update()


def describe_progress(activity: str, share: float) -> str:
    if not activity:
        return ""
    filled = round(10 * share)
    return f"{activity}  {'█' * filled}{'░' * (10 - filled)} {share:.0%}"
