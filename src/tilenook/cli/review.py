"""`tilenook review`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from tilenook import catalog
from tilenook.cli.shared import (
    given,
    json_flag,
    open_store,
    print_json,
    print_table,
    progress_bar,
    word_flags,
)
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.text import counted, printable

if TYPE_CHECKING:
    from tilenook.coach.review import Review, Verdict

_WORST_LISTED = 10
_SHORT_GAME = 60


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option("--all", "every", is_flag=True, help="List every move, even of a long game.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a page with a graph and boards.",
)
@word_flags
@json_flag
def review(source: str, every: bool, html: Path | None, as_json: bool, **flags: str | None) -> None:
    """Grade every move of a game.

    Reviewing a saved game that is not over marks it as helped.
    """
    from tilenook.coach import keeping
    from tilenook.store.files import open_game

    store = open_store()
    match, game_id = open_game(store, source, given(flags))
    if game_id and given(flags):
        raise BadInput(
            "A saved game keeps its own tiles and word list. "
            "Give --tiles and --lexicon when you review or import its GCG file."
        )
    judged = keeping.kept_review(store, game_id, match)
    if judged is None:
        judged = _judge(match)
        keeping.keep_review(store, game_id, match, judged)
    if game_id and keeping.would_help(match) and "hint" not in match.help:
        keeping.note_help(store, game_id, match)
        click.echo(f"Game {game_id} is not over, so this review marks it as helped.", err=True)
    if html:
        from tilenook.coach.html_page import html_page
        from tilenook.folders import write_file

        write_file(html, html_page(match, judged).encode())
    if as_json:
        print_json(_as_data(match, game_id, judged))
        return
    _print_report(match, judged, every)
    if html:
        _say(f"The page is in {html}.")


def _judge(match: AnyMatch) -> "Review":
    from tilenook.coach.review import judge, steadied

    with progress_bar() as bar:
        report = steadied(bar)
        report("Warming up", 0)
        return judge(match, catalog.make_engine(match.game, report), report)


def _as_data(match: AnyMatch, game_id: int | None, judged: "Review") -> dict[str, object]:
    from tilenook.coach.wording import warnings

    return {
        "id": game_id,
        "game": match.game.name,
        "players": [player.name for player in match.header.players],
        "accuracy": [account.accuracy for account in judged.accounts],
        "luck": [account.luck for account in judged.accounts],
        "warnings": warnings(match, judged),
        "worst": [verdict.number for verdict in judged.worst(_WORST_LISTED)],
        "moves": [msgspec.structs.replace(v, seat=v.seat + 1) for v in judged.verdicts],
    }


def _print_report(match: AnyMatch, judged: "Review", every: bool) -> None:
    from tilenook.coach import wording

    units = catalog.entry(match.game.name).units
    names = [player.name for player in match.header.players]

    def named(verdict: "Verdict") -> str:
        return f"Move {verdict.number}, {names[verdict.seat]}: {wording.short(verdict.move)}"

    click.echo(printable(wording.headline(match)))
    for warning in wording.warnings(match, judged):
        _say(f"Warning: {warning}")
    click.echo()
    accounts = zip(names, judged.accounts, strict=True)
    print_table(
        ["Player", *wording.ACCOUNT_HEADINGS],
        ([name, *wording.account_cells(account, units)] for name, account in accounts),
    )
    worst = judged.worst(_WORST_LISTED)
    _say("The costliest moves, worst first:" if worst else wording.NO_FAULT)
    for verdict in worst:
        _say(named(verdict), wording.explanation(verdict, units))
    if match.moves > _SHORT_GAME and not every:
        _say(f"Add --all to list all {counted(match.moves, 'move')}.")
    elif match.moves:
        click.echo()
        _print_moves(judged.verdicts, names)
    for verdict in judged.verdicts:
        if verdict.note:
            _say(named(verdict), f"Note: {verdict.note}")


def _print_moves(verdicts: Sequence["Verdict"], names: Sequence[str]) -> None:
    from tilenook.coach.wording import loss_cells, short

    print_table(
        ["No.", "Player", "Move", "Grade", "Loss", "Better"],
        (
            [
                *(verdict.number, names[verdict.seat], short(verdict.move), verdict.grade or "-"),
                *loss_cells(verdict),
            ]
            for verdict in verdicts
        ),
    )


def _say(text: str, detail: str = "") -> None:
    """A paragraph, and another indented under it."""
    click.echo("\n" + click.wrap_text(printable(text)))
    if detail:
        click.echo(click.wrap_text(printable(detail), initial_indent="  ", subsequent_indent="  "))
