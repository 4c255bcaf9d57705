"""What lists and `tilenook show` say of a game. It holds no secret."""

from datetime import UTC, datetime

from msgspec import Struct

from tilenook.core.match import AnyMatch
from tilenook.core.record import Help


class Summary(Struct, frozen=True):
    id: int | None
    game: str
    rules: str
    variant: str
    players: tuple[str, ...]
    scores: tuple[int, ...]
    finished: bool
    winners: tuple[int, ...]
    """Seats, counted from 1."""
    moves: int
    position: str
    help: tuple[Help, ...]
    daily: str | None
    played: datetime | None

    @property
    def standing(self) -> str:
        """How it stands, in a word or three."""
        if len(self.players) == 1 and self.winners:
            return "won" if self.finished else "won, playing on"
        if not self.finished:
            return "in progress"
        if len(self.winners) == 1:
            return f"{self.players[self.winners[0] - 1]} won"
        return "drawn" if self.winners else "over"


def summarise(match: AnyMatch, game_id: int | None = None) -> Summary:
    outcome = match.outcome
    return Summary(
        id=game_id,
        game=match.game.name,
        rules=match.game.rules,
        variant=match.game.variant,
        players=tuple(player.name for player in match.header.players),
        scores=outcome.scores,
        finished=outcome.finished,
        winners=tuple(seat + 1 for seat in outcome.winners),
        moves=match.moves,
        position=match.position,
        help=tuple(sorted(match.help)),
        daily=match.header.daily,
        played=now() if game_id else None,
    )


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def local_time(moment: datetime | None) -> str:
    return moment.astimezone().strftime("%Y-%m-%d %H:%M") if moment else ""
