"""What progress needs of the games played without help. No query reads them all."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from msgspec import UNSET, Struct, convert, json

from tilenook import catalog
from tilenook.core.record import Header
from tilenook.store import Store
from tilenook.store.reviews import Assessment
from tilenook.store.scores import Score, read_score
from tilenook.store.summary import read_summary

SCORE = "score"
"""The code of the record that every game has."""
_UNHELPED = """instr(CAST(entry AS TEXT), '"help":[]')"""


class Best(Struct, frozen=True):
    """A record, and the game that holds it."""

    variant: str
    code: str
    value: int
    detail: str = ""
    player: str = ""
    played: datetime | None = None
    game_id: int | None = None


class Duel(NamedTuple):
    """One person's game against one bot."""

    bot: str
    result: float
    """1 for a win, a half for a draw and 0 for a loss."""


class History:
    """A person's records, results and assessments in one kind of game."""

    def __init__(self, store: Store, game: str) -> None:
        self._database, self._scores = store.database, store.scores
        self._select, self._mine = store.database.select, f"person = {store.person}"
        self._game, measures = game, catalog.spec(game).scoring.measures()
        self.feat_titles = measures.FEATS if measures else {}

    def bests(self, variant: str, other_than: int = 0) -> list[Best]:
        """The records, leaving out a game if one is named. Of equals, the earliest holds it."""
        feats = (self._best_feat(variant, code, other_than) for code in self.feat_titles)
        return [best for found in (self._best_score(variant, other_than), *feats) for best in found]

    def scores(self, variants: Sequence[str], limit: int) -> list[tuple[int, int]]:
        """The latest scores with their ids, newest first."""
        query = (
            f"SELECT id, score FROM score_index WHERE {self._mine} AND game = ? AND variant = ? "
            "AND NOT helped ORDER BY id DESC LIMIT ?"
        )
        read = partial(self._select, lambda id_, score: (id_, int(score)), query)
        found = (row for variant in variants for row in read(self._game, variant, limit))
        return sorted(found, reverse=True)[:limit]

    def duels(self, variants: Sequence[str], limit: int) -> list[tuple[int, Duel]]:
        """The latest with their scores' ids, newest first. Deleting a game does not unplay it."""
        query = (
            "SELECT i.id, entry, header, summary FROM score_index i CROSS JOIN scores USING (id) "
            "LEFT JOIN games ON games.id = game_id "
            f"WHERE i.{self._mine} AND i.game = ? AND variant = ? AND NOT helped "
            """AND instr(CAST(entry AS TEXT), ' bot"]') ORDER BY i.id DESC LIMIT ?"""
        )
        read = partial(self._select, self._read_duel, query)
        found = (row for variant in variants for row in read(self._game, variant, limit) if row)
        return sorted(found, reverse=True)[:limit]

    def entry(self, game_id: int, seat: int) -> tuple[int, Score] | None:
        """A seat's score in a game, with its id."""
        query = "SELECT id, entry FROM scores WHERE game_id = ? AND seat = ?"
        return self._database.first(lambda n, entry: (n, read_score(entry)), query, game_id, seat)

    def feats_in(self, game_id: int, seat: int) -> list[Best]:
        query = "SELECT variant, code, value, detail FROM feats WHERE game_id = ? AND seat = ?"
        return self._select(_read_feat, query, game_id, seat)

    def assessments(self, level: str, limit: int) -> list[tuple[int, Assessment]]:
        """Those of the latest games that were reviewed whole, with their ids, newest first."""
        query = (
            "SELECT game_id, assessment FROM assessments "
            "CROSS JOIN scores USING (game_id, seat, person) "
            f"WHERE {self._mine} AND game = ? AND level IN ('', ?) AND {_UNHELPED} "
            """AND NOT instr(CAST(assessment AS TEXT), '"accuracy":null') """
            "ORDER BY id DESC LIMIT ?"
        )

        def read(game_id: int, data: bytes) -> tuple[int, Assessment]:
            return game_id, json.decode(data, type=Assessment)

        return self._select(read, query, self._game, level, limit)

    def _best_score(self, variant: str, other_than: int) -> list[Best]:
        s = self._scores.best(self._game, variant, other_than)
        return [Best(variant, SCORE, s.score, "", s.player, s.played, s.game_id)] if s else []

    def _best_feat(self, variant: str, code: str, other_than: int) -> list[Best]:
        def read(value: int, detail: str, entry: bytes) -> Best:
            feat, score = _read_feat(variant, code, value, detail), read_score(entry)
            return Best(
                variant, code, feat.value, feat.detail, score.player, score.played, score.game_id
            )

        query = (
            "SELECT value, detail, entry FROM feats f CROSS JOIN scores s USING (game_id, person) "
            f"WHERE {self._mine} AND f.game = ? AND variant = ? AND code = ? AND game_id != ? "
            f"AND ifnull(s.seat, f.seat) = f.seat AND {_UNHELPED} "
            "ORDER BY value DESC, game_id LIMIT 1"
        )
        return self._select(read, query, self._game, variant, code, other_than)

    def _read_duel(
        self, score_id: int, entry: bytes, header: bytes | None, summary: bytes
    ) -> tuple[int, Duel] | None:
        """Only its game tells a bot from a person with a bot's name, and release 1's draws."""
        score = read_score(entry)
        bots = [name.removesuffix(" bot").lower() for name in score.opponents]
        result = 0.5 if score.drawn is True else float(bool(score.won))
        if header is not None:
            bots = [who.bot for who in json.decode(header, type=Header).players if who.bot]
        if header is not None and score.drawn is UNSET:
            result /= len(read_summary(score.game_id or 0, summary).winners) or 1
        is_duel = len(bots) == len(score.opponents) == 1 and catalog.is_bot(self._game, bots[0])
        return (score_id, Duel(bots[0], result)) if is_duel else None


def _read_feat(*row: object) -> Best:
    return convert(dict(zip(Best.__struct_fields__, row, strict=False)), Best)
