"""Records and the bots' strength in Battleship. Its one record is the score: the fewest shots."""

from itertools import count, takewhile

from msgspec import convert
from msgspec.structs import replace

from tilenook.core.language import N_
from tilenook.core.measures import Feat, Ladder, Replay
from tilenook.core.record import RESIGN, Event, Record
from tilenook.games.battleship.notation import read_move
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Place

FEATS: dict[str, str] = {}
LADDERS = (
    Ladder(
        N_("classic rules"),
        {"rules": "classic"},
        ("classic 10x10",),
        {"random": 637, "easy": 1323, "medium": 1500, "hard": 1677, "best": 1756},
        weakest=650,
    ),
    Ladder(
        N_("the five shapes"),
        {},
        ("course 20x20 1,1,1,1,1",),
        {"random": 0, "easy": 1336, "medium": 1500, "hard": 1830, "best": 1912},
        weakest=650,
    ),
)
_BETWEEN = (
    {710: 0.09, 910: 0.235, 1110: 0.405, 1220: 0.6, 1395: 1.5},
    {650: 0.133, 920: 0.2, 1120: 0.305, 1230: 0.5, 1400: 1.5, 1630: 2.36},
)
PLACES = {
    rules: dict(sorted([*between.items(), *zip(ladder.bots.values(), count())]))
    for rules, ladder, between in zip(("classic", "course"), LADDERS, _BETWEEN, strict=True)
}
"""Where ratings lie among the named bots, from 0 at `random`. `benchmarks/strength.py` checks."""


def feats(position: str, replay: Replay) -> list[Feat]:
    return []


def start_for_bots(record: Record) -> Record:
    """The same fleets. A bot shoots on if it loses, so that its shots are those of a whole one."""
    options = convert(record.header.options, Options)

    def is_placing(event: Event) -> bool:
        if event.seat is None:
            return True
        return event.text != RESIGN and isinstance(read_move(event.text, options), Place)

    header = replace(record.header, options={**record.header.options, "shoot_on": True})
    return Record(header=header, events=tuple(takewhile(is_placing, record.events)))
