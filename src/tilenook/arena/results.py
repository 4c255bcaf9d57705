"""What a contest found. The fields are the keys of `tilenook arena --json`."""

from collections.abc import Callable, Iterator
from textwrap import indent

from msgspec import Struct

from tilenook import catalog
from tilenook.core.text import counted

_TILES_SHOWN = 3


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


class Results(Struct, frozen=True):
    """Printed, it is a table."""

    game: str
    variant: str
    seed: int
    games: int
    seconds: float
    bots: tuple[Standing, ...]

    def __str__(self) -> str:
        title = catalog.spec(self.game).title
        played = f"{counted(self.games, 'game')} in {self.seconds:.1f} s"
        columns = [[heading, *map(cell, self.bots)] for heading, cell in _columns(self)]
        widths = [max(map(len, column)) for column in columns]
        rows = (
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in zip(*columns, strict=True)
        )
        heading = f"{title} ({self.variant}), seed {self.seed}: {played}"
        return "\n".join([heading, "", *rows, *(line for b in self.bots for line in _forfeits(b))])


def _columns(results: Results) -> Iterator[tuple[str, Callable[[Standing], str]]]:
    bots, spec = results.bots, catalog.spec(results.game)
    yield "Bot", lambda bot: bot.name
    yield "Games", lambda bot: f"{bot.games:,}"
    yield f"Mean {spec.scoring.metric}", lambda bot: _of_play(bot, bot.mean)
    yield "±95%", lambda bot: _of_play(bot, bot.ci95)
    if len(bots) > 1 and sum(bot.games for bot in bots) > results.games:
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


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _forfeits(bot: Standing) -> Iterator[str]:
    if bot.forfeits:
        which = ". The first" if bot.forfeits > len(bot.first_forfeits) else ""
        yield f"\n{bot.name} forfeited {counted(bot.forfeits, 'game')}{which}:"
    for forfeit in bot.first_forfeits:
        yield f"  seed {forfeit.seed}, move {forfeit.move}: {forfeit.reason}"
    for traceback in [each.traceback for each in bot.first_forfeits if each.traceback][:1]:
        yield "\n" + indent(traceback, "  ")
