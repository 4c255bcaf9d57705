"""`tilenook daily`."""

from datetime import date

import click

from tilenook.cli.flags import json_flag
from tilenook.cli.output import print_json
from tilenook.cli.play import has_full_screen, plain_flag
from tilenook.cli.shared import load_app, open_store
from tilenook.core.language import language


@click.command(short_help="Play the day's three puzzles.")
@click.option("--date", "text", metavar="YYYY-MM-DD", help="Another day than today.")
@plain_flag
@json_flag
def daily(text: str | None, plain: bool, as_json: bool) -> None:
    """Play the day's three puzzles, which are the same for everyone.

    A past day does not count for your streak. With --json, they are listed without their answers.
    """
    from tilenook.coach.daily.days import check_has_come, read_day

    store = open_store()  # It knows the person's time zone, and so which day it is.
    day = read_day(text)
    if as_json:
        return _list(day, store.puzzles.streaks().current)
    check_has_come(day)
    if plain or not has_full_screen():
        from tilenook.line.console import Console
        from tilenook.line.daily import play_puzzles

        return play_puzzles(Console(escape_codes=has_full_screen()), store, day)
    return load_app()(store, address=f"/daily/{day}")


def _list(day: date, streak: int) -> None:
    from tilenook.coach.daily.days import GAMES
    from tilenook.coach.daily.solving import puzzle_of

    puzzles = {game: puzzle_of(game, day, language()) for game in GAMES}
    listed = [{"game": game, "position": p.position, "goal": p.goal} for game, p in puzzles.items()]
    print_json({"date": day, "streak": streak, "puzzles": listed})
