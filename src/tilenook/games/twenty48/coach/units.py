"""How a review of 2048 words its figures."""

from tilenook.core.language import N_, _
from tilenook.core.text import format_points
from tilenook.game_parts import Column, Units

LEVELS = {
    "beginner": N_("The coach's figures suppose that you play on like a beginner."),
    "casual": N_(
        "The coach's figures suppose that you play on like a casual player who builds in a corner."
    ),
    "freestyle": N_(
        "The coach's figures suppose that you play on like a player who keeps to no corner."
    ),
    "strong": N_(
        "The coach's figures suppose that you play on like a strong player who builds in a corner."
    ),
}
FEW_GRADES = N_(
    "The coach has learned only the 4x4 board. On this one it grades just what is sure: "
    "a missed win, and a needless risk of losing at once."
)


def roughly(number: float, digits: int) -> int:
    return int(float(f"{number:.{digits}g}"))


def about(points: float) -> str:
    return _("about {points}").format(points=format_points(max(roughly(points, 2), 1)))


def _risk(percent: float) -> str:
    return (
        _("{percent:.0f}% of your chance to survive it").format(percent=percent)
        if percent
        else _("a sure win")
    )


POINTS = Units(
    about,
    "{:+,.0f}",
    N_("Expected final score"),
    None,
    (Column(N_("Expected final score"), "value", "{:,.0f}", N_("expected final score {cell}")),),
    adds_up=False,
)
RISKS = Units(_risk, "-", N_("Score"), None, adds_up=False, has_accuracy=False)
