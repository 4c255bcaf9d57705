"""What a word game gives for looking words up and studying them. All is spelled as it is read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from msgspec import Struct

from tilenook.core.language import N_, _
from tilenook.core.settings import Setting, Settings

if TYPE_CHECKING:
    from tilenook.core.advice import Card

MISSED, LOOKED_UP, QUIZZED = "missed-words", "looked-up-words", "quiz-words"
DECKS = {
    MISSED: N_("Words that you missed"),
    LOOKED_UP: N_("Words that you looked up"),
    QUIZZED: N_("Words from searches and quizzes"),
}
SEARCH = tuple(
    Setting(label, about, name, metavar=metavar)
    for name, metavar, label, about in (
        ("length", "N[-M]", N_("Length"), N_("How many tiles, such as 7 or 2-3.")),
        ("anagram", "TILES", N_("Anagram of"), N_("Words of all these tiles. A ? is a blank.")),
        (
            "pattern",
            "P",
            N_("Pattern"),
            N_("A ? is any letter, * is any run, and [JQXZ] is one of those."),
        ),
        (
            "probability",
            "A-B",
            N_("Probability"),
            N_("1-100 is the hundred likeliest draws of each length."),
        ),
        ("rack", "TILES", N_("Made from"), N_("Words of some of these tiles. A ? is a blank.")),
        (
            "holds",
            "LETTERS",
            N_("With the letters"),
            N_("Words that have all these letters, in any order."),
        ),
        ("stem", "TILES", N_("Stem"), N_("Words of these tiles and one more, such as TISANE.")),
        ("consonants", "N[-M]", N_("Consonants"), N_("How many, such as 0-1.")),
    )
)
"""A search finds the words that meet all of those that are given."""


class Entry(Struct, frozen=True):
    """A word of a list. The fields are the keys of `words search --json`."""

    word: str
    alphagram: str
    probability: int
    """The alphagram's rank among those of its length, from 1."""
    front_hooks: str
    back_hooks: str
    definition: str | None


class Anagrams(Struct, frozen=True, tag=True, omit_defaults=True):
    """A card that asks for every word of some tiles. It can be asked without its list."""

    deck: str
    word_list: str
    language: str
    tiles: tuple[str, ...]
    words: tuple[Entry, ...]
    subject: str
    """The word that it was made for."""
    unasked: tuple[str, ...] = ()
    """Offensive words of these tiles, which are no wrong answer either."""

    @property
    def key(self) -> str:
        return anagrams_key(self.word_list, self.words[0].alphagram)

    @property
    def meaning(self) -> str | None:
        return next((each.definition for each in self.words if each.word == self.subject), None)

    @property
    def explanation(self) -> str:
        told = _("{word}: {meaning}.") if self.meaning else _("{word} is a word.")
        return told.format(word=self.subject, meaning=self.meaning)


def anagrams_key(word_list: str, alphagram: str) -> str:
    """Some tiles have one card, whether they were missed in a game, looked up or quizzed."""
    return f"{word_list} {alphagram}"


class WordSet(NamedTuple):
    title: str
    search: Settings


class Found(Protocol):
    """The words of a search."""

    def __len__(self) -> int: ...

    def entries(self, skip: int, count: int) -> list[Entry]: ...

    def questions(self) -> dict[str, str]:
        """Each alphagram that a quiz asks, the likeliest first, with one of its words."""


class WordBook(Protocol):
    """A word list, to ask questions of. The first may take a second, so ask them in a thread."""

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> str:
        """As a person's vocabulary knows it. It is empty if that has no use for these words."""

    def warm_up(self) -> None: ...

    def sets(self) -> list[WordSet]: ...

    def search(self, values: Settings) -> Found:
        """`values` are those of `SEARCH`."""

    def look_up(self, text: str) -> tuple[str, list[Entry]]:
        """The word as the list would spell it, and the words of its tiles."""

    def card(self, word: str, deck: str) -> Anagrams:
        """`word` is one that `questions` or `look_up` gave."""


class WordsPart(Protocol):
    """What a word game's study.py has."""

    def list_names(self) -> Sequence[str]:
        """The lists that anyone may choose, the default first."""

    def open_book(self, settings: Settings) -> WordBook:
        """The settings are the game's own, and may name a file."""

    def book_of(self, rules: Any) -> WordBook: ...

    def taught_by(self, card: "Card") -> tuple[str, list[str]]:
        """The language and the words that someone knows who answers a card."""

    def forbids_checking(self, options: dict[str, Any]) -> bool:
        """Whether a game with these options leaves it to the players to know what is a word."""
