"""Grades and hints, for a player who knows everyday words or for one who knows them all."""

from functools import cached_property
from statistics import fmean

import numpy as np

from tilenook.core.advice import Appraisal, Candidate, Fact, Praise
from tilenook.core.chance import Dice, seed_from
from tilenook.core.engine import Hint, Progress, Ranking, Rated
from tilenook.games.scrabble.board import Exchange, Move, Pass, Play, fit
from tilenook.games.scrabble.coach import reasons
from tilenook.games.scrabble.coach.cards import cards_for
from tilenook.games.scrabble.coach.choices import Choice, Choices, find_choices, result
from tilenook.games.scrabble.coach.comparing import difference, turns_on_ending
from tilenook.games.scrabble.coach.remarks import Defined, PlayThis, WellPlayed
from tilenook.games.scrabble.coach.units import COST_OF_A_POINT, EVERYDAY, EXPERT
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.engine.dtypes import POINT
from tilenook.games.scrabble.engine.endgame import is_endgame
from tilenook.games.scrabble.engine.leaves import learned_leaves, use_leaves
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.scoreless import can_end, is_last
from tilenook.games.scrabble.engine.simulation import is_late, lead, winning_chance
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import RACK_SIZE, without
from tilenook.games.scrabble.wordlists import everyday_part, everyday_vocabulary

_SEED = seed_from("appraisal")
_PLAIN_MARGIN = 3.0
_MISSED_PLAYS = reasons.MissedBingo, reasons.FewerPoints, reasons.FewerWords
_BLUNDER = 15.0
_EXPERT_EFFORT = 0.4
_EVERYDAY_LEAVES = 0.75
"""Good tiles are worth less to a player who knows fewer bingos."""
_IMAGINED_DRAWS = 200


