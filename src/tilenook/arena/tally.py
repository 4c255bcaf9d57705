"""Running totals, which stay the same size however many games are added."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby
from typing import NamedTuple

from tilenook import catalog
from tilenook.arena.contest import Contest, Played
from tilenook.arena.results import Forfeit, GameResult, Pair, Results, Standing
from tilenook.arena.sequential import LEVEL_ELO, LEVEL_SHARE, Verdict, verdict
from tilenook.arena.statistics import Sample, elo, elo_lead
from tilenook.core.elo import chance_of_winning

_WIN = 12
"""A win in parts that two, three or four who draw can share."""
_FORFEITS_KEPT = 5
_REVERSED: dict[Verdict, Verdict] = {"first": "second", "second": "first"}


@dataclass
class _Totals:
    figures: Sample = field(default_factory=Sample)
    wins: Sample = field(default_factory=Sample)
    games: int = 0
    moves: int = 0
    seconds: float = 0.0
    forfeits: int = 0
    first_forfeits: list[tuple[int, Forfeit]] = field(default_factory=list)
    largest_tiles: Counter[int] = field(default_factory=Counter)


@dataclass
class _PairTotals:
    """From the side of the one that was named first."""

    differences: Sample = field(default_factory=Sample)
    wins: Sample = field(default_factory=Sample)
    firsts: Sample = field(default_factory=Sample)
    seconds: Sample = field(default_factory=Sample)

    def difference(self) -> tuple[float | None, float | None]:
        """With its interval. A forfeit leaves the other no figure, so seeds cannot be paired.

        The sum of their intervals then holds however the two are related.
        """
        first, second = self.firsts, self.seconds
        if first.count == second.count == self.differences.count:
            return self.differences.mean, self.differences.half_width
        if first.mean is None or second.mean is None:
            return None, None
        if first.half_width is None or second.half_width is None:
            return first.mean - second.mean, None
        return first.mean - second.mean, first.half_width + second.half_width


class _Entry(NamedTuple):
    """How one bot did in a game."""

    bot: int
    share: int
    figure: int | None


class Tally:
    def __init__(self, contest: Contest) -> None:
        self.games = 0
        self._bots = [_Totals() for _ in contest.entrants]
        self._pairs: defaultdict[tuple[int, int], _PairTotals] = defaultdict(_PairTotals)
        self._seats = len(contest.lineups[0])
        self._spec = catalog.spec(contest.game)
        self._worst = self._spec.programs.forfeit_metric(contest.options)
        self._sign = -1 if self._spec.scoring.fewer_is_better else 1

    def add(self, contest: Contest, games: list[Played]) -> None:
        """Add whole rounds or, under a sequential test, those up to its verdict."""
        for _, in_round in groupby(games, lambda played: contest.round_of(played.number)):
            if contest.sprt and self.verdict != "open":
                return
            tables = []
            for played in in_round:
                self._count(contest, played)
                tables.append(self._entries(contest, played))
            everyone = [entry for table in tables for entry in table]
            for index, bot in enumerate(self._bots):
                own = [entry for entry in everyone if entry.bot == index]
                bot.figures.add([entry.figure for entry in own if entry.figure is not None])
                bot.wins.add([entry.share for entry in own])
            # Bots that play alone meet only in having the same seed.
            self._compare(tables if self._seats > 1 else [everyone])

    @property
    def verdict(self) -> Verdict:
        """Which of two bots is better: by their wins or, if they play alone, their means."""
        pair = self._pairs.get((0, 1), _PairTotals())
        if self._seats > 1:
            margin = _WIN * (chance_of_winning(LEVEL_ELO, 0) - 0.5)
            return verdict(pair.wins, _WIN / 2, margin, _WIN)
        scale = max(abs(bot.figures.mean or 1) for bot in self._bots)
        found = verdict(pair.differences, 0, LEVEL_SHARE * scale, scale)
        return _REVERSED.get(found, found) if self._sign < 0 else found

    def results(self, contest: Contest, seconds: float, games: Sequence[Played] = ()) -> Results:
        ratings: list[float | None] = [None] * len(self._bots)
        if self._pairs and self._seats == 2:
            wins = {}
            for (first, second), pair in self._pairs.items():
                wins[first, second] = pair.wins.total / _WIN
                wins[second, first] = pair.wins.count - wins[first, second]
            ratings = [round(rating, 1) for rating in elo(wins, len(self._bots))]
        standings = tuple(
            Standing(
                name=entrant.name,
                games=bot.games,
                mean=bot.figures.mean,
                ci95=bot.figures.half_width,
                win_rate=bot.wins.total / (_WIN * bot.wins.count) if bot.games else None,
                win_rate_ci95=bot.wins.share_interval(_WIN),
                ms_per_move=1000 * bot.seconds / bot.moves if bot.moves else None,
                forfeits=bot.forfeits,
                first_forfeits=tuple(forfeit for _, forfeit in bot.first_forfeits),
                elo=rating,
                reached=_reached(bot, self._spec.programs.milestones) or None,
            )
            for entrant, bot, rating in zip(contest.entrants, self._bots, ratings, strict=True)
        )
        return Results(
            contest.game,
            contest.variant,
            contest.seed,
            self.games,
            seconds,
            standings,
            tuple(_pair(contest, *each) for each in sorted(self._pairs.items())),
            self.verdict if contest.sprt else None,
            tuple(self._result(contest, played) for played in games),
        )

    def _entries(self, contest: Contest, played: Played) -> list[_Entry]:
        """By seat. Those whose game another's forfeit cut short have no figure."""
        seats, fault, winners = range(self._seats), played.fault, played.winners
        figures: Sequence[int | None] = played.metric
        if fault:
            figures = [self._worst if seat == fault.seat else None for seat in seats]
            winners = tuple(seat for seat in seats if seat != fault.seat)
        shares = (_WIN // len(winners) if seat in winners else 0 for seat in seats)
        return list(map(_Entry, contest.lineup_of(played.number), shares, figures))

    def _compare(self, tables: list[list[_Entry]]) -> None:
        """Add a round to each pair. Where neither won, or they play alone, figures decide."""
        found = defaultdict[tuple[int, int], list[tuple[_Entry, _Entry]]](list)
        for first, second in _meetings(tables):
            found[first.bot, second.bot].append((first, second))
        for bots, meetings in found.items():
            pair, differences, wins = self._pairs[bots], [], []
            for first, second in meetings:
                lead = first.share - second.share if self._seats > 1 else 0
                if first.figure is not None and second.figure is not None:
                    differences.append(first.figure - second.figure)
                    lead = lead or self._sign * differences[-1]
                wins.append(_WIN * (lead > 0) if lead else _WIN // 2)
            pair.differences.add(differences)
            pair.wins.add(wins)
            pair.firsts.add([each.figure for each, _ in meetings if each.figure is not None])
            pair.seconds.add([each.figure for _, each in meetings if each.figure is not None])

    def _result(self, contest: Contest, played: Played) -> GameResult:
        entries = self._entries(contest, played)
        return GameResult(
            seed=contest.seed_of(played.number),
            bots=tuple(contest.entrants[entry.bot].name for entry in entries),
            scores=tuple(entry.figure for entry in entries),
            winners=tuple(seat for seat, entry in enumerate(entries, 1) if entry.share),
            forfeit=played.fault.seat + 1 if played.fault else None,
        )

    def _count(self, contest: Contest, played: Played) -> None:
        lineup = contest.lineup_of(played.number)
        self.games += 1
        for index in set(lineup):
            self._bots[index].games += 1
            self._bots[index].largest_tiles[played.max_tile] += 1
        for index, moves, seconds in zip(lineup, played.moves, played.seconds, strict=False):
            self._bots[index].moves += moves
            self._bots[index].seconds += seconds
        if fault := played.fault:
            bot = self._bots[lineup[fault.seat]]
            seed = contest.seed_of(played.number)
            forfeit = Forfeit(seed, fault.move, fault.reason, fault.traceback)
            bot.forfeits += 1
            bot.first_forfeits.append((played.number, forfeit))
            bot.first_forfeits = sorted(bot.first_forfeits)[:_FORFEITS_KEPT]


def _meetings(tables: list[list[_Entry]]) -> Iterator[tuple[_Entry, _Entry]]:
    for table in tables:
        pairs = combinations(sorted(table, key=lambda entry: entry.bot), 2)
        yield from (pair for pair in pairs if pair[0].bot != pair[1].bot)


def _pair(contest: Contest, bots: tuple[int, int], totals: _PairTotals) -> Pair:
    won, games = totals.wins.total / _WIN, totals.wins.count
    low, high = totals.wins.share_interval(_WIN)
    difference, half_width = totals.difference()
    return Pair(
        bots=(contest.entrants[bots[0]].name, contest.entrants[bots[1]].name),
        games=games,
        difference=difference,
        difference_ci95=half_width,
        win_rate=won / games,
        win_rate_ci95=(low, high),
        elo=elo_lead(won / games),
        elo_ci95=(elo_lead(low), elo_lead(high)),
    )


def _reached(bot: _Totals, milestones: tuple[int, ...]) -> dict[str, float]:
    def games_with(tile: int) -> int:
        return sum(games for largest, games in bot.largest_tiles.items() if largest >= tile)

    return {str(tile): games_with(tile) / max(bot.games, 1) for tile in milestones}
