"""Records, ratings and habits, a game at a time."""

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import sentences
from tilenook.screens.base import State, SummingScreen
from tilenook.screens.parts import Link
from tilenook.stats import wording
from tilenook.stats.overview import Overview, game_played_last, overview


class ProgressState(State, frozen=True, kw_only=True):
    games: tuple[Link, ...]
    chosen: int
    about: str
    sections: tuple[wording.Section, ...]
    you: str
    """The player's name on a ladder."""
    scores_address: str


class ProgressScreen(SummingScreen[ProgressState, Overview]):
    """With a `member` in its address, it is the owner's look at that member's."""

    def _add_up(self) -> Overview:
        member = self._number("member")
        store = self.store.as_person(member) if member else self.store
        return overview(store, catalog.spec(self.query.get("game") or game_played_last(store)).name)

    def _state(self) -> ProgressState:
        title, path, name = _("Progress"), "/progress", ""
        if member := self._number("member"):
            if not (name := self.store.people.name_of(member)):
                raise BadInput(_("That person is no longer here."))
            title, path = _("{name}'s progress").format(name=name), f"/members/{member}/progress"
        found, game = self._sums, self._sums.game
        about = wording.format_games(found)
        if member:
            whose = _('This is the page that {name} sees, so "you" means {name}.').format(name=name)
            about = sentences(whose, about) if found.games else _("No game of theirs counts yet.")
        return ProgressState(
            title=title,
            games=tuple(Link(_(s.title), f"{path}?game={s.name}") for s in catalog.GAMES.values()),
            chosen=list(catalog.GAMES).index(game),
            about=about,
            sections=tuple(wording.sections(found)),
            you=name or _(wording.YOU),
            scores_address="" if member else f"/scores?game={game}",
        )
