"""What lists and `tilenook show` say of a game. It holds no secret."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any, get_args

from msgspec import Struct, json
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.names import shown_name
from tilenook.core.record import Help
from tilenook.store.dates import now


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
    def names(self) -> tuple[str, ...]:
        """The players', as the reader is to see them."""
        return tuple(map(shown_name, self.players))

    @property
    def standing(self) -> str:
        """How it stands, in a word or three."""
        if len(self.players) == 1 and self.winners:
            return _("won") if self.finished else _("won, playing on")
        if not self.finished:
            return _("in progress")
        if len(self.winners) == 1:
            return _("{name} won").format(name=self.names[self.winners[0] - 1])
        return _("drawn") if self.winners else _("over")


def summarise(match: AnyMatch, game_id: int | None = None) -> Summary:
    outcome = match.outcome
    return Summary(
        id=game_id,
        game=match.rules.name,
        rules=match.rules.rule_set,
        variant=catalog.variant_of(match),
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


def read_summary(game_id: int, data: bytes) -> Summary:
    summary = json.decode(data, type=Summary)
    seats = range(1, len(summary.players) + 1)
    fits = len(summary.scores) == len(seats) and set(summary.winners) <= set(seats)
    if not (fits and summary.id == game_id and summary.game in catalog.GAMES):
        raise ValueError("The summary contradicts itself.")
    return summary


def moves_in(game_id: int, summary: bytes) -> int:
    """The moves that a stored summary counts, or none if it cannot be read."""
    with suppress(ValueError, TypeError):
        return read_summary(game_id, summary).moves
    return 0


def help_in(summary: Any) -> list[Help]:
    """The help that a stored summary tells of, even if it is too damaged to decode."""
    with suppress(ValueError, TypeError):
        return list(json.decode(summary, type=Summary).help)
    after_names = str(summary).partition("]")[2]
    return [kind for kind in get_args(Help) if re.search(f'"{kind}"(?!:)', after_names)]


def rebuild_summary(match: AnyMatch, game_id: int, old: Any) -> Summary:
    """Only the `old` summary, which may be damaged, tells of help and of when the game was."""
    match.help.update(help_in(old))
    played = None
    if found := re.search(r"20[0-9-]{8}T[0-9:]{8}Z", str(old)):
        with suppress(ValueError):
            played = datetime.fromisoformat(found[0])
    return replace(summarise(match, game_id), played=played)
