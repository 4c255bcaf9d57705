"""Members' offers of a game to each other. It begins once all whom it names have accepted."""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import json

from tilenook import catalog
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Header, Player
from tilenook.store.database import Database
from tilenook.store.games import Games
from tilenook.store.people import People, challenge_names

Answer: TypeAlias = Literal["", "accepted", "declined"]

MAX_UNANSWERED = 40
"""From one person. It lets a teacher challenge a whole class."""


class Challenge(NamedTuple):
    id: int
    header: Header
    answers: dict[int, Answer]
    """By person, in the order of their seats."""
    follows: int | None
    """The game whose rematch it is."""
    game_id: int | None
    """Its game, once that has begun."""
    challenger: int

    @property
    def is_declined(self) -> bool:
        return "declined" in self.answers.values()

    def awaits(self, person: int) -> bool:
        return self.answers.get(person) == "" and not self.is_declined


class Challenges:
    def __init__(self, database: Database, games: Games, person: int) -> None:
        self._database, self._games, self._person = database, games, person

    def open(self) -> list[Challenge]:
        """This person's that have not begun. A declined one stays until its challenger drops it."""
        found = self._own("game_id IS NULL")
        return [each for each in found if each.challenger == self._person or not each.is_declined]

    def of_everyone(self) -> list[Challenge]:
        return self._where("game_id IS NULL")

    def rematch_of(self, game_id: int) -> Challenge | None:
        """The last one that was offered, and not declined."""
        found = self._own("follows = ?", game_id)
        return next((each for each in found[::-1] if not each.is_declined), None)

    def add(self, match: AnyMatch, people: Sequence[int], follows: int | None = None) -> None:
        """Offer a game with this one's options. It replaces an open one of its kind to them."""
        header = match.header
        answers: dict[int, Answer] = dict.fromkeys(people, "")
        answers[self._person] = "accepted"
        catalog.keep_files(header.game, header.options)
        with self._database.writing() as db:
            own = [each for each in self.open() if each.challenger == self._person]
            alike = [c for c in own if (c.header.game, {*c.answers}) == (header.game, {*people})]
            if len(own) - len(alike) >= MAX_UNANSWERED:
                told = _("You have {most} challenges open, which is the most. Take one back first.")
                raise IllegalMove(told.format(most=MAX_UNANSWERED))
            is_live = "EXISTS (SELECT 1 FROM games WHERE games.id = game_id AND playable)"
            db.execute(f"DELETE FROM challenges WHERE game_id IS NOT NULL AND NOT {is_live}")
            for old in alike:
                self.drop(old.id)
            # No id is used twice, or an answer to an old challenge could be taken for a new one's.
            row = time.time_ns() // 1000, json.encode(header), json.encode(answers), follows
            db.execute("INSERT INTO challenges VALUES (?, ?, ?, ?, NULL, ?)", (*row, self._person))

    def answer(self, challenge_id: int, answer: Answer) -> int | None:
        """Returns the game's id, if it has begun."""
        with self._database.writing() as db:
            found = next(iter(self._own("id = ?", challenge_id)), None)
            if found is None or found.is_declined:
                raise IllegalMove(_("That challenge is no longer open."))
            if not found.awaits(self._person):
                return found.game_id
            answers, game_id = found.answers | {self._person: answer}, None
            if set(answers.values()) == {"accepted"}:
                game_id = self._games.add_for_members(self._match(found), list(answers))
            query = "UPDATE challenges SET seats = ?, game_id = ? WHERE id = ?"
            db.execute(query, (json.encode(answers), game_id, challenge_id))
        return game_id

    def drop(self, challenge_id: int) -> None:
        """Take back one of this person's own."""
        with self._database.writing() as db:
            query = "DELETE FROM challenges WHERE id = ? AND person = ? AND game_id IS NULL"
            if not db.execute(query, (challenge_id, self._person)).rowcount:
                raise IllegalMove(_("That challenge is no longer open."))

    def _match(self, challenge: Challenge) -> AnyMatch:
        name_of = People(self._database).name_of
        players = tuple(Player(name_of(person), remote=True) for person in challenge.answers)
        rules = catalog.restore_rules(challenge.header.game, challenge.header.options)
        return catalog.new_match(rules, players)  # Who chose a seed would know the other's tiles.

    def _own(self, condition: str, *values: object) -> list[Challenge]:
        return self._where(f"{condition} AND {challenge_names(self._person)}", *values)

    def _where(self, condition: str, *values: object) -> list[Challenge]:
        query = f"SELECT * FROM challenges WHERE {condition} ORDER BY id"
        return self._database.select(_read, query, *values)


def _read(
    id_: int, header: bytes, seats: bytes, follows: int | None, game_id: int | None, person: int
) -> Challenge:
    answers, read = json.decode(seats, type=dict[int, Answer]), json.decode(header, type=Header)
    catalog.spec(read.game)
    return Challenge(id_, read, answers, follows, game_id, person)
