"""A GCG file's lines, played through the rules. A wrong score stands, with a warning."""

from msgspec.structs import replace

from tilenook.core.errors import BadInput, located
from tilenook.core.language import _
from tilenook.core.record import Event, TimeTaken
from tilenook.core.text import quoted
from tilenook.games.scrabble import clocks, events, rulings
from tilenook.games.scrabble.board import Accept, Exchange, Move, Pass, Play, fit
from tilenook.games.scrabble.gcg.syntax import WITHDRAWAL, EventLine, GcgFile
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import Adjustment, is_last_turn, off_board
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, in_order, shared, without


class Replay:
    def __init__(self, rules: Scrabble, gcg_file: GcgFile) -> None:
        self.rules, self.gcg_file = rules, gcg_file
        self.state = rules.start()
        self.events: list[Event] = []
        self.notes: dict[int, list[str]] = {}
        self.totals = [0] * rules.seats
        """Scores as the file counts them, without end points until it gives them."""
        self.ends: list[Adjustment] = []
        self.end_lines: set[int] = set()
        self.warnings: list[str] = []
        self.marks: list[int] = []
        """For each entry, how many events there were once it was done."""
        others = (n for n, each in enumerate(gcg_file.entries, 1) if not each.is_time_penalty)
        self.last_penalties = max(others, default=0)
        """Where the time penalties that close the file begin among its entries."""
        self._plays = 0
        self._miscounts: list[str] = []

    def run(self) -> list[Event]:
        for index, entry in enumerate(self.gcg_file.entries):
            if index == self.last_penalties:
                self._begin_last_turn()
            with located(entry.line):
                self.take(entry)
            if entry.is_turn and not self.has_ended:
                self._foresee(entry.seat, index + 1)
        if self.last_penalties == len(self.gcg_file.entries):
            self._begin_last_turn()
        self._check_miscounts()
        self._finish()
        self._tell_last_racks()
        return [
            replace(event, note=" ".join(self.notes.get(at, [])).strip())
            for at, event in enumerate(self.events)
        ]

    def take(self, entry: EventLine) -> None:
        rack = self._possible_rack(entry.line, entry.rack) if entry.is_turn else ""
        entry = replace(entry, rack=rack)
        with self.rules.tiles.spelling_errors():
            self._count(entry, self._act(entry))
        self.notes.setdefault(len(self.events) - 1, []).extend(entry.notes)
        if rulings.can_go_on(self.state):
            self._apply_chance(events.GoingOn())
        self.marks.append(len(self.events))

    @property
    def has_ended(self) -> bool:
        """Whether no play can follow, unless the last is challenged off."""
        return bool(self.state.over or self.ends or self._ends_if_it_stands)

    @property
    def is_mostly_miscounted(self) -> bool:
        return 2 * len(self._miscounts) > self._plays

    def _act(self, entry: EventLine) -> int:
        """Do what a line says, and give the points that it should have made."""
        if entry.is_turn:
            return self._move(entry)
        is_open = self.state.last_play == "open"
        if entry.action == WITHDRAWAL:
            if self.ends:
                raise BadInput(_("A play cannot be withdrawn after the end points."))
            if is_open:
                self._challenge(entry)
            self._apply_chance(events.Withdrawal(entry.seat))
            return -self.state.history[-1].score
        inside = entry.action[1:-1].replace(" ", "")
        if inside.lower() == "challenge":
            last = self.state.history[-1] if self.state.history else None
            if not last or last.seat != entry.seat or not last.squares or last.withdrawn:
                raise BadInput(_("A challenge bonus must follow a play by the same player."))
            if is_open:
                self._challenge_in_vain(entry, events.Stands(entry.points))
            else:
                self._apply_chance(Adjustment(entry.seat, entry.points, "challenge"))
            return entry.points
        if entry.is_time_penalty:
            self._run_out_of_time()
        # A player may resign without answering the play that goes out.
        if self._ends_if_it_stands and not (entry.is_time_penalty and self._is_resigned):
            self._play(Accept())
        if entry.is_time_penalty:
            self._pay_for_time(entry)
        else:
            self._end(entry, in_order(self._read_tiles(inside)))
        return entry.points

    @property
    def _ends_if_it_stands(self) -> bool:
        state = self.state
        return state.last_play == "open" and is_last_turn(state.scoreless, state.rack_sizes)

    @property
    def _is_resigned(self) -> bool:
        return self.gcg_file.resigned is not None and not self.state.over

    def _begin_last_turn(self) -> None:
        """Do what the player to move had done when an unfinished game was written."""
        self._take_time(self.gcg_file.thinking)
        if self.gcg_file.is_accepted and self.state.last_play == "open":
            self._play(Accept())

    def _challenge(self, entry: EventLine) -> None:
        self._play(self.rules.read_move(f"challenge {entry.challenged}"))

    def _challenge_in_vain(self, entry: EventLine, ruling: events.Stands) -> None:
        self._challenge(entry)
        self._apply_chance(ruling)

    def _take_time(self, milliseconds: int) -> None:
        if milliseconds and self.state.clocks and not self.state.over:
            self._tell_event(str(TimeTaken(self.state.mover, milliseconds)))

    def _run_out_of_time(self) -> None:
        if self.gcg_file.is_out_of_time and self.state.clocks:
            self._take_time(self.state.clocks[self.state.mover] + clocks.MAX_OVERTIME)

    def _pay_for_time(self, entry: EventLine) -> None:
        """The rules charge for the times that the file gave, at the end or on a resignation."""
        due = clocks.penalties(self.state) if self._is_resigned else []
        own = (each for each in (*self.state.adjustments, *due) if each.seat == entry.seat)
        paid = sum(each.points for each in own if each.reason == "time" and self.state.clocks)
        if entry.points != paid or not paid:
            self._apply_chance(Adjustment(entry.seat, entry.points - paid, "time"))

    def _count(self, entry: EventLine, points: int) -> None:
        """Players miscount, and Quackle adds a challenge bonus to the score of its play."""
        is_play = entry.is_turn and not entry.action.startswith("-")
        self._plays += is_play
        warned = entry.points != points and (entry.action, entry.points) != (WITHDRAWAL, 0)
        if warned:
            self._warn(entry.line, f"{quoted(entry.action)} scores {points}, not {entry.points}.")
        if warned and is_play:
            self._miscounts.append(self.warnings[-1])
            self._apply_chance(events.Recount(entry.seat, points := entry.points))
        due = self.totals[entry.seat] + points
        if entry.total != due:
            if not warned:
                self._warn(entry.line, f"the total should be {due}, not {entry.total}.")
            self._apply_chance(Adjustment(entry.seat, entry.total - due, "miscount"))
        self.totals[entry.seat] = entry.total

    def _warn(self, line: int, text: str) -> None:
        self.warnings.append(f"On line {line}, {self.rules.tiles.spell(text, brackets=True)}")

    def _check_miscounts(self) -> None:
        if self.is_mostly_miscounted:
            message = _(
                "{miscounts} Over half of the plays differ, so the game had other tiles or "
                "another board. Name them with --tiles or --board."
            )
            raise BadInput(message.format(miscounts=self._miscounts[0]))

    def _finish(self) -> None:
        if self.ends and 0 not in self.state.rack_sizes:
            # Quackle writes the loss of the last passer only.
            told = {end.seat for end in self.ends}
            self.ends += [
                Adjustment(seat, -self.rules.tiles.value(rack), "tiles", rack)
                for seat, rack in enumerate(self.state.racks)
                if rack and seat not in told
            ]
        usual = {each for each in self.state.adjustments if each.reason == "tiles"}
        if self.ends and set(self.ends) != usual:
            self._apply_chance(events.Ending(tuple(self.ends)))

    def _tell_last_racks(self) -> None:
        racks, movers = self.gcg_file.last_racks, self.gcg_file.movers_rack
        told = racks | ({self.state.mover: movers} if movers else {})
        for seat, (line, text) in ({} if self.state.over else told).items():
            with located(line), self.rules.tiles.spelling_errors():
                self._tell(seat, self._possible_rack(line, text))

    def _read_tiles(self, text: str) -> str:
        return self.rules.tiles.read(self.rules.tiles.upper(text))

    def _possible_rack(self, line: int, text: str) -> str:
        """A rack that cannot be right counts as unknown."""
        self.rules.tiles.check_known(rack := self._read_tiles(text))
        if fault := self._rack_fault(rack):
            self._warn(
                line, f"the rack {quoted(rack)} cannot be right: {fault}. It counts as unknown."
            )
        return "" if fault else rack

    def _rack_fault(self, rack: str, size: int = RACK_SIZE) -> str:
        """Why these tiles cannot be held now, if they cannot."""
        left = off_board(self.state.board, self.rules.tiles)
        for tile in without(rack, left):
            name, count = "blank" if tile == BLANK else tile, left.count(tile)
            return (
                f"the set has only {count} of {name} left"
                if count
                else f"every {name} is on the board"
            )
        return f"it has more than {size} tiles" if len(rack) > size else ""

    def _move(self, entry: EventLine) -> int:
        move = self.rules.read_move(entry.action)
        if self.has_ended:
            if isinstance(move, Pass):  # The last play was challenged, and stood.
                if self._ends_if_it_stands:
                    self._challenge_in_vain(entry, events.Stands())
                return 0
            raise BadInput(_("This move comes after the end of the game."))
        if entry.seat != self.state.mover:
            name = self.gcg_file.names[self.state.mover]
            message = _("This move is out of turn: {name} is to play.")
            raise BadInput(message.format(name=quoted(name)))
        if isinstance(move, Play):
            move = fit(self.state.board, move)
            self.rules.tiles.check_known("".join(move.placement.values()))
        used = move.tiles if isinstance(move, Play | Exchange) else ""
        self._check_rack(entry, used)
        self._tell(entry.seat, entry.rack, used)
        self._take_time(entry.milliseconds)
        if entry.is_lost_turn and self.state.last_play == "open" and isinstance(move, Pass):
            self._challenge_in_vain(entry, events.Stands(loses_turn=True))
        else:
            self._play(move)
        return self.state.history[-1].score

    def _play(self, move: Move) -> None:
        seat, self.state = self.state.mover, self.rules.apply(self.state, move)
        self.events.append(Event(seat, self.rules.write_move(move)))

    def _check_rack(self, entry: EventLine, used: str) -> None:
        size = self.state.rack_sizes[entry.seat]
        if len(entry.rack) >= size and (lacking := without(used, entry.rack)):
            message = _("The move needs {lacking}, which is not on the rack {rack}.")
            raise BadInput(message.format(lacking=lacking, rack=entry.rack))
        if len(used) > size:
            message = _("The move needs {count} tiles, but the rack has only {size}.")
            raise BadInput(message.format(count=len(used), size=size))
        self.rules.tiles.check_known(used)
        for tile in without(used, off_board(self.state.board, self.rules.tiles)):
            message = _("The move needs more of {tile} than the set has left.")
            raise BadInput(message.format(tile=tile))

    def _end(self, entry: EventLine, tiles: str) -> None:
        """Whoever went out gains the tiles left, doubled or not. Others lose their own."""
        # Some clubs and servers stop before the sixth scoreless turn, or count a play of 0 as one.
        scored = [turn.score and not turn.withdrawn for turn in self.state.history]
        if not self.state.over and (
            any(scored[-self.rules.seats :]) or len(scored) < self.rules.seats
        ):
            raise BadInput(_("End points come before the game is over."))
        if any(end.seat == entry.seat for end in self.ends):
            raise BadInput(_("This player has had end points already."))
        self.rules.tiles.check_known(tiles)
        if fault := self._rack_fault(tiles, len(tiles)):
            self._warn(entry.line, f"the tiles left cannot be {tiles}: {fault}.")
        value = self.rules.tiles.value(tiles)
        went_out = not self.state.rack_sizes[entry.seat]
        if entry.points not in ((value, 2 * value) if went_out else (-value,)):
            due = f"gain {value} or {2 * value}" if went_out else f"lose {value}"
            self._warn(entry.line, f"for {tiles} the player should {due}, not {entry.points:+}.")
        self.ends.append(Adjustment(entry.seat, entry.points, "tiles", tiles))
        self.end_lines.add(entry.line)

    def _foresee(self, seat: int, start: int) -> None:
        """Tell a mover's next rack at once, so that a review can see what they drew."""
        for entry in self.gcg_file.entries[start:]:
            if entry.seat == seat and entry.action == WITHDRAWAL:
                return
            if entry.seat == seat and entry.is_turn:
                rack = self._read_tiles(entry.rack)
                self._tell(seat, "" if self._rack_fault(rack) else rack)
                return

    def _tell(self, seat: int, rack: str, used: str = "") -> None:
        """Give a seat the tiles that it uses, and as many more of this rack as it can hold."""
        left = without(off_board(self.state.board, self.rules.tiles), used)
        held = in_order((used + shared(without(rack, used), left))[: self.state.rack_sizes[seat]])
        if held != self.state.racks[seat]:
            self._apply_chance(events.Rack(seat, held))

    def _apply_chance(self, event: events.ChanceEvent) -> None:
        self._tell_event(events.write_event(event, self.rules.tiles))

    def _tell_event(self, text: str) -> None:
        self.state = self.rules.apply_chance(self.state, text)
        self.events.append(Event(None, text))
