"""With challenges, what came of a play is known only once the next player has answered it."""

from collections.abc import Sequence

from tilenook.core.rules import Step
from tilenook.core.text import listed
from tilenook.games.scrabble.challenges import unlisted
from tilenook.games.scrabble.rules import Scrabble, View


def with_hindsight(
    rules: Scrabble, steps: list[Step[View]], last_views: Sequence[View]
) -> list[Step[View]]:
    """An open play is seen again from its player's next turn, with the tiles that it drew."""
    steps = list(steps)
    for at, step in enumerate(steps):
        if step.after.can_challenge:
            later = (each.before for each in steps[at + 1 :] if each.seat == step.seat)
            after = next(later, last_views[step.seat])
            play, note = after.history[len(step.before.history)], step.note
            if not (play.withdrawn or play.answer == "challenge") and (
                wrong := unlisted(play.words, rules.lexicon)
            ):
                words = rules.tiles.spell(listed(wrong, "and"))
                note = f"The word list lacks {words}, but nobody challenged. {note}".strip()
            steps[at] = step._replace(after=after, note=note)
    return steps