class Coach:
    def __init__(self, position: KernelPosition, progress: Progress) -> None:
        self._rules, self._whole, self._progress = position.rules, position, progress

    def level_for(self, asked: str) -> str:
        return (
            EVERYDAY if asked == EVERYDAY and everyday_vocabulary(self._rules.lexicon) else EXPERT
        )

    def hint(self, view: View, level: str) -> Hint:
        choices = self._choices(view, None, self.level_for(level)).best_first
        best = choices[0]
        ends_now = is_last(view) and not isinstance(best.move, Play)
        meaning = self._meaning(best)
        advice = PlayThis(
            best.outline,
            "endgame" if is_endgame(view) else "last" if ends_now else "open",
            meaning.phrase if meaning else "",
        )
        rated = tuple(
            Rated(self._rules.write_move(c.move), c.score, round(c.value, 2), round(c.win, 3))
            for c in choices
        )
        ranking = Ranking(rated, best.exact)
        return Hint(rated[0].move, advice.phrase, ranking)

    def appraise(self, before: View, move: Move, after: View | None, level: str) -> Appraisal:
        if isinstance(move, Play):
            move = fit(before.board, move)
        spent = move.tiles if isinstance(move, Play | Exchange) else ""
        hidden = isinstance(move, Exchange) and move.unknown
        if not before.rack_known or hidden or without(spent, before.rack):
            return Appraisal(None, 0, 0, None, self._standing(before, move, after), 0)
        since = after.history[len(before.history) :] if after else ()
        withdrawn = bool(since) and since[0].withdrawn
        choices, played, margin = self._choices(before, Pass() if withdrawn else move, level)
        best = played if played.value >= choices[0].value else choices[0]
        loss = best.value - played.value
        at_stake = turns_on_ending(before, played, best)
        at_stake |= best.exact and played.exact and best.win > played.win
        if played.move == Pass() and not (is_late(before) or can_end(before)):
            loss = max(loss, best.score)
        elif level == EVERYDAY and not at_stake:
            loss, margin = (
                min(loss, max(_plain_loss(played, best), 0.1)),
                max(margin, _PLAIN_MARGIN),
            )
        cost = COST_OF_A_POINT * max(loss - margin, 0)
        if best.exact and played.exact and best.win > played.win:
            cost = max(cost, _BLUNDER)
        reason: reasons.MoveDifference | None = None
        if cost:
            reason = difference(before, played, best, loss, endgame=is_endgame(before))
            reason = reasons.Withdrawn(played.outline, best.outline) if withdrawn else reason
        expert = self._expert(before, choices[0]) if level == EVERYDAY else None
        kept = without(before.rack, spent)
        return Appraisal(
            best=None
            if choices == [played] and move == Pass()
            else self._rules.write_move(best.move),
            loss=loss,
            cost=cost,
            reason=reason,
            evaluation=100 * (result(lead(after)) if after and after.turn is None else played.win),
            luck=self._luck(before, kept, after, level) if after and not withdrawn else 0,
            candidates=tuple(map(self.candidate, choices)),
            expert=self.candidate(expert) if expert else None,
            oversight=best.words[0] if isinstance(reason, _MISSED_PLAYS) else "",
            praise=_praise(played, loss),
            cards=cards_for(expert or best, played, self._rules.lexicon),
        )

    @cached_property
    def _everyday(self) -> KernelPosition:
        """A position of its own, so that cross-words and later turns are everyday words too."""
        words = everyday_part(self._rules.lexicon, self._rules.tiles)
        position = KernelPosition(self._rules, self._progress, lexicon=words)
        if (leaves := learned_leaves(self._rules)) is not None:
            smaller = np.where(leaves > 0, _EVERYDAY_LEAVES * leaves, leaves)
            use_leaves(position.workspace, smaller.astype(np.int16))
        return position

    def _set_out(self, view: View, level: str) -> KernelPosition:
        position = self._everyday if level == EVERYDAY else self._whole
        position.load(view)
        return position

    def _choices(self, view: View, move: Move | None, level: str) -> Choices:
        return find_choices(self._set_out(view, level), move, self._progress)

    def _expert(self, view: View, everyday: Choice) -> Choice:
        """The two searches differ by chance too, so a play must stand out by its unusual word."""
        best = find_choices(
            self._set_out(view, EXPERT), None, self._progress, _EXPERT_EFFORT
        ).played
        unusual = not everyday_vocabulary(self._rules.lexicon).issuperset(best.words)
        return best if unusual and (best.score > everyday.score or not best.leave) else everyday

    def _meaning(self, choice: Choice) -> Defined | None:
        """Of the main word, unless only a cross-word needs explaining."""
        unusual = (
            word for word in choice.words if word not in everyday_vocabulary(self._rules.lexicon)
        )
        word = next(unusual, choice.words[0] if choice.words else "")
        meaning = word and define(word, self._rules.lexicon)
        is_cross_word = word not in choice.words[:1]
        return Defined(choice.tiles.spell(word), meaning, is_cross_word) if meaning else None

    def candidate(self, choice: Choice) -> Candidate:
        word, lexicon = choice.words[0] if choice.words else None, self._rules.lexicon
        everyday = everyday_vocabulary(lexicon)
        facts: dict[str, Fact] = {
            "word": word and choice.tiles.spell(word),
            "score": choice.score,
            "leave": choice.tiles.spell(choice.leave, brackets=True),
            "win": round(choice.win, 3),
            "everyday": bool(everyday) and everyday.issuperset(choice.words),
            "definition": word and define(word, lexicon),
        }
        move, meaning = self._rules.write_move(choice.move), self._meaning(choice)
        name = "" if choice.name == move else choice.name
        note = meaning.phrase if meaning and meaning.is_cross_word else ""
        return Candidate(move, round(choice.value, 2), facts, name, note)

    def _standing(self, before: View, move: Move, after: View | None) -> float:
        """The chance of winning in percent from the scores alone, for a move that is not judged."""
        if after and after.turn is None:
            return 100 * result(lead(after))
        score = self._rules.preview(before, move).score if isinstance(move, Play) else 0
        return 100 * float(winning_chance(before, np.array(score)))

    def _luck(self, before: View, kept: str, after: View, level: str) -> float:
        """What the new rack's best move is worth on the new board, less the mean of other draws."""
        count = len(after.rack) - len(kept)
        if count <= 0 or after.turn is None or not after.rack_known or without(kept, after.rack):
            return 0.0
        position = self._set_out(after, level)

        def worth(rack: str) -> float:
            position.hold(rack)
            return float(position.best()["value"]) / POINT

        dice, worths = Dice(_SEED), []
        for _ in range(_IMAGINED_DRAWS):
            unseen = list(before.unplaced)
            drawn = "".join(unseen.pop(dice.below(len(unseen))) for _ in range(count))
            worths.append(worth(kept + drawn))
        return worth(after.rack) - fmean(worths)


def _plain_loss(played: Choice, best: Choice) -> float:
    """What a person can see without searching: score, leave, and an opening that was left."""
    gap = best.score + best.leave_value - played.score - played.leave_value
    return gap + max(played.reply, 0)


def _praise(played: Choice, loss: float) -> Praise | None:
    if not isinstance(played.move, Play):
        return None
    told = WellPlayed(str(played.name), played.score, len(played.move.tiles) == RACK_SIZE, not loss)
    return Praise(played.score - 3 * loss, told.phrase)
