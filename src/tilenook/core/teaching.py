"""What a game gives to Learn: for each habit a short lesson, and then positions without end."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.remarks import Phrase
from tilenook.core.settings import Settings

STAGES = 3
"""How many degrees of difficulty a generated position can have."""


class Problem(Struct, frozen=True):
    """A position with one move to find. A move that the coach finds no fault with solves it."""

    view: Any
    task: Phrase
    """What is said first. With the moral, it must fit in three lines of 80 columns."""
    moral: Phrase = ""
    """What is said once it is solved, or its answer is shown."""
    answers: tuple[str, ...] = ()
    """Moves, as the rules write them, that solve it without the engine being asked."""
    hint: Hint | None = None
    """If there is none, the engine's is given."""
    level: str = ""
    """The kind of player to judge a try for, if it is not the person's chosen level."""


class Teacher(Protocol):
    """What a game's coach/teaching.py has. A habit is named by its code."""

    def settings(self, habit: str) -> Settings:
        """Those of the rules under which the habit is taught."""

    def lesson(self, rules: Any, habit: str) -> Sequence[Problem]:
        """Two to four positions, the easiest first. They are shown at once, so use no engine."""

    def generate(self, rules: Any, engine: Any, habit: str, stage: int, dice: Dice) -> Problem:
        """A new position in which the habit would cost something. Stage 0 is a beginner's.

        This is run in the engine's process, while the position before it is being solved.
        """
