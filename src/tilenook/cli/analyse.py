"""`tilenook analyse GAME POSITION`."""

import sys
from collections.abc import Iterator

import click

from tilenook import catalog
from tilenook.cli.shared import (
    Seconds,
    given,
    json_flag,
    print_json,
    print_table,
    progress_bar,
    setting_flags,
)
from tilenook.core.engine import Budget, Ranking
from tilenook.core.errors import BadInput, located
from tilenook.game_spec import AnySpec

_MAX_POSITION_LENGTH = 10_000
_USUAL_TOP = 10


@click.group()
def analyse() -> None:
    """Rank the moves in a position."""


def _add_command(spec: AnySpec) -> None:
    @analyse.command(spec.name, short_help=f"Rank the moves in a position of {spec.title}.")
    @click.argument("position", metavar="POSITION|-")
    @click.option("--all", "every", is_flag=True, help="Every move by its static value: no search.")
    @click.option(
        "--top",
        type=click.IntRange(1),
        metavar="N",
        help=f"List this many.  [default: {_USUAL_TOP}]",
    )
    @click.option("--time", "seconds", type=Seconds(), help="Think this long on each position.")
    @json_flag
    @setting_flags(setting for setting in spec.settings if "analyse" not in setting.not_in)
    def command(
        position: str,
        every: bool,
        top: int | None,
        seconds: float | None,
        as_json: bool,
        **flags: str | None,
    ) -> None:
        """Rank the moves in a position, best first. With -, read a position a line."""
        budget = Budget(nodes=0) if every else Budget(seconds=seconds)
        rules = catalog.make_rules(spec.name, given(flags))
        engine = None
        with progress_bar() as progress:
            for place, text in _positions(position):
                with located(place):
                    view = rules.read_position(text)
                    engine = engine or catalog.make_engine(rules, progress)
                    ranking = engine.rank(view, budget)
                progress("", 1)
                shown = Ranking(
                    ranking.moves[: top or (None if every else _USUAL_TOP)], ranking.exact
                )
                print_json(shown) if as_json else _print_ranking(shown)


def _positions(argument: str) -> Iterator[tuple[str, str]]:
    """Each with its place. They are answered as they come, so that a program can converse."""
    if argument != "-":
        yield "Cannot analyse that", argument
        return
    lines = iter(lambda: sys.stdin.readline(_MAX_POSITION_LENGTH), "")
    for number, line in enumerate(lines, 1):
        if len(line) == _MAX_POSITION_LENGTH:
            raise BadInput(
                f"Line {number} is over the limit of {_MAX_POSITION_LENGTH:,} characters."
            )
        if text := line.removeprefix("\ufeff").strip():
            yield f"Line {number}", text


def _print_ranking(ranking: Ranking) -> None:
    if not ranking.moves:
        click.echo("There is no move.")
        return
    digits = 1 if any(abs(rated.value) > 1 for rated in ranking.moves) else 3
    rows = ((rated.move, rated.score, f"{rated.value:.{digits}f}") for rated in ranking.moves)
    print_table(["Move", "Score", "Exact value" if ranking.exact else "Value"], rows)


for _spec in catalog.GAMES.values():
    _add_command(_spec)
