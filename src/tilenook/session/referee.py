"""The one keeper of an open game, wherever its players are. There is no socket here."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput, IllegalMove, WordListNeeded, without_tip
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Help
from tilenook.core.text import is_number, sentences
from tilenook.session.clock import Clock
from tilenook.session.updates import Absence
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.friends import Hosting
from tilenook.store.games import ChangedElsewhere, SavePoint
from tilenook.store.messages import ChatMessage
from tilenook.store.schema import NOBODY
from tilenook.store.unsaved import UNSAVED, Unsaved


class Attendee(Protocol):
    """A session, as its referee sees it."""

    here: tuple[int, ...]
    runs_clock: bool

    def notice_change(self, mover: int | None) -> None: ...


class Referee:
    """It saves each change, and only then tells the sessions. Play goes on where saving fails."""

    def __init__(
        self,
        store: Store,
        match: AnyMatch,
        point: SavePoint | None = None,
        hosting: Hosting | None = None,
    ) -> None:
        if point and not match.finished:
            _check_word_list(match)
        self.store, self.match, self._point = store, match, point
        self.save_error: str | None = None
        """Why the last save failed."""
        players = enumerate(match.header.players)
        self.people = tuple(seat for seat, who in players if not (who.bot or who.remote))
        """The seats that can be played here."""
        self._own_seats = tuple(point.own_seats) if point else self.people
        match.roll()  # An imported game may stop where a draw is due.
        if not point or point.events != len(match.events):
            with suppress(ChangedElsewhere):
                self.save()
        self.hosting, self.clock = hosting, Clock(match, self._time_kept())
        self.sessions: list[Attendee] = []
        self.browsers = Counter[int]()
        """By seat, how many of the game's pages a guest has open."""
        self.changes = 0
        self.is_deleted = False
        self._saved_hosting: object = None
        self.messages = self._read_messages()
        self.publish()

    @property
    def game_id(self) -> int | None:
        return self._point.id if self._point else None

    @property
    def is_between_members(self) -> bool:
        return self.store.person == NOBODY

    @property
    def is_apart(self) -> bool:
        """Whether its players each have a screen of their own."""
        return bool(self.hosting) or self.is_between_members

    def arrive(self, session: Attendee) -> None:
        self.sessions.append(session)
        self.publish()

    def depart(self, session: Attendee) -> None:
        if session in self.sessions:
            self.sessions.remove(session)
            self.publish()

    def count_browser(self, seat: int, change: int) -> None:
        self.browsers[seat] += change
        self.publish()

    def admit(self, seat: int, name: str) -> None:
        """Note that a guest has come. It keeps the name that it first came with."""
        if self.hosting and seat not in self.hosting.joined:
            self.hosting = replace(self.hosting, joined=self.hosting.joined | {seat})
            self.rename(seat, name)

    def rename(self, seat: int, name: str) -> None:
        """A name that another player has gets the seat's number after it."""
        players = list(self.match.header.players)
        name = name.strip() or players[seat].name
        if name.casefold() in (p.name.casefold() for at, p in enumerate(players) if at != seat):
            name = f"{name[:-2] if len(name) > 30 else name} {seat + 1}"
        players[seat] = replace(players[seat], name=name)
        with suppress(ChangedElsewhere), self._changing():
            self.match.header = replace(self.match.header, players=tuple(players))

    def play(self, move: Any) -> None:
        with self._changing(is_move=True):
            self.match.play(move, self.clock.taken)
            self.clock.reset()

    def resign(self, seat: int) -> None:
        with self._changing():
            was_over = self.match.finished
            self._charge_time()
            if was_over or not self.match.finished:
                self.match.resign(seat)

    def undo(self, seats: Collection[int]) -> None:
        with self._changing():
            self.match.undo(seats)
            self.clock.reset()

    def redo(self) -> None:
        with self._changing():
            self.match.redo()

    def write(self, seat: int, text: str) -> None:
        if not self.game_id:
            raise IllegalMove(_("Messages need a game that has been saved."))
        self.store.messages.add(self.game_id, seat, text, self.match.moves)
        self.messages = self._read_messages()
        self.publish()

    def note_help(self, kind: Help) -> None:
        if kind not in self.match.help:
            with self._changing():
                self.match.help.add(kind)

    def note_record_given(self, seat: int) -> None:
        if self.hosting and self.match.finished:
            self.hosting = replace(self.hosting, has_record=self.hosting.has_record | {seat})
            self.publish()

    def note_rematch(self, game_id: int) -> None:
        self.hosting = self.hosting and replace(self.hosting, rematch=game_id)
        self.publish()

    def absence(self, here: Collection[int]) -> Absence | None:
        """Who is missing from a hosted game, for those at these seats."""
        hosting, away = self.hosting, self._away() - set(here)
        if hosting is None:
            return None
        if self.match.finished:
            reviewing = set(+self.browsers)
            owed = away & hosting.awaiting_record - reviewing
            kind, seats = ("awaiting record", owed) if owed else ("reviewing", reviewing)
        else:
            known = hosting.joined | set(self.people if self.match.moves else ())
            kind, seats = ("not joined", away - known) if away - known else ("left", away)
        names = tuple(self.match.header.players[seat].name for seat in sorted(seats))
        return Absence(kind, names) if names else None  # type: ignore[arg-type]

    def check_clock(self) -> None:
        """Run the clock only while its player is at the game, since a game may last for days."""
        if self.is_deleted:  # Saving its time would bring it back.
            return
        turn, hosting = self.match.turn, self.hosting
        has_begun = not hosting or (
            hosting.joined >= hosting.codes.keys() and (self.match.moves or not self._away())
        )
        watching = (s for s in self.sessions if turn in s.here or not self.is_apart)
        self.clock.run(bool(has_begun) and any(session.runs_clock for session in watching))
        if self.clock.is_due(self.match):
            with suppress(ChangedElsewhere), self._changing():
                self._charge_time()

    def catch_up(self, *, wait_for_lock: bool = False) -> None:
        """Save again if the last try failed, take up other programs' moves, and mind the clock."""
        turn, moves, point = self.match.turn, self.match.moves, self._point
        if self.save_error:
            try:
                self.save(wait_for_lock=wait_for_lock)
            except ChangedElsewhere:
                self.changes += 1
            self.publish()
        elif point and self.store.games.revision(point.id) not in (0, point.revision):
            self.match, self._point = self.store.games.load(point.id)
            self.changes += 1
            self.clock.reset()
            self.publish(turn if self.is_between_members and self.match.moves > moves else None)
        if self.is_between_members and (messages := self._read_messages()) != self.messages:
            self.messages = messages
            self.publish()
        self.check_clock()
        if self.clock.is_running and self.game_id and not self.save_error:
            kept = f"{len(self.match.events)} {self.clock.taken}"
            self.store.preferences.set_draft(f"game {self.game_id}, clock", kept)

    def save(self, *, wait_for_lock: bool = False) -> None:
        """Save the match. If another program has changed it, take that version and raise.

        But what was played while saving failed has been shown, so that becomes a new game.
        """
        games, database, point = self.store.games, self.store.database, self._point
        if point:  # Moves may have been undone.
            self._point = point = point._replace(events=min(point.events, len(self.match.events)))

        def write() -> SavePoint:
            return (
                games.save(self.match, point) if point else games.add(self.match, self._own_seats)
            )

        attempt = database.write_when_unlocked if wait_for_lock else database.retrying
        try:
            self._point, self.save_error = attempt(write), None
            UNSAVED.pop(self, None)
        except StoreFailed as error:
            self.save_error = str(error)
            if not point or point.events != len(self.match.events):
                UNSAVED[self] = Unsaved(
                    self.match, self.game_id, self._own_seats, self.save_error, self.store.command
                )
        except ChangedElsewhere as error:
            if not self.save_error or (point and point.members):  # Theirs is the one game.
                self.match, self._point = games.load(self.game_id or 0)
                self.save_error = None
                UNSAVED.pop(self, None)
                told = _("Nothing was changed; this is how it stands now.")
                raise ChangedElsewhere(f"{error} {told}") from None
            told = _(
                "Game {id} has moved on in another terminal, "
                "so what was played here is kept as a new game."
            )
            database.report(told.format(id=self.game_id))
            self._point = None
            if self.match.header.daily:
                self.match.help.add("repeat")
            self.save(wait_for_lock=wait_for_lock)

    def _read_messages(self) -> tuple[ChatMessage, ...]:
        with suppress(StoreFailed):
            if self.is_apart and self.game_id:
                return self.store.messages.of_game(self.game_id, self.match.rules.seats)
        return ()

    def _time_kept(self) -> int:
        """The milliseconds of this turn that had passed when a program was killed."""
        kept = self.store.preferences.draft(f"game {self.game_id}, clock")
        events, __, taken = kept.partition(" ")
        is_of_this_turn = events == f"{len(self.match.events)}" and is_number(taken)
        return max(int(taken), 0) if is_of_this_turn else 0

    def _away(self) -> set[int]:
        present = {seat for session in self.sessions for seat in session.here}
        return set(range(self.match.rules.seats)) - present

    def _charge_time(self) -> None:
        if (taken := self.clock.taken) is not None and self.match.turn is not None:
            self.match.take_time(taken)
            self.clock.reset()

    @contextmanager
    def _changing(self, *, is_move: bool = False) -> Iterator[None]:
        turn, moves, mover = self.match.turn, self.match.moves, None
        yield
        self.changes += 1
        try:
            self.save()
            with suppress(StoreFailed):  # Another program may have deleted the game meanwhile.
                if self.hosting and not self.store.friends.hosting(self.game_id or 0):
                    self._saved_hosting = None
            if is_move and self.match.moves > moves:  # Or else the time ran out first.
                mover = turn
        finally:
            self.publish(mover)

    def publish(self, mover: int | None = None) -> None:
        latest = self.game_id, self.hosting, self.match.header, self.store.database.generation
        if self.hosting and self.game_id and latest != self._saved_hosting and not self.is_deleted:
            with suppress(StoreFailed):  # The match's own save error tells of it.
                self.store.friends.save_hosting(self.game_id, self.hosting, self.match.header)
                self._saved_hosting = latest
        for session in list(self.sessions):
            session.notice_change(mover)
        self.check_clock()


def _check_word_list(match: AnyMatch) -> None:
    try:
        catalog.for_review(match)
    except WordListNeeded as error:
        cause = sentences(without_tip(error), _("It cannot go on without it."))
        raise BadInput(cause, tip=_("Add it: tilenook words add NAME FILE")) from None
