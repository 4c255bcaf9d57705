"""A session at a referee in this program."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tilenook import catalog
from tilenook.coach.levels import chosen_level, learned_words, note_words_played
from tilenook.core.chance import Dice, seed_from
from tilenook.core.engine import Hint
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Help
from tilenook.session import own_bots
from tilenook.session.base import NO_HINTS, NO_UNDO, Session
from tilenook.session.clock import Reading
from tilenook.session.engine_jobs import (
    Answer,
    ChooseMove,
    FindHint,
    GradeMove,
    Job,
    JobRunner,
    WarmUp,
)
from tilenook.session.referee import Referee
from tilenook.session.updates import Commented, Hinted, Moved
from tilenook.store import Store
from tilenook.store.preferences import COMMENTS

_EVERY_STEP = 3


class LocalSession(Session):
    """The engine has one job at a time, which is dropped if the position changes under it."""

    def __init__(
        self, referee: Referee, seat: int | None = None, store: Store | None = None
    ) -> None:
        """A guest or a member has one `seat`, and a member has a `store` of their own."""
        super().__init__()
        self.referee, self.store, self.rules = referee, store or referee.store, referee.match.rules
        self.offers_help = not self.match.header.has_guests
        # In a game between bots, the first seat is the spectator's.
        own = referee.people or (() if referee.is_apart else (0,))
        self.here = own if seat is None else (seat,)
        self.runs_clock = False
        self._wake: Callable[[], None] = lambda: None
        self._engine: JobRunner | None = None
        self._answer: Answer | None = None
        self._engine_failed, self._changes = False, referee.changes
        self._hint: Hint | None = None
        self._hint_steps = 0
        """How many have been asked for in this position."""
        self._to_comment_on: tuple[Any, str] | None = None
        """A move that has just been made, after the view that it was made from."""
        self._is_guest = seat is not None and store is None
        referee.arrive(self)
        self.is_commenting = self.offers_help and bool(
            self.store.preferences.draft(self.identity, COMMENTS)
        )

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
        self.autoplay, view, seat, moves = 0, self.match.view(), self.turn or 0, self.moves
        self.referee.play(move)
        if not (self._is_guest or self.save_error):
            note_words_played(self.store, self.match, [seat])
        if self.is_commenting and self.moves > moves:
            made = next(each.text for each in reversed(self.match.events) if each.seat == seat)
            self._to_comment_on = view, made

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

    def ask_hint(self, *, whole: bool = True) -> None:
        if not self.hinting:
            self._start_help("hint")
        self._hint_steps += _EVERY_STEP if whole else 1
        if self._hint:
            self._give_hint(self._hint)
        elif not self.hinting:
            self._drop_job()  # A comment that is still on its way gives way.
            self.hinting = True

    def set_comments(self, wanted: bool) -> None:
        self._check_helps(NO_HINTS)
        if wanted and self.turn is not None:  # Play may go on after a victory.
            self.referee.note_help("hint")
        self.is_commenting = wanted
        if self.identity:
            self.store.preferences.set_draft(self.identity, "on" if wanted else "", COMMENTS)

    def set_autoplay(self, moves_a_second: float) -> None:
        self._start_help("autoplay")
        self.autoplay = moves_a_second

    def play_idle_move(self) -> None:
        if move := catalog.spec(self.rules.name).programs.idle_move(self.rules, self.match.view()):
            self._start_help("autoplay")
            self.play(move)

    def stop_help(self) -> None:
        """Drop a hint that is on its way, and stop autoplay."""
        if self.hinting or self.autoplay:
            self.autoplay = self._hint_steps = 0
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
            self._changes, self._hint, self._hint_steps = referee.changes, None, 0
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
        answer, self._answer = self._answer, None
        hinting, commenting = self.hinting, self._to_comment_on
        self._drop_job()
        try:
            result = _result_of(answer)
            if hinting:
                self._give_hint(result)
            elif commenting:
                self._updates.append(Commented(result))
            else:
                self.referee.play(result)
        except TilenookError as error:
            self._engine_failed, self.autoplay = not (hinting or commenting), 0
            self._hint_steps = 0
            if isinstance(error, IllegalMove) and self._engine_failed:  # No person can try another.
                raise BadInput(_("The bot could not move. {why}").format(why=error)) from None
            raise
        return True

    def _give_hint(self, hint: Hint) -> None:
        self._hint = hint
        self._updates.append(Hinted(hint, min(self._hint_steps, len(hint.steps))))

    def _start_job(self) -> bool:
        if self._engine is None or self.turn is None:
            return False
        stand_in = catalog.nearest_bot(self.rules.name, "hard") if self.autoplay else None
        bot = self.players[self.turn].bot or stand_in
        advises = self.hinting or self._to_comment_on
        if not advises and (self._engine_failed or not bot):
            return False
        view, seed = self.match.view(), self.match.dice(self.turn).seed
        job: Job[Any] = self._advice(view, seed) if advises else ChooseMove(view, bot or "", seed)
        seconds = 1 / self.autoplay if self.autoplay else 0
        if bot and own_bots.is_own(bot):
            in_background = self._engine.runs_in_background
            self._answer = own_bots.ask(bot, self.match, self.store, in_background=in_background)
        else:
            self._answer = self._engine.submit(self.rules, job, self._show_activity, seconds)
        self._answer.add_done_callback(lambda answer: self._wake())
        return True

    def _advice(self, view: Any, seed: int) -> Job[Any]:
        level, words = chosen_level(self.store), learned_words(self.store, self.rules, self.game_id)
        if self._to_comment_on:
            return GradeMove(*self._to_comment_on, level, is_asked=True, words=words)
        return FindHint(view, level, seed, words=words)

    def _drop_job(self) -> None:
        if self._answer:
            self._answer.cancel()
        self._answer, self.hinting, self.activity = None, False, ("", 0)
        self._to_comment_on = None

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
