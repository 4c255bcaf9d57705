"""A user's bot as a person's opponent. It thinks in a worker process, as it does in the arena."""

import re
from concurrent.futures import Future, ThreadPoolExecutor

from tilenook.arena.bots import pack_own
from tilenook.arena.contest import Fault, Turn, contest_of_turns
from tilenook.arena.supervisor import Stopped, Supervisor
from tilenook.core.chance import seed_from
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.rules import AnyRules

_SECONDS_A_MOVE = 60
_FOLDERS = re.compile(r"(?!cmd:)(?:^|(?<=[ :]))\S*[/\\]")


class Opponent:
    def __init__(self, bot: str, *, is_quiet: bool) -> None:
        """One that `is_quiet` cannot print over a full screen."""
        self._entrant, self._is_quiet = pack_own(bot), is_quiet
        self.label = _FOLDERS.sub("", self._entrant.name)
        """What a record calls it. It tells no folder, since records are passed on."""
        self._thread = ThreadPoolExecutor(1)
        self._worker: Supervisor | None = None
        self._rules: AnyRules | None = None

    def load(self, rules: AnyRules) -> Supervisor:
        """Raises BadInput if the bot cannot be loaded."""
        if not (self._worker and self._rules and self._rules.options == rules.options):
            self._stop()
            self._worker = Supervisor(is_quiet=self._is_quiet)
            self._worker.prepare(contest_of_turns(self._entrant, rules, _SECONDS_A_MOVE))
            self._rules = rules
        return self._worker

    def ask(self, match: AnyMatch) -> Future[str]:
        seat, game = match.turn or 0, seed_from("game", match.header.seed)
        turn = Turn(game, seat, match.moves + 1, match.view(seat), match.dice(seat).seed)
        return self._thread.submit(self._move, match.rules, turn)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._stop()

    def _move(self, rules: AnyRules, turn: Turn) -> str:
        try:
            answer = self.load(rules).ask(turn)
        except Stopped as stopped:
            self._stop()
            answer = Fault(turn.seat, turn.move, str(stopped))
        if isinstance(answer, Fault):
            told = _("The bot could not move. It {reason}.")
            raise TilenookError(told.format(reason=answer.reason.removesuffix(".")))
        return answer

    def _stop(self) -> None:
        worker, self._worker, self._rules = self._worker, None, None
        if worker:
            worker.kill()
