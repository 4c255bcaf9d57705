"""Keeping the engines ready for a game that is open."""

import asyncio

from tilenook.screens.visitor import Visitor
from tilenook.session.base import Session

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
                await asyncio.sleep(_SECONDS_UNTIL_FORGOTTEN)
