"""Everyone on this server: how they did today, and this person's record against each."""

from msgspec import Struct

from tilenook import catalog
from tilenook.coach.daily.days import GAMES, TRIES
from tilenook.core.language import _, format_number
from tilenook.core.names import shown_name
from tilenook.screens.base import Screen, State, address
from tilenook.screens.parts import Link
from tilenook.store.dates import today
from tilenook.store.people import Person
from tilenook.store.puzzles import Work
from tilenook.store.scores import Score


class PersonRow(Struct, frozen=True):
    id: int
    name: str
    is_you: bool
    records: tuple[str, ...]
    """Yours against them, in each game that you have played together."""
    challenges: tuple[Link, ...]
    puzzles: tuple[str, ...]
    daily_scores: tuple[str, ...]
    """With `puzzles`, their cells of today's table. Each is empty until there is a result."""


class PeopleState(State, frozen=True, kw_only=True):
    people: tuple[PersonRow, ...]
    today: tuple[PersonRow, ...]
    """Those with a result today: by the puzzles that they solved, and then by the fewest tries."""
    puzzle_titles: tuple[str, ...]
    game_titles: tuple[str, ...]
    key: str
    privacy: str
    manage_address: str


class PeopleScreen(Screen[PeopleState]):
    def _state(self) -> PeopleState:
        store, records = self.store, self.store.scores.against_others()
        work, scores = store.puzzles.of_everyone(today()), store.scores.of_daily_games(today())
        games = [spec for spec in catalog.GAMES.values() if self.visitor.has_board(spec.name)]

        def row(person: Person) -> PersonRow:
            is_you, form = person.id == store.person, {"company": "member", "member 2": person.name}
            return PersonRow(
                person.id,
                shown_name(person.name),
                is_you,
                tuple(
                    _format_record(own) for s in games if (own := records.get((person.id, s.name)))
                ),
                tuple(
                    Link(_(s.title), address(f"/new/{s.name}", **form))
                    for s in games
                    if s.network and not is_you
                ),
                tuple(_format_work(work.get((person.id, game), Work())) for game in GAMES),
                tuple(_format_score(scores.get((person.id, spec.name))) for spec in games),
            )

        def rank(row: PersonRow) -> tuple[int, int]:
            solved = [w for game in GAMES if (w := work.get((row.id, game), Work())).is_solved]
            return -len(solved), sum(len(each.results) for each in solved)

        rows = tuple(map(row, store.people.everyone()))
        privacy = _(
            "{owner} runs this server, and can see how you are getting on: your records, rating "
            "and habits. The others see only your name, today's table and their games with you."
        )
        return PeopleState(
            title=_("People"),
            people=rows,
            today=tuple(sorted((r for r in rows if any(r.puzzles + r.daily_scores)), key=rank)),
            puzzle_titles=tuple(_(spec.title) for spec in GAMES.values()),
            game_titles=tuple(_(spec.title) for spec in games),
            key=_("A puzzle shows the try that solved it, or x. A score marked * had help."),
            privacy="" if store.is_owners else privacy.format(owner=rows[0].name),
            manage_address="/members" if store.is_owners and self.visitor.server else "",
        )


def _format_record(scores: list[Score]) -> str:
    drawn = sum(score.drawn is True for score in scores)
    won = sum(bool(score.won) for score in scores) - drawn
    told = _("{game}: you won {won} and lost {lost}.")
    if drawn:
        told = _("{game}: you won {won}, lost {lost} and drew {drawn}.")
    title = _(catalog.spec(scores[0].game).title)
    return told.format(game=title, won=won, lost=len(scores) - won - drawn, drawn=drawn)


def _format_work(work: Work) -> str:
    return f"{len(work.results)}/{TRIES}" if work.is_solved else f"x/{TRIES}" * work.is_over


def _format_score(score: Score | None) -> str:
    if score is None:
        return ""
    if catalog.spec(score.game).scoring.fewer_is_better and not score.won:
        return _("lost")  # Its shots would look like a good score.
    return format_number(score.score) + "*" * bool(score.help)
