"""What can be chosen before a game of 2048."""

from typing import Annotated, Literal

from msgspec import Struct

from tilenook.core.language import N_
from tilenook.core.settings import Meaning, Setting, check_limits
from tilenook.core.text import within

MIN_SIZE, MAX_SIZE = 3, 6
MAX_SCORE = 10**15


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Annotated[
        Literal["course", "classic"],
        Setting(
            N_("Rules"),
            N_(
                "course: half the new tiles are 4s, and 2048 ends the game. "
                "classic: one in ten is a 4, and play goes on."
            ),
            subject=N_("The rules"),
            meanings=(
                Meaning(
                    "course",
                    N_("Stop at 2048"),
                    N_(
                        "Making 2048 wins the game, and half the new tiles are 4s. "
                        "These rules come from a university course."
                    ),
                ),
                Meaning(
                    "classic",
                    N_("Classic"),
                    N_("The original game. One new tile in ten is a 4, and you play on past 2048."),
                ),
            ),
        ),
    ] = "course"
    size: Annotated[
        int,
        Setting(
            N_("Board"),
            N_("Cells a side, from 3 to 6."),
            metavar="N",
            subject=N_("The size"),
            limits=(MIN_SIZE, MAX_SIZE),
            meanings=(
                Meaning("3", "3×3", N_("On a board of 3 by 3, even 256 is an achievement.")),
                Meaning("4", "4×4", N_("The usual board, 4 by 4. The coach knows it best.")),
                Meaning("5", "5×5", N_("A board of 5 by 5 is roomy and forgiving.")),
                Meaning("6", "6×6", N_("On a board of 6 by 6, a game can last for hours.")),
            ),
        ),
    ] = 4
    position: Annotated[
        str | None,
        Setting(
            N_("Position"),
            N_("Start from these rows, like 2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8."),
            metavar="TEXT",
            not_in=("form", "analyse"),
            is_position=True,
        ),
    ] = None
    score: int = 0
    """The points that come with the position, as they do in resume.txt."""

    def __post_init__(self) -> None:
        check_limits(self)
        within(self.score, N_("The score"), 0, MAX_SCORE)

    @property
    def percent_fours(self) -> int:
        return 50 if self.rules == "course" else 10
