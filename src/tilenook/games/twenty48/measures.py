"""Records and the bots' strength in 2048."""

from tilenook.core.language import N_
from tilenook.core.measures import Feat, Ladder, Replay
from tilenook.core.record import Record
from tilenook.games.twenty48.board import largest
from tilenook.games.twenty48.notation import read_board

FEATS = {"tile": N_("Largest tile")}
LADDERS = (
    Ladder(
        N_("the race to 2048"), {}, ("course 4x4",), {"random": 965, "easy": 7212, "medium": 18930}
    ),
    Ladder(
        N_("classic rules"),
        {"rules": "classic"},
        ("classic 4x4",),
        {"random": 1069, "easy": 8756, "medium": 219194},
    ),
)


def feats(position: str, replay: Replay) -> list[Feat]:
    return [Feat("tile", largest(read_board(position)))]


def start_for_bots(record: Record) -> Record:
    return Record(header=record.header)
