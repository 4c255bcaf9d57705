"""The commands that list, show, import and export."""

import os
from glob import glob
from pathlib import Path

import click

from tilenook import catalog
from tilenook.cli.json_output import game_json, score_json
from tilenook.cli.shared import (
    file_flags,
    given,
    json_flag,
    open_store,
    print_json,
    print_table,
    strict_flag,
    warn,
)
from tilenook.core.errors import BadInput
from tilenook.core.text import counted, printable
from tilenook.game_spec import ScoreList

game_argument = click.argument(
    "game", required=False, type=click.Choice(list(catalog.GAMES), case_sensitive=False)
)


@click.command()
@game_argument
@json_flag
def games(game: str | None, as_json: bool) -> None:
    """List the saved games, the latest first."""
    from tilenook.store.summary import local_time

    summaries = open_store().games.all(game)
    if as_json:
        print_json([game_json(summary) for summary in summaries])
    elif not summaries:
        click.echo("There is no saved game yet.")
    else:
        print_table(
            ["Id", "Game", "Rules", "Players", "Scores", "Moves", "State", "Played"],
            (
                [
                    *(saved.id, saved.game, saved.variant, ", ".join(saved.players)),
                    " : ".join(map(str, saved.scores)),
                    *(saved.moves, saved.standing, local_time(saved.played)),
                ]
                for saved in summaries
            ),
        )


@click.command()
@game_argument
@json_flag
def scores(game: str | None, as_json: bool) -> None:
    """List the score history and the bests."""
    from tilenook.store.scores import bests
    from tilenook.store.summary import local_time

    history = open_store().scores.history(game)
    best = [score for _, score in sorted(bests(history).items())]
    if as_json:
        print_json({"scores": [*map(score_json, history)], "bests": [*map(score_json, best)]})
        return
    if not history:
        click.echo("There is no score yet: finish a game.")
        return
    print_table(
        ["Played", "Game", "Rules", "Player", "Score", "Result", "Marks"],
        (
            [
                *(local_time(score.played), score.game, score.variant, score.player, score.score),
                *(score.result, score.marks),
            ]
            for score in history
        ),
    )
    click.echo()
    for score in best:
        unit = catalog.spec(score.game).metric
        click.echo(printable(f"Best in {score.game}, {score.variant}: {score.score} {unit}"))
    if any(score.help for score in history):
        click.echo("A score marked * had help, and is never a best.")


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
        print_json(game_json(summary))
        return
    spec = catalog.spec(summary.game)
    drawing = spec.draw(match.rules, match.view(0), summary.players, secrets=False)
    heading = f"{spec.title}, {summary.variant}: {counted(summary.moves, 'move')}"
    for line in [f"{heading}, {summary.standing}", *drawing.split("\n")]:
        click.echo(printable(line))


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@file_flags
@strict_flag
@json_flag
def import_files(paths: tuple[str, ...], as_json: bool, **flags: str | None) -> None:
    """Add records, or other programs' games and scores.

    A file with a fault adds nothing, and the others are still added.
    """
    from tilenook.store.files import add_to, read_game_file

    store = open_store()
    if os.name == "nt":  # Its shells leave *.gcg for the program to expand.
        paths = tuple(name for path in paths for name in glob(path) or [path])  # noqa: PTH207
    done, faults = [], []
    for path in paths:
        try:
            found = read_game_file(path, given(flags))
            game_id, result = add_to(store, found)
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
def export(source: str, kind: str, out: Path | None) -> None:
    """Write a saved game out."""
    from tilenook.folders import write_file
    from tilenook.store import files

    data = files.export(open_store(), source, kind).encode()
    if out:
        write_file(out, data)
    else:
        click.echo(data, nl=False)


def _named_path(context: click.Context, parameter: click.Parameter, name: str) -> Path:
    if not name:  # It would be taken for the current folder.
        raise BadInput("The file's name is empty. Give one, such as tilenook-backup.db.")
    return Path(os.path.expanduser(name))  # noqa: PTH111  Path's own raises for an unknown user.


@click.command()
@click.argument("file", type=click.Path(), callback=_named_path)
def backup(file: Path) -> None:
    """Copy all saved games, scores and settings to one file.

    It is safe while a game is being played. `tilenook recover FILE` reads the copy. Only an
    earlier backup is replaced, and one that holds what this store lacks is kept under a new name.
    Word lists that you added are not in it.
    """
    click.echo(printable(open_store().back_up(file)))
    for left_out in filter(None, (spec.left_out_of_backups() for spec in catalog.GAMES.values())):
        click.echo(printable(left_out))


@click.command()
@click.argument("source", metavar="FILE|FOLDER", type=click.Path(), callback=_named_path)
@json_flag
def recover(source: Path, as_json: bool) -> None:
    """Add the games and scores of a backup or a damaged store.

    Nothing that is here already is added twice, and the source is not changed.
    """
    recovered = open_store().recover(source)
    print_json(recovered) if as_json else click.echo(str(recovered))
