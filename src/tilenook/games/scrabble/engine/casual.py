"""Bots that play like people: they know only everyday words, and overlook many plays."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from tilenook.core.chance import Dice
from tilenook.games.scrabble.board import Exchange, Move, Pass, Play
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.wordlists import everyday_words, offensive_words


class Skill(NamedTuple):
    vocabulary: Literal["common", "wider"]
    weighs_leaves: bool
    sight: tuple[int, ...]
    """The percent of plays that it notices, for each number of tiles from one to seven."""
    nerve: int
    """How often in a hundred it challenges a word that looks possible and that it does not know."""


SKILLS = {
    "easy": Skill("common", False, (26, 16, 11, 7, 4, 2, 1), 15),
    "medium": Skill("wider", True, (70, 60, 52, 46, 40, 32, 24), 40),
}

_FOREIGN_SIGHT = 0.3
"""In another language every word counts as known, so fewer plays are noticed."""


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


def _threes(text: str) -> Iterator[str]:
    return (text[at : at + 3] for at in range(len(text) - 2))


class CasualPlayer:
    def __init__(self, position: KernelPosition, skill: Skill) -> None:
        self._position, self._skill = position, skill

    def choose(self, dice: Dice, *, avoid_slurs: bool) -> Move:
        """The best play that it notices; failing that, it looks harder."""
        position, known = self._position, self._known
        plays = position.placements(by_leave=self._skill.weighs_leaves)
        sight = np.array(self._skill.sight) * (1 if known else _FOREIGN_SIGHT)
        chances = sight[np.bitwise_count(plays["used"]) - 1].tolist()
        overlooked = []
        for play, chance in zip(plays, chances, strict=True):
            if known and position.word_of(play) not in known:
                continue
            if dice.below(100) >= chance:
                overlooked.append(play)
            elif self._would_play(move := position.move_of(play), avoid_slurs):
                return move
        moves = (
            move
            for move in map(position.move_of, overlooked)
            if self._would_play(move, avoid_slurs)
        )
        return next(moves, give_up_turn(position))

    def doubts(self, words: tuple[str, ...], dice: Dice) -> list[str]:
        """The words that it challenges. It goes by those that it knows, so it can be wrong."""
        known = self._known or self._position.rules.lexicon.words
        strange = [word for word in words if word not in known]
        if absurd := [word for word in strange if not self._spellings.issuperset(_threes(word))]:
            return absurd
        return strange if strange and dice.below(100) < self._skill.nerve else []

    @cached_property
    def _spellings(self) -> frozenset[str]:
        """Every three letters that come together in a listed word. Others look wrong at once."""
        return frozenset(_threes(" ".join(self._position.rules.lexicon.words)))

    def _would_play(self, move: Move, avoid_slurs: bool) -> bool:
        familiar = not self._known or self._known.issuperset(words_made(self._position, move))
        return familiar and not (avoid_slurs and makes_slur(self._position, move))

    @cached_property
    def _known(self) -> frozenset[str]:
        """Empty if the game's list is in a language whose words are not graded."""
        return everyday_words(self._position.rules.lexicon, self._skill.vocabulary)
