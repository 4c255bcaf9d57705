from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.errors import IllegalMove
from tilenook.core.rules import EndReason, Outcome
from tilenook.core.settings import Setting, check_limits, variant_words
from tilenook.core.text import whole_number


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    heap: Annotated[int, Setting("Heap", "Sticks at the start.", metavar="N", limits=(1, 99))] = 21
    most: Annotated[
        int,
        Setting("Most", "Sticks a turn.", metavar="N", limits=(1, 9), variant="take {}"),
    ] = 3

    def __post_init__(self):
        check_limits(self)


class View(Struct, frozen=True):
    """Nothing is secret, so this is the state too."""

    options: Options
    taken: tuple[int, int] = (0, 0)
    mover: int = 0

    @property
    def left(self):
        return self.options.heap - sum(self.taken)

    @property
    def legal_moves(self):
        return range(1, min(self.left, self.options.most) + 1)


class Nim:
    name, rule_set, seats, view_type = "nim", "plain", 2, View

    def __init__(self, options):
        self.options = options
        self.variant = " ".join([f"heap {options.heap}", *variant_words(options)])

    def start(self):
        return View(self.options)

    def roll(self, state, dice):
        return None

    def apply_chance(self, state, event):
        raise IllegalMove("Nim has no chance.")

    def turn(self, state):
        return state.mover if state.left else None

    def view(self, state, seat):
        return state

    def with_options(self, view):
        return view

    def sample_state(self, view, dice):
        return view

    def check(self, view, move):
        if move not in view.legal_moves:
            raise IllegalMove(f"Take from 1 to {view.legal_moves[-1]} sticks.")

    def apply(self, state, move):
        self.check(state, move)
        taken = tuple(had + move * (seat == state.mover) for seat, had in enumerate(state.taken))
        return replace(state, taken=taken, mover=1 - state.mover)

    def outcome(self, state):
        if state.left:
            return Outcome(state.taken, False, (), state.taken)
        winners = (1 - state.mover,)
        return Outcome(state.taken, True, winners, state.taken, reason=EndReason.GOAL_REACHED)

    def read_move(self, text, view=None):
        return whole_number(text, "A move", 1, 9)

    def write_move(self, move):
        return str(move)

    def read_position(self, text):
        return View(replace(self.options, heap=whole_number(text, "The heap", 1, 99)))

    def write_position(self, state):
        return str(state.left)
