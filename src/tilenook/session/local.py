"""A session at a referee in this program."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tilenook import catalog
from tilenook.coach.levels import chosen_level
from tilenook.core.chance import Dice, seed_from
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Help
from tilenook.session.base import NO_HINTS, NO_UNDO, Session
from tilenook.session.clock import Reading
from tilenook.session.engine_jobs import Answer, ChooseMove, FindHint, Job, JobRunner, WarmUp
from tilenook.session.referee import Referee
from tilenook.session.updates import Hinted, Moved
from tilenook.store import Store


class LocalSession(Session):
    """The engine has one job at a time, which is dropped if the position changes under it."""

    def __init__(
        self, referee: Referee, seat: int | None = None, store: Store | None = None
    ) -> None:
        """A guest or a member has one `seat`, and a member has a `store` of their own."""
        super().__init__()
        self.referee, self.store, self.rules = referee, store or referee.store, referee.match.rules
        self.offers_help = not any(player.remote for player in self.match.header.players)
        # In a game between bots, the first seat is the spectator's.
        own = referee.people or (() if referee.is_apart else (0,))
        self.here = own if seat is None else (seat,)
        self.runs_clock = False
        self._wake: Callable[[], None] = lambda: None
        self._engine: JobRunner | None = None
        self._answer: Answer | None = None
        self._engine_failed, self._changes = False, referee.changes
        referee.arrive(self)

    @property
    def match(self) -> AnyMatch:
        return self.referee.match

    @property
    def stamp(self) -> str:
        """After an undo, other moves may lead to the same count."""
        moves = [e.text for e in self.match.events[-16:] if e.seat is not None and self.offers_help]
        return f"{super().stamp} {seed_from(*moves)}"

    def attach(self, wake: Callable[[], None], engine: JobRunner) -> None:
        self._wake, self._engine = wake, engine
        self.run_clock(True)
        if engine.runs_in_background and any(player.bot for player in self.players):
            # If this fails, the bot's first move will tell of it.
            engine.submit(self.rules, WarmUp()).add_done_callback(
                lambda a: a.cancelled() or a.exception()
            )

    def view(self, seat: int) -> Any:
        return self.match.view(self._own(seat))

    def dice(self, seat: int) -> Dice:
        # A guest's choices, such as a random fleet, must tell nothing of the game's seed.
        is_guest = self.players[self._own(seat)].remote
        return Dice(catalog.new_seed()) if is_guest else self.match.dice(seat)

    def clocks(self) -> Reading | None:
        return self.referee.clock.read(self.match)

    def run_clock(self, runs: bool) -> None:
        if runs != self.runs_clock:
            self.runs_clock = runs
            self.referee.publish()

    def play(self, move: Any) -> None:
        self._check_turn()
        self.autoplay = 0
        self.referee.play(move)

    def resign(self, seat: int) -> None:
        self._check_open()
        self.referee.resign(self._own(seat))

    def write(self, text: str) -> None:
        self._check_open()
        self.referee.write(self.here[0], text)

    def catch_up(self) -> None:
        if self.referee.is_between_members:
            with suppress(TilenookError):  # The next move will tell of it.
                self.referee.catch_up()
                self.store.turns.note_told(self.game_id)

    def undo(self) -> None:
        self._check_helps(NO_UNDO)
        self.referee.undo(self.here)

    def redo(self) -> None:
        self._check_helps(NO_UNDO)
        self.referee.redo()

    def ask_hint(self) -> None:
        self._start_help("hint")
        self.hinting = True

    def set_autoplay(self, moves_a_second: float) -> None:
        self._start_help("autoplay")
        self.autoplay = moves_a_second

    def play_idle_move(self) -> None:
        if move := catalog.spec(self.rules.name).programs.idle_move(self.rules, self.match.view()):
            self._start_help("autoplay")
            self.play(move)

    def stop_help(self) -> None:
        if self.hinting or self.autoplay:
            self.autoplay = 0
            self._drop_job()

    def try_again(self) -> None:
        if self._engine_failed:
            self._engine_failed = False
            self._wake()
        if self.save_error:
            self.referee.catch_up()

    def close(self, *, wait_for_lock: bool = False) -> None:
        self._is_closed, self._engine, self.autoplay = True, None, 0
        self._drop_job()
        self.referee.depart(self)
        if self.referee.save_error and not self.referee.is_deleted:
            self.referee.catch_up(wait_for_lock=wait_for_lock)
        self.notice_change(None)

    def notice_change(self, mover: int | None) -> None:
        match, referee = self.match, self.referee
        if referee.changes != self._changes:
            self._changes = referee.changes
            self._drop_job()
        self.players, self.moves = match.header.players, match.moves
        self.turn, self.outcome, self.resigned = match.turn, match.outcome, match.resigned
        self.game_id, self.save_error = referee.game_id, referee.save_error
        self.daily, self.is_repeat = match.header.daily, "repeat" in match.help
        self.absence = referee.absence(self.here)
        if self.outcome.finished:
            self.autoplay = 0
        if mover is not None and self.here:
            self._updates.append(Moved(self.view(mover if mover in self.here else self.here[0])))
        self._take_messages(referee.messages)
        self._wake()

    def _advance(self) -> bool:
        changes = self.referee.changes
        self.referee.check_clock()
        if self.referee.changes != changes:
            return True
        if self._answer is None:
            return self._start_job()
        if not self._answer.done():
            return False
        answer, hinting, self._answer = self._answer, self.hinting, None
        self._drop_job()
        try:
            result = _result_of(answer)
            self._updates.append(Hinted(result)) if hinting else self.referee.play(result)
        except TilenookError as error:
            self._engine_failed, self.autoplay = not hinting, 0
            if isinstance(error, IllegalMove) and not hinting:  # No person can try another.
                raise BadInput(_("The bot could not move. {why}").format(why=error)) from None
            raise
        return True

    def _start_job(self) -> bool:
        if self._engine is None or self.turn is None:
            return False
        stand_in = catalog.nearest_bot(self.rules.name, "hard") if self.autoplay else None
        bot = self.players[self.turn].bot or stand_in
        if not self.hinting and (self._engine_failed or not bot):
            return False
        view, seed = self.match.view(), self.match.dice(self.turn).seed
        job: Job[Any] = ChooseMove(view, bot or "", seed)
        if self.hinting:
            job = FindHint(view, chosen_level(self.store), seed)
        seconds = 1 / self.autoplay if self.autoplay else 0
        self._answer = self._engine.submit(self.rules, job, self._show_activity, seconds)
        self._answer.add_done_callback(lambda answer: self._wake())
        return True

    def _drop_job(self) -> None:
        if self._answer:
            self._answer.cancel()
        self._answer, self.hinting, self.activity = None, False, ("", 0)

    def _show_activity(self, activity: str, share: float) -> None:
        self.activity = activity, share
        self._wake()

    def _check_helps(self, refusal: str) -> None:
        self._check_open()
        if not self.offers_help:
            raise BadInput(_(refusal))
        self.stop_help()

    def _start_help(self, kind: Help) -> None:
        self._check_helps(NO_HINTS)
        self._check_turn()
        self._engine_failed = False
        self.referee.note_help(kind)


def _result_of(answer: Answer) -> Any:
    try:
        return answer.result()
    except TilenookError:
        raise
    except BaseException as error:  # A cancelled task raises no Exception.
        reason = str(error).rstrip(".") or type(error).__name__
        raise TilenookError(_("The engine gave no answer: {why}.").format(why=reason)) from None
