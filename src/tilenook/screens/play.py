"""A game in play."""

from contextlib import suppress
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from tilenook import catalog
from tilenook.coach import wording as coach_wording
from tilenook.coach.review import GradedMove
from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.screens.base import Actions, Command, Go, MakeMove, Query, Screen, State, possible
from tilenook.screens.ending import Ending, EndingCard
from tilenook.screens.parts import Activity, BoardState, Message
from tilenook.screens.readiness import Readiness
from tilenook.screens.rematch import Rematch, RematchOffer
from tilenook.screens.settings import UseNetwork
from tilenook.screens.visitor import Visitor
from tilenook.screens.welcome import WelcomeScreen
from tilenook.session import wording
from tilenook.session.base import NO_HINTS, NO_UNDO, Session
from tilenook.session.clock import Reading
from tilenook.session.local import LocalSession
from tilenook.session.updates import AbsenceChanged, Commented, Failed, Hinted, Said, SavingChanged
from tilenook.store.database import StoreFailed
from tilenook.store.people import checked_name


class Resign(Command, frozen=True):
    """Give up the game, for the seat that is shown."""

    needs_stamp = False


class AskHint(Command, frozen=True):
    """Get the next step of a hint. In a game, that is help, as undo and autoplay are."""

    is_repeatable = True


class SetComments(Command, frozen=True):
    """Have the coach comment on each move of this game, or stop it."""

    wanted: bool
    needs_stamp = False
    is_repeatable = True


class Undo(Command, frozen=True):
    """Take back the last move that a person here made."""


class Redo(Command, frozen=True):
    """Make again what was undone."""


class Autoplay(Command, frozen=True):
    moves_a_second: Annotated[int, Meta(ge=1, le=200)]
    needs_stamp = False
    is_repeatable = True


class StopHelp(Command, frozen=True):
    """Drop a hint that is on its way, or pause autoplay."""

    needs_stamp = False


class PlayIdleMove(Command, frozen=True):
    """Make the move that the game makes when no key is pressed."""


class Cover(Command, frozen=True):
    """Hide the board, to hand a shared screen over."""

    is_repeatable = True


class Uncover(Command, frozen=True):
    """Show the board of whoever is to move."""

    is_repeatable = True


class TryAgain(Command, frozen=True):
    """Give a save or a bot's move that failed another chance."""

    needs_stamp = False


class Rename(Command, frozen=True):
    name: str
    needs_stamp = False


class WriteMessage(Command, frozen=True):
    text: Annotated[str, Meta(max_length=1000)]
    needs_stamp = False


class KeptRecord(Command, frozen=True):
    """A guest's terminal has saved the finished game."""

    needs_stamp = False


PlayCommand: TypeAlias = (
    MakeMove | Resign | AskHint | Undo | Redo | Autoplay | StopHelp | PlayIdleMove | Cover
    | Uncover | TryAgain | Rename | KeptRecord | Rematch | UseNetwork | WriteMessage | SetComments
)  # fmt: skip


class Player(Struct, frozen=True):
    name: str
    score: str
    is_to_move: bool
    is_you: bool


class Invitation(Struct, frozen=True):
    name: str
    has_joined: bool
    link: str
    command: str
    qr: str


class ChatLine(Struct, frozen=True):
    name: str
    text: str
    is_yours: bool


class PlayState(State, frozen=True, kw_only=True):
    game: str
    variant: str
    guide: str
    daily: str
    players: tuple[Player, ...]
    best: int | None
    clocks: Reading | None
    waiting: str
    """Whom or what the game waits for, unless that is the player."""
    activity: Activity | None
    next_player: str
    """Who must be handed a shared screen, if anyone."""
    autoplay: float
    hint_label: str
    is_commenting: bool
    comment: Message
    """On the player's last move."""
    offers_take_back: bool
    absence: str
    save_error: str
    resign_warning: str
    invitations: tuple[Invitation, ...]
    chat: tuple[ChatLine, ...]
    network: bool | None
    ending: Ending | None
    is_rematch_waiting: bool
    review_address: str
    new_game_address: str


