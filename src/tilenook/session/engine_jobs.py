"""What an engine can be asked to do, in this process or as a line of JSON to another."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar, cast, get_args

import msgspec
from msgspec import Raw, Struct

from tilenook import catalog
from tilenook.coach.review import Appraised, GradedMove, Judging, Review, grade_move, read_review
from tilenook.core.advice import Comparison
from tilenook.core.chance import Dice
from tilenook.core.engine import AnyEngine, Hint, Progress, no_progress
from tilenook.core.insight import Insight
from tilenook.core.match import Match
from tilenook.core.record import Record
from tilenook.core.rules import AnyRules, Outcome, Step
from tilenook.core.teaching import Problem
from tilenook.game_modules import AnalysingEngine

Result = TypeVar("Result")
_GAMES_JUDGED_AHEAD, MAX_EVENTS_JUDGED_AHEAD = 32, 10_000


class Job(Struct, Generic[Result], frozen=True, tag=True):
    patience: ClassVar[int] = 0
    """A job gives way to any that has less. One that has none is never interrupted."""

    def run(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Result:
        raise NotImplementedError

    def begin(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Callable[[], Result]:
        """The work, which is called again if it has had to give way."""
        return partial(self.run, rules, engine, progress)

    def read_result(self, data: Raw) -> Result:
        (kind,) = get_args(type(self).__orig_bases__[0])  # type: ignore[attr-defined]
        result: Result = msgspec.json.decode(data, type=kind)
        return result


class SlowJob(Job[Result], frozen=True):
    """It may take seconds, which no bot or hint should wait."""

    patience: ClassVar[int] = 1


class LongJob(Job[Result], frozen=True):
    """Its work keeps the moves that it has done, and goes on from there."""

    patience: ClassVar[int] = 2

    def run(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Result:
        return self.begin(rules, engine, progress)()

    def begin(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Callable[[], Result]:
        raise NotImplementedError


class WarmUp(SlowJob[None], frozen=True):
    def run(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> None:
        engine.warm_up()


class Compile(Job[None], frozen=True):
    """Fill the cache. Its engine is its own, since the start of any other cannot give way."""

    patience: ClassVar[int] = 4

    def fill_cache(self, rules: AnyRules, progress: Progress) -> None:
        if compile_engine := catalog.spec(rules.name).programs.compile_engine:
            compile_engine(progress)
        else:
            catalog.make_engine(rules, progress).warm_up()


class Advice(Job[Result], frozen=True, kw_only=True):
    words: tuple[str, ...] = ()
    """Those that the player has learned."""

    def run(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Result:
        own = catalog.spec(rules.name).coach.with_vocabulary(engine, self.words)
        return self._advise(rules, own, progress)

    def _advise(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Result:
        raise NotImplementedError


class FindHint(Advice[Hint], frozen=True):
    view: Any
    level: str = ""
    dice_seed: int = 0

    def _advise(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Hint:
        return engine.hint(msgspec.convert(self.view, rules.view_type), self.level, self.dice_seed)


class ChooseMove(Job[str], frozen=True):
    view: Any
    bot: str
    dice_seed: int

    def run(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> str:
        view, dice = msgspec.convert(self.view, rules.view_type), Dice(self.dice_seed)
        return rules.write_move(engine.choose(view, self.bot, dice, avoid_slurs=True))


@lru_cache(maxsize=_GAMES_JUDGED_AHEAD)
def _appraised(game: str, options: bytes, seed: int, words: tuple[str, ...]) -> Appraised:
    """A game's moves that have been judged. They leave this process only in its review."""
    return {}


