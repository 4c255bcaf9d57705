"""Words to learn, as cards for Practice."""

import re
from itertools import product
from string import ascii_uppercase

from tilenook.core.advice import Card
from tilenook.core.chance import Dice, seed_from
from tilenook.games.scrabble.coach.reasons import Choice
from tilenook.games.scrabble.coach.units import MISSED_WORDS, TWO_LETTERS
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.wordlists import everyday_vocabulary, is_english, offensive_words

_WORTH_LEARNING = 8
"""The points that knowing a word must have been worth."""
_MAX_LENGTH = 5
"""Longer words seldom come up twice."""


def cards_for(best: Choice, played: Choice, lexicon: Lexicon) -> tuple[Card, ...]:
    """The short, unusual words that a much better play made."""
    if best.score - played.score < _WORTH_LEARNING or not is_english(lexicon):
        return ()
    cards = []
    for word in dict.fromkeys(best.words):
        meaning = define(word, lexicon)
        if (
            meaning
            and best.tiles.spell(word) == word
            and len(word) <= _MAX_LENGTH
            and word not in played.words
            and word not in everyday_vocabulary()
        ):
            cards.append(_anagram(word, meaning) if word[2:] else _is_it_a_word(word, meaning))
    return tuple(cards)


def two_letter_cards(lexicon: Lexicon) -> list[Card]:
    """The words that are not everyday ones, mixed with pairs that only look like words."""
    pairs = ["".join(pair) for pair in product(ascii_uppercase, repeat=2)]
    plausible = [p for p in pairs if len({*p} & {*"AEIOU"}) == 1 and not {*p} & {*"CJQVXYZ"}]
    words = [
        p
        for p in pairs
        if p in lexicon and p not in everyday_vocabulary() and p not in offensive_words()
    ]
    others, dice = [p for p in plausible if p not in lexicon], Dice(seed_from("two letters"))
    words += [others.pop(dice.below(len(others))) for _ in range(min(len(words) // 2, len(others)))]
    shuffled = (words.pop(dice.below(len(words))) for _ in range(len(words)))
    return [_is_it_a_word(p, (define(p, lexicon) or "a word") * (p in lexicon)) for p in shuffled]


def _anagram(word: str, meaning: str) -> Card:
    letters = sorted(word, reverse="".join(sorted(word)) == word)
    clue = re.sub(r"\w{3,}", lambda found: _hidden_if_akin(found[0], word), meaning)
    question = f"Which word is made of {' '.join(letters)}? It means: {clue}."
    return Card(MISSED_WORDS, word, question, (word,), f"{word}: {meaning}.")


def _hidden_if_akin(text: str, word: str) -> str:
    return "___" if word.startswith(text.upper()) or text.upper().startswith(word) else text


def _is_it_a_word(pair: str, meaning: str) -> Card:
    answer, told = ("yes", f"{pair}: {meaning}.") if meaning else ("no", f"{pair} is not a word.")
    return Card(TWO_LETTERS, pair, f"Is {pair} a word?", (answer,), told, ("yes", "no"))
