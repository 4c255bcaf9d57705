"""With challenges, what came of a play is known only once the next player has answered it."""

from collections.abc import Sequence

from tilenook.core.rules import Step
from tilenook.games.scrabble.state import View


def with_hindsight(steps: list[Step[View]], last_views: Sequence[View]) -> list[Step[View]]:
    """An open play is seen again from its player's next turn, with the tiles that it drew."""
    steps = list(steps)
    for at, step in enumerate(steps):
        if step.after.can_challenge:
            later = (each.before for each in steps[at + 1 :] if each.seat == step.seat)
            steps[at] = step._replace(after=next(later, last_views[step.seat]))
    return steps
