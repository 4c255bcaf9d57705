"""A page at a round of practice: the queue's, or one game's mistakes."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web

from tilenook import catalog
from tilenook.coach.drills import has_more
from tilenook.coach.levels import chosen_level
from tilenook.coach.practice import Exercise, exercises_from
from tilenook.coach.practice_round import Round, Verdict, what_is_left
from tilenook.core.advice import Card
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.rules import AnyRules
from tilenook.session.engine_jobs import GradeMove
from tilenook.store.drills import Topic
from tilenook.web.reviews import OpenReview, Reviews, own_seats
from tilenook.web.site import Visitor
from tilenook.web.sockets import Command, Outbox, open_page, serve_commands

_KEPT = 64


class PracticePages:
    """A page names its round, so that a socket that calls again goes on where it was."""

    def __init__(self, reviews: Reviews) -> None:
        self._reviews = reviews
        self._pages: dict[object, _Page] = {}

    async def serve(self, visitor: Visitor, request: web.Request) -> object:
        topic = None
        if not visitor.game_id:
            topic = Topic(request.query.get("game", ""), request.query.get("code", ""))
        key = visitor, topic, request.query.get("round") or object()
        async with open_page(visitor, request) as (socket, outbox):
            page = self._pages.pop(key, None) or _Page(self._reviews, visitor, topic)
            self._pages[key] = page
            for old in list(self._pages)[:-_KEPT]:
                del self._pages[old]
            try:
                await page.join(outbox)
                await serve_commands(visitor, socket, outbox, page.carry_out)
            finally:
                page.outboxes.discard(outbox)
        return socket


class _Page:
    def __init__(self, reviews: Reviews, visitor: Visitor, topic: Topic | None) -> None:
        self._reviews, self._visitor, self._topic = reviews, visitor, topic
        self._store, self._level = visitor.site.store, chosen_level(visitor.site.store)
        self._round = Round(self._store, [])
        self._is_answered = False
        self._state: dict[str, object] = {}
        self.outboxes = set[Outbox]()

    async def join(self, outbox: Outbox) -> None:
        self.outboxes.add(outbox)
        if self._state and self._round.drills:
            outbox.send({"state": self._state})
        else:
            await self.begin()

    async def begin(self) -> None:
        """When the queue has nothing new, past games are reviewed until it has."""
        store, topic = self._store, self._topic
        if topic is None:
            found = await self._reviewed(self._visitor)
            seats: Sequence[int] = own_seats(self._visitor, found.match)
            self._round = Round(store, exercises_from(found.match, found.finished(), seats))
        else:
            for game_id in () if topic.code else store.reviews.unassessed(self._level, topic.game):
                if not store.drills.has_new(self._level, topic):
                    with suppress(TilenookError):
                        await self._reviewed(self._visitor._replace(game_id=game_id))
            self._round = Round.from_queue(store, self._level, topic)
        self._show(None)

    async def carry_out(self, command: Command) -> object:
        round_, drill = self._round, self._round.drill
        match command.do, drill:
            case "again", None:
                await self.begin()
            case "next", Exercise() | Card():
                round_.go_on()
                self._show(None)
            case "ask", Exercise() as exercise:
                rules, view = _position(exercise)
                return catalog.browser_board(rules.name).answer(rules, view, command.value, Dice(0))
            case "help", Exercise() | Card() if not self._is_answered:
                self._show(round_.ask_for_help())
            case "play", Card() if not self._is_answered:
                self._show(round_.judge_answer(command.text))
            case "play", Exercise() as exercise if not self._is_answered:
                rules, view = _position(exercise)
                rules.check(view, move := rules.read_move(command.text, view))
                job = GradeMove(view, rules.write_move(move), exercise.level)
                tried = await self._visitor.site.reviewer.ask(rules, job)
                if round_.drill is exercise and not self._is_answered:
                    self._show(round_.judge_move(tried))
            case _:
                raise BadInput("That cannot be done now.")
        return None

    async def _reviewed(self, visitor: Visitor) -> OpenReview:
        while (found := self._reviews.open(visitor)).review is None:
            self._send({"progress": found.progress})
            await asyncio.sleep(0.3)
        return found

    def _show(self, verdict: Verdict | None) -> None:
        round_, drill = self._round, self._round.drill
        verdict = verdict or (round_.question() if drill else Verdict("", "text"))
        self._is_answered = verdict.answer is not None
        state: dict[str, object] = {
            "place": round_.place(),
            "text": verdict.text,
            "tone": verdict.tone,
            "isAnswered": self._is_answered,
            "canNudge": round_.can_nudge,
        }
        if isinstance(drill, Card):
            state["card"] = {
                "question": drill.question,
                "choices": drill.choices,
                "subject": drill.subject if drill.choices or self._is_answered else "",
            }
        elif drill:
            rules, view = _position(drill)
            board, graded = catalog.browser_board(drill.game), drill.graded
            state |= {
                "game": drill.game,
                "position": board.position(rules, view, drill.names, None),
            }
            for key, move in (
                (("played", graded.move), ("better", verdict.answer)) if verdict.answer else ()
            ):
                state[key] = board.mark(rules, view, rules.read_move(move), graded.heat)
        else:
            state["result"] = round_.result()
            state["left"] = (
                what_is_left(self._store, self._level, self._topic) if self._topic else ""
            )
            state["hasMore"] = self._topic and has_more(self._store, self._level, self._topic)
        self._state = state
        self._send({"state": state})

    def _send(self, message: object) -> None:
        for outbox in self.outboxes:
            outbox.send(message)


def _position(exercise: Exercise) -> tuple[AnyRules, Any]:
    rules = catalog.restore_rules(exercise.game, exercise.options)
    return rules, msgspec.convert(exercise.view, rules.view_type)
