"""What a person is held to: their level of advice, and the words that they have learned."""

from collections.abc import Iterable
from itertools import chain

from tilenook import catalog
from tilenook.core.language import N_
from tilenook.core.match import AnyMatch
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Meaning, Setting
from tilenook.store import Store
from tilenook.store.preferences import SETTINGS

LEVEL = "level"
"""Its name among the settings."""
LEVELS = tuple(
    dict.fromkeys(level for spec in catalog.GAMES.values() for level in spec.coach.levels)
)
"""The gentlest first."""
_TITLES = {"everyday": N_("Everyday words"), "expert": N_("All words")}
LEVEL_SETTING = Setting(
    N_("Word advice"),
    N_("The coach holds you to everyday words and those that you learn, or to all."),
    LEVEL,
    LEVELS[0],
    meanings=tuple(Meaning(level, _TITLES.get(level, level)) for level in LEVELS),
)


def chosen_level(store: Store) -> str:
    level = store.preferences.get(SETTINGS).get(LEVEL, "")
    return level if level in LEVELS else LEVELS[0]


def level_to_ask(game: str, level: str) -> str:
    return level if level in catalog.spec(game).coach.levels else ""


def level_for(store: Store, game: str, game_id: int | None) -> str:
    """The person's own level for a game of theirs, and the highest for any other.

    An id below 1 is that of a game here which could not be saved, and a file has none.
    """
    is_own = game_id is not None and (
        game_id < 1 or store.games.seats_here(game_id) or store.friends.hosting(game_id)
    )
    return level_to_ask(game, chosen_level(store) if is_own else LEVELS[-1])


def learned_words(store: Store, rules: AnyRules, game_id: int | None = None) -> tuple[str, ...]:
    """Those that the person knew when a saved game began or, with no id, knows now."""
    language = catalog.spec(rules.name).coach.language(rules)
    return store.vocabulary.words(language, game_id) if language else ()


def words_for_review(store: Store, match: AnyMatch, game_id: int | None) -> tuple[str, ...]:
    """Nothing is known of the words of those who played in a file."""
    is_own = game_id and game_id > 0 and store.games.seats_here(game_id)
    return learned_words(store, match.rules, game_id) if is_own else ()


def note_words_played(store: Store, match: AnyMatch, seats: Iterable[int]) -> None:
    rules, coach = match.rules, catalog.spec(match.rules.name).coach
    if language := coach.language(rules):
        played = (coach.words_played(rules, match.view(seat)) for seat in seats)
        store.vocabulary.add(language, chain.from_iterable(played))
