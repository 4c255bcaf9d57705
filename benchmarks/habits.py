"""Whether a review finds a habit that was planted in a player, and whether its first lesson pays.

`python -m benchmarks.habits scrabble` measures one game, and a number after it is the first seed.
"""

import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from statistics import fmean
from typing import NamedTuple, Protocol

from benchmarks.measure import FULL, mean_and_interval
from tilenook import catalog
from tilenook.coach.review import Review, judge
from tilenook.core.engine import AnyEngine
from tilenook.core.match import AnyMatch

FIRST_SEED = 50_000
"""The coaches were tuned on lower seeds."""


class Played(NamedTuple):
    match: AnyMatch
    """The model player has the first seat."""
    harmed_by: Collection[str]
    """The habits that cost it something in this game, by its own reckoning and not the coach's."""


class Models(Protocol):
    """What each benchmarks/habits_GAME.py has. Its players share no code with the coach."""

    LEVEL: str
    """The level that a review is asked for."""
    HABITS: Sequence[str]
    """The codes of those that can be planted."""
    MIXES: Sequence[tuple[str, ...]]
    """Players who have several."""
    GAMES: int
    """How many of each player's games are reviewed."""
    PLAYOUTS: int
    """How many games tell what a player is worth."""

    def engine(self) -> AnyEngine: ...

    def play(self, habits: Collection[str], seed: int) -> Played:
        """A game by a player who is sound but for these habits."""

    def result(self, habits: Collection[str], seed: int) -> float:
        """How well that player does in that game. More is better."""

    def follow_hints(self, seed: int) -> AnyMatch:
        """A game whose first seat makes every move that a hint gives."""


def lessons(review: Review) -> list[str]:
    return [lesson.habit for lesson in review.players[0].lessons]


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({fmean(hits or [0]):.0%})"


def reviewed(models: Models, match: AnyMatch) -> Review:
    return judge(match, models.engine(), asked=models.LEVEL)


def planted(models: Models, seeds: range) -> None:
    sound = [lessons(reviewed(models, models.play((), seed).match)) for seed in seeds]
    for habit in models.HABITS:
        games = (models.play((habit,), seed) for seed in seeds)
        firsts = [lessons(reviewed(models, g.match))[:1] for g in games if habit in g.harmed_by]
        print(
            f"  {habit:<12} the first lesson in {share([first == [habit] for first in firsts])}; "
            f"a sound player heard of it in {share([habit in told for told in sound])}",
            flush=True,
        )


def paying(models: Models, seeds: range, playouts: range) -> None:
    """A habit's worth is what the player gains without it, on the same seeds."""
    hits = []
    for mix in models.MIXES:
        usual = [models.result(mix, seed) for seed in playouts]
        gains = {
            habit: [
                models.result(set(mix) - {habit}, seed) - result
                for seed, result in zip(playouts, usual, strict=True)
            ]
            for habit in mix
        }
        dearest = max(mix, key=lambda habit: fmean(gains[habit]))
        games = (models.play(mix, seed).match for seed in seeds)
        hits += (own := [lessons(reviewed(models, game))[:1] == [dearest] for game in games])
        worths = "; ".join(f"{habit} {mean_and_interval(gains[habit], 1)}" for habit in mix)
        print(f"  {worths}: {dearest} came first in {share(own)}", flush=True)
    print(f"  The first lesson was the most valuable in {share(hits)}")


def hinted(models: Models, seeds: range) -> None:
    reviews = [reviewed(models, models.follow_hints(seed)) for seed in seeds]
    faults = [move.is_fault for review in reviews for move in review.moves if move.seat == 0]
    taught = share([bool(lessons(review)) for review in reviews])
    print(
        f"  Following every hint: faults in {share(faults)} moves, and a lesson in {taught} games"
    )


def main(games: Sequence[str], first_seed: int) -> None:
    for game in games:
        models: Models = import_module(f"benchmarks.habits_{game}")
        count, playouts = (n if FULL else max(n // 10, 2) for n in (models.GAMES, models.PLAYOUTS))
        seeds = range(first_seed, first_seed + count)
        print(catalog.spec(game).title)
        planted(models, seeds)
        paying(models, seeds, range(seeds.stop, seeds.stop + playouts))
        hinted(models, seeds[: max(count // 4, 1)])


if __name__ == "__main__":
    main(sys.argv[1:2] or list(catalog.GAMES), int(sys.argv[2]) if sys.argv[2:] else FIRST_SEED)
