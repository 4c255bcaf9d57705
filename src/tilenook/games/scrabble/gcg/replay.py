"""A GCG file's lines, played through the rules. Every score and total is checked."""

from msgspec.structs import replace

from tilenook.core.errors import BadInput, located
from tilenook.core.record import Event
from tilenook.core.text import quoted
from tilenook.games.scrabble import events
from tilenook.games.scrabble.board import Exchange, Pass, Play, fit
from tilenook.games.scrabble.gcg.syntax import EventLine, GcgFile
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import Adjustment, off_board
from tilenook.games.scrabble.tiles import BLANK, in_order, shared, without

_WITHDRAWAL = "--"


class Replay:
    def __init__(self, rules: Scrabble, gcg_file: GcgFile) -> None:
        self.rules, self.gcg_file = rules, gcg_file
        self.state = rules.start()
        self.events: list[Event] = []
        self.notes: dict[int, list[str]] = {}
        self.totals = [0] * rules.seats
        """Scores as the file counts them, without end points until it gives them."""
        self.ends: list[Adjustment] = []

    def run(self) -> list[Event]:
        for index, entry in enumerate(self.gcg_file.entries):
            with located(entry.line):
                self._count(entry, self._act(entry))
            self.notes.setdefault(len(self.events) - 1, []).extend(entry.notes)
            if _is_turn(entry) and not (self.state.over or self.ends):
                self._foresee(entry.seat, index + 1)
        usual = {each for each in self.state.adjustments if each.reason == "tiles"}
        if self.ends and set(self.ends) != usual:
            self._apply_chance(events.Ending(tuple(self.ends)))
        for seat, (line, rack) in self.gcg_file.last_racks.items():
            if not self.state.over:
                with located(line):
                    self._check_off_board(rack)
                    self._tell(seat, rack)
        return [
            replace(event, note=" ".join(self.notes.get(at, [])).strip())
            for at, event in enumerate(self.events)
        ]

    def _act(self, entry: EventLine) -> int:
        """Do what a line says, and give the points that it should have made."""
        if _is_turn(entry):
            return self._move(entry)
        if entry.action == _WITHDRAWAL:
            if self.ends:
                raise BadInput("A play cannot be withdrawn after the end points.")
            self._apply_chance(events.Withdrawal(entry.seat))
            return -self.state.history[-1].score
        inside = entry.action[1:-1].replace(" ", "")
        if inside.lower() == "challenge":
            last = self.state.history[-1] if self.state.history else None
            if not last or last.seat != entry.seat or not last.squares or last.withdrawn:
                raise BadInput("A challenge bonus must follow a play by the same player.")
            self._apply_chance(Adjustment(entry.seat, entry.points, "challenge"))
        elif inside in ("time", "Time"):  # In capitals it is four tiles.
            self._apply_chance(Adjustment(entry.seat, entry.points, "time"))
        else:
            self._end(entry, in_order(inside.upper()))
        return entry.points

    def _count(self, entry: EventLine, points: int) -> None:
        if entry.points != points and (entry.action, entry.points) != (_WITHDRAWAL, 0):
            tip = " If the tiles are another set, name it with --tiles." if points > 0 else ""
            raise BadInput(f"{quoted(entry.action)} scores {points}, not {entry.points}.{tip}")
        self.totals[entry.seat] += points
        if entry.total != self.totals[entry.seat]:
            raise BadInput(f"The total should be {self.totals[entry.seat]}, not {entry.total}.")

    def _move(self, entry: EventLine) -> int:
        move = self.rules.read_move(entry.action)
        if self.state.over or self.ends:
            if isinstance(move, Pass):  # The last play was challenged, and stood.
                return 0
            raise BadInput("This move comes after the end of the game.")
        if entry.seat != self.state.mover:
            name = self.gcg_file.names[self.state.mover]
            raise BadInput(f"This move is out of turn: {quoted(name)} is to play.")
        if isinstance(move, Play):
            move = fit(self.state.board, move)
            self.rules.tiles.check_known("".join(move.placement.values()))
        used = move.tiles if isinstance(move, Play | Exchange) else ""
        self._check_rack(entry, used)
        self._tell(entry.seat, entry.rack, used)
        self.state = self.rules.apply(self.state, move)
        self.events.append(Event(entry.seat, self.rules.write_move(move)))
        return self.state.history[-1].score

    def _check_rack(self, entry: EventLine, used: str) -> None:
        size = self.state.rack_sizes[entry.seat]
        if len(entry.rack) >= size and (lacking := without(used, entry.rack)):
            raise BadInput(f"The move needs {lacking}, which is not on the rack {entry.rack}.")
        if len(used) > size:
            raise BadInput(f"The move needs {len(used)} tiles, but the rack has only {size}.")
        self._check_off_board(entry.rack + used)
        for tile in without(used, off_board(self.state.board, self.rules.tiles)):
            raise BadInput(f"The move needs more of {tile} than the set has left.")

    def _check_off_board(self, tiles: str) -> None:
        self.rules.tiles.check_known(tiles)
        for tile in sorted(set(tiles) - set(off_board(self.state.board, self.rules.tiles))):
            name = "blank" if tile == BLANK else tile
            raise BadInput(f"The rack cannot hold {tile}: every {name} is on the board.")

    def _end(self, entry: EventLine, tiles: str) -> None:
        """Whoever went out gains the tiles left, doubled or not. Others lose their own."""
        # Some clubs and servers stop before the sixth scoreless turn.
        if not self.state.over and self.state.scoreless < self.rules.seats:
            raise BadInput("End points come before the game is over.")
        if any(end.seat == entry.seat for end in self.ends):
            raise BadInput("This player has had end points already.")
        self._check_off_board(tiles)
        value = self.rules.tiles.value(tiles)
        went_out = not self.state.rack_sizes[entry.seat]
        if entry.points not in ((value, 2 * value) if went_out else (-value,)):
            due = f"gain {value} or {2 * value}" if went_out else f"lose {value}"
            raise BadInput(f"For {quoted(tiles)} the player should {due}, not {entry.points:+}.")
        self.ends.append(Adjustment(entry.seat, entry.points, "tiles", tiles))

    def _foresee(self, seat: int, start: int) -> None:
        """Tell a mover's next rack at once, so that a review can see what they drew."""
        for entry in self.gcg_file.entries[start:]:
            if entry.seat == seat and entry.action == _WITHDRAWAL:
                return
            if entry.seat == seat and _is_turn(entry):
                self._tell(seat, entry.rack)
                return

    def _tell(self, seat: int, rack: str, used: str = "") -> None:
        """Give a seat the tiles that it uses, and as many more of this rack as it can hold."""
        left = without(off_board(self.state.board, self.rules.tiles), used)
        held = in_order((used + shared(without(rack, used), left))[: self.state.rack_sizes[seat]])
        if held != self.state.racks[seat]:
            self._apply_chance(events.Rack(seat, held))

    def _apply_chance(self, event: events.ChanceEvent) -> None:
        text = events.write_event(event)
        self.state = self.rules.apply_chance(self.state, text)
        self.events.append(Event(None, text))


def _is_turn(entry: EventLine) -> bool:
    return entry.action != _WITHDRAWAL and not entry.action.startswith("(")
