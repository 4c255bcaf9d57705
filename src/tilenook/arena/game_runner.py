"""Plays a contest's games, one at a time, inside a worker."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from time import perf_counter
from typing import Any

import msgspec

from tilenook import catalog
from tilenook.api import Engine, as_move
from tilenook.arena.bots import SECONDS_TO_LOAD, Forfeited, OwnBot, failure, traceback_of
from tilenook.arena.contest import Contest, Fault, Lineup, Played, Turn
from tilenook.arena.program import ProgramBot
from tilenook.arena.watchdog import Watchdog, overtime
from tilenook.core.chance import Dice, seed_from
from tilenook.core.engine import AnyEngine, Budget
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.record import RESIGN, Event, Player

_MOVES_TO_WARM_UP = 4


class GameRunner:
    def __init__(self, contest: Contest, watchdog: Watchdog) -> None:
        self._contest = contest
        self._watchdog = watchdog
        self._rules = catalog.restore_rules(contest.game, contest.options)
        self._own: dict[int, OwnBot | ProgramBot] = {}
        self._movers: dict[int, Callable[..., object]] = {}
        """By seat, in the game that is being played."""
        self._game_of_turns: int | None = None
        seats = self._rules.seats if len(contest.entrants) == 1 else 1
        for index, entrant in enumerate(contest.entrants):
            if not entrant.built_in:
                watchdog.start(index, 0, max(SECONDS_TO_LOAD, contest.move_time))
                self._own[index] = (
                    ProgramBot(entrant, self._rules, seats) if entrant.command else OwnBot(entrant)
                )
                watchdog.stop()
        self._warm_up()

    @cached_property
    def _engine(self) -> AnyEngine:
        return catalog.make_engine(self._rules)

    def play(self, number: int) -> Played:
        lineup, seed = self._contest.lineup_of(number), self._contest.seed_of(number)
        if self._may_cut_short(lineup):
            started = perf_counter()
            if playout := self._engine.play_game(seed, self._names(lineup), self._contest.budget):
                outcome, moves = playout.outcome, playout.moves
                each = (perf_counter() - started) / max(sum(moves), 1)
                seconds = tuple(each * count for count in moves)
                return Played(
                    number, outcome.metric, outcome.winners, outcome.max_tile, moves, seconds
                )
        return self._play_match(number, lineup, seed)

    def answer(self, turn: Turn) -> str | Fault:
        """The move of the contest's one bot, in a game against a person."""
        rules, bot = self._rules, self._own[0]
        if turn.game != self._game_of_turns:
            self._game_of_turns, self._movers = turn.game, {}
        view = msgspec.convert(turn.view, rules.view_type)
        try:
            offered, _ = self._ask(bot, turn.seat, turn.move, view, Dice(turn.dice_seed))
            with _forfeiting_if_illegal():
                move = as_move(rules, offered)
                move = rules.read_move(move, view) if isinstance(move, str) else move
                rules.check(view, move)
                return rules.write_move(move)
        except Forfeited as forfeit:
            self._game_of_turns = None
            bot.forget()
            return Fault(turn.seat, turn.move, str(forfeit))

    def _may_cut_short(self, lineup: Lineup) -> bool:
        return not self._contest.keeps_records and self._own.keys().isdisjoint(lineup)

    def _names(self, lineup: Lineup) -> list[str]:
        return [self._contest.entrants[index].name for index in lineup]

    def _play_match(self, number: int, lineup: Lineup, seed: int) -> Played:
        names = self._names(lineup)
        if len(set(names)) < len(names):
            names = [f"{name} {seat}" for seat, name in enumerate(names, 1)]
        players = [
            Player(name, None if index in self._own else self._contest.entrants[index].name)
            for name, index in zip(names, lineup, strict=True)
        ]
        match = catalog.new_match(self._rules, players, seed)
        moves, seconds, fault = [0] * len(lineup), [0.0] * len(lineup), None
        self._movers = {}
        _seed_global_generators(seed)
        while not match.finished and (seat := match.turn) is not None:
            try:
                seconds[seat] += self._take_turn(match, seat, lineup[seat])
                moves[seat] += 1
            except Forfeited as forfeit:
                self._own[lineup[seat]].forget()
                fault = Fault(seat, match.moves + 1, str(forfeit), forfeit.traceback)
                match.resign(seat)
                match.events[-1] = Event(seat, RESIGN, f"Forfeit: {forfeit}")
        outcome = match.outcome
        record = catalog.export(match) if self._contest.keeps_records else ""
        result = ((), (), 0) if fault else (outcome.metric, outcome.winners, outcome.max_tile)
        return Played(number, *result, tuple(moves), tuple(seconds), fault, record)

    def _take_turn(self, match: AnyMatch, seat: int, index: int) -> float:
        """Make one move, and return the seconds that the bot took to choose it."""
        view, dice = match.view(seat), match.dice(seat)
        if index not in self._own:
            level, started = self._contest.entrants[index].name, perf_counter()
            move = self._engine.choose(view, level, dice, self._contest.budget)
            seconds = perf_counter() - started
            match.play(move)
            return seconds
        offered, seconds = self._ask(self._own[index], seat, match.moves + 1, view, dice)
        with _forfeiting_if_illegal():
            match.play(as_move(self._rules, offered))
        return seconds

    def _ask(
        self, bot: OwnBot | ProgramBot, seat: int, move: int, view: Any, dice: Dice
    ) -> tuple[object, float]:
        bot.activate()
        limit = self._contest.move_time
        if seat not in self._movers:
            self._movers[seat], _ = self._timed(seat, move, limit + bot.seconds_to_begin, bot.begin)
        engine = Engine(self._rules, self._engine) if bot.arguments == 3 else None
        given = (self._rules.with_options(view), dice, engine)[: bot.arguments]
        return self._timed(seat, move, limit, self._movers[seat], *given)

    def _timed(
        self, seat: int, move: int, limit: float, call: Callable[..., Any], *arguments: object
    ) -> tuple[Any, float]:
        """Run a user's code under the watch."""
        self._watchdog.start(seat, move, limit)
        started = perf_counter()
        try:
            answer = call(*arguments)
        except Forfeited:
            raise
        except BaseException as error:
            raise Forfeited(failure(error), traceback_of(error)) from None
        finally:
            seconds = perf_counter() - started
            self._watchdog.stop()
        if seconds > limit:
            raise Forfeited(overtime(limit))
        return answer, seconds

    def _warm_up(self) -> None:
        """Compile and load all that the games will need, so that none of it is timed."""
        contest, no_search = self._contest, Budget(nodes=0)
        advises = any(bot.arguments == 3 for bot in self._own.values())
        levels = ["best"] * advises
        for lineup in contest.lineups:
            names = self._names(lineup)
            if not (self._may_cut_short(lineup) and self._engine.play_game(0, names, no_search)):
                levels += [n for n, i in zip(names, lineup, strict=True) if i not in self._own]
        for level in dict.fromkeys(levels):
            self._engine.warm_up()
            match = catalog.new_match(self._rules, [Player(level)] * self._rules.seats, 0)
            while match.moves < _MOVES_TO_WARM_UP and not match.finished:
                if advises:
                    self._engine.rank(match.view(), no_search)
                match.play(self._engine.choose(match.view(), level, match.dice(0), no_search))
        built_in = [entrant.name for entrant in contest.entrants if entrant.built_in]
        for view in catalog.spec(contest.game).programs.late_views(self._rules):
            for level in dict.fromkeys(levels + built_in):
                self._engine.choose(view, level, Dice(0), Budget(nodes=1))


@contextmanager
def _forfeiting_if_illegal() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A move of the right type can still hold anything at all.
        why = error if isinstance(error, BadInput) else "It is malformed."
        raise Forfeited(f"made an illegal move: {why}") from None


def _seed_global_generators(seed: int) -> None:
    """So that a bot which ignores its dice repeats too."""
    own_seed = seed_from("global", seed) % 2**32
    random.seed(own_seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(own_seed)
