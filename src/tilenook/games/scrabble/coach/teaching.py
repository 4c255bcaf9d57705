"""Scrabble's part of Learn: see `core/teaching.py`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint, Ranking
from tilenook.core.language import N_
from tilenook.core.remarks import Phrase
from tilenook.core.settings import Settings
from tilenook.core.teaching import Problem
from tilenook.games.scrabble.board import Accept, Challenge, Move, Play, fit, square_name
from tilenook.games.scrabble.challenges import unlisted
from tilenook.games.scrabble.coach import habits
from tilenook.games.scrabble.coach.features import open_triples, outline_of
from tilenook.games.scrabble.coach.hinting import hint_for, meanings, merit_of
from tilenook.games.scrabble.coach.lessons import LESSONS, TASKS
from tilenook.games.scrabble.coach.positions import Dealer, Found, after_play
from tilenook.games.scrabble.coach.remarks import (
    ChallengeThis,
    Makes,
    MoveOutcome,
    Several,
    Unlisted,
    Unsure,
    WouldOpen,
)
from tilenook.games.scrabble.coach.units import EVERYDAY
from tilenook.games.scrabble.coach.virtues import VIRTUES
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View

if TYPE_CHECKING:
    from tilenook.games.scrabble.engine.engine import Engine

_WITH_CHALLENGES = habits.PHONY.code, habits.CHALLENGE.code
_ANY_SCORE = habits.TURN.code, habits.PHONY.code, habits.SCORELESS.code
_NUDGES = {habit.code: habit.nudge for habit in habits.HABITS}
_FAIR_SCORE = 0.6
"""The share of the answer's score that a try must make. A habit is not cured at any price."""


def settings(habit: str) -> Settings:
    return {"lexicon": "modern", "challenge": "double" if habit in _WITH_CHALLENGES else "void"}


def lesson(rules: Scrabble, habit: str) -> Sequence[Problem]:
    problems = []
    for scene in LESSONS[habit]:
        view, answer = rules.read_position(scene.position), rules.read_move(scene.answer)
        if isinstance(last := scene.last and rules.read_move(scene.last), Play):
            view = after_play(rules, view, fit(view.board, last))
        answer = fit(view.board, answer) if isinstance(answer, Play) else answer
        problems.append(_problem(rules, habit, view, answer, scene.task, scene.moral))
    return problems


def generate(rules: Scrabble, engine: "Engine", habit: str, stage: int, dice: Dice) -> Problem:
    found, task = Dealer(rules, engine.coach, habit, stage, dice).find(), list[Phrase]()
    if habit == habits.PHONY.code:
        task.append(Unsure(outline_of(rules, found.view, found.tempting)).phrase)
    told = Several((*task, TASKS[habit])), Several(_moral(rules, habit, found, engine))
    return _problem(rules, habit, found.view, found.answer, *(each.phrase for each in told))


def solves(rules: Scrabble, habit: str, problem: Problem, text: str) -> bool:
    view, move, answer = problem.view, rules.read_move(text), rules.read_move(problem.answers[0])
    score, wanted = (outline_of(rules, view, each).score for each in (move, answer))
    is_fair = score >= _FAIR_SCORE * wanted or habit in _ANY_SCORE
    is_good = not unlisted(rules.words_of(view, move), rules.lexicon)
    return is_fair and is_good and bool(VIRTUES[habit](rules, view, move))


def _problem(
    rules: Scrabble, habit: str, view: View, answer: Move, task: Phrase, moral: Phrase
) -> Problem:
    text = rules.write_move(answer)
    if isinstance(answer, Challenge):
        said = ChallengeThis(tuple(unlisted(view.history[-1].words, rules.lexicon))).phrase
        hint = Hint(text, said, Ranking(()))
    elif isinstance(answer, Accept):
        hint = Hint(text, N_("Accept: the last play is good."), Ranking(()))
    else:
        hint = hint_for(rules, view, answer, is_explained=False)
    return Problem(view, task, moral, (text,), replace(hint, idea=_NUDGES[habit]), EVERYDAY)


def _moral(rules: Scrabble, habit: str, found: Found, engine: "Engine") -> tuple[Phrase, ...]:
    view, answer, tempting = found
    if isinstance(answer, Accept):
        new = meanings(rules, view.history[-1].words, engine.coach.knows)
        return N_("Every word of that play is good."), new
    words = view.history[-1].words if view.can_challenge else rules.words_of(view, tempting)
    if wrong := unlisted(words, rules.lexicon):
        return (Unlisted(tuple(wrong)).phrase,)
    if habit == habits.SCORELESS.code:
        return (N_("End the game when you lead, and keep it going when you trail."),)
    best, other = (outline_of(rules, view, each) for each in (answer, tempting))
    if habit == habits.TRIPLE.code:
        square = min(open_triples(view.board, tempting) - open_triples(view.board, None))
        return MoveOutcome(best).phrase, WouldOpen(other, square_name(square)).phrase
    if habit == habits.PARALLEL.code:
        return MoveOutcome(best).phrase, Makes(rules.words_of(view, answer)).phrase
    if other.score > best.score and habit != habits.PREMIUM.code:
        return MoveOutcome(best).phrase, MoveOutcome(other).phrase
    return MoveOutcome(best).phrase, merit_of(rules, view, answer).phrase
