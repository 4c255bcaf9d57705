"""The rules of the clock. A session measures the time, and tells it as events."""

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.record import TimeTaken
from tilenook.games.scrabble.state import Adjustment, State, adjusted, with_item

MINUTE = 60_000
MAX_OVERTIME = 10 * MINUTE
POINTS_A_MINUTE = 10


def take_time(state: State, taken: TimeTaken) -> State:
    if not state.clocks or state.over or taken.seat != state.mover:
        raise BadInput(_("That player's clock is not running."))
    left = max(state.clocks[taken.seat] - taken.milliseconds, -MAX_OVERTIME)
    state = replace(state, clocks=with_item(state.clocks, taken.seat, left))
    if left > -MAX_OVERTIME:
        return state
    return replace(with_penalties(state), over=True, last_play="closed", before_play=None)


def with_increment(state: State, seat: int, milliseconds: int) -> State:
    return replace(state, clocks=with_item(state.clocks, seat, state.clocks[seat] + milliseconds))


def penalties(state: State) -> list[Adjustment]:
    """At the end of a game, each minute of overtime that was begun is paid for."""
    late = [(seat, left) for seat, left in enumerate(state.clocks) if left < 0]
    return [Adjustment(seat, POINTS_A_MINUTE * (left // MINUTE), "time") for seat, left in late]


def with_penalties(state: State) -> State:
    return adjusted(state, penalties(state))


def out_of_time(clocks: tuple[int, ...]) -> int | None:
    """The seat that has lost on time, if any."""
    return clocks.index(-MAX_OVERTIME) if -MAX_OVERTIME in clocks else None
