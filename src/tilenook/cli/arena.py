"""`tilenook arena`."""

from typing import TYPE_CHECKING

import click

from tilenook import catalog
from tilenook.cli.flags import given, json_flag, merged_settings, seed_flag, setting_flags
from tilenook.cli.output import print_json, progress_bar
from tilenook.core.errors import TilenookError

if TYPE_CHECKING:
    from tilenook.arena.results import Results


@click.command(short_help="Measure bots, your own among them.")
@click.argument("game")
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="Games for each pairing, or for each bot that plays alone.  "
    "[default: 100, or with --sprt at most 20,000]",
)
@click.option("--sprt", is_flag=True, help="Stop when it is known which of two bots is better.")
@seed_flag
@click.option("--nodes", type=int, metavar="N", help="A built-in bot's budget for a move.")
@click.option(
    "--move-time",
    type=float,
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="Your own bot forfeits a game if a move takes longer.",
)
@click.option("--jobs", type=int, metavar="N", help="Processes.  [default: one for each core]")
@click.option("--scheduler", metavar="URL", help="Play on this Dask cluster.")
@click.option("--records", metavar="FOLDER", help="Keep every game here, for review.")
@json_flag
@setting_flags(merged_settings(catalog.GAMES.values(), "arena"))
def arena(
    game: str,
    bots: tuple[str, ...],
    games: int | None,
    sprt: bool,
    seed: int | None,
    nodes: int | None,
    move_time: float,
    jobs: int | None,
    scheduler: str | None,
    records: str | None,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Have bots play GAME, all on the same seeds, and report their strength.

    A BOT is one that the game has, such as random, easy or best; in a game for two, a rating such
    as 1200; or your own, as file.py:Name, module:Name or cmd:PROGRAM. Several play a round robin,
    with seats swapped. One plays solo where the game allows it, and otherwise against itself.

    \b
    Examples:
      tilenook arena GAME easy hard
      tilenook arena GAME mine.py:Bot medium --games 200
      tilenook arena GAME "cmd:node new.js" "cmd:node old.js" --sprt
    """
    import logging

    from tilenook.arena.contest import plan_contest
    from tilenook.arena.running import Arena

    contest = plan_contest(
        game,
        bots,
        given(flags),
        games=games,
        seed=seed,
        nodes=nodes,
        move_time=move_time,
        keeps_records=records is not None,
        sprt=sprt,
    )
    logging.disable()  # Dask logs tracebacks for failures that are told here in a sentence.
    running = Arena(contest, records, lists_games=as_json)
    try:
        with progress_bar() as progress:
            running.run(jobs, scheduler, progress)
    except (KeyboardInterrupt, TilenookError) as error:
        results = running.results()
        if results.games or isinstance(error, KeyboardInterrupt):
            click.echo(f"Stopped after {results.games:,} of {contest.games:,} games.", err=True)
            _show(results, as_json)
        raise
    _show(running.results(), as_json)


def _show(results: "Results", as_json: bool) -> None:
    if as_json:
        print_json(results)
    else:
        click.echo(str(results))
