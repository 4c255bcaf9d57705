"""`tilenook review`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tilenook import catalog
from tilenook.cli.json_output import review_json
from tilenook.cli.shared import (
    file_flags,
    given,
    json_flag,
    open_store,
    print_json,
    progress_bar,
    strict_flag,
    tell_notice_of,
)
from tilenook.coach.levels import LEVELS, level_to_ask
from tilenook.core.errors import BadInput
from tilenook.core.match import AnyMatch
from tilenook.core.settings import Settings
from tilenook.core.text import printable

if TYPE_CHECKING:
    from tilenook.coach.review import Review
    from tilenook.store import Store


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option(
    "--all", "every", is_flag=True, help="List every move, and the best options at each mistake."
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a page with a graph and boards.",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default=LEVELS[-1],
    show_default=True,
    help="The words that a Scrabble player is held to.",
)
@file_flags
@strict_flag
@json_flag
def review(
    source: str, every: bool, html: Path | None, level: str, as_json: bool, **flags: str | None
) -> None:
    """Grade every move of a game.

    Reviewing a saved game that is not over marks it as helped.
    """
    from tilenook.coach import review_cache
    from tilenook.coach.text_report import text_report

    store = open_store()
    match, game_id = open_to_judge(store, source, given(flags))
    asked = level_to_ask(match.rules.name, level)
    judged = review_cache.cached_review(store, game_id, match, asked)
    if judged is None:
        judged = _judge(match, asked)
        review_cache.save_review(store, game_id, match, judged)
    note_help(store, game_id, match, "review")
    if html:
        from tilenook.coach.html_page import html_page
        from tilenook.folders import write_file

        write_file(html, html_page(match, judged).encode())
    if as_json:
        print_json(review_json(match, game_id, judged))
        return
    click.echo(text_report(match, judged, every_move=every))
    if html:
        click.echo("\n" + printable(f"The page is in {html}."))


def open_to_judge(store: "Store", source: str, settings: Settings) -> tuple[AnyMatch, int | None]:
    from tilenook.store.files import open_game

    match, game_id = open_game(store, source, settings)
    if game_id and settings.keys() - {"strict"}:
        raise BadInput(
            "A saved game keeps its own tiles and word list. "
            "Give --tiles and --lexicon when you review or import its GCG file."
        )
    match = catalog.for_review(match)
    if "lexicon" in settings:
        tell_notice_of(match.rules)
    return match, game_id


def note_help(store: "Store", game_id: int | None, match: AnyMatch, what: str) -> None:
    from tilenook.coach import review_cache

    if game_id and review_cache.would_help(match) and "hint" not in match.help:
        review_cache.note_help(store, game_id, match)
        click.echo(f"Game {game_id} is not over, so this {what} marks it as helped.", err=True)


def _judge(match: AnyMatch, asked: str) -> "Review":
    from tilenook.coach.review import judge, review_progress

    with progress_bar() as bar:
        progress = review_progress(bar)
        progress("Warming up", 0)
        return judge(match, catalog.make_engine(match.rules, progress), progress, asked)
