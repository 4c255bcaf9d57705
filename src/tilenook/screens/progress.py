"""Records, ratings and habits, a game at a time."""

from tilenook import catalog
from tilenook.core.language import _
from tilenook.screens.base import Link, Screen, State
from tilenook.stats import wording
from tilenook.stats.overview import game_played_last, overview


class ProgressState(State, frozen=True, kw_only=True):
    games: tuple[Link, ...]
    chosen: int
    about: str
    sections: tuple[wording.Section, ...]
    you: str
    """The player's name on a ladder."""
    scores_address: str


class ProgressScreen(Screen[ProgressState]):
    def state(self) -> ProgressState:
        game = catalog.spec(self.query.get("game") or game_played_last(self.store)).name
        found = overview(self.store, game)
        return ProgressState(
            title=_("Progress"),
            games=tuple(
                Link(_(s.title), f"/progress?game={s.name}") for s in catalog.GAMES.values()
            ),
            chosen=list(catalog.GAMES).index(game),
            about=wording.tell_games(found),
            sections=tuple(wording.sections(found)),
            you=_(wording.YOU),
            scores_address=f"/scores?game={game}",
        )
