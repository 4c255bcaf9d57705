"""The owner's analysis board. The page keeps its place, so a new socket goes on from there."""

import asyncio

from aiohttp import web
from msgspec import convert

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.analysis import Analysis, Place
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, TilenookError, WordListNeeded
from tilenook.session.engine_jobs import CompareMoves
from tilenook.web.reviews import NotOver, Reviews, list_question, may_ask_first
from tilenook.web.site import Visitor
from tilenook.web.sockets import Command, Outbox, open_page, serve_commands


async def serve_analysis(reviews: Reviews, visitor: Visitor, request: web.Request) -> object:
    async with open_page(visitor, request) as (socket, outbox):
        try:
            match = reviews.match_to_judge(visitor) if visitor.game_id else None
            game = match.rules.name if match else request.match_info["game"]
            page = _Page(visitor, outbox, Analysis(game, match))
        except (NotOver, WordListNeeded) as error:
            question = (
                list_question(visitor, error)
                if isinstance(error, WordListNeeded)
                else {"canAsk": may_ask_first(visitor, visitor.site.games.match(visitor.game_id))}
            )
            outbox.send({"gone": visitor.tell(error), **question})
            await socket.receive()
            return socket
        try:
            await serve_commands(visitor, socket, outbox, page.carry_out)
        finally:
            page.stop_ranking()
    return socket


class _Page:
    def __init__(self, visitor: Visitor, outbox: Outbox, analysis: Analysis) -> None:
        self._visitor, self._outbox, self._analysis = visitor, outbox, analysis
        self._board = catalog.browser_board(analysis.spec.name)
        self._ranking: asyncio.Task[None] | None = None
        spec, words = analysis.spec, dict(list(analysis.words._asdict().items())[1:])
        outbox.send({"ready": {"game": spec.name, "title": spec.title, **words}})

    async def carry_out(self, command: Command) -> object:
        analysis = self._analysis
        match command.do:
            case "ask":
                return self._board.answer(analysis.rules, analysis.view, command.value, Dice(0))
            case "open":
                analysis.go_to(convert(command.value, Place))
            case "back":
                analysis.back()
            case "forward":
                analysis.forward()
            case "try":
                analysis.attempt(command.text)
            case "play":
                analysis.play(command.text)
            case "hands":
                analysis.set_hands(convert(command.value, list[str]))
            case "fill":
                analysis.fill_hands()
            case "paste":
                analysis.paste(command.text)
            case _:
                raise BadInput("That cannot be done now.")
        self.stop_ranking()
        self._outbox.send({"state": self._state()})
        if not analysis.obstacle:
            self._ranking = asyncio.create_task(self._rank())
        return None

    def stop_ranking(self) -> None:
        if self._ranking:
            self._ranking.cancel()

    def _state(self) -> object:
        analysis = self._analysis
        return {
            "place": analysis.place,
            "heading": analysis.heading,
            "variant": analysis.rules.variant,
            "position": self._board.position(analysis.rules, analysis.view, analysis.names, None),
            "names": analysis.names,
            "scores": analysis.scores,
            "turn": analysis.turn,
            "hands": analysis.hands,
            "hasShortHand": analysis.has_short_hand,
            "text": analysis.text,
            "obstacle": analysis.obstacle,
            "warnings": analysis.warnings,
            "canGoBack": analysis.can_go_back,
            "canGoForward": analysis.can_go_forward,
        }

    async def _rank(self) -> None:
        analysis, send = self._analysis, self._outbox.send
        rules, view, units = analysis.rules, analysis.view, wording.units_of(analysis.rules)
        job = CompareMoves(view, analysis.wanted)
        try:
            reviewer = self._visitor.site.reviewer
            analysis.take(await reviewer.ask(rules, job, lambda *told: send({"progress": told})))
        except TilenookError as error:
            send({"failure": self._visitor.tell(error)})
            return
        rows = [
            {
                "cells": wording.candidate_cells(row.candidate, units),
                "move": row.candidate.move,
                "mark": self._board.mark(rules, view, rules.read_move(row.candidate.move), b""),
                "note": analysis.tell(row),
                "label": row.label,
                "place": f"{row.place:,}" if row.place else "-",
            }
            for row in analysis.rows
        ]
        headings = wording.candidate_headings(units)
        send({"ranking": {"headings": headings, "rows": rows, "first": analysis.first_row}})
