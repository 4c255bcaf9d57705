"""The pages behind `?` in a review and in practice."""

from tilenook.drawing.board import Key
from tilenook.tui.help import Help

_REVIEW = (
    "The coach judges each move from what its player could see, and compares it with the best "
    "move there. Accuracy runs from 0 to 100. Luck is what chance gave above or below its "
    "average, and counts for nothing in the grades. Forced moves are not graded."
)
_REVIEW_KEYS = (
    Key("← →", "Step through the moves. PgUp and PgDn leap; Home and End go to the ends"),
    Key("↑ ↓", "Go to the mistake before or after this move"),
    Key("Tab", "Switch between the board and the summary. A click on the graph goes to that move"),
    Key("s", "Follow another player, or everyone"),
    Key("t", "Try the worst moves again, with the answers hidden"),
    Key("p", "Play on from here, as a new game that is marked as helped"),
    Key("r", "In a replay, start the review"),
    Key("Esc, q", "Go back. A review that is not finished is dropped"),
)
_PRACTICE = (
    "Each position is one where a better move was open. Play as you would in a game: any move "
    "near the best is accepted. One that you solve at the first try leaves the practice queue, "
    "and the others come back."
)
_PRACTICE_KEYS = (
    Key("Tab", "Reveal the answer"),
    Key("Ctrl-N", "Skip this position"),
    Key("Enter", "Once it is answered, go on to the next"),
    Key("Esc", "Go back"),
)


def review_help() -> Help:
    return _help("Help with reviews", _REVIEW, _REVIEW_KEYS)


def practice_help(board_keys: tuple[Key, ...]) -> Help:
    return _help("Help with practice", _PRACTICE, _PRACTICE_KEYS + board_keys)


def _help(heading: str, guide: str, keys: tuple[Key, ...]) -> Help:
    page = Help(None)
    page.heading = heading
    page.explain(guide, keys)
    return page
