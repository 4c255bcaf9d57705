"""What the analysis board says of the turns after a move."""

from tilenook.core.language import N_, _, ngettext
from tilenook.core.remarks import Remark
from tilenook.core.text import format_points, sentences


class Outlook(Remark, frozen=True):
    deals: int
    reply: int
    """The next player's mean score."""
    their_bingo: float
    own_bingo: float

    def sentence(self) -> str:
        told = ngettext(
            "In {deals:,} deal the reply makes {points} on average, and is a bingo "
            "{their_bingo:.0%} of the time. The mover then has one {own_bingo:.0%} of the time.",
            "In {deals:,} deals the reply makes {points} on average, and is a bingo "
            "{their_bingo:.0%} of the time. The mover then has one {own_bingo:.0%} of the time.",
            self.deals,
        )
        return self.fill(told, points=format_points(self.reply))


class LineEnds(Remark, frozen=True):
    lead: int
    """The mover's."""
    is_proven: bool

    def sentence(self) -> str:
        told = N_("This line ends level.")
        if self.lead:
            told = (
                N_("This line ends with the mover {points} ahead.")
                if self.lead > 0
                else N_("This line ends with the mover {points} behind.")
            )
        proof = (
            _("Neither player can do better after the first move.")
            if self.is_proven
            else _("It is the best that the search found, and is not proven.")
        )
        return sentences(self.fill(_(told), points=format_points(abs(self.lead))), proof)
