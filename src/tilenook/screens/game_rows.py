"""A saved game, as a line of a list."""

from collections.abc import Container

from msgspec import Struct

from tilenook import catalog
from tilenook.core.language import _
from tilenook.core.text import format_moves
from tilenook.store.dates import local_time
from tilenook.store.summary import Summary


class GameRow(Struct, frozen=True):
    id: int
    title: str
    daily: str | None
    players: tuple[str, ...]
    scores: tuple[int, ...]
    standing: str
    variant: str
    moves: str
    progress: str
    played: str
    is_finished: bool
    may_review: bool
    """Not while a friend is still playing, since that would tell their secrets."""
    may_analyse: bool
    has_score: bool = False
    is_unclaimed: bool = False
    """Whether it is an import that counts for nobody."""


def game_row(game: Summary, hosted: Container[int] = ()) -> GameRow:
    spec, game_id, moves = catalog.spec(game.game), game.id or 0, format_moves(game.moves)
    scores, may_review = " : ".join(map(str, game.scores)), game.finished or game_id not in hosted
    return GameRow(
        game_id,
        _(spec.title),
        game.daily,
        game.players,
        game.scores,
        game.standing,
        spec.scoring.name_variant(game.variant),
        moves,
        _("score {scores} after {moves}").format(scores=scores, moves=moves),
        local_time(game.played),
        game.finished,
        may_review,
        may_review and bool(spec.analysis),
    )
