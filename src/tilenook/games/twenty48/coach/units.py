"""How a review of 2048 words its figures."""

from tilenook.coach_part import Column, Units
from tilenook.core.language import N_, _

FEW_GRADES = N_(
    "The coach has learned only the 4x4 board. On this one it grades just what is sure: "
    "a missed win, and a needless risk of losing at once."
)


def format_share(percent: float) -> str:
    """Points would mean little: a hundred are a tenth of one game and nothing in another."""
    return _("about {percent:.0f}% of the final score").format(percent=max(percent, 1))


def _risk(percent: float) -> str:
    return (
        _("{percent:.0f}% of your chance to survive it").format(percent=percent)
        if percent
        else _("a sure win")
    )


SHARES = Units(
    format_share,
    evaluation=N_("Expected final score"),
    max_evaluation=None,
    columns=(Column(N_("Final score"), "share", "{}%", N_("{cell} of the best final score")),),
    adds_up=False,
    json_key="percent_lost",
    key=N_("Final score is what you can expect after each move, if the best move's is 100%."),
)
RISKS = Units(_risk, "-", N_("Score"), None, adds_up=False, has_accuracy=False)
