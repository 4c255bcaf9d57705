"""What travels: a JSON object in each WebSocket message. Neither side trusts the other's."""

import logging
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.record import Record
from tilenook.core.rules import Outcome
from tilenook.core.text import listed, printable, quoted
from tilenook.game_parts import NetworkPart
from tilenook.game_spec import AnySpec
from tilenook.session.clock import Reading
from tilenook.session.plan import MAX_NAME_LENGTH

VERSION = 2
MAX_REQUEST_BYTES = 16_000
MAX_REPLY_BYTES = 1_000_000
_MAX_TEXT_LENGTH = 10_000

Kind = TypeVar("Kind")
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Reason: TypeAlias = Annotated[str, Meta(max_length=1000)]

SILENT_LOGGER = logging.Logger(__name__, logging.CRITICAL + 1)
SOCKET_OPTIONS: dict[str, Any] = {
    "compression": None,
    "open_timeout": 5,
    "ping_interval": 5,
    "ping_timeout": 10,
    "close_timeout": 1,
    "logger": SILENT_LOGGER,  # The library would print over the board.
}


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    """A guest's first message. Its shape is the same in every version."""

    version: int
    code: str
    name: Name = ""


class Move(_Message, frozen=True):
    after: int
    """How many moves came before it, so that one that is sent twice is made once."""
    text: str


class Resign(_Message, frozen=True):
    pass


class Receipt(_Message, frozen=True):
    """The guest has saved the finished record."""


Request: TypeAlias = Move | Resign | Receipt


class Snapshot(_Message, frozen=True, tag="position"):
    """All that one seat may know. It replaces the one before."""

    version: int
    game: str
    options: dict[str, Any]
    seat: int
    names: tuple[Name, ...]
    away: tuple[int, ...]
    moves: Annotated[int, Meta(ge=0)]
    turn: int | None
    outcome: Outcome
    resigned: int | None
    view: Any
    record: Record | None
    """The record is sent only once the game is over."""
    clocks: Reading | None = None


class RequestRefused(_Message, frozen=True, tag="refusal"):
    """The game is as it was, and the guest keeps its seat."""

    reason: Reason
    request: Request | None = None


class SeatRefused(_Message, frozen=True, tag="dismissal"):
    """The host's last word: it is no use calling again."""

    reason: Reason


Reply: TypeAlias = Snapshot | RequestRefused | SeatRefused


def check_networked(spec: AnySpec, seats: int) -> None:
    if seats < 2 or not spec.network:
        games = listed(name for name, each in catalog.GAMES.items() if each.network)
        alone = f"{'This game of ' * bool(spec.network)}{spec.title} is for one player."
        why = alone if seats < 2 else f"{spec.title} cannot be played over a network."
        raise BadInput(f"{why} Host {games}, for two or more.")


def write(message: _Message) -> str:
    return msgspec.json.encode(message).decode()


def read_hello(data: str | bytes) -> Hello:
    return converted(_plain(data), Hello)


def read_request(data: str | bytes) -> Request:
    request: Request = converted(_plain(data), Request)  # type: ignore[arg-type]
    return request


def read_reply(data: str | bytes) -> Reply:
    plain = _plain(data)
    if isinstance(plain, dict) and plain.get("version", VERSION) != VERSION:
        raise BadInput("It is from another version of tilenook.")
    reply: Reply = converted(plain, Reply)  # type: ignore[arg-type]
    return reply


def converted(plain: object, kind: type[Kind]) -> Kind:
    try:
        return msgspec.convert(plain, kind)
    except msgspec.ValidationError as error:
        raise BadInput(f"The message is malformed: {quoted(str(error))}.") from None


def _plain(data: str | bytes) -> object:
    try:
        plain = msgspec.json.decode(data)
        if _is_safe(plain):
            return plain
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadInput("The message is not JSON.") from None
    raise BadInput("The message has a control character, or a value that is too large.")


def _is_safe(value: object) -> bool:
    match value:
        case str():
            return len(value) <= _MAX_TEXT_LENGTH and printable(value) == value
        case int():
            return abs(value) < 2**63
        case list():
            return all(map(_is_safe, value))
        case dict():
            return all(map(_is_safe, [*value, *value.values()]))
    return True


def network_of(spec: AnySpec) -> NetworkPart[Any, Any]:
    assert spec.network
    return spec.network
