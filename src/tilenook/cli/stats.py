"""`tilenook stats`."""

from textwrap import fill
from typing import TYPE_CHECKING

import click
from msgspec.structs import asdict

from tilenook import catalog
from tilenook.cli.flags import json_flag
from tilenook.cli.output import print_json
from tilenook.cli.saves import game_argument
from tilenook.cli.shared import open_store
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.drawing.columns import aligned

if TYPE_CHECKING:
    from tilenook.stats.overview import Overview

_WIDTH = 79


@click.command()
@game_argument
@json_flag
def stats(game: str | None, as_json: bool) -> None:
    """Show your records, rating, streaks and habits.

    Games that had help, or a seed that was chosen, never count.
    """
    from tilenook.stats.overview import overview

    store, names = open_store(), [game] if game else list(catalog.GAMES)
    found = [overview(store, name) for name in names]
    if as_json:
        print_json({each.game: _json(each) for each in found})
    else:
        click.echo("\n\n\n".join(map(_text, found)))


def _json(overview: "Overview") -> dict[str, object]:
    from tilenook.stats.wording import record_title

    return {
        "games": overview.games,
        "helped": overview.helped,
        "records": [
            {"title": record_title(overview.game, best.code), **asdict(best)}
            for best in overview.records
        ],
        "rating": next(iter(overview.ratings), None),
        "ratings": overview.ratings,
        "streaks": overview.streaks._asdict(),
        "reviewed": overview.reviewed,
        "habits": overview.habits,
    }


def _text(overview: "Overview") -> str:
    from tilenook.stats import wording

    title = _(catalog.spec(overview.game).title)
    lines = [title, "=" * len(title), fill(wording.format_games(overview), _WIDTH)]
    for section in wording.sections(overview):
        lines += ["", printable(section.title), *filter(None, [fill(section.text, _WIDTH)])]
        if rows := [*section.ladder[::-1], *(row[:3] for row in section.rows)]:
            lines += [f"  {line}" for line in aligned(rows[0], rows[1:]).split("\n")]
    return "\n".join(lines)
