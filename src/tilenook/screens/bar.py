"""What a browser shows around every screen: who is there, and how much waits for them."""

from contextlib import suppress

from msgspec import Struct

from tilenook.core.language import language
from tilenook.screens.challenges import name_among_others
from tilenook.screens.settings import ANIMATION, BROWSER_THEME
from tilenook.screens.visitor import Visitor
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import SETTINGS


class Bar(Struct, frozen=True):
    language: str
    theme: str = BROWSER_THEME.default
    animation: str = ANIMATION.default
    person: int = 0
    name: str = ""
    """Empty for a guest, and for someone who has the server to themselves."""
    waiting: int = 0


def bar_of(visitor: Visitor) -> Bar:
    store = visitor.store
    if visitor.guest:
        return Bar(language())
    own, name, waiting = store.preferences.get(SETTINGS), "", 0
    with suppress(StoreFailed):
        name, waiting = name_among_others(store), count_waiting(store)
    theme, animation = (own.get(each.name, each.default) for each in (BROWSER_THEME, ANIMATION))
    return Bar(language(), theme, animation, store.person, name, waiting)


def count_waiting(store: Store) -> int:
    """The games and the challenges in which someone waits for this person."""
    challenges = sum(each.awaits(store.person) for each in store.challenges.open())
    return len(store.turns.waiting()) + challenges
