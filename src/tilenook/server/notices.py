"""Telling people that a game or a challenge waits for them."""

import asyncio
import time
from contextlib import suppress

from msgspec import Struct, json

from tilenook import catalog
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.text import listed
from tilenook.screens.bar import count_waiting
from tilenook.screens.challenges import format_challenge
from tilenook.screens.devices import NOTICE_LANGUAGE
from tilenook.server.pages import Pages
from tilenook.server.site import Site
from tilenook.store import Store
from tilenook.store.preferences import SETTINGS

SECONDS_OF_GRACE = 2.0
"""In this time a terminal, which looks at the store each second, can say that its person knows."""
_SECONDS_BETWEEN_CHALLENGES = 300
"""A challenge that is made again and again must not keep a phone ringing."""


class Notice(Struct, frozen=True):
    """What `browser/worker.js` shows. It holds no tile, ship, message or key."""

    text: str
    address: str
    waiting: int


class Notices:
    def __init__(self, site: Site, pages: Pages) -> None:
        self._site, self._pages = site, pages
        self._turns = dict[tuple[int, int], bool]()
        self._untold_since = dict[tuple[int, int], float]()
        self._challenges: set[tuple[int, int]] | None = None
        self._quiet_until = dict[tuple[int, int, str], float]()
        self._sending = set[asyncio.Task[None]]()

    def follow_store(self) -> None:
        """Call this often. The pages of whoever is newly waited for are drawn again at once."""
        store = self._site.store
        turns, challenges = store.turns.of_everyone(), store.challenges.of_everyone()
        awaited = {(who, c.id): c for c in challenges for who in c.answers if c.awaits(who)}
        # Those from before a restart were told of then.
        known = set(awaited) if self._challenges is None else self._challenges
        changed = (turns.keys() ^ self._turns.keys()) | (awaited.keys() ^ known)
        self._turns, self._challenges = turns, set(awaited)
        self._pages.draw_again_for({person for person, __ in changed})
        subscribers, looking = store.devices.subscribers(), self._pages.people_looking()
        for person, challenge_id in awaited.keys() - known:
            offer = awaited[person, challenge_id]
            kind = person, offer.challenger, offer.header.game
            if person in subscribers - looking and time.monotonic() >= self._quiet_until.get(
                kind, 0
            ):
                self._quiet_until[kind] = time.monotonic() + _SECONDS_BETWEEN_CHALLENGES
                own = _speak_to(store, person)
                self._send(own, format_challenge(own, offer), "/")
        untold = (turn for turn, is_told in turns.items() if turn[0] in subscribers and not is_told)
        now = time.monotonic()
        self._untold_since = {turn: self._untold_since.get(turn, now) for turn in untold}
        for (person, game_id), since in list(self._untold_since.items()):
            if person in looking or now >= since + SECONDS_OF_GRACE:
                del self._untold_since[person, game_id]
                (own := _speak_to(store, person)).turns.note_told(game_id)
                with suppress(TilenookError):
                    if person not in looking:
                        self._send(own, _format_turn(own, game_id), f"/game/{game_id}")

    def _send(self, store: Store, text: str, path: str) -> None:
        notice = json.encode(Notice(text, f"{path}?as={store.person}", count_waiting(store)))
        for subscription in store.devices.subscriptions(store.person):
            task = asyncio.create_task(self._site.push.send(store.person, subscription, notice))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)


def _speak_to(store: Store, person: int) -> Store:
    own = store.as_person(person)
    own.use_own_locale([own.preferences.get(SETTINGS).get(NOTICE_LANGUAGE, "")])
    return own


def _format_turn(store: Store, game_id: int) -> str:
    game, own = store.games.summary(game_id), store.games.seats_here(game_id)
    others = listed((name for seat, name in enumerate(game.names) if seat not in own), "and")
    told = _("It is your turn in {game} with {names}.")
    return told.format(game=_(catalog.spec(game.game).title), names=others)
