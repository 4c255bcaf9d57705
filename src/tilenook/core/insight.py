"""The reason behind a move's value: what the engine expects to follow it."""

from msgspec import Struct

from tilenook.core.remarks import Phrase


class Sequel(Struct, frozen=True):
    move: str
    called: Phrase
    score: int
    share: float = 0
    """For a reply, how often it or one like it was chosen."""


class Insight(Struct, frozen=True):
    summary: Phrase
    sequels: tuple[Sequel, ...] = ()
    is_line: bool = False
    """Whether they follow one another to the end. Otherwise each is a reply that may come."""
