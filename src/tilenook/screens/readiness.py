"""Keeping the engines ready for a game that is open, and for its review."""

import asyncio
from contextlib import suppress

from tilenook import catalog
from tilenook.core.errors import TilenookError
from tilenook.screens.reviewing import review_job
from tilenook.screens.visitor import Visitor
from tilenook.session.base import Session
from tilenook.session.engine_jobs import MAX_EVENTS_JUDGED_AHEAD, JudgeAhead
from tilenook.session.local import LocalSession

_SECONDS_BEFORE_JUDGING = 1
"""The bot's move is drawn first, and moves that come quickly are judged together."""
_SECONDS_UNTIL_FORGOTTEN = 3600
"""A page that is left open must not hold the engines' memory for ever."""


class Readiness:
    def __init__(self, visitor: Visitor, session: Session) -> None:
        self._visitor, self._session = visitor, session
        self._spec, self._stamp = catalog.spec(session.rules.name), ""
        self._standing_by: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._unjudged = session.moves if session.offers_help else -session.rules.seats
        """Changes of position. A game between people who are apart often outlasts the process, so
        it is judged only once they have all moved at this sitting."""

    def follow(self) -> None:
        session = self._session
        if not self._visitor.engine.runs_in_background or self._stamp == session.stamp:
            return
        self._stamp, self._unjudged = session.stamp, self._unjudged + 1
        if session.outcome.finished:
            self.close()
            return
        if self._standing_by:
            self._standing_by.cancel()
        self._standing_by = asyncio.create_task(self._stand_by())
        is_wanted = self._preparing is None or (self._preparing.done() and self._is_due)
        if is_wanted and isinstance(session, LocalSession):
            self._preparing = asyncio.create_task(self._prepare(session))

    def close(self) -> None:
        for task in filter(None, (self._standing_by, self._preparing)):
            task.cancel()

    @property
    def _is_due(self) -> bool:
        session = self._session
        is_enough = self._unjudged >= self._spec.coach.moves_between_judgings
        is_calm = (session.awaits_move or not session.offers_help) and not session.autoplay
        return is_enough and is_calm and session.moves > 0

    async def _stand_by(self) -> None:
        with self._visitor.engine.kept():
            await asyncio.sleep(_SECONDS_UNTIL_FORGOTTEN)

    async def _prepare(self, session: LocalSession) -> None:
        with suppress(TilenookError):  # A move or the review will tell of it.
            if lists := self._spec.word_list:
                await asyncio.to_thread(lists.read_words, session.rules)
            while self._is_due and len(session.match.events) <= MAX_EVENTS_JUDGED_AHEAD:
                await asyncio.sleep(_SECONDS_BEFORE_JUDGING)
                self._unjudged = 0
                if session.game_id:
                    job = JudgeAhead(review_job(self._visitor, session.game_id, session.match))
                    await self._visitor.engine.ask(session.rules, job)
