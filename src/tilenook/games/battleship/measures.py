"""Records and the bots' strength in Battleship. Its one record is the score: the fewest shots."""

from itertools import takewhile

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
    ),
    Ladder(
        N_("the five shapes"),
        {},
        ("course 20x20 1,1,1,1,1",),
        {"random": 588, "easy": 1336, "medium": 1500, "hard": 1830, "best": 1912},
    ),
)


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
