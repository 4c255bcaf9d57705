"""What follows a move on the analysis board, as a table to step through."""

from collections.abc import Sequence

from msgspec import Struct

from tilenook.core.advice import Candidate
from tilenook.core.insight import Insight
from tilenook.core.language import _
from tilenook.core.remarks import say
from tilenook.screens.candidates import CandidateRow, Candidates
from tilenook.screens.parts import Activity


class Why(Struct, frozen=True):
    summary: str
    thinking: Activity | None = None
    title: str = ""
    table: Candidates | None = None
    """Its first row is the move itself."""
    is_line: bool = False


def why_of(insight: Insight, move: Candidate, names: Sequence[str], seat: int, laid: int) -> Why:
    called = [move.name, *(say(each.called) for each in insight.sequels)]
    scores = [move.facts.get("score", 0), *(each.score for each in insight.sequels)]
    if insight.is_line:
        title, about, heading = _("The best line after {move}"), "", _("Player")
        others = [names[(seat + turn) % len(names)] for turn in range(len(called))]
    else:
        title, heading = _("The likely replies to {move}"), _("Chance")
        about = _("A reply stands for all those in its row or column, and has their average score.")
        others = ["", *(f"{each.share:.0%}" for each in insight.sequels)]
    rows = tuple(
        CandidateRow((name, f"{score}", other), "", "", "", 0)
        for name, score, other in zip(called, scores, others, strict=True)
    )
    table = Candidates((_("Move"), _("Score"), heading), (2,) * insight.is_line, rows, laid, about)
    return Why(say(insight.summary), None, title.format(move=move.name), table, insight.is_line)
