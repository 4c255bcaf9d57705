"""What travels on the one socket: a JSON object in each message. Neither side trusts the other."""

from contextlib import suppress
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import Record
from tilenook.core.rules import Outcome
from tilenook.core.text import printable, quoted
from tilenook.game_parts import NetworkPart
from tilenook.screens.base import Command, Go
from tilenook.screens.parts import Message
from tilenook.session.clock import Reading
from tilenook.session.local import LocalSession
from tilenook.session.updates import Absence
from tilenook.store.messages import ChatMessage
from tilenook.store.people import MAX_NAME_LENGTH

VERSION, VERSION_HEADER = "2", "Tilenook-Protocol"
"""A terminal and a server each send the header. A browser runs the server's own scripts."""
TERMINAL_PATH = "/seat"
"""Where a guest's terminal calls. Its code goes in a header, which no proxy logs."""
MAX_REQUEST_BYTES, MAX_REPLY_BYTES = 16_000, 1_000_000
_MAX_TEXT_LENGTH = 10_000

Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]


class Ask(Command, frozen=True):
    """What a board asks while a move is being made, such as its score. It changes nothing."""

    question: Any


class LookUp(Command, frozen=True):
    """A word that was tapped, on any screen: see `screens/lookup.py`."""

    word: Annotated[str, Meta(max_length=200)]
    keep: bool = False
    accept: bool = False


class KeepDraft(Command, frozen=True):
    board: str
    text: Annotated[str, Meta(max_length=4000)]


class Ping(Command, frozen=True):
    """A phone that has slept may hold a socket that died without a word."""

    is_hidden: bool = False
    """Whether the page is out of sight, so that its person may need a notice."""


class _Numbered(Struct, frozen=True):
    id: Annotated[int, Meta(ge=0, le=2**62)]
    """It rises with each of a page's commands, so that one which is sent again is known."""


class Request(_Numbered, frozen=True):
    stamp: str
    """That of the state which the command answers."""
    command: Any


class _FromServer(Struct, frozen=True, tag=True):
    pass


class Reply(_FromServer, frozen=True, omit_defaults=True):
    """It follows the state that its command brought about."""

    id: int | None
    error: str | None = None
    is_stale: bool = False
    """The state had changed, so the command was not carried out."""
    go: Go | None = None
    answer: Any = None


class Update(_FromServer, frozen=True):
    """For a browser: the fields of the State that have changed, which at first are all."""

    screen: str
    stamp: str
    address: str
    resume: dict[str, Any]
    changes: dict[str, Any]
    messages: list[Message]


class HostStatus(Struct, frozen=True):
    game_id: int | None
    save_error: str | None
    unjoined: tuple[int, ...]
    owes_record: bool
    notice: str


class Snapshot(_FromServer, frozen=True):
    """For a terminal, which draws with its own rules: all that one seat may know."""

    stamp: str
    game: str
    options: dict[str, Any]
    seat: int
    names: tuple[Name, ...]
    moves: Annotated[int, Meta(ge=0)]
    turn: int | None
    outcome: Outcome
    resigned: int | None
    view: Any
    record: Record | None
    """It is sent only once the game is over."""
    clocks: Reading | None = None
    absence: Absence | None = None
    host: HostStatus | None = None
    messages: tuple[ChatMessage, ...] = ()


class Gone(_FromServer, frozen=True, omit_defaults=True):
    """The server's last word: it is no use calling again."""

    reason: str
    is_signed_out: bool = False
    """Whether the page's key no longer works."""


ToTerminal: TypeAlias = Snapshot | Reply | Gone


def snapshot_of(session: LocalSession, stamp: str, *, for_host: bool) -> Snapshot:
    match, hosting, (seat,) = session.match, session.referee.hosting, session.here
    assert hosting
    secret = catalog.position_settings(match.rules.name)  # A starting position may hold the racks.
    options = network_of(match.rules.name).shared_options(match.header.options)
    unjoined = tuple(sorted(hosting.codes.keys() - hosting.joined))
    notice = printable(session.store.take_notice()) if for_host else ""
    status = HostStatus(
        session.game_id, session.save_error, unjoined, bool(hosting.awaiting_record), notice
    )
    return Snapshot(
        stamp,
        match.rules.name,
        {name: value for name, value in options.items() if name not in secret},
        seat,
        session.names,
        match.moves,
        match.turn,
        match.outcome,
        match.resigned,
        match.view(seat),
        shared_record(match) if match.finished else None,
        session.clocks(),
        session.absence,
        status if for_host else None,
        session.messages,
    )


def shared_record(match: AnyMatch) -> Record:
    """A record with no path of the host's in it."""
    options = network_of(match.rules.name).shared_options(match.header.options)
    return replace(match.record(), header=replace(match.header, options=options))


def network_of(game: str) -> NetworkPart[Any, Any]:
    network = catalog.spec(game).network
    assert network
    return network


def write(message: object) -> str:
    # A State's actions are classes.
    return msgspec.json.encode(message, enc_hook=lambda command: command.__name__).decode()


def read(data: str | bytes, kind: Any) -> Any:
    try:
        plain = msgspec.json.decode(data)
        is_safe = _is_safe(plain)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadInput(_("The message is not JSON.")) from None
    if not is_safe:
        raise BadInput(_("The message has a control character, or a value that is too large."))
    return converted(plain, kind)


def id_of(data: str) -> int | None:
    """A request that is refused needs its id in the reply, or its page would wait for ever."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return msgspec.json.decode(data, type=_Numbered).id
    return None


def converted(plain: object, kind: Any) -> Any:
    try:
        return msgspec.convert(plain, kind)
    except msgspec.ValidationError as error:
        told = _("The message is malformed: {why}.")
        raise BadInput(told.format(why=quoted(str(error)))) from None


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
