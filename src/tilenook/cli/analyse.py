"""`tilenook analyse GAME POSITION`, and a turn of a record."""

import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from os.path import isfile
from typing import Any

import click

from tilenook import catalog
from tilenook.cli.flags import Seconds, given, json_flag, setting_flags
from tilenook.cli.output import print_json, print_table, progress_bar, tell_notice_of, warn
from tilenook.cli.shared import open_store
from tilenook.core.engine import AnyEngine, Budget, Ranking
from tilenook.core.errors import BadInput, located
from tilenook.core.language import N_, _, format_number
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Settings
from tilenook.core.text import numbered_lines, printable, within
from tilenook.game_spec import AnySpec
from tilenook.reading import read_text

_MAX_POSITION_LENGTH = 10_000
_MAX_MEGABYTES = 20
_USUAL_TOP = 10


@click.group()
def analyse() -> None:
    """Rank the moves in a position."""


def _add_command(spec: AnySpec) -> None:
    @analyse.command(spec.name, short_help=f"Rank the moves in a position of {spec.title}.")
    @click.argument("position", metavar="POSITION|FILE|-")
    @click.option(
        "--turn",
        type=int,
        metavar="N",
        help="The position before move N of a record or saved game.",
    )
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
        turn: int | None,
        every: bool,
        top: int | None,
        seconds: float | None,
        as_json: bool,
        **flags: str | None,
    ) -> None:
        """Rank the moves in a position, best first. With - or a file, read a position a line."""
        budget = Budget(nodes=0) if every else Budget(seconds=seconds)
        if turn is None:
            views = _written_views(spec, position, given(flags))
        else:
            views = iter([_recorded_view(spec, position, turn, given(flags))])
        with progress_bar() as progress:

            @lru_cache(maxsize=2)
            def engine_for(rules: AnyRules) -> AnyEngine:
                return catalog.make_engine(rules, progress)

            for place, rules, view in views:
                with located(place):
                    ranking = engine_for(rules).rank(view, budget)
                progress("", 1)
                shown = Ranking(
                    ranking.moves[: top or (None if every else _USUAL_TOP)], ranking.exact
                )
                print_json(shown) if as_json else _print_ranking(shown)


def _written_views(
    spec: AnySpec, argument: str, settings: Settings
) -> Iterator[tuple[str, AnyRules, Any]]:
    """A position may name its own tiles or words, so each has its rules."""

    @cache
    def rules_for(chosen: frozenset[tuple[str, str]]) -> AnyRules:
        rules = catalog.make_rules(spec.name, dict(chosen))
        tell_notice_of(rules)
        return rules

    if argument == "-":  # Bad flags are refused before any input is awaited.
        rules_for(frozenset(settings.items()))
    warned: set[str] = set()
    for place, text in _positions(argument):
        with located(place):
            chosen = spec.setup.for_position(text, settings)
        rules = rules_for(frozenset(chosen.items()))
        with located(place):
            view = rules.read_position(text)
        warnings = spec.setup.position_warnings(rules, view, text)
        warn(each for each in warnings if each not in warned)
        warned.update(warnings)
        yield place, rules, view


def _recorded_view(
    spec: AnySpec, source: str, turn: int, settings: Settings
) -> tuple[str, AnyRules, Any]:
    """Turns are numbered as in a review. After the last comes the one that is yet to be played."""
    from tilenook.cli.review import note_help, open_to_judge
    from tilenook.coach.analysis import movers_view, record_warnings

    store = open_store()
    match, game_id = open_to_judge(store, source, settings)
    if match.rules.name != spec.name:
        message = _("{name} is not a game of {game}.")
        raise BadInput(message.format(name=printable(source), game=_(spec.title)))
    states = match.states()[: -1 if match.finished else None]
    view = movers_view(match.rules, states[within(turn, N_("The turn"), 1, len(states)) - 1])
    message = _("Game {id} is not over, so this analysis marks it as helped.")
    note_help(store, game_id, match, message)
    warn(record_warnings(match, view))
    return _("Turn {number}").format(number=turn), match.rules, view


def _positions(argument: str) -> Iterator[tuple[str, str]]:
    """Each with its place. They are answered as they come, so that a program can converse."""
    if argument != "-" and isfile(argument):  # noqa: PTH113 (a Path raises if it is long)
        name = printable(argument)
        if not (written := list(numbered_lines(read_text(argument, _MAX_MEGABYTES)))):
            raise BadInput(_("{name} is empty.").format(name=name))
        for number, line in written:
            if line.startswith(("#", ">", "{")):
                raise BadInput(_("{name} looks like a record. Add --turn N.").format(name=name))
            yield _("{name}, line {number}").format(name=name, number=number), line
        return
    if argument != "-":
        yield _("Cannot analyse that"), argument
        return
    lines = iter(lambda: sys.stdin.readline(_MAX_POSITION_LENGTH), "")
    for number, line in enumerate(lines, 1):
        if len(line) == _MAX_POSITION_LENGTH:
            message = _("Line {number} is over the limit of {most:,} characters.")
            raise BadInput(message.format(number=number, most=_MAX_POSITION_LENGTH))
        if text := line.removeprefix("\ufeff").strip():
            yield _("Line {number}").format(number=number), text


def _print_ranking(ranking: Ranking) -> None:
    if not ranking.moves:
        click.echo(_("There is no move."))
        return
    digits = 1 if any(abs(rated.value) > 1 for rated in ranking.moves) else 3
    value = _("Exact value") if ranking.exact else _("Value")
    columns = {
        _("Move"): [rated.move for rated in ranking.moves],
        _("Score"): [str(rated.score) for rated in ranking.moves],
        value: [f"{rated.value:.{digits}f}" for rated in ranking.moves],
        _("Wins"): [_percent(rated.win, ".0%") for rated in ranking.moves],
        _("Makes 1024, at least"): [_percent(rated.next_1024, ".1%") for rated in ranking.moves],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    print_table(list(filled), zip(*filled.values(), strict=True))


def _percent(chance: float | None, spec: str) -> str:
    return "" if chance is None else format_number(chance, spec)


for _spec in catalog.GAMES.values():
    _add_command(_spec)
