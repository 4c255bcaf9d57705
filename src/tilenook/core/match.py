"""One playing of a game: its events, and the states that they lead to."""

import copy
from collections.abc import Collection, Iterator
from typing import Any, Generic, Self, TypeAlias, cast

from msgspec.structs import replace

from tilenook.core.chance import Dice, draw, seat_dice
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _, ngettext
from tilenook.core.names import shown_name
from tilenook.core.record import RESIGN, Event, Help, Record, TimeTaken, read_time_taken
from tilenook.core.rules import (
    GOING_ON,
    EndReason,
    Move,
    Outcome,
    Penalising,
    Revealing,
    Rules,
    State,
    Step,
    View,
)
from tilenook.core.text import quoted


class Match(Generic[State, View, Move]):
    """Replays a record and plays on from its end. It does no I/O."""

    def __init__(
        self, rules: Rules[State, View, Move], record: Record, start: State | None = None
    ) -> None:
        """A match with a `start` of its own has a record that does not replay."""
        if len(record.header.players) != rules.seats:
            told = ngettext(
                "This game is for {n} player.", "This game is for {n} players.", rules.seats
            )
            raise BadInput(told.format(n=rules.seats))
        self.rules = rules
        self.header = record.header
        self.help = set(record.help)
        self.events: list[Event] = []
        self.moves = 0
        self._draws = 0
        self.resigned: int | None = None
        self._states = [rules.start() if start is None else start]
        self._undone: list[list[Event]] = []
        try:
            for event in record.events:
                self._replay(event)
        except BadInput as error:
            told, number = _("Event {number}, {text}: {error}"), len(self.events) + 1
            raise BadInput(
                told.format(number=number, text=quoted(event.text), error=error)
            ) from None
        if not record.events:
            self._roll()

    @property
    def turn(self) -> int | None:
        """The seat that may move, if any."""
        return self.rules.turn(self._states[-1]) if self.resigned is None else None

    @property
    def outcome(self) -> Outcome:
        outcome = self.rules.outcome(self._states[-1])
        if self.resigned is None:
            return outcome
        others = [seat for seat in range(self.rules.seats) if seat != self.resigned]
        lead = max((outcome.scores[seat] for seat in others), default=0)
        winners = tuple(seat for seat in others if outcome.scores[seat] == lead)
        winners = winners or outcome.winners
        return replace(outcome, finished=True, winners=winners, reason=EndReason.RESIGNED)

    @property
    def names(self) -> tuple[str, ...]:
        """The players', as the reader is to see them."""
        return tuple(shown_name(player.name) for player in self.header.players)

    @property
    def finished(self) -> bool:
        return self.outcome.finished

    @property
    def position(self) -> str:
        """The position as text, without any secret."""
        return self.rules.write_position(self._states[-1])

    def copy(self) -> Self:
        """States and events never change, so the two share them."""
        twin = copy.copy(self)
        twin.help, twin.events = set(self.help), list(self.events)
        twin._states, twin._undone = list(self._states), list(self._undone)
        return twin

    def view(self, seat: int | None = None) -> View:
        """What a seat knows: by default, the seat to move."""
        if seat is not None and not 0 <= seat < self.rules.seats:
            raise BadInput(f"There is no seat {seat}: they run from 0 to {self.rules.seats - 1}.")
        state, seat = self._states[-1], (self.turn or 0) if seat is None else seat
        if self.resigned is not None and isinstance(self.rules, Revealing):
            return cast(View, self.rules.view_after_resignation(state, seat))
        return self.rules.view(state, seat)

    def dice(self, seat: int) -> Dice:
        """A seat's own dice for this move."""
        return seat_dice(self.header.seed, seat, self.moves)

    def play(self, move: Move | str, milliseconds: int | None = None) -> None:
        """Make a move for the seat whose turn it is. A refused move changes nothing.

        In a timed game the `milliseconds` that it took may end the game, and it is then not made.
        """
        seat = self.turn
        if seat is None:
            raise IllegalMove(_("The game is over."))
        view = self.view(seat)
        chosen = self.rules.read_move(move, view) if isinstance(move, str) else move
        self.rules.check(view, chosen)
        if milliseconds is not None:
            self.take_time(milliseconds)
            if self.turn is None:
                return
        state = self.rules.apply(self._states[-1], chosen)
        self._add(Event(seat, self.rules.write_move(chosen)), state)
        self._undone.clear()
        self._roll()

    def take_time(self, milliseconds: int) -> None:
        self._replay(Event(None, str(TimeTaken(self.turn or 0, milliseconds))))

    def roll(self) -> None:
        """Let chance act where a record stops short. A finished game stays as it was recorded."""
        if not self.finished:
            self._roll()

    def _roll(self) -> None:
        """Let chance act. The nth draw depends on the seed and n alone, so undo cannot re-roll."""
        while self.resigned is None:
            dice = Dice(draw(self.header.seed, self._draws))
            event = self.rules.roll(self._states[-1], dice)
            if event is None:
                break
            self._replay(Event(None, event))

    def resign(self, seat: int) -> None:
        """End the game. Of the others, whoever leads wins."""
        self._check_can_resign(seat)
        for event in *self._penalties(), Event(seat, RESIGN):
            self._replay(event)
        self._undone.clear()

    def undo(self, seats: Collection[int] | None = None) -> None:
        """Take back the last move of any of these seats, and all that followed it."""
        seats = range(self.rules.seats) if seats is None else seats
        for index in reversed(range(len(self.events))):
            if self.events[index].seat in seats:
                break
        else:
            raise IllegalMove(_("There is no move to undo."))
        if self.events[index].text == RESIGN:
            index = self._resignation_start()
        undone = self.events[index:]
        del self.events[index:], self._states[index + 1 :]
        self.moves -= sum(event.is_move for event in undone)
        self._draws -= sum(map(_is_draw, undone))
        self.resigned = None
        self._undone.append(undone)
        self.help.add("undo")

    def redo(self) -> None:
        if not self._undone:
            raise IllegalMove(_("There is no move to redo."))
        for event in self._undone.pop():
            self._replay(event)

    def record(self, moves: int | None = None) -> Record:
        """The game so far, or as it was after some number of moves."""
        end = len(self.events) if moves is None else self._move_starts()[moves]
        if moves is not None and end == len(self.events) and self.resigned is not None:
            end = self._resignation_start()
        while moves is not None and end and read_time_taken(self.events[end - 1].text):
            end -= 1  # That time belongs to the next move.
        help_had: tuple[Help, ...] = tuple(sorted(self.help))
        return Record(header=self.header, help=help_had, events=tuple(self.events[:end]))

    def steps(self) -> Iterator[Step[View]]:
        """Each move in order, numbered from 1."""
        starts = self._move_starts()
        for number in range(1, len(starts)):
            start, end = starts[number - 1], starts[number]
            seat, text = self.events[start].seat or 0, self.events[start].text
            before, after = (self.rules.view(self._states[at], seat) for at in (start, end))
            note = " ".join(event.note for event in self.events[start:end] if event.note)
            yield Step(number, seat, before, text, after, note)

    def states(self) -> list[State]:
        """Before each move, and then the last. They hold every secret."""
        return [self._states[at] for at in self._move_starts()]

    def _move_starts(self) -> list[int]:
        """Where each move is among the events, and then where they end."""
        return [at for at, event in enumerate(self.events) if event.is_move] + [len(self.events)]

    def _check_can_resign(self, seat: int) -> None:
        if self.resigned is not None:
            raise IllegalMove(_("The game is over."))
        if self.finished or not 0 <= seat < self.rules.seats:
            raise IllegalMove(_("Only a player in an unfinished game can resign."))

    def _penalties(self) -> list[Event]:
        if not isinstance(self.rules, Penalising):
            return []
        return [Event(None, text) for text in self.rules.penalties(self._states[-1])]

    def _resignation_start(self) -> int:
        """Where the resignation is among the events, with any penalties that were recorded."""
        due = self._penalties()
        start = len(self.events) - 1 - len(due)
        return start if self.events[start:-1] == due else len(self.events) - 1

    def _replay(self, event: Event) -> None:
        rules, state = self.rules, self._states[-1]
        if self.resigned is not None:
            raise IllegalMove(_("The game is over."))
        if event.seat is None:
            self._add(event, rules.apply_chance(state, event.text))
        elif event.text == RESIGN:
            self._check_can_resign(event.seat)
            self._add(event, state)
            self.resigned = event.seat
        elif event.seat == rules.turn(state):
            self._add(event, rules.apply(state, rules.read_move(event.text)))
        else:
            raise IllegalMove(_("It is not that player's turn."))

    def _add(self, event: Event, state: State) -> None:
        self.events.append(event)
        self._states.append(state)
        self.moves += event.is_move
        self._draws += _is_draw(event)


def _is_draw(event: Event) -> bool:
    """Keeping the time or a count does not change what a seed deals."""
    return event.seat is None and event.text != GOING_ON and not read_time_taken(event.text)


AnyMatch: TypeAlias = Match[Any, Any, Any]