class ReviewGame(LongJob[Review], frozen=True):
    record: Record
    level: str = ""
    words: tuple[str, ...] = ()

    def begin(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Callable[[], Review]:
        return self.judging(rules, engine, lambda judging: judging.review(progress))

    def read_result(self, data: Raw) -> Review:
        return read_review(data)

    def judging(
        self, rules: AnyRules, engine: AnyEngine, work: Callable[[Judging], Result]
    ) -> Callable[[], Result]:
        coach, options = catalog.spec(rules.name).coach, msgspec.json.encode(rules.options)
        game = rules.name, options, self.record.header.seed, self.words
        is_kept = len(self.record.events) <= MAX_EVENTS_JUDGED_AHEAD
        known = _appraised(*game) if is_kept else None
        judging = Judging(Match(rules, self.record), engine, self.level, known)

        def go_on() -> Result:
            # The job that it gave way to may have been another person's.
            coach.with_vocabulary(engine, self.words)
            return work(judging)

        return go_on


class JudgeAhead(LongJob[None], frozen=True):
    """Judge the moves of a game under way, for its review. It tells nothing of them."""

    patience: ClassVar[int] = 3
    review: ReviewGame

    def begin(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Callable[[], None]:
        return self.review.judging(rules, engine, lambda judging: judging.appraise_moves(progress))


class GradeMove(Advice[GradedMove], frozen=True):
    view: Any
    move: str
    level: str
    is_asked: bool = False
    """Whether the level is the one that a person chose, and not yet the engine's own."""

    def _advise(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> GradedMove:
        view = msgspec.convert(self.view, rules.view_type)
        level = engine.level_for([view], self.level) if self.is_asked else self.level
        return grade_move(rules, engine, Step(1, 0, view, self.move, None, ""), level)


class MakeProblem(Advice[Problem], frozen=True):
    patience: ClassVar[int] = SlowJob.patience
    habit: str
    stage: int
    seed: int

    def _advise(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Problem:
        teacher = catalog.spec(rules.name).coach.teacher
        assert teacher
        return teacher().generate(rules, engine, self.habit, self.stage, Dice(self.seed))


class PlayOut(LongJob[Outcome], frozen=True):
    """How a game would end with this bot in a seat."""

    record: Record
    seat: int
    bot: str

    def begin(
        self, rules: AnyRules, engine: AnyEngine, progress: Progress
    ) -> Callable[[], Outcome]:
        match = catalog.open_match(self.record)
        match.roll()

        def go_on() -> Outcome:
            while not match.finished and (seat := match.turn) is not None:
                progress("Playing", 0)
                bot = (seat != self.seat and match.header.players[seat].bot) or self.bot
                match.play(engine.choose(match.view(), bot, match.dice(seat), avoid_slurs=True))
            return match.outcome

        return go_on


class CompareMoves(Advice[Comparison], frozen=True):
    patience: ClassVar[int] = SlowJob.patience
    view: Any
    tried: tuple[str, ...]
    effort: int = 1

    def _advise(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Comparison:
        view, tried = msgspec.convert(self.view, rules.view_type), map(rules.read_move, self.tried)
        return cast(AnalysingEngine[Any, Any], engine).compare(view, list(tried), self.effort)


class ExplainMove(SlowJob[Insight], frozen=True):
    view: Any
    move: str
    effort: int = 1

    def run(self, rules: AnyRules, engine: AnyEngine, progress: Progress) -> Insight:
        view, move = msgspec.convert(self.view, rules.view_type), rules.read_move(self.move)
        return cast(AnalysingEngine[Any, Any], engine).explain(view, move, self.effort)


class Answer(Protocol):
    """A job's result, when it comes: a future of either kind that Python has."""

    def done(self) -> bool: ...

    def result(self) -> Any: ...

    def cancel(self) -> bool: ...

    def add_done_callback(self, callback: Callable[[Any], object], /) -> None: ...


class JobRunner(Protocol):
    runs_in_background: bool

    def submit(
        self, rules: AnyRules, job: Job[Any], progress: Progress = no_progress, seconds: float = 0
    ) -> Answer:
        """The answer takes at least `seconds` to come."""


AnyJob: TypeAlias = (
    WarmUp
    | Compile
    | FindHint
    | ChooseMove
    | ReviewGame
    | JudgeAhead
    | GradeMove
    | CompareMoves
    | ExplainMove
    | PlayOut
    | MakeProblem
)


class Request(Struct, frozen=True, tag=True):
    number: int
    game: str
    options: Any
    job: AnyJob
    language: str = "en"
    """For a failure. A result holds no text."""


class Cancel(Struct, frozen=True, tag=True):
    number: int


class Working(Struct, frozen=True, tag=True):
    """The process's time is now this job's, until it is Done or another is Working."""

    number: int


class ProgressMessage(Struct, frozen=True, tag=True):
    number: int
    activity: str
    share: float


class Done(Struct, frozen=True, tag=True):
    """Every Request gets one, even if it is cancelled."""

    number: int
    result: Raw = Raw(b"null")
    failure: str | None = None


Report: TypeAlias = Working | ProgressMessage | Done
