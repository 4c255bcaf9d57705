"""The pages of the daily puzzles: a day with its calendar, and a socket at one puzzle."""

import asyncio
from calendar import Calendar
from datetime import date, timedelta
from typing import Any

from aiohttp import web

from tilenook import catalog
from tilenook.coach.daily import days
from tilenook.coach.daily.days import FIRST_DAY, GAMES, Day
from tilenook.coach.daily.solving import NAMES, Solving, puzzle_of
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.store import Store
from tilenook.store.dates import today
from tilenook.store.puzzles import Work
from tilenook.web.site import Visitor
from tilenook.web.sockets import Command, Outbox, open_page, serve_commands


async def describe_day(visitor: Visitor, request: web.Request) -> object:
    store = visitor.site.store
    day = Day.read(store, days.check_has_come(days.read_day(request.query.get("date"))))
    streaks = store.puzzles.streaks()
    return {
        "date": day.day,
        "title": day.title,
        "isToday": day.day == today(),
        "invitation": days.invitation(store),
        "streak": days.tell_streaks(streaks),
        "rule": days.STREAK_RULE,
        "share": day.share_text(streaks),
        "puzzles": [
            {
                "game": game,
                "title": spec.title,
                "standing": day.standing(game),
                "isSolved": day.work.get(game, Work()).is_solved,
                "isOver": game not in day.left,
            }
            for game, spec in GAMES.items()
        ],
        "month": _month(store, day.day.replace(day=1)),
    }


def _month(store: Store, first: date) -> object:
    following = (first + timedelta(31)).replace(day=1)
    work = store.puzzles.between(first, following)

    def cell(day: Day) -> object:
        return {
            "date": day.day if day.day <= today() else None,
            "number": day.day.day,
            "said": f"{day.title}: {day.summary()}",
            "solved": day.solved,
            "counts": day.counts,
        }

    return {
        "title": f"{first:%B %Y}",
        "earlier": first - timedelta(1) if first > FIRST_DAY else None,
        "later": following if following <= today() else None,
        "days": [
            cell(Day(day, work.get(day, {}))) if day.month == first.month else None
            for day in Calendar().itermonthdates(first.year, first.month)
        ],
    }


async def serve_puzzle(visitor: Visitor, request: web.Request) -> object:
    async with open_page(visitor, request) as (socket, outbox):
        game, day = request.query.get("game", ""), days.read_day(request.query.get("date"))
        await asyncio.to_thread(puzzle_of, game, day)  # Other pages need not wait for it.
        page = _Page(Solving(visitor.site.store, game, day), outbox)
        await serve_commands(visitor, socket, outbox, page.carry_out)
    return socket


class _Page:
    def __init__(self, solving: Solving, outbox: Outbox) -> None:
        self._solving, self._outbox = solving, outbox
        self._board, self._rules = catalog.browser_board(solving.game), solving.puzzle.rules
        self._view: Any = None
        self._show()

    async def carry_out(self, command: Command) -> object:
        solving = self._solving
        if command.do == "ask":
            return self._board.answer(self._rules, self._view, command.value, Dice(0))
        before = solving.work, solving.step
        try:
            match command.do:
                case "play":
                    solving.play(self._rules.read_move(command.text, self._view))
                case "again":
                    solving.try_again()
                case "give up":
                    solving.give_up()
                case "forward" | "back":
                    solving.step_by(1 if command.do == "forward" else -1)
                case _:
                    raise BadInput("That cannot be done now.")
        finally:  # A refusal may bring news of another window.
            if (solving.work, solving.step) != before:
                self._show()
        return None

    def _show(self) -> None:
        solving, board, rules = self._solving, self._board, self._rules
        view, move, _, heat = solving.shown
        state = {
            "title": f"Daily {GAMES[solving.game].title} puzzle",
            "heading": solving.heading,
            "phase": solving.phase,
            "remarks": [tuple(remark) for remark in solving.remarks()],
            "trouble": solving.trouble,
            "position": board.position(rules, view, NAMES, self._view),
            "better": None if move is None else board.mark(rules, view, move, heat),
            "hasBack": solving.can_step(-1),
            "hasForward": solving.can_step(1),
            "next": solving.next_game if solving.phase == "over" else None,
        }
        self._view = view
        self._outbox.send({"state": state})
