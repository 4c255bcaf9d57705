"""What a session tells its front end. `wording.py` puts these into sentences."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from tilenook.coach.review import GradedMove
from tilenook.core.engine import Hint
from tilenook.core.errors import TilenookError


class Absence(Struct, frozen=True):
    """Who is missing from a game over the network."""

    kind: Literal[
        "invited",
        "not joined",
        "left",
        "awaiting record",
        "reviewing",
        "host",
        "host with move",
        "rejected",
    ]
    names: tuple[str, ...] = ()
    detail: str = ""
    """The command that an invited guest joins with, or the reason that a host gave."""


class Moved(Struct, frozen=True):
    view: Any
    """The view after the move: the mover's if they are here, or else the first person's who is."""


class Said(Struct, frozen=True):
    """A message from someone at another front end."""

    seat: int
    text: str


class Hinted(Struct, frozen=True):
    hint: Hint
    step: int
    """How many of its steps have been given, this one included."""


class Commented(Struct, frozen=True):
    """What the coach makes of the move that a person here has just made."""

    graded: GradedMove


class Failed(Struct, frozen=True):
    """Something that no command was waiting for, such as a bot's move, did not work."""

    error: TilenookError


class SavingChanged(Struct, frozen=True):
    error: str | None


class AbsenceChanged(Struct, frozen=True):
    absence: Absence | None


Notice: TypeAlias = SavingChanged | AbsenceChanged
Update: TypeAlias = Moved | Said | Hinted | Commented | Failed | Notice
