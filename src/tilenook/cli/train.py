"""`tilenook train`."""

from pathlib import Path

import click

from tilenook import catalog
from tilenook.cli.output import progress_bar
from tilenook.cores import usable_cores

_TRAINED = [name for name, spec in catalog.GAMES.items() if spec.programs.train]


@click.command()
@click.argument("game", type=click.Choice(_TRAINED, case_sensitive=False))
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help="Learn from this many games in all.  [default: as many as the shipped weights did]",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Cores to use.  [default: all]",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="The folder to write in.  [default: the cache]"
)
def train(game: str, games: int | None, jobs: int | None, out: Path | None) -> None:
    """Learn an engine's weights by self-play.

    Ctrl-C keeps a checkpoint, and the same command goes on from it.
    """
    with progress_bar(logged=True) as progress:
        learn = catalog.spec(game).programs.train
        assert learn
        result = learn(games, jobs or usable_cores(), progress, out)
    click.echo(result)
