"""The rules of Battleship."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.rules import EndReason, Outcome
from tilenook.core.settings import variant_words
from tilenook.games.battleship import notation
from tilenook.games.battleship.options import CLASSIC_SHIPS, Options
from tilenook.games.battleship.pieces import (
    Cell,
    Fire,
    Move,
    Piece,
    Place,
)
from tilenook.games.battleship.placing import FreeCells, random_pieces
from tilenook.games.battleship.side import Side, check_aim, check_count
from tilenook.games.battleship.view import View, map_rows, unplaced


class State(Struct, frozen=True, gc=False):
    sides: tuple[Side, Side]
    placing: int | None
    """The side whose fleet is due."""
    shooter: int | None
    mover: int | None = None
    winner: int | None = None


class Battleship:
    name = "battleship"
    view_type = View

    def __init__(self, options: Options) -> None:
        self.options = options
        self.rule_set: str = options.rules
        self.seats = 1 if options.solo else 2
        self.variant = _variant(options)
        self._empty = Side.empty(options)
        self._by_chance = options.solo or options.setup == "random"
        self._hit_points = options.hit_points
        if FreeCells.beside((), options).packed(options.fleet) is None:
            raise BadInput(_("This fleet cannot be fitted. Choose fewer ships or a larger map."))

    def start(self) -> State:
        if self.options.solo:
            return State((self._empty, self._empty), placing=1, shooter=0)
        return State((self._empty, self._empty), placing=0, shooter=self.options.first - 1)

    def roll(self, state: State, dice: Dice) -> str | None:
        if state.placing is None or not self._by_chance:
            return None
        pieces = random_pieces(FreeCells.beside((), self.options), self.options.fleet, dice)
        return notation.write_fleet(state.placing, pieces, self.options)

    def apply_chance(self, state: State, event: str) -> State:
        seat, pieces = notation.read_fleet(event, self.options)
        if seat != state.placing or not self._by_chance or len(pieces) != len(self.options.fleet):
            raise BadInput(_("That fleet cannot appear now."))
        return self._place(state, seat, pieces)

    def turn(self, state: State) -> int | None:
        if state.placing is None:
            return state.shooter
        return None if self._by_chance else state.placing

    def view(self, state: State, seat: int) -> View:
        own, other = state.sides[seat], state.sides[1 - seat]
        phase = _phase(state)
        return View(
            options=self.options,
            seat=seat,
            phase=phase,
            turn=self.turn(state),
            mover=state.mover,
            winner=state.winner,
            fleet=own.fleet,
            shots=own.shots,
            incoming=other.shots,
            last_shots=own.last_shots,
            last_incoming=other.last_shots,
            enemy_fleet=other.fleet if phase == "over" else (),
        )

    def view_after_resignation(self, state: State, seat: int) -> View:
        return replace(self.view(state, seat), enemy_fleet=state.sides[1 - seat].fleet)

    def with_options(self, view: View) -> View:
        return view

    def sample_state(self, view: View, dice: Dice) -> State:
        from tilenook.games.battleship.guessing import guess_fleet

        # The first seat places its whole fleet before the second begins.
        is_placed = view.phase != "placing" or view.turn == view.seat == 1
        enemy = view.enemy_fleet or (
            guess_fleet(self.options, view.shots, dice) if is_placed else ()
        )
        own = self._empty.place(view.fleet, self.options).having_fired(view.shots, view.last_shots)
        other = self._empty.place(enemy, self.options)
        other = other.having_fired(view.incoming, view.last_incoming)
        sides = (own, other) if view.seat == 0 else (other, own)
        if view.phase == "placing":
            return State(sides, view.turn, self.options.first - 1, view.mover)
        return State(sides, None, view.turn, view.mover, view.winner)

    def check(self, view: View, move: Move) -> None:
        _check_phase(view.phase, move)
        if isinstance(move, Fire):
            check_aim(view, move.cells)
            check_count(move.cells, view.shots_due)
            return
        side = self._empty.place(view.fleet + move.pieces, self.options)
        if (
            FreeCells.beside(side.fleet, self.options).packed(unplaced(self.options, side.fleet))
            is None
        ):
            raise IllegalMove(_("That leaves too little room for the rest of the fleet."))

    def apply(self, state: State, move: Move) -> State:
        _check_phase(_phase(state), move)
        seat = self.turn(state)
        if seat is None:
            raise IllegalMove(_("The fleets are not placed yet."))
        if isinstance(move, Place):
            return replace(self._place(state, seat, move.pieces), mover=seat)
        return self._fire(state, seat, move.cells)

    def outcome(self, state: State) -> Outcome:
        sides = state.sides[: self.seats]
        return Outcome(
            scores=tuple(side.hits for side in sides),
            finished=state.shooter is None,
            winners=() if state.winner is None else (state.winner,),
            metric=tuple(len(side.shots) for side in sides),
            reason=EndReason.GOAL_REACHED if state.shooter is None else None,
        )

    def read_move(self, text: str, view: View | None = None) -> Move:
        placing = None if view is None else view.phase == "placing"
        return notation.read_move(text, self.options, placing=placing)

    def write_move(self, move: Move) -> str:
        return notation.write_move(move, self.options)

    def read_position(self, text: str) -> View:
        return notation.read_position(text, self.options)

    def write_position(self, state: State) -> str:
        """The attack map of whoever shoots next, or of the winner."""
        seat = state.winner if state.shooter is None else state.shooter
        return notation.write_position(map_rows(self.options.size, state.sides[seat or 0].shots))

    def _place(self, state: State, seat: int, pieces: tuple[Piece, ...]) -> State:
        side = state.sides[seat].place(pieces, self.options)
        placing = seat if unplaced(self.options, side.fleet) else (1 if seat == 0 else None)
        return replace(state, sides=_with_side(state, seat, side), placing=placing)

    def _fire(self, state: State, seat: int, cells: tuple[Cell, ...]) -> State:
        side = state.sides[seat].fire(cells, state.sides[1 - seat], self.options)
        sides = _with_side(state, seat, side)
        done = side.hits == self._hit_points
        winner = seat if done and state.winner is None else state.winner
        again = self.options.again_on_hit and side.hits > state.sides[seat].hits
        order = (seat, 1 - seat) if again else (1 - seat, seat)
        waiting = [s for s in order if s < self.seats and sides[s].hits < self._hit_points]
        goes_on = waiting and (winner is None or self.options.shoot_on)
        return State(sides, None, waiting[0] if goes_on else None, seat, winner)


def _phase(state: State) -> Literal["placing", "shooting", "over"]:
    if state.placing is not None:
        return "placing"
    return "over" if state.shooter is None else "shooting"


def _check_phase(phase: str, move: Move) -> None:
    if phase == "over":
        raise IllegalMove(_("The game is over."))
    if phase == "placing" and not (isinstance(move, Place) and move.pieces):
        raise IllegalMove(_("There are pieces to place before any shot."))
    if phase == "shooting" and not isinstance(move, Fire):
        raise IllegalMove(_("The fleets are placed. It is time to shoot."))


def _with_side(state: State, seat: int, side: Side) -> tuple[Side, Side]:
    return (side, state.sides[1]) if seat == 0 else (state.sides[0], side)


def _variant(options: Options) -> str:
    words = [f"{options.rules} {options.size}x{options.size}"]
    if options.rules == "course":
        words.append(",".join(map(str, options.pieces)))
    elif options.ships != CLASSIC_SHIPS:
        words.append(",".join(options.fleet))
    return " ".join(words + variant_words(options))
