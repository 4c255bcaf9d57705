"""The first screen, and the screen of today's games."""

from contextlib import suppress

from msgspec import Struct

from tilenook import catalog
from tilenook.coach.daily import days
from tilenook.coach.learning import lesson_address, suggestion
from tilenook.coach.levels import chosen_level
from tilenook.core.language import _, ngettext
from tilenook.core.text import sentence_case
from tilenook.screens.base import Command, Go, Screen, State
from tilenook.screens.challenges import (
    ChallengeCommand,
    ChallengeRow,
    challenge_rows,
    handle_challenge,
    name_among_others,
)
from tilenook.screens.daily import PuzzleLink, puzzle_links
from tilenook.screens.game_rows import GameRow, game_rows, with_last_message
from tilenook.session import plan as plans
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.dates import short_day, today

_UNFINISHED_SHOWN, _UNFINISHED_READ = 3, 100


class GameCard(Struct, frozen=True):
    name: str
    title: str
    about: str
    has_board: bool
    """Whether it can be played in this front end."""


class SuggestedLesson(Struct, frozen=True):
    """The one that a person's own games call for."""

    game: str
    title: str
    why: str
    address: str


class HomeState(State, frozen=True, kw_only=True):
    games: tuple[GameCard, ...]
    waiting: tuple[GameRow, ...] = ()
    """Every game in which another person waits for this one, the longest wait first."""
    challenges: tuple[ChallengeRow, ...] = ()
    name: str = ""
    """Empty for someone who has the store to themselves."""
    invitation: str = ""
    puzzles: tuple[PuzzleLink, ...] = ()
    latest: GameRow | None = None
    """The last game with a move to make: of the query's game, if it names one."""
    unfinished: tuple[GameRow, ...] = ()
    more_unfinished: str = ""
    practice: str = ""
    lesson: SuggestedLesson | None = None
    store_error: str = ""


class HomeScreen(Screen[HomeState]):
    commands = ChallengeCommand

    def _handle(self, command: ChallengeCommand) -> Go | None:
        return handle_challenge(self.store, command)

    def _state(self) -> HomeState:
        store, has_board = self.store, self.visitor.has_board
        games = tuple(
            GameCard(s.name, _(s.title), _(s.blurb), has_board(s.name))
            for s in catalog.GAMES.values()
        )
        try:
            latest = store.games.resumable(self.query.get("game"))
            with_others, waiting = store.friends.games_with_others(), store.turns.waiting()
            found = store.games.where("playable AND ?", True, _UNFINISHED_READ)
            # One with no move is worth coming back to only if someone else is in it.
            begun = [g for g in found if not g.finished and (g.moves or g.id in with_others)]
            begun = [game for game in begun if game.id not in waiting]
            turns = store.games.where(
                "playable AND id IN (SELECT game_id FROM turns WHERE person = ?)", store.person
            )
            due = sum(store.drills.counts(chosen_level(store)).values())
            more = max(len(begun) - _UNFINISHED_SHOWN, 0)
            return HomeState(
                title="",
                games=games,
                invitation=days.invitation(store),
                puzzles=puzzle_links(days.Day.read(store, today())),
                waiting=tuple(
                    with_last_message(store, row) for row in game_rows(store, turns[::-1])
                ),
                challenges=challenge_rows(store),
                name=name_among_others(store),
                latest=game_rows(store, [latest])[0] if latest else None,
                unfinished=tuple(game_rows(store, begun[:_UNFINISHED_SHOWN])),
                more_unfinished=_format_more(more) if more else "",
                practice=_format_due(due) if due else "",
                lesson=_suggested_lesson(store),
            )
        except StoreFailed as error:  # Play needs no store.
            return HomeState(title="", games=games, store_error=self.visitor.explain(error))


class PlayToday(Command, frozen=True):
    game: str


class TodayState(State, frozen=True, kw_only=True):
    date: str
    about: str
    games: tuple[GameCard, ...]


class TodayScreen(Screen[TodayState]):
    commands = PlayToday

    def _state(self) -> TodayState:
        return TodayState(
            title=_("Today's game"),
            date=short_day(today()),
            about=_("Everyone gets the same game today, and the first attempt counts."),
            games=tuple(
                GameCard(spec.name, _(spec.title), self._standing(spec.name), True)
                for spec in catalog.GAMES.values()
                if self.visitor.has_board(spec.name)
            ),
        )

    def _handle(self, command: PlayToday) -> Go:
        referee = plans.daily(self.store, catalog.spec(command.game).name, self.visitor.names)
        return Go(f"/game/{self.visitor.games.add(referee)}")

    def _standing(self, game: str) -> str:
        with suppress(StoreFailed):
            if (first := self.store.games.first_daily(game, f"{today()}")) is not None:
                for saved in game_rows(self.store, self.store.games.where("id = ?", first)):
                    return f"{sentence_case(saved.standing)}, {saved.progress}"
                return _("Played already")
        return _("Not played yet: {rules}").format(rules=plans.daily_rules(game))


def _suggested_lesson(store: Store) -> SuggestedLesson | None:
    if (found := suggestion(store)) is None:
        return None
    game, habit = found
    about = _(catalog.spec(game).title), _(habit.title), _(habit.fault)
    return SuggestedLesson(*about, lesson_address(game, habit.code))


def _format_more(count: int) -> str:
    told = ngettext("{n} more game is under way", "{n} more games are under way", count)
    return told.format(n=count)


def _format_due(count: int) -> str:
    told = ngettext(
        "The coach has {n} thing for you to practise.",
        "The coach has {n} things for you to practise.",
        count,
    )
    return told.format(n=count)
