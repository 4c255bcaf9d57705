"""Running totals, which stay the same size however many games are added."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from tilenook import catalog
from tilenook.arena.contest import Contest, Played
from tilenook.arena.results import Forfeit, Results, Standing
from tilenook.arena.statistics import Sample, elo

_WIN = 12
"""A win in parts that two, three or four who draw can share."""
_FORFEITS_KEPT = 5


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


class Tally:
    def __init__(self, contest: Contest) -> None:
        self.games = 0
        self._bots = [_Totals() for _ in contest.entrants]
        self._beat: Counter[tuple[int, int]] = Counter()
        self._spec = catalog.spec(contest.game)
        self._worst = self._spec.programs.forfeit_metric(contest.options)

    def add(self, contest: Contest, games: list[Played]) -> None:
        """Add whole rounds."""
        for _, in_round in groupby(games, lambda played: contest.round_of(played.number)):
            figures: list[list[int]] = [[] for _ in self._bots]
            wins: list[list[int]] = [[] for _ in self._bots]
            for played in in_round:
                lineup = contest.lineup_of(played.number)
                self._count(contest, played)
                for seat, figure in self._figures(played):
                    figures[lineup[seat]].append(figure)
                shares = _shares(played, len(lineup))
                for index, share in zip(lineup, shares, strict=True):
                    wins[index].append(share)
                if len(lineup) == 2:
                    self._beat[lineup[0], lineup[1]] += shares[0]
                    self._beat[lineup[1], lineup[0]] += shares[1]
            for bot, its_figures, its_wins in zip(self._bots, figures, wins, strict=True):
                bot.figures.add(its_figures)
                bot.wins.add(its_wins)

    def results(self, contest: Contest, seconds: float) -> Results:
        ratings: list[float | None] = [None] * len(self._bots)
        if self._beat and len(self._bots) > 1:
            wins = {pair: parts / _WIN for pair, parts in self._beat.items()}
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
        return Results(contest.game, contest.variant, contest.seed, self.games, seconds, standings)

    def _figures(self, played: Played) -> list[tuple[int, int]]:
        """Each seat's metric. Those whose game another's forfeit cut short have none."""
        if played.fault:
            return [(played.fault.seat, self._worst)]
        return list(enumerate(played.metric))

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


def _shares(played: Played, seats: int) -> list[int]:
    winners = played.winners
    if played.fault:
        winners = tuple(seat for seat in range(seats) if seat != played.fault.seat)
    return [_WIN // len(winners) if seat in winners else 0 for seat in range(seats)]


def _reached(bot: _Totals, milestones: tuple[int, ...]) -> dict[str, float]:
    def games_with(tile: int) -> int:
        return sum(games for largest, games in bot.largest_tiles.items() if largest >= tile)

    return {str(tile): games_with(tile) / max(bot.games, 1) for tile in milestones}
