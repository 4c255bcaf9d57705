"""The level of advice: one setting, for the games that have a choice."""

from tilenook import catalog
from tilenook.core.settings import Setting
from tilenook.store import Store
from tilenook.store.preferences import SETTINGS

LEVEL = "level"
"""Its name among the settings."""
LEVELS = tuple(dict.fromkeys(level for spec in catalog.GAMES.values() for level in spec.levels))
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
    return level if level in catalog.spec(game).levels else ""
