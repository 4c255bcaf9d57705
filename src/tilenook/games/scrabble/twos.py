"""The list of two-letter words, which a player may look at during a game."""

from itertools import product

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.wordlists import offensive_words


def two_letter_words(rules: Scrabble) -> tuple[str, ...]:
    """Looking is no help, since without challenges the board tells whether any word is good."""
    if rules.has_challenges:
        raise IllegalMove(_("In a game with challenges, the words are not shown."))
    pairs = set(map("".join, product(rules.tiles.letters, repeat=2)))
    if not (words := (pairs & rules.lexicon.words) - offensive_words(rules.lexicon)):
        raise IllegalMove(_("No two-letter words are on file here for this game."))
    return tuple(sorted(map(rules.tiles.spell, words)))
