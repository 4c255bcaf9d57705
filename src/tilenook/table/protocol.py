"""What line mode and the full-screen app need of a game, here or across a network."""

from collections.abc import Callable
from typing import Any, Protocol

from tilenook.core.chance import Dice
from tilenook.core.game import AnyGame, Outcome
from tilenook.core.record import Help, Player
from tilenook.core.text import listed


class Table(Protocol):
    """Use it from one thread. What it refuses raises a TilenookError and changes nothing."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def players(self) -> tuple[Player, ...]: ...

    @property
    def here(self) -> tuple[int, ...]:
        """The seats of the people at this terminal. The rest are bots, or people elsewhere."""

    @property
    def turn(self) -> int | None: ...

    @property
    def outcome(self) -> Outcome: ...

    @property
    def resigned(self) -> int | None: ...

    @property
    def game_id(self) -> int | None:
        """Its number in this user's store, once it is there."""

    @property
    def offers_help(self) -> bool:
        """Whether undo and hints are to be had. Over a network they are not."""

    @property
    def warning(self) -> str | None:
        """What is wrong for now, such as that moves are not being saved."""

    @property
    def absence(self) -> str:
        """Who is not connected, or else nothing. It is short enough for a title bar."""

    @property
    def pending(self) -> bool:
        """Whether another program has yet to answer, as the host must to a move."""

    def view(self, seat: int) -> Any: ...

    def dice(self, seat: int) -> Dice: ...

    def play(self, move: Any) -> None:
        """Make the move, or its text, for the seat whose turn it is, and save it.

        If it is left `pending`, then `catch_up` takes it in later, or raises its refusal.
        """

    def resign(self, seat: int) -> None: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...

    def note_help(self, kind: Help) -> None: ...

    def watch(self, wake: Callable[[], None]) -> None:
        """Have `wake` called, from any thread, when there is something to catch up with."""

    def catch_up(self) -> bool:
        """Take in what has happened elsewhere, up to the first move. True if there was one."""

    def close(self) -> None: ...


def verdict(table: Table) -> str:
    """How a finished game ended, in a sentence."""
    names = [player.name for player in table.players]
    outcome = table.outcome
    winners = [names[seat] for seat in outcome.winners]
    if len(names) == 1:
        return f"{'You won' if winners else 'Game over'}. Final score: {outcome.scores[0]}."
    cause = "" if table.resigned is None else f"{names[table.resigned]} resigned. "
    if len(winners) == 1:
        return f"{cause}{winners[0]} wins!"
    return f"{cause}A draw between {listed(winners or names, 'and')}."


def parting(table: Table) -> str:
    """How the game stands, for one who leaves it."""
    scores = zip(table.players, table.outcome.scores, strict=True)
    standing = ", ".join(f"{player.name} {score}" for player, score in scores)
    if table.game.seats == 1:
        standing = "" if table.outcome.finished else f"Score: {table.outcome.scores[0]}."
    else:
        standing = f"Scores: {standing}."
    kept = table.warning or (
        f"The game is saved, as number {table.game_id}." if table.game_id else ""
    )
    return " ".join(
        filter(None, [verdict(table) if table.outcome.finished else "", standing, kept])
    )
