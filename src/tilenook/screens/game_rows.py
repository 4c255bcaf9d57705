"""A saved game, as a line of a list."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.language import _
from tilenook.core.text import format_moves
from tilenook.session.wording import format_message
from tilenook.store import Store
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
    is_your_turn: bool
    """Whether another person waits for this one's move."""
    message: str = ""
    has_score: bool = False
    has_sheet: bool = False
    is_unclaimed: bool = False
    """Whether it is an import that counts for nobody."""


def game_rows(store: Store, games: Iterable[Summary]) -> list[GameRow]:
    with_others, waiting = store.friends.games_with_others(), store.turns.waiting()
    return [_row(game, game.id in with_others, game.id in waiting) for game in games]


def with_last_message(store: Store, row: GameRow) -> GameRow:
    """It is shown until the person has moved."""
    for last in store.messages.of_game(row.id, len(row.players))[-1:]:
        is_new = last.moves > store.games.summary(row.id).moves - len(row.players)
        if is_new and last.seat not in store.games.seats_here(row.id):
            return replace(row, message=format_message(row.players[last.seat], last.text))
    return row


def _row(game: Summary, has_others: bool, is_your_turn: bool) -> GameRow:
    spec, game_id, moves = catalog.spec(game.game), game.id or 0, format_moves(game.moves)
    scores, may_review = " : ".join(map(str, game.scores)), game.finished or not has_others
    return GameRow(
        game_id,
        _(spec.title),
        game.daily,
        game.names,
        game.scores,
        _("your turn") if is_your_turn else game.standing,
        spec.scoring.name_variant(game.variant),
        moves,
        _("score {scores} after {moves}").format(scores=scores, moves=moves),
        local_time(game.played),
        game.finished,
        may_review,
        may_review and bool(spec.analysis),
        is_your_turn,
    )
