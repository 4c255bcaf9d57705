"""A session whose match is in this program. Every change is saved before it is shown."""

from collections.abc import Callable
from typing import Any

from tilenook import catalog
from tilenook.coach.levels import chosen_level
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove, TilenookError
from tilenook.core.match import AnyMatch
from tilenook.core.record import Help
from tilenook.session.base import NO_HINTS, NO_UNDO, Session
from tilenook.session.clock import Reading
from tilenook.session.engine_jobs import Answer, ChooseMove, FindHint, Job, JobRunner, WarmUp
from tilenook.session.saving import SavedMatch
from tilenook.session.updates import Hinted, Moved, StoreNotice
from tilenook.store import Store
from tilenook.store.games import SavePoint


class LocalSession(Session):
    """The engine has one job at a time, which is dropped if the position changes under it."""

    def __init__(self, store: Store, match: AnyMatch, point: SavePoint | None = None) -> None:
        super().__init__()
        self._saved = SavedMatch(store, match, point)
        self.rules, self.players = match.rules, match.header.players
        # In a game between bots, the first seat is the spectator's.
        self.here = self._saved.people or (0,)
        self.offers_help = not any(player.remote for player in self.players)
        self._wake: Callable[[], None] = lambda: None
        self._engine: JobRunner | None = None
        self._answer: Answer | None = None
        self._engine_failed = False
        self._read_match()

    @property
    def match(self) -> AnyMatch:
        return self._saved.match

    def attach(self, wake: Callable[[], None], engine: JobRunner) -> None:
        self._wake, self._engine = wake, engine
        self._saved.clock.run(True)
        if engine.runs_in_background and any(player.bot for player in self.players):
            # If this fails, the bot's first move will tell of it.
            engine.submit(self.rules, WarmUp()).add_done_callback(
                lambda a: a.cancelled() or a.exception()
            )

    def view(self, seat: int) -> Any:
        return self.match.view(self._own(seat))

    def dice(self, seat: int) -> Dice:
        return self.match.dice(self._own(seat))

    def clocks(self) -> Reading | None:
        return self._saved.clock.read(self.match)

    def run_clock(self, runs: bool) -> None:
        self._saved.clock.run(runs and not self._is_closed)

    def pause(self) -> None:
        self.stop_help()
        self._saved.clock.run(False)
        self._save_time()

    def play(self, move: Any) -> None:
        self._check_turn()
        self.autoplay = 0
        self._make_move(move)

    def resign(self, seat: int) -> None:
        self._change(lambda: self._saved.resign(self._own(seat)))

    def undo(self) -> None:
        if not self.offers_help:
            raise BadInput(NO_UNDO)
        self.stop_help()
        self._change(lambda: self._saved.undo(self.here))

    def redo(self) -> None:
        self.stop_help()
        self._change(self.match.redo)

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
        self._engine_failed = False
        if self.trouble:
            self._saved.catch_up()
            self._read_match()

    def follow_store(self) -> None:
        if self._saved.follow_store():
            self._drop_job()
            self._read_match()

    def close(self, *, wait_for_lock: bool = False) -> None:
        self.pause()
        self._drop_job()
        self._is_closed, self._engine = True, None
        self._saved.catch_up(wait_for_lock=wait_for_lock)
        self._read_match()

    def _advance(self) -> bool:
        if not self._is_closed and self._save_time():
            return True
        if self._answer is None:
            return self._start_job()
        if not self._answer.done():
            return False
        answer, hinting, self._answer = self._answer, self.hinting, None
        self._drop_job()
        try:
            result = _result_of(answer)
            self._updates.append(Hinted(result)) if hinting else self._make_move(result)
        except TilenookError as error:
            self._engine_failed, self.autoplay = not hinting, 0
            if isinstance(error, IllegalMove) and not hinting:  # No person can try another.
                raise BadInput(f"The bot could not move. {error}") from None
            raise
        return True

    def _save_time(self) -> bool:
        if changed := self._saved.save_time():
            self._drop_job()
            self._read_match()
        return changed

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
            job = FindHint(view, chosen_level(self._saved.store), seed)
        seconds = 1 / self.autoplay if self.autoplay else 0
        self._answer = self._engine.submit(self.rules, job, self._show_activity, seconds)
        self._answer.add_done_callback(lambda _: self._wake())
        return True

    def _drop_job(self) -> None:
        if self._answer:
            self._answer.cancel()
        self._answer, self.hinting, self.activity = None, False, ("", 0)

    def _show_activity(self, activity: str, share: float) -> None:
        self.activity = activity, share
        self._wake()

    def _make_move(self, move: Any) -> None:
        seat = self.turn if self.turn in self.here else self.here[0]
        moves = self.match.moves
        self._change(lambda: self._saved.play(move))
        if self.match.moves > moves:  # Or else the time ran out first.
            self._updates.append(Moved(self.view(seat)))

    def _start_help(self, kind: Help) -> None:
        if not self.offers_help:
            raise BadInput(NO_HINTS)
        self._check_turn()
        self.stop_help()
        self._engine_failed = False
        if kind not in self.match.help:
            self._change(lambda: self.match.help.add(kind))

    def _change(self, change: Callable[[], None]) -> None:
        self._check_open()
        change()
        self._drop_job()
        try:
            self._saved.save()
        finally:
            self._read_match()

    def _read_match(self) -> None:
        match, saved = self.match, self._saved
        self.turn, self.outcome, self.resigned = match.turn, match.outcome, match.resigned
        self.game_id, self.trouble = saved.game_id, saved.trouble
        self.daily, self.is_repeat = match.header.daily, "repeat" in match.help
        self.autoplay *= not self.outcome.finished
        if notice := saved.store.take_notice():
            self._updates.append(StoreNotice(notice))


def _result_of(answer: Answer) -> Any:
    try:
        return answer.result()
    except TilenookError:
        raise
    except BaseException as error:  # A cancelled task raises no Exception.
        reason = str(error).rstrip(".") or type(error).__name__
        raise TilenookError(f"The engine gave no answer: {reason}.") from None
