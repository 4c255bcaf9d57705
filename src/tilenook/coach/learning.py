"""How far a person has come with each habit in Learn, and which lesson their games call for."""

from collections import defaultdict
from contextlib import suppress
from statistics import fmean
from typing import Annotated, NamedTuple

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.advice import Habit
from tilenook.core.teaching import STAGES
from tilenook.store import Store

_FORM = "learn"
_GAMES_READ, _GAMES_WEIGHED = 30, 5
_SOLVED_A_STAGE = 3
_TOP_SKILL = STAGES * _SOLVED_A_STAGE - 1
_ACCURACIES = 60, 80
"""From which a person begins at the second stage, and at the third."""


class Standing(Struct, frozen=True):
    """A person's work on one habit."""

    done: Annotated[int, Meta(ge=0)] = 0
    """How many positions are behind them. The lesson's own come first."""
    solved: int = 0
    """How many generated ones they solved at the first try."""
    skill: Annotated[int, Meta(ge=0, le=_TOP_SKILL)] = 0
    learned_after: int | None = None
    """Once they have finished the lesson, the id of the game that was then the newest."""

    @property
    def stage(self) -> int:
        return self.skill // _SOLVED_A_STAGE

    def after_try(self, is_solved: bool) -> "Standing":
        skill = min(max(self.skill + (1 if is_solved else -1), 0), _TOP_SKILL)
        return replace(self, solved=self.solved + is_solved, skill=skill)


class Suggestion(NamedTuple):
    game: str
    habit: Habit


def lesson_address(game: str, habit: str) -> str:
    return f"/learn/{game}/{habit}"


def standings(store: Store, game: str) -> dict[str, Standing]:
    """By habit, for those that the person has begun."""
    found = {}
    for habit, text in store.preferences.get(f"{_FORM} {game}").items():
        with suppress(DecodeError):
            found[habit] = json.decode(text, type=Standing)
    return found


def keep_standing(store: Store, game: str, habit: str, standing: Standing) -> None:
    form = f"{_FORM} {game}"
    kept = store.preferences.get(form) | {habit: json.encode(standing).decode()}
    store.preferences.remember(form, kept)


def first_standing(store: Store, game: str) -> Standing:
    """Someone whose games are accurate is spared a beginner's positions."""
    own = (each for __, name, each in store.reviews.latest(_GAMES_READ) if name == game)
    accuracy = fmean([each.accuracy for each in own if each.accuracy is not None] or [0])
    return Standing(skill=_SOLVED_A_STAGE * sum(accuracy >= least for least in _ACCURACIES))


def suggestion(store: Store) -> Suggestion | None:
    """The habit that led the latest reviews. Games from before its lesson no longer count."""
    weights = defaultdict[Suggestion, float](float)
    for age, (game_id, game, assessment) in enumerate(store.reviews.latest(_GAMES_WEIGHED)):
        coach, begun = catalog.spec(game).coach, standings(store, game)
        for habit in coach.habits if coach.teacher else ():
            learned_after = begun.get(habit.code, Standing()).learned_after or 0
            if habit.code in assessment.lessons and game_id > learned_after:
                place = assessment.lessons.index(habit.code)
                weights[Suggestion(game, habit)] += 1 / (place + 1) ** 2 / (age + 2)
    return max(weights, key=weights.__getitem__, default=None)
