"""Grades and hints, for a player who knows some of the words or for one who knows them all."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from tilenook.core.advice import (
    BLUNDER,
    INACCURACY,
    MAX_CANDIDATES,
    Appraisal,
    Candidate,
    Fact,
    Praise,
)
from tilenook.core.chance import Dice, seed_from
from tilenook.core.engine import Hint, Progress, Ranking, Rated
from tilenook.games.scrabble.board import Exchange, Move, Pass, Play, fit
from tilenook.games.scrabble.coach import reasons
from tilenook.games.scrabble.coach.cards import cards_for
from tilenook.games.scrabble.coach.choices import Choice, Choices, choice_of, find_choices
from tilenook.games.scrabble.coach.comparing import account, differences, other_reasons
from tilenook.games.scrabble.coach.hinting import hint_for, meanings
from tilenook.games.scrabble.coach.remarks import Outline, WellPlayed
from tilenook.games.scrabble.coach.units import COST_OF_A_POINT, EVERYDAY, EXPERT
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.engine import wordmap
from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import POINT
from tilenook.games.scrabble.engine.endgame import is_endgame
from tilenook.games.scrabble.engine.position import KernelPosition, by_value
from tilenook.games.scrabble.engine.scoreless import can_end, is_last
from tilenook.games.scrabble.engine.winning import is_late, lead, result, winning_chance
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import RACK_SIZE, without
from tilenook.games.scrabble.wordlists import everyday_part, everyday_vocabulary, offensive_words

_SEED = seed_from("appraisal")
_PLAIN_MARGIN = 1.0
"""That of a loss which the score and the leave show without any search."""
_MISSED_PLAYS = reasons.MissedBingo, reasons.FewerPoints, reasons.FewerWords, reasons.PassedAtTheEnd
_EXPERT_EFFORT = 0.4
_CLEARLY_BETTER, _ABOUT_AS_GOOD = 8, 4
"""In points: what a new word must gain to be taught, and what a shorter one may give up."""
_SHORT = 3
_IMAGINED_DRAWS = 80


class Coach:
    def __init__(self, position: KernelPosition, progress: Progress) -> None:
        self._rules, self._whole, self._progress = position.rules, position, progress
        self._learned = self._indexed = frozenset[str]()

    def use_vocabulary(self, words: Sequence[str]) -> None:
        """From now on, the player knows these beside the everyday words."""
        lexicon, read = self._rules.lexicon, self._rules.tiles.read
        listed = {word for each in words if (word := read(each, join=True)) in lexicon}
        usual = (everyday_vocabulary(lexicon), offensive_words(lexicon)) if listed else ()
        self._learned = frozenset(listed.difference(*usual))

    def knows(self, word: str) -> bool:
        return word in self._learned or word in everyday_vocabulary(self._rules.lexicon)

    def level_for(self, asked: str) -> str:
        is_graded = asked == EVERYDAY and everyday_vocabulary(self._rules.lexicon)
        return EVERYDAY if is_graded else EXPERT

    def hint(self, view: View, level: str) -> Hint:
        level = self.level_for(level)
        choices = self._choices(view, None, level).best_first
        # No player is sent to a poor move for want of a word.
        if new := self._word_to_learn(view, choices[0], level):
            choices = [new, *choices[: MAX_CANDIDATES - 1]]
        best = choices[0]
        rated = tuple(
            Rated(self._rules.write_move(c.move), c.score, round(c.value, 2), round(c.win, 3))
            for c in choices
        )
        ends_now = is_last(view) and not isinstance(best.move, Play)
        return hint_for(
            *(self._rules, view, best.move),
            knows=self._needs_no_meaning,
            greedier=self._greedier(view, best, level),
            outlook=(
                best.outline,
                "endgame" if is_endgame(view) else "last" if ends_now else "open",
            ),
            ranking=Ranking(rated, best.exact),
        )

    def appraise(self, before: View, move: Move, after: View | None, level: str) -> Appraisal:
        if isinstance(move, Play):
            move = fit(before.board, move)
        spent = move.tiles if isinstance(move, Play | Exchange) else ""
        hidden = isinstance(move, Exchange) and move.unknown
        if not before.rack_known or hidden or without(spent, before.rack):
            return Appraisal(None, 0, 0, None, self._standing(before, move, after), 0)
        since = after.history[len(before.history) :] if after else ()
        withdrawn = bool(since) and since[0].withdrawn
        choices, played, cost = self._weigh(before, Pass() if withdrawn else move, level)
        new = self._word_to_learn(before, choices[0], level)
        if cost and new and new.move == move and not withdrawn:  # It is what a hint gives.
            choices, played, cost = [new, *(c for c in choices if c.move != move)], new, 0
            choices, new = choices[:MAX_CANDIDATES], None
        best, found = choices[0], list[reasons.MoveDifference]()
        loss, endgame = best.value - played.value, is_endgame(before)
        if cost and withdrawn:
            found = [reasons.Withdrawn(played.outline, best.outline)]
        elif cost:
            found = list(differences(before, played, best, loss, endgame=endgame))
        reason = next(iter(found), None)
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
            account=account(before, played, best, reason),
            other_reasons=other_reasons(found, played, best),
            expert=self.candidate(new or best) if level == EVERYDAY else None,
            oversight=best.words[0] if isinstance(reason, _MISSED_PLAYS) else "",
            praise=_praise(played, loss),
            cards=cards_for(new or best, played, self._rules.lexicon),
        )

    def options(self, view: View, level: str = EVERYDAY) -> Iterator[Choice]:
        """Every play and exchange, by static value. Ask nothing else until the last is taken."""
        position = self._set_out(view, level)
        for play in by_value(np.append(position.placements(), position.exchanges())):
            if not makes_slur(position, position.move_of(play)):
                yield choice_of(position, play, play["value"] / POINT, 0.5)

    def highest_score(self, view: View, level: str = EVERYDAY) -> Choice | None:
        position = self._set_out(view, level)
        play = position.best(by_leave=False)
        if not play["length"] or makes_slur(position, move := position.move_of(play)):
            return None
        valued = position.play_of(move)
        return choice_of(position, valued, valued["value"] / POINT, 0.5)

    def _weigh(self, view: View, move: Move, level: str) -> tuple[list[Choice], Choice, float]:
        """The best moves with the one that was played, that one, and its cost."""
        choices, played, margin = self._choices(view, move, level)
        if is_idle := move == Pass() and not (is_late(view) or can_end(view)):
            played = replace(played, value=min(played.value, choices[0].value - choices[0].score))
        best = played if played.value >= choices[0].value else choices[0]
        loss = best.value - played.value
        plain = 0 if is_late(view) else min(loss, best.worth - played.worth) - _PLAIN_MARGIN
        cost = COST_OF_A_POINT * max(loss - margin, plain, 0)
        if is_idle and loss:
            cost = max(cost, INACCURACY)
        if best.exact and played.exact and best.win > played.win:
            cost = max(cost, BLUNDER)
        others = [each for each in choices if each.move not in (best.move, move)]
        listed = [best, *others[: MAX_CANDIDATES - 1 - (played is not best)]]
        listed += [played] * (played is not best)
        return sorted(listed, key=lambda each: -each.value), played, cost

    def _word_to_learn(self, view: View, own: Choice, level: str) -> Choice | None:
        """A play that is clearly better than the player's best, and is valued on the same scale."""
        if level != EVERYDAY:
            return None
        position = self._set_out(view, EXPERT)
        if not is_late(view) and position.best()["value"] / POINT < own.worth + _ABOUT_AS_GOOD:
            return None
        choices, known, __ = find_choices(position, own.move, self._progress, _EXPERT_EFFORT)
        least = max(known.value + _CLEARLY_BETTER, choices[0].value - _ABOUT_AS_GOOD)

        def burden(choice: Choice) -> int:
            """The longest new word, since short ones come up most."""
            new = (word for word in choice.words if not self.knows(word))
            return max((max(len(word), _SHORT) for word in new), default=0)

        better = (each for each in choices if each.value >= least and burden(each))
        new = min(better, key=burden, default=None)
        return new and replace(new, value=own.value + new.value - known.value)

    def _greedier(self, view: View, best: Choice, level: str) -> Outline | None:
        top = self.highest_score(view, level if all(map(self.knows, best.words)) else EXPERT)
        is_tempting = top and top.score >= best.score + _ABOUT_AS_GOOD and top.worth < best.worth
        return top.outline if top and is_tempting else None

    def _needs_no_meaning(self, word: str) -> bool:
        """In a language whose words are not graded, any that has a meaning on file is told it."""
        lexicon = self._rules.lexicon
        return self.knows(word) or not (everyday_vocabulary(lexicon) or define(word, lexicon))

    @cached_property
    def _own(self) -> KernelPosition:
        """A position of its own, so that cross-words and later turns are known words too."""
        words = everyday_part(self._rules.lexicon, self._rules.tiles)
        return KernelPosition(self._rules, self._progress, lexicon=words)

    def _set_out(self, view: View, level: str) -> KernelPosition:
        position = self._own if level == EVERYDAY else self._whole
        if level == EVERYDAY and self._learned != self._indexed:
            # A vocabulary changes after most games, so its index is not worth keeping on the disk.
            words = everyday_part(self._rules.lexicon, self._rules.tiles).words | self._learned
            position.lexicon = wordmap.build(position.order[:-1], words, self._progress)
            position.survey, self._indexed = None, self._learned
        position.load(view)
        return position

    def _choices(self, view: View, move: Move | None, level: str) -> Choices:
        return find_choices(self._set_out(view, level), move, self._progress)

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
        move = self._rules.write_move(choice.move)
        name = "" if choice.name == move else choice.name
        note = meanings(self._rules, choice.words, self._needs_no_meaning)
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
            drawn = "".join(dice.take(unseen, count))
            worths.append(worth(kept + drawn))
        return worth(after.rack) - fmean(worths)


def _praise(played: Choice, loss: float) -> Praise | None:
    if not isinstance(played.move, Play):
        return None
    told = WellPlayed(str(played.name), played.score, len(played.move.tiles) == RACK_SIZE, not loss)
    return Praise(played.score - 3 * loss, told.phrase)
