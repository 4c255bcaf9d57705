"""Keeping the engines ready for a game that is open, and for its review."""

import asyncio
from contextlib import suppress

from tilenook import catalog
from tilenook.core.errors import TilenookError
from tilenook.screens.reviewing import review_job
from tilenook.screens.visitor import Visitor
from tilenook.session.base import Session
from tilenook.session.engine_jobs import JudgeAhead
from tilenook.session.local import LocalSession

_SECONDS_BEFORE_JUDGING = 1
"""The bot's move is drawn first, and moves that come quickly are judged together."""
_SECONDS_UNTIL_FORGOTTEN = 3600
"""A page that is left open must not hold the engines' memory for ever."""


class Readiness:
    def __init__(self, visitor: Visitor, session: Session) -> None:
        self._visitor, self._session = visitor, session
        self._stamp = ""
        self._task: asyncio.Task[None] | None = None

    def follow(self) -> None:
        if self._visitor.engine.runs_in_background and self._stamp != self._session.stamp:
            self.close()
            self._stamp, self._task = self._session.stamp, asyncio.create_task(self._stand_by())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _stand_by(self) -> None:
        if not self._session.outcome.finished:
            with self._visitor.engine.kept(), self._visitor.reviewer.kept():
                await asyncio.sleep(_SECONDS_BEFORE_JUDGING)
                with suppress(TilenookError):  # The review will tell of it.
                    await self._judge_ahead()
                await asyncio.sleep(_SECONDS_UNTIL_FORGOTTEN)

    async def _judge_ahead(self) -> None:
        """Not between people who are apart, whose game often outlasts the process."""
        session = self._session
        is_due = session.offers_help and session.awaits_move and session.moves
        is_slow = catalog.spec(session.rules.name).coach.judges_ahead
        if is_due and is_slow and isinstance(session, LocalSession) and session.game_id:
            job = review_job(self._visitor, session.game_id, session.match)
            await self._visitor.reviewer.ask(session.rules, JudgeAhead(job))
