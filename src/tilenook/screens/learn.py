"""Choosing a lesson."""

from msgspec import Struct

from tilenook import catalog
from tilenook.coach.learning import Standing, lesson_address, standings, suggestion
from tilenook.core.language import _, ngettext
from tilenook.screens.base import Screen, State


class LessonRow(Struct, frozen=True):
    game: str
    """Its title."""
    title: str
    about: str
    status: str
    is_suggested: bool
    address: str


class LearnState(State, frozen=True, kw_only=True):
    about: str
    lessons: tuple[LessonRow, ...]


class LearnScreen(Screen[LearnState]):
    def _state(self) -> LearnState:
        rows, suggested = [], suggestion(self.store)
        for game, spec in catalog.GAMES.items():
            begun = standings(self.store, game)
            for habit in spec.coach.habits if spec.coach.teacher else ():
                is_suggested = suggested == (game, habit)
                status = _("For you") if is_suggested else _status(begun.get(habit.code))
                about = _(spec.title), _(habit.title), _(habit.remedy), status, is_suggested
                rows.append(LessonRow(*about, lesson_address(game, habit.code)))
        return LearnState(
            title=_("Learn"),
            about=_(
                "Each lesson takes a minute or two on a board, and then gives you as many "
                "positions as you like. If a game is new to you, begin with its first."
            ),
            lessons=tuple(rows),
        )


def _status(standing: Standing | None) -> str:
    if standing is None:
        return ""
    if n := standing.solved:
        return ngettext("{n:,} solved", "{n:,} solved", n).format(n=n)
    return _("Begun") if standing.learned_after is None else _("Learned")
