"""Bots that play like people: they know only some words, and overlook many plays."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from tilenook.core.chance import MAX_SEED, Dice, draw
from tilenook.games.scrabble.board import Exchange, Move, Pass, Play
from tilenook.games.scrabble.engine.dtypes import POINT, KernelRecord
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.skills import EVERY_WORD, EVERYDAY, TWO_LETTERS, Skill
from tilenook.games.scrabble.state import MAX_SCORELESS
from tilenook.games.scrabble.wordlists import (
    everyday_vocabulary,
    everyday_words,
    offensive_words,
)

_HARDEST_LENGTH = 7
_LAST_STRETCH = 0.12
"""Of the everyday stage, in which its less common words come. All at once, they would be a leap."""
_RELUCTANCE = 8
"""With no foresight, it exchanges when a play's score and leave come to this far below nothing."""


def words_made(position: KernelPosition, move: Move) -> tuple[str, ...]:
    if not isinstance(move, Play):
        return ()
    return position.rules.score(position.view.board, move).words


def makes_slur(position: KernelPosition, move: Move) -> bool:
    return not offensive_words(position.rules.lexicon).isdisjoint(words_made(position, move))


def give_up_turn(position: KernelPosition) -> Move:
    """For want of a play: change as many tiles as is allowed, the dearest first."""
    tiles = position.tiles_of((1 << position.most_to_exchange) - 1)
    return Exchange(tiles) if tiles else Pass()


class _Grades(NamedTuple):
    """The words of a language, by how well known they are."""

    common: frozenset[str]
    everyday: frozenset[str]
    wider: frozenset[str]

    def rarity(self, word: str) -> float:
        """The vocabulary that it takes to know a word. Short words are learned first."""
        chance = (crc32(word.encode()) + 1) / 2**32
        turn = chance * min((len(word) - 1) / (_HARDEST_LENGTH - 1), 1)
        if word in self.everyday:
            return turn if word in self.common else EVERYDAY - _LAST_STRETCH * (1 - chance)
        known_before, turn = (EVERYDAY, chance) if len(word) == 2 else (TWO_LETTERS, turn)
        return known_before + (turn / 4 if word in self.wider else turn)


class CasualPlayer:
    def __init__(self, position: KernelPosition) -> None:
        self._position = position

    def choose(self, skill: Skill, dice: Dice, *, avoid_slurs: bool) -> Move:
        """The best play that it notices, unless that leaves it with too bad a rack."""
        position = self._position
        for play in self._as_noticed(position.placements(), skill, dice):
            if not self._knows(position.word_of(play), skill.vocabulary):
                continue
            words = words_made(position, move := position.move_of(play))
            is_known = all(self._knows(word, skill.vocabulary) for word in words)
            if is_known and not (avoid_slurs and makes_slur(position, move)):
                return self._exchange_instead(play, skill) or move
        return give_up_turn(position)

    def doubts(self, skill: Skill, words: tuple[str, ...], dice: Dice) -> list[str]:
        """The words that it challenges. It goes by those that it knows, so it can be wrong."""
        listed, familiar = self._position.rules.lexicon.words, max(skill.vocabulary, EVERYDAY)
        strange = [word for word in words if not (word in listed and self._knows(word, familiar))]
        if absurd := [word for word in strange if not self._looks_possible(word)]:
            return absurd
        return strange if strange and dice.below(100) < skill.nerve else []

    def _as_noticed(self, plays: Plays, skill: Skill, dice: Dice) -> Iterator[KernelRecord]:
        """Those that it notices, its favourite first; then others, as it would come upon them."""
        chances = skill.sight ** (0.6 + 0.4 * np.bitwise_count(plays["used"]).astype(float))
        if not self._grades:  # It knows every word, so it must overlook more of them.
            chances *= max(skill.vocabulary, EVERYDAY) / EVERY_WORD
        numbers: Any = np.arange(len(plays), dtype=np.uint64)
        effort = draw(dice.below(MAX_SEED), numbers) / MAX_SEED / chances
        points = POINT * plays["score"]
        worth = points + skill.foresight * (plays["value"] - points)
        return (plays[at] for at in np.lexsort((-worth, np.maximum(effort, 1))))

    def _exchange_instead(self, play: KernelRecord, skill: Skill) -> Move | None:
        position = self._position
        if not position.most_to_exchange or position.view.scoreless == MAX_SCORELESS - 1:
            return None
        exchanges = position.exchanges()
        best = exchanges[exchanges["value"].argmax()]
        worth = skill.foresight * best["value"] - (1 - skill.foresight) * _RELUCTANCE * POINT
        return position.move_of(best) if worth > play["value"] else None

    def _knows(self, word: str, vocabulary: float) -> bool:
        return not self._grades or self._grades.rarity(word) <= vocabulary

    def _looks_possible(self, word: str) -> bool:
        """Whether each three of its letters come together in some listed word."""
        return all(word[at : at + 3] in self._all_words for at in range(len(word) - 2))

    @cached_property
    def _all_words(self) -> str:
        return " ".join(self._position.rules.lexicon.words)

    @cached_property
    def _grades(self) -> _Grades | None:
        """None for a list in a language whose words have no grades."""
        lexicon = self._position.rules.lexicon
        if not (everyday := everyday_vocabulary(lexicon)):
            return None
        return _Grades(
            everyday_words(lexicon, "common"), everyday, everyday_words(lexicon, "wider")
        )
