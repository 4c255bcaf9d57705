"""What can be chosen before a game of 2048."""

from typing import Literal

from msgspec import Struct

from tilenook.core.text import within

SMALLEST, LARGEST = 3, 6
HIGHEST_SCORE = 10**15


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Literal["course", "classic"] = "course"
    size: int = 4
    position: str | None = None
    score: int = 0
    """The points that come with the position, as they do in resume.txt."""

    def __post_init__(self) -> None:
        within(self.size, "The size", SMALLEST, LARGEST)
        within(self.score, "The score", 0, HIGHEST_SCORE)

    @property
    def percent_fours(self) -> int:
        return 50 if self.rules == "course" else 10
