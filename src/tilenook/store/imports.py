"""Games that come in as files: knowing one that is here already, and whom it counts for."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from typing import Literal

from msgspec import json

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Header
from tilenook.core.scoresheet import SHEET_TAG
from tilenook.store import deals
from tilenook.store.database import Database
from tilenook.store.events import (
    one_leads_to_other,
    rules_of,
)
from tilenook.store.games import NEWEST, Games, add_seats
from tilenook.store.schema import NOBODY
from tilenook.store.scores import Scores, read_score
from tilenook.store.summary import Summary

_OWNED_IF_IN = "seats_here", "hosted", "scores"


class Imports:
    def __init__(self, database: Database, games: Games, scores: Scores, person: int) -> None:
        self._database, self._games, self._scores, self._person = database, games, scores, person

    def take_in(self, match: AnyMatch) -> tuple[int, Literal["new", "known", "longer"]]:
        """Keep a game from a file, unless it is here. It is nobody's until it is claimed.

        Returns its id, and how it compares with what was here.
        """
        with self._database.writing() as db:
            for game_id in deals.games_with_deal(db, match.header):
                with suppress(BadInput):
                    here, point = self._games.load(game_id)
                    is_longer = len(here.events) < len(match.events)
                    # With a shared deal, a friend's game may well begin as yours did.
                    is_kept_apart = self._games.keeper(game_id) == NOBODY or (
                        deals.is_shared(here.header) and point.own_seats
                    )
                    if (is_longer and is_kept_apart) or not _is_same_game(here, match):
                        continue
                    db.execute(f"UPDATE games SET recency = {NEWEST} WHERE id = ?", (game_id,))
                    if not is_longer:
                        return game_id, "known"
                    db.execute("DELETE FROM seats_here WHERE game_id = ?", (game_id,))
                    self._games.save(match, point)
                    return game_id, "longer"
            return self._games.add_again(match).id, "new"

    def unclaimed(self, game_ids: Collection[int]) -> set[int]:
        """Those of these games that are imports, and that no player has said were theirs."""
        owned = (f"NOT EXISTS (SELECT 1 FROM {t} WHERE game_id = games.id)" for t in _OWNED_IF_IN)
        query = (
            "SELECT id, header FROM games WHERE id IN (SELECT value FROM json_each(?)) "
            f"AND +person = {self._person} AND {' AND '.join(owned)}"
        )

        def read(game_id: int, header: bytes) -> int:
            return 0 if all(p.bot for p in json.decode(header, type=Header).players) else game_id

        return set(self._database.select(read, query, json.encode(game_ids).decode())) - {0}

    def typed_in(self, game_ids: Collection[int]) -> set[int]:
        """Those of these games that were entered from a scoresheet."""
        query = (
            "SELECT id FROM games WHERE id IN (SELECT value FROM json_each(?)) AND instr(header, ?)"
        )
        ids, tag = json.encode(game_ids).decode(), f'"{SHEET_TAG}":'.encode()
        return set(self._database.select(int, query, ids, tag))

    def claim(self, game_id: int, seats: Collection[int]) -> None:
        """Count an imported game for whoever played these seats."""
        with self._database.writing() as db:
            match, point = self._games.load(game_id)
            summary, players = self._games.summary(game_id), match.header.players
            is_hosted = db.execute("SELECT 1 FROM hosted WHERE game_id = ?", (game_id,)).fetchone()
            if is_hosted and not point.own_seats:
                message = _("Every seat of game {id} was given to a friend.")
                raise BadInput(message.format(id=game_id))
            for seat in seats:
                if not 0 <= seat < len(players) or players[seat].bot:
                    message = _("No person played seat {seat} of game {id}.")
                    raise BadInput(message.format(seat=seat + 1, id=game_id))
            query = "SELECT seat FROM scores WHERE game_id = ?"
            scored = {seat for (seat,) in db.execute(query, (game_id,))}
            if (owners := set(point.own_seats) or scored - {None}) and owners != set(seats):
                message = _(
                    "Game {id} already counts for {name}. If that is wrong, remove its score first."
                )
                raise BadInput(message.format(id=game_id, name=players[min(owners)].name))
            if not scored and (twin := self._counted_twin(db, match, summary)):
                raise BadInput(_("This game already counts, as game {id}.").format(id=twin))
            add_seats(db, game_id, dict.fromkeys(seats, self._person))
            if not scored:
                self._scores.note(match, summary)

    def _counted_twin(self, db: sqlite3.Connection, match: AnyMatch, game: Summary) -> int | None:
        """The id of a copy that counts already. One with no deal is known by its score alone."""
        query = (
            "SELECT entry FROM scores WHERE person = ? AND game = ? AND game_id IS NOT NULL "
            "AND game_id NOT IN (SELECT game_id FROM deals)"
        )
        results = {*zip(game.players, match.outcome.metric, strict=False)} if game.finished else ()
        for score in self._database.select(read_score, query, self._person, game.game):
            players = sorted((score.player, *score.opponents))
            is_alike = (score.variant, players) == (game.variant, sorted(game.players))
            if is_alike and (score.player, score.score) in results:
                return score.game_id
        return deals.counted_twin(db, game, self._person)


def _is_same_game(here: AnyMatch, offered: AnyMatch) -> bool:
    """A file with no move, such as resume.txt, starts afresh a game that has since gone on."""
    same_players = here.header.players == offered.header.players
    return (
        rules_of(here.header) == rules_of(offered.header)
        and one_leads_to_other(here.events, offered.events)
        and (same_players or not deals.is_shared(here.header))
        and bool(offered.moves or not here.moves)
    )
