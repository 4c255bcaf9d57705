"""The level of advice: one setting, for the games that have a choice."""

from tilenook import catalog
from tilenook.core.settings import Setting
from tilenook.store import Store
from tilenook.store.preferences import SETTINGS

LEVEL = "level"
"""Its name among the settings."""
LEVELS = tuple(
    dict.fromkeys(level for spec in catalog.GAMES.values() for level in spec.coach.levels)
)
"""The gentlest first."""
LEVEL_SETTING = Setting(
    "Word advice",
    "At everyday you are held only to words that most people know, and at expert to them all.",
    LEVEL,
    LEVELS[0],
    LEVELS,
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
