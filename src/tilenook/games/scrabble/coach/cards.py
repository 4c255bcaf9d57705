"""Words to learn, as cards for Practice."""

from itertools import product
from string import ascii_uppercase

from tilenook.core.advice import Card
from tilenook.core.chance import Dice, seed_from
from tilenook.core.language import N_
from tilenook.core.words import MISSED, Anagrams
from tilenook.games.scrabble.coach.choices import Choice
from tilenook.games.scrabble.coach.features import laid
from tilenook.games.scrabble.coach.remarks import IsItAWord, NotAWord, WordMeans
from tilenook.games.scrabble.coach.units import TWO_LETTERS
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.study import WordBook
from tilenook.games.scrabble.tiles import RACK_SIZE
from tilenook.games.scrabble.wordlists import everyday_vocabulary, offensive_words

_YES, _NO = N_("yes"), N_("no")
_WORTH_LEARNING = 8
"""The points that knowing a word must have been worth."""
_MAX_LENGTH, _MAX_BINGO_RANK = 5, 3000
"""Longer words seldom come up twice, but for the likely bingos."""


def cards_for(best: Choice, played: Choice, lexicon: Lexicon) -> tuple[Anagrams, ...]:
    """The short, unusual words that a much better play made, and its bingo if that is likely."""
    if best.score - played.score < _WORTH_LEARNING:
        return ()
    book, everyday, cards = WordBook(lexicon, best.tiles), everyday_vocabulary(lexicon), []
    for word in (each for each in dict.fromkeys(best.words) if each not in played.words):
        is_bingo = word == best.words[0] and laid(best.move) == RACK_SIZE >= len(word) - 1
        if word in lexicon and (is_bingo or (len(word) <= _MAX_LENGTH and word not in everyday)):
            card = book.card(word, MISSED)
            if not is_bingo or card.words[0].probability <= _MAX_BINGO_RANK:
                cards.append(card)
    return tuple(cards)


def two_letter_cards(lexicon: Lexicon) -> list[Card]:
    """The words that are not everyday ones, mixed with pairs that only look like words."""
    pairs = ["".join(pair) for pair in product(ascii_uppercase, repeat=2)]
    plausible = [p for p in pairs if len({*p} & {*"AEIOU"}) == 1 and not {*p} & {*"CJQVXYZ"}]
    words = [
        p
        for p in pairs
        if p in lexicon
        and p not in everyday_vocabulary(lexicon)
        and p not in offensive_words(lexicon)
    ]
    others, dice = [p for p in plausible if p not in lexicon], Dice(seed_from("two letters"))
    words += dice.take(others, min(len(words) // 2, len(others)))
    shuffled = dice.take(words, len(words))
    return [_is_it_a_word(p, define(p, lexicon) or "" if p in lexicon else None) for p in shuffled]


def _is_it_a_word(pair: str, meaning: str | None) -> Card:
    """A pair with no meaning at all is not a word."""
    answer, told = (_NO, NotAWord(pair)) if meaning is None else (_YES, WordMeans(pair, meaning))
    return Card(TWO_LETTERS, pair, IsItAWord(pair).phrase, (answer,), told.phrase, (_YES, _NO))
