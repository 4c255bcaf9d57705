"""What the thinking process is asked, and how it answers. Each message is a line of JSON."""

from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from tilenook.coach.review import Review, judge
from tilenook.core.chance import Dice
from tilenook.core.engine import AnyEngine, Appraisal, Hint, Report
from tilenook.core.game import AnyGame
from tilenook.core.match import Match
from tilenook.core.record import Record

Result = TypeVar("Result")


class Job(Struct, Generic[Result], frozen=True, tag=True):
    def run(self, game: AnyGame, engine: AnyEngine, report: Report) -> Result:
        raise NotImplementedError

    def read_result(self, result: Any) -> Result:
        raise NotImplementedError


class WarmUp(Job[None], frozen=True):
    def run(self, game: AnyGame, engine: AnyEngine, report: Report) -> None:
        """An engine is warmed up before any job."""

    def read_result(self, result: Any) -> None:
        return None


class FindHint(Job[Hint], frozen=True):
    view: Any

    def run(self, game: AnyGame, engine: AnyEngine, report: Report) -> Hint:
        return engine.hint(msgspec.convert(self.view, game.view_type))

    def read_result(self, result: Any) -> Hint:
        return msgspec.convert(result, Hint)


class ChooseMove(Job[str], frozen=True):
    view: Any
    bot: str
    seed: int
    """Of the bot's dice."""

    def run(self, game: AnyGame, engine: AnyEngine, report: Report) -> str:
        view = msgspec.convert(self.view, game.view_type)
        return game.write_move(engine.choose(view, self.bot, Dice(self.seed), polite=True))

    def read_result(self, result: Any) -> str:
        return str(result)


class ReviewGame(Job[Review], frozen=True):
    record: Record

    def run(self, game: AnyGame, engine: AnyEngine, report: Report) -> Review:
        return judge(Match(game, self.record), engine, report)

    def read_result(self, result: Any) -> Review:
        return msgspec.convert(result, Review)


class AppraiseMove(Job[Appraisal], frozen=True):
    view: Any
    move: str

    def run(self, game: AnyGame, engine: AnyEngine, report: Report) -> Appraisal:
        view = msgspec.convert(self.view, game.view_type)
        return engine.appraise(view, game.read_move(self.move))

    def read_result(self, result: Any) -> Appraisal:
        return msgspec.convert(result, Appraisal)


AnyJob: TypeAlias = WarmUp | FindHint | ChooseMove | ReviewGame | AppraiseMove


class Request(Struct, frozen=True, tag=True):
    number: int
    game: str
    options: Any
    job: AnyJob


class Cancel(Struct, frozen=True, tag=True):
    number: int


class Progress(Struct, frozen=True, tag=True):
    number: int
    activity: str
    share: float


class Done(Struct, frozen=True, tag=True):
    number: int
    result: Any = None
    failure: str | None = None
