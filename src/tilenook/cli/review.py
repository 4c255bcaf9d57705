"""`tilenook review`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tilenook import catalog
from tilenook.cli.flags import file_flags, force_flag, given, json_flag, strict_flag
from tilenook.cli.json_output import review_json
from tilenook.cli.output import print_json, progress_bar, tell_notice_of
from tilenook.cli.shared import open_store
from tilenook.coach.levels import LEVELS, level_for, level_to_ask, words_for_review
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.match import AnyMatch
from tilenook.core.record import STAND_IN_TAG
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
    help="The words that a Scrabble player is held to.  [default: yours for your own game, and "
    "otherwise expert]",
)
@force_flag
@file_flags
@strict_flag
@json_flag
def review(
    source: str,
    every: bool,
    html: Path | None,
    level: str | None,
    force: bool,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Grade every move of a game.

    Reviewing a saved game that is not over marks it as helped.
    """
    from tilenook.coach import review_cache
    from tilenook.coach.text_report import text_report

    store = open_store()
    match, game_id = open_to_judge(store, source, given(flags))
    game = match.rules.name
    asked = level_to_ask(game, level) if level else level_for(store, game, game_id)
    judged = review_cache.cached_review(store, game_id, match, asked)
    if judged is None:
        judged = _judge(match, asked, words_for_review(store, match, game_id))
        review_cache.save_review(store, game_id, match, judged)
    message = _("Game {id} is not over, so this review marks it as helped.")
    note_help(store, game_id, match, message)
    if html:
        from tilenook.coach.html_page import check_is_review, html_page
        from tilenook.writing import write_file

        write_file(html, html_page(match, judged).encode(), None if force else check_is_review)
    if as_json:
        print_json(review_json(match, game_id, judged))
        return
    click.echo(text_report(match, judged, every_move=every))
    if html:
        click.echo("\n" + printable(_("The page is in {path}.").format(path=html)))


def open_to_judge(store: "Store", source: str, settings: Settings) -> tuple[AnyMatch, int | None]:
    from tilenook.store.files import check_no_secrets, open_game

    match, game_id = open_game(store, source, settings, any_list=True)
    if game_id:
        if settings.keys() - {"strict", "lexicon", "column", "skip_capitalised"}:
            message = _(
                "A saved game keeps its own tiles and rules. "
                "Give others when you review or import its GCG file."
            )
            raise BadInput(message)
        check_no_secrets(match)
        match = catalog.with_chosen_files(match, settings)
        if STAND_IN_TAG not in match.header.tags:
            catalog.keep_files(match.rules.name, match.header.options)
    match = catalog.for_review(match)
    if "lexicon" in settings:
        tell_notice_of(match.rules)
    return match, game_id


def note_help(store: "Store", game_id: int | None, match: AnyMatch, message: str) -> None:
    from tilenook.coach import review_cache

    if game_id and review_cache.would_help(match) and "hint" not in match.help:
        review_cache.note_help(store, game_id, match)
        click.echo(message.format(id=game_id), err=True)


def _judge(match: AnyMatch, asked: str, words: tuple[str, ...]) -> "Review":
    from tilenook.coach.review import judge, review_progress

    with progress_bar() as bar:
        progress = review_progress(bar)
        progress(N_("Warming up"), 0)
        coach = catalog.spec(match.rules.name).coach
        engine = coach.with_vocabulary(catalog.make_engine(match.rules, progress), words)
        return judge(match, engine, progress, asked)