class PlayScreen(Screen[PlayState]):
    commands = PlayCommand
    is_at_referee = True

    @classmethod
    def open(cls, visitor: Visitor, query: Query) -> Screen[Any]:
        referee, guest = visitor.games.referee(game_id := int(query["id"])), visitor.guest
        if guest and not (referee.hosting and guest.seat in referee.hosting.joined):
            return WelcomeScreen(visitor, query)
        return cls(visitor, query, visitor.games.session(game_id, guest.seat if guest else None))

    def __init__(self, visitor: Visitor, query: Query, session: Session) -> None:
        super().__init__(visitor, query)
        self.session, self._spec = session, catalog.spec(session.rules.name)
        self._referee = session.referee if isinstance(session, LocalSession) else None
        self._own_id = visitor.games.add(self._referee) if self._referee else None
        self._seat = next(iter(session.here), None)
        """Whose board is shown."""
        if len(session.here) > 1 and session.turn is not None:  # Nobody's secrets show at first.
            asked = self._number("seat") - 1
            self._seat = asked if asked in session.here else None
        self._hinted: tuple[str, Hinted] | None = None
        """With the stamp of its position."""
        self._commented: GradedMove | None = None
        self._may_comment = False
        """Not once the screen has been handed over, since a comment may tell of a rack."""
        self._guide, self._best = self._spec.guide(session.rules), self._best_score()
        self._card = EndingCard(visitor, session, self._start, lambda: self.wake())
        self._rematch = RematchOffer(visitor, self._game_id)
        self._readiness = Readiness(visitor, session)
        session.attach(lambda: self.wake(), visitor.engine)

    @property
    def stamp(self) -> str:
        return f"{self.session.stamp} {self._seat}"

    @property
    def resume(self) -> dict[str, object]:
        return {"seat": 0 if self._seat is None else self._seat + 1}

    @property
    def address(self) -> str:
        """A game that could not be saved at first gets its id later."""
        return f"/game/{self._game_id}" if self.visitor.server and not self.visitor.guest else ""

    def actions(self) -> Actions:
        session, is_over = self.session, self.session.outcome.finished
        is_seated, is_hosted = self._seat is not None, self._referee and self._referee.hosting
        helps, may_move = session.offers_help and is_seated, self._may_move
        return possible(
            {
                MakeMove: may_move,
                Resign: is_seated and not is_over,
                AskHint: helps and may_move,
                SetComments: helps and not is_over,
                Undo: helps,
                Redo: helps,
                Autoplay: helps and may_move and session.rules.seats == 1,
                StopHelp: session.hinting or session.autoplay,
                PlayIdleMove: helps and may_move,
                Cover: is_seated and self._must_hand_over,
                Uncover: not is_seated and session.here,
                TryAgain: True,
                Rename: is_hosted and is_seated and not is_over,
                WriteMessage: is_seated and (not self._referee or self._referee.is_apart),
                KeptRecord: is_over and self.visitor.guest,
                Rematch: is_over and (self._rematch.is_possible or session.offers_rematch),
                UseNetwork: is_hosted and self.visitor.network_choice is not None,
            }
        )

    def _state(self) -> PlayState:
        self.follow_session()
        self._readiness.follow()
        if self._card.follow(self._game_id):
            self._best = self._best_score()
            self.refresh()
        session, spec, guest = self.session, self._spec, self.visitor.guest
        (activity, share), graded = session.activity, self._commented
        error = session.save_error if self.visitor.is_trusted else _("Tell the host.")
        return PlayState(
            title=_(spec.title),
            board=self._board(),
            game=spec.name,
            variant="" if guest else spec.scoring.name_variant(session.rules.variant),
            guide=self._guide,
            daily=wording.format_daily(session),
            players=tuple(map(self._player, range(session.rules.seats))),
            best=self._best,
            clocks=session.clocks(),
            waiting=self._waiting(),
            activity=Activity(_(activity), share) if activity else None,
            next_player=session.names[session.turn or 0] if self._must_hand_over else "",
            autoplay=session.autoplay,
            hint_label=coach_wording.hint_label(*self._hint),
            is_commenting=session.is_commenting,
            comment=self._comment(),
            offers_take_back=bool(graded and graded.is_fault),
            absence=wording.format_absence(session.absence),
            save_error=wording.format_save_error(error or "") if session.save_error else "",
            resign_warning=wording.format_resigning(session),
            invitations=self._invitations(),
            network=self.visitor.network_choice,
            chat=tuple(
                ChatLine(session.names[m.seat], m.text, m.seat in session.here)
                for m in session.messages
            ),
            ending=self._card.ending,
            is_rematch_waiting=self._rematch.is_waiting,
            review_address=f"{self.visitor.game_address(self._game_id)}/review",
            new_game_address=f"/new/{spec.name}" if self._referee and not guest else "",
        )

    def follow_session(self) -> None:
        """Let bots move, and take in what has happened."""
        session = self.session
        if self._referee and self._referee.is_deleted:
            raise IllegalMove(_("This game has been deleted."))
        for update in session.updates():
            match update:
                case Hinted(hint, step):
                    self._hinted = self.stamp, update
                    self.say(coach_wording.hint_step(hint, step), "good")
                case Commented(graded) if self._may_comment:
                    self._commented = graded
                case Said(seat, text):
                    self.say(wording.format_message(session.names[seat], text), "accent")
                case Failed(error):
                    self.say(self.visitor.explain(error), "bad")
                # A browser shows these for as long as they hold.
                case SavingChanged() | AbsenceChanged() if not self.visitor.server:
                    is_good = update in (SavingChanged(None), AbsenceChanged(None))
                    if isinstance(update, SavingChanged) or not session.outcome.finished:
                        text = wording.format_notice(update, session)
                        self.say(text, "good" if is_good else "warning")
        session.run_clock(not self._must_hand_over)

    def refresh(self) -> None:
        if self._referee:
            self._rematch.game_id = self._game_id
            self._rematch.follow(self._referee.match)

    def dice(self) -> Dice:
        return self.session.dice(self._seat or 0)

    def keep_draft(self, board_key: str, text: str) -> None:
        if self.session.identity and not self.session.save_error:
            super().keep_draft(board_key, text)

    def close(self) -> None:
        super().close()
        self._readiness.close()
        self.session.close()

    def _handle(self, command: PlayCommand) -> Go | None:
        session, seat = self.session, self._seat or 0
        local = session if isinstance(session, LocalSession) else None
        match command:
            case MakeMove(text):
                session.play(text)
            case Resign():
                session.resign(seat)
            case AskHint():
                session.ask_hint(whole=False)
            case SetComments(wanted):
                session.set_comments(wanted)
                self.say(wording.format_comments(session), "accent")
            case Undo():
                session.undo()
            case Redo():
                session.redo()
            case Autoplay(moves_a_second) if local:
                local.set_autoplay(moves_a_second)
            case StopHelp() if local:
                local.stop_help()
            case PlayIdleMove() if local:
                local.play_idle_move()
            case Cover():
                self._seat = None
            case Uncover():
                self._seat = session.turn if session.turn in session.here else session.here[0]
            case TryAgain():
                session.try_again()
            case Rename(name) if self._referee:
                self._referee.rename(seat, checked_name(name))
            case WriteMessage(text):
                session.write(text)
            case KeptRecord() if self._referee:
                self._referee.note_record_given(seat)
            case UseNetwork(wanted) if self.visitor.server:
                self.visitor.server.use_network(wanted)
            case Rematch():
                return self._rematch.accept() if self._referee else Go(f"/game/{session.rematch()}")
        if isinstance(command, MakeMove | Undo | Redo | Cover | Resign | Autoplay | SetComments):
            self._commented, self._may_comment = None, isinstance(command, MakeMove)
        return None

    def _draft_name(self, board_key: str) -> str:
        return super()._draft_name(f"{self.session.identity}, {board_key}")

    def _refusal(self, command: Command) -> str:
        session = self.session
        if isinstance(command, AskHint | Undo | Redo) and not session.offers_help:
            return _(NO_HINTS if isinstance(command, AskHint) else NO_UNDO)
        if isinstance(command, MakeMove | AskHint | Resign):
            return _("The game is over.") if session.turn is None else _("It is not your turn.")
        return super()._refusal(command)

    @property
    def _game_id(self) -> int:
        """A guest's terminal has one only once the game is over."""
        return self.session.game_id or self._own_id or 0

    @property
    def _hint(self) -> tuple[Hint | None, int]:
        """The hint for this position, if any, and how many of its steps have been given."""
        stamp, given = self._hinted or ("", None)
        return (given.hint, given.step) if given and stamp == self.stamp else (None, 0)

    @property
    def _may_move(self) -> bool:
        return self.session.awaits_move and self.session.turn == self._seat

    @property
    def _must_hand_over(self) -> bool:
        return self.session.turn in self.session.here and self.session.turn != self._seat

    def _board(self) -> BoardState | None:
        session, seat = self.session, self._seat
        if seat is None:
            return None
        board = BoardState(
            f"seat {seat}",
            session.rules,
            session.view(seat),
            session.names,
            "play",
            self._may_move,
            session.outcome.finished,
        )
        return board.with_hint(*self._hint)

    def _comment(self) -> Message:
        if (graded := self._commented) is None:
            return Message()
        told = coach_wording.comment(self.session.rules, graded)
        return Message(told, "warning" if graded.is_fault else "good")

    def _player(self, seat: int) -> Player:
        session = self.session
        score = self._spec.scoring.format_score(session.outcome.scores[seat])
        is_you = session.here == (seat,) and not session.offers_help
        return Player(session.names[seat], score, seat == session.turn, is_you)

    def _waiting(self) -> str:
        session, turn, absence = self.session, self.session.turn, self.session.absence
        if session.hinting:
            return _("Thinking.")
        if turn is None or self._must_hand_over or (self._may_move and not absence):
            return ""
        if session.pending:
            return _("Waiting for the host.")
        # In a game that lasts for days, it is no news that the other has left during your turn.
        if absence and (
            absence.kind == "not joined" or session.players[turn].name in absence.names
        ):
            return wording.format_absence(absence)
        return "" if self._may_move else _("Waiting for {name}.").format(name=session.names[turn])

    def _invitations(self) -> tuple[Invitation, ...]:
        server, hosting = self.visitor.server, self._referee and self._referee.hosting
        if not (server and hosting) or self.visitor.guest or self.session.outcome.finished:
            return ()
        found = ((seat, server.invitation(code)) for seat, code in hosting.codes.items())
        return tuple(
            Invitation(self.session.names[seat], seat in hosting.joined, to.link, to.command, to.qr)
            for seat, to in found
        )

    def _best_score(self) -> int | None:
        rules = self.session.rules
        with suppress(StoreFailed):
            if rules.seats == 1 and not self._spec.scoring.fewer_is_better:
                best = self.store.scores.best(rules.name, rules.variant)
                return best.score if best else None
        return None
