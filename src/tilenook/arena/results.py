"""What a contest found. The fields are the keys of `tilenook arena --json`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import indent
from typing import TypeVar

from msgspec import Struct

from tilenook import catalog
from tilenook.arena.sequential import LEVEL_ELO, LEVEL_SHARE, Verdict
from tilenook.core.text import counted

_TILES_SHOWN = 3
Row = TypeVar("Row")


class Forfeit(Struct, frozen=True):
    seed: int
    """The game's own, for `Game`."""
    move: int
    reason: str
    traceback: str = ""
    """If the bot raised an exception."""


class Standing(Struct, frozen=True, omit_defaults=True):
    """A figure is None while there are too few games for it."""

    name: str
    games: int
    mean: float | None
    ci95: float | None
    win_rate: float | None
    win_rate_ci95: tuple[float, float]
    ms_per_move: float | None
    forfeits: int
    first_forfeits: tuple[Forfeit, ...]
    elo: float | None = None
    reached: dict[str, float] | None = None


class Pair(Struct, frozen=True):
    """The first bot against the second, in the games that they shared or on the same seeds."""

    bots: tuple[str, str]
    games: int
    difference: float | None
    difference_ci95: float | None
    win_rate: float
    win_rate_ci95: tuple[float, float]
    elo: float | None
    elo_ci95: tuple[float | None, float | None]
    """None stands for no limit."""


class GameResult(Struct, frozen=True, gc=False):
    seed: int
    bots: tuple[str, ...]
    """By seat, as the scores are."""
    scores: tuple[int | None, ...]
    winners: tuple[int, ...]
    """Seats, from 1, as in all JSON."""
    forfeit: int | None
    """The seat that forfeited."""


class Results(Struct, frozen=True):
    """Printed, it is a table."""

    game: str
    variant: str
    seed: int
    games: int
    seconds: float
    bots: tuple[Standing, ...]
    pairs: tuple[Pair, ...] = ()
    sprt: Verdict | None = None
    results: tuple[GameResult, ...] = ()

    def __str__(self) -> str:
        title = catalog.spec(self.game).title
        played = f"{counted(self.games, 'game')} in {self.seconds:.1f} s"
        parts = (
            f"{title} ({self.variant}), seed {self.seed}: {played}",
            _table(self.bots, _columns(self)),
            _table(self.pairs, _pair_columns()) if self.pairs else "",
            _format_verdict(self),
        )
        forfeits = (line for bot in self.bots for line in _forfeits(bot))
        return "\n".join(["\n\n".join(filter(None, parts)), *forfeits])


def _table(rows: Sequence[Row], headed: Iterable[tuple[str, Callable[[Row], str]]]) -> str:
    columns = [[heading, *map(cell, rows)] for heading, cell in headed]
    widths = [max(map(len, column)) for column in columns]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in zip(*columns, strict=True)
    )


def _pair_columns() -> Iterator[tuple[str, Callable[[Pair], str]]]:
    def elo_range(pair: Pair) -> str:
        low, high = (_number(end, "+z.0f", "any") for end in pair.elo_ci95)
        return f"{low} to {high}"

    yield "Pair", lambda pair: " - ".join(pair.bots)
    yield "Difference", lambda pair: _number(pair.difference, "+z,.1f")
    yield "±95%", lambda pair: _number(pair.difference_ci95, ",.1f")
    yield "Wins", lambda pair: f"{pair.win_rate:.1%}"
    yield "Elo", lambda pair: _number(pair.elo, "+z.0f")
    yield "95% range", elo_range


def _format_verdict(results: Results) -> str:
    names = [bot.name for bot in results.bots]
    match results.sprt:
        case "first" | "second":
            better, worse = names if results.sprt == "first" else names[::-1]
            return f"{better} is better than {worse}."
        case "level" if _have_met(results):
            return f"They are level, to within {LEVEL_ELO} Elo."
        case "level":
            return f"They are level, to within {LEVEL_SHARE:.0%} of their means."
        case "open":
            return "These games are too few to tell which is better."
    return ""


def _have_met(results: Results) -> bool:
    return len(results.bots) > 1 and sum(bot.games for bot in results.bots) > results.games


def _columns(results: Results) -> Iterator[tuple[str, Callable[[Standing], str]]]:
    bots, spec = results.bots, catalog.spec(results.game)
    yield "Bot", lambda bot: bot.name
    yield "Games", lambda bot: f"{bot.games:,}"
    yield f"Mean {spec.scoring.metric}", lambda bot: _of_play(bot, bot.mean)
    yield "±95%", lambda bot: _of_play(bot, bot.ci95)
    if _have_met(results):
        yield "Wins", lambda bot: _number(bot.win_rate, ".1%")
        yield "95% range", lambda bot: "{:.1%}-{:.1%}".format(*bot.win_rate_ci95)
    if any(bot.elo is not None for bot in bots):
        yield "Elo", lambda bot: _number(bot.elo, "+z.0f")
    seen = {int(tile) for bot in bots for tile, share in (bot.reached or {}).items() if share}
    for tile in sorted({*sorted(seen)[-_TILES_SHOWN:], *seen & {spec.programs.goal}}):
        yield str(tile), _share_of(str(tile))
    yield "ms/move", lambda bot: _number(bot.ms_per_move, ",.3f")


def _share_of(tile: str) -> Callable[[Standing], str]:
    return lambda bot: f"{(bot.reached or {}).get(tile, 0):.1%}"


def _of_play(bot: Standing, value: float | None) -> str:
    """If every game was forfeited, the figure is only the penalty's."""
    return _number(value if bot.forfeits < bot.games else None, ",.1f")


def _number(value: float | None, form: str, absent: str = "-") -> str:
    return absent if value is None else format(value, form)


def _forfeits(bot: Standing) -> Iterator[str]:
    if bot.forfeits:
        which = ". The first" if bot.forfeits > len(bot.first_forfeits) else ""
        yield f"\n{bot.name} forfeited {counted(bot.forfeits, 'game')}{which}:"
    for forfeit in bot.first_forfeits:
        yield f"  seed {forfeit.seed}, move {forfeit.move}: {forfeit.reason}"
    for traceback in [each.traceback for each in bot.first_forfeits if each.traceback][:1]:
        yield "\n" + indent(traceback, "  ")
