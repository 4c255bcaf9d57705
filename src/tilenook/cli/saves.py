"""The commands that list, show, import and export."""

import os
from glob import glob
from pathlib import Path
from typing import Any

import click

from tilenook import catalog
from tilenook.cli.flags import file_flags, force_flag, given, json_flag, strict_flag
from tilenook.cli.json_output import score_json
from tilenook.cli.output import print_json, print_table, warn
from tilenook.cli.shared import open_store
from tilenook.core.errors import BadInput, located
from tilenook.core.language import ENGLISH, _, language
from tilenook.core.names import shown_name
from tilenook.core.text import format_moves, printable
from tilenook.game_parts import ScoreList

game_argument = click.argument(
    "game", required=False, type=click.Choice(list(catalog.GAMES), case_sensitive=False)
)


def _named(game: str, variant: str) -> tuple[str, str]:
    """English has the keys themselves, which scripts may read."""
    if language() == ENGLISH:
        return game, variant
    return _((spec := catalog.spec(game)).title), spec.scoring.name_variant(variant)


@click.command()
@game_argument
@json_flag
def games(game: str | None, as_json: bool) -> None:
    """List the saved games, the latest first."""
    from tilenook.store.dates import local_time

    summaries = open_store().games.all(game)
    if as_json:
        print_json(summaries)
    elif not summaries:
        click.echo(_("There is no saved game yet."))
    else:
        headings = [_("Id"), _("Game"), _("Rules"), _("Players"), _("Scores"), _("Moves")]
        print_table(
            [*headings, _("State"), _("Played")],
            (
                [
                    *(saved.id, *_named(saved.game, saved.variant), ", ".join(saved.names)),
                    " : ".join(map(str, saved.scores)),
                    *(saved.moves, saved.standing, local_time(saved.played)),
                ]
                for saved in summaries
            ),
        )


@click.command()
@game_argument
@click.option(
    "--remove", type=click.IntRange(1, 2**62), metavar="ID", help="Take a wrong score out."
)
@json_flag
def scores(game: str | None, remove: int | None, as_json: bool) -> None:
    """List the score history and the bests."""
    from tilenook.store.dates import local_time
    from tilenook.store.scores import HELPED

    store = open_store()
    if remove:
        store.database.write_when_unlocked(lambda: store.scores.remove(remove))
        if not as_json:
            click.echo(_("Score {id} is removed.").format(id=remove))
            return
    history = store.scores.by_id(game)
    variants = sorted({(score.game, score.variant) for score in history.values()})
    best = [score for each in variants if (score := store.scores.best(*each))]
    if as_json:
        rows = [{"id": score_id, **score_json(score)} for score_id, score in history.items()]
        print_json({"scores": rows, "bests": [*map(score_json, best)]})
        return
    if not history:
        click.echo(_("There is no score yet: finish a game."))
        return
    headings = [_("Id"), _("Played"), _("Game"), _("Rules"), _("Player")]
    print_table(
        [*headings, _("Score"), _("Result"), _("Marks")],
        (
            [
                *(score_id, local_time(score.played), *_named(score.game, score.variant)),
                shown_name(score.player),
                *(score.score, score.result, score.marks),
            ]
            for score_id, score in history.items()
        ),
    )
    click.echo()
    for score in best:
        figure = catalog.spec(score.game).scoring.format_metric(score.score)
        message = _("Best in {game}, {variant}: {score}")
        title, variant = _named(score.game, score.variant)
        click.echo(printable(message.format(game=title, variant=variant, score=figure)))
    if any(score.help for score in history.values()):
        click.echo(_(HELPED))


@click.command()
@click.argument("source", metavar="ID|FILE")
@file_flags
@strict_flag
@json_flag
def show(source: str, as_json: bool, **flags: str | None) -> None:
    """Show a game's position and scores."""
    from tilenook.store.files import open_game
    from tilenook.store.summary import summarise

    store = open_store()
    match, game_id = open_game(store, source, given(flags))
    warn(match.header.warnings)
    summary = store.games.summary(game_id) if game_id else summarise(match)
    if as_json:
        print_json(summary)
        return
    spec = catalog.spec(summary.game)
    drawing = spec.draw(match.rules, match.view(0), summary.names, secrets=False)
    heading = _("{game}, {variant}: {moves}, {standing}").format(
        game=_(spec.title),
        variant=_named(summary.game, summary.variant)[1],
        moves=format_moves(summary.moves),
        standing=summary.standing,
    )
    for line in [heading, *drawing.split("\n")]:
        click.echo(printable(line))


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="N|NAME",
    help="The player that you were. Without it, a game counts for nobody.",
)
@file_flags
@strict_flag
@json_flag
def import_files(
    paths: tuple[str, ...], seats: tuple[str, ...], as_json: bool, **flags: str | None
) -> None:
    """Add records, or other programs' games and scores.

    Nothing is added twice. A file with a fault adds nothing, and the others are still added.
    """
    from tilenook.store.files import add_to, read_game_file

    store = open_store()
    if os.name == "nt":  # Its shells leave *.gcg for the program to expand.
        paths = tuple(name for path in paths for name in glob(path) or [path])  # noqa: PTH207
    done, faults = list[dict[str, Any]](), []
    for path in paths:
        try:
            found = read_game_file(path, given(flags))
            with located(printable(path)):
                game_id, result = add_to(store, found, seats)
        except BadInput as error:
            faults.append(str(error))
            continue
        warnings = [] if isinstance(found, ScoreList) else found.header.warnings
        warn(warnings, path)
        done.append({"file": path, "id": game_id, "result": result, "warnings": warnings})
        if not as_json:
            click.echo(printable(f"{path}: {result}."))
    if as_json and done:
        print_json(done)
    elif done and store.imports.unclaimed([each["id"] for each in done]):
        click.echo(_("An imported game counts for nobody. If you played it, add --seat N or NAME."))
    if faults:
        raise BadInput("\n".join(faults))


@click.command()
@click.argument("source", metavar="ID", default="last")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["record", *catalog.file_formats()], case_sensitive=False),
    default="record",
    show_default=True,
    help="A format for scores holds those of unhelped games under the default rules.",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@force_flag
def export(source: str, kind: str, out: Path | None, force: bool) -> None:
    """Write a saved game out."""
    from tilenook.store import files
    from tilenook.writing import write_file

    text = files.export(open_store(), source, kind)
    if out:
        write_file(out, text.encode(), None if force else files.replaces_only(kind, text))
    else:
        click.echo(text.encode(), nl=False)


def _named_path(context: click.Context, parameter: click.Parameter, name: str) -> Path:
    if not name:  # It would be taken for the current folder.
        raise BadInput(_("The file's name is empty. Give one, such as tilenook-backup.db."))
    return Path(os.path.expanduser(name))  # noqa: PTH111  Path's own raises for an unknown user.


@click.command()
@click.argument("file", type=click.Path(), callback=_named_path)
def backup(file: Path) -> None:
    """Copy all saved games, scores, word lists and settings to one file.

    It is safe while a game is being played. `tilenook recover FILE` reads the copy. Only an
    earlier backup is replaced, and one that holds what this store lacks is kept under a new name.
    """
    click.echo(printable(open_store().back_up(file)))


@click.command()
@click.argument("source", metavar="FILE|FOLDER", type=click.Path(), callback=_named_path)
@json_flag
def recover(source: Path, as_json: bool) -> None:
    """Add what a backup or a damaged store holds.

    Nothing that is here already is added twice, and the source is not changed.
    """
    recovered = open_store().recover(source)
    print_json(recovered) if as_json else click.echo(str(recovered))
