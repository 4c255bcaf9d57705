"""How a review of 2048 words its figures."""

from tilenook.core.text import counted
from tilenook.game_parts import Column, Units

LEVELS = {
    "beginner": "a beginner",
    "casual": "a casual player who builds in a corner",
    "freestyle": "a player who keeps to no corner",
    "strong": "a strong player who builds in a corner",
}
FEW_GRADES = (
    "The coach has learned only the 4x4 board. On this one it grades just what is sure: "
    "a missed win, and a needless risk of losing at once."
)


def roughly(number: float, digits: int) -> int:
    return int(float(f"{number:.{digits}g}"))


def about(points: float) -> str:
    return f"about {counted(max(roughly(points, 2), 1), 'point')}"


def _risk(percent: float) -> str:
    return f"{percent:.0f}% of your chance to survive it" if percent else "a sure win"


POINTS = Units(
    about,
    "{:+,.0f}",
    "Expected final score",
    None,
    (Column("Expected final score", "value", "{:,.0f}"),),
    adds_up=False,
)
RISKS = Units(_risk, "-", "Score", None, adds_up=False, has_accuracy=False)
