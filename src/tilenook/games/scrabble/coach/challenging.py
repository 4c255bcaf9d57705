"""What the coach says of challenges: a phony that was let stand, and a good word that was not."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from tilenook.core.advice import INACCURACY, Appraisal, Praise
from tilenook.core.engine import Hint, Ranking, Rated
from tilenook.core.language import N_
from tilenook.games.scrabble import challenges
from tilenook.games.scrabble.board import Accept, Challenge, Move, Pass
from tilenook.games.scrabble.coach.habits import CHALLENGE
from tilenook.games.scrabble.coach.reasons import LetPhonyStand, PhonyStood, WrongChallenge
from tilenook.games.scrabble.coach.remarks import ChallengeThis, WellChallenged
from tilenook.games.scrabble.coach.units import COST_OF_A_POINT
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.engine.winning import lead, result, winning_chance
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View


def phonies(rules: Scrabble, view: View) -> tuple[str, ...]:
    """The unlisted words of a play that can still be challenged."""
    words = view.history[-1].words if view.can_challenge else ()
    return tuple(challenges.unlisted(words, rules.lexicon))


def only_answer(rules: Scrabble, view: View) -> Hint | None:
    """The right move, where it is a challenge or an acceptance."""
    if wrong := phonies(rules, view):
        points = view.history[-1].score
        rated = Rated(_challenge(rules, wrong), 0, points, round(_chance(view, points), 3))
        advice = ChallengeThis(tuple(map(rules.tiles.spell, wrong)))
        return Hint(rated.move, advice.phrase, Ranking((rated,)), CHALLENGE.nudge)
    if view.must_answer:
        return Hint(
            "accept", N_("Accept: the last play is good."), Ranking((Rated("accept", 0, 0),))
        )
    return None


def appraise(
    rules: Scrabble,
    before: View,
    move: Move,
    after: View | None,
    judge: Callable[[Move], Appraisal],
) -> Appraisal:
    """`judge` appraises a move as if there were no challenges."""
    wrong, is_answer = phonies(rules, before), isinstance(move, Challenge | Accept)
    if not (wrong or is_answer or before.must_answer):
        return _with_its_risk(rules, before, move, after, judge)
    play = before.history[-1]
    doubted = challenges.doubted(play, move) if isinstance(move, Challenge) else ()
    caught = [word for word in wrong if word in doubted]
    gain = play.score if caught else 0
    standing = result(lead(after)) if after and after.turn is None else _chance(before, gain)
    plain = Appraisal(None, 0, 0, None, 100 * standing, 0)
    came_off = after and after.history[len(before.history) - 1].withdrawn
    if after and doubted and came_off != bool(caught):
        return plain  # The game was played with another list.
    if caught:
        told = WellChallenged(tuple(map(rules.tiles.spell, caught)), gain)
        praise = Praise(gain, told.phrase)
        return replace(plain, best=rules.write_move(move), praise=praise)
    # An imported record gives the bonus, but may not say which words were named.
    ruled = after.history[len(before.history) - 1].bonus if after else 0
    loss: float = (ruled or challenges.bonus(rules.options.challenge, doubted)) if doubted else 0
    if wrong:
        loss += play.score
        cost = max(COST_OF_A_POINT * loss, INACCURACY)
        reason = LetPhonyStand(tuple(map(rules.tiles.spell, wrong)), play.score)
        own = plain if is_answer or before.must_answer else judge(move)
        return Appraisal(_challenge(rules, wrong), loss, cost, reason, own.evaluation, own.luck)
    if not doubted:
        return plain
    price: int | None = round(loss)
    if rules.options.challenge == "double" and not before.must_answer:
        loss, price = judge(Pass()).loss, None
    word = doubted[0]
    why = WrongChallenge(rules.tiles.spell(word), define(word, rules.lexicon) or "", price)
    standing = standing if after and after.turn is None else _chance(before, -loss)
    return Appraisal(
        "accept" if loss else None, loss, COST_OF_A_POINT * loss, why, 100 * standing, 0
    )


def _with_its_risk(
    rules: Scrabble,
    before: View,
    move: Move,
    after: View | None,
    judge: Callable[[Move], Appraisal],
) -> Appraisal:
    """A phony that stood is a fault too. It is taken to come off one time in two."""
    own, since = judge(move), after.history[len(before.history) :] if after else ()
    if not (rules.has_challenges and since and own.best) or since[0].answer == "challenge":
        return own
    if not (wrong := challenges.unlisted(since[0].words, rules.lexicon)):
        return own
    lost = judge(Pass())
    loss, reason = (own.loss + lost.loss) / 2, PhonyStood(tuple(map(rules.tiles.spell, wrong)))
    cost = max(COST_OF_A_POINT * loss, INACCURACY)
    return replace(
        lost,
        loss=loss,
        cost=cost,
        reason=reason,
        evaluation=own.evaluation,
        luck=own.luck,
        account="",
        other_reasons=(),
        oversight="",
    )


def _challenge(rules: Scrabble, words: Sequence[str]) -> str:
    return rules.write_move(challenges.challenge_of(rules.options.challenge, words))


def _chance(view: View, gain: float) -> float:
    return float(winning_chance(view, np.array(gain)))
