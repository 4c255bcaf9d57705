"""What a guest is told of a game, and how it makes sure of what it is told."""

from typing import Any

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.game import AnyGame
from tilenook.core.match import AnyMatch
from tilenook.core.record import Header, Player, Record
from tilenook.games.scrabble import wordlists
from tilenook.games.scrabble.lexicon import Lexicon, Words
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.tiles import TileSet
from tilenook.net.messages import Position, converted
from tilenook.net.views import CHECKS

_HOSTS_LIST = "the host's words"


def check_shareable(game: AnyGame) -> None:
    if game.seats < 2:
        title = catalog.entry(game.name).title
        raise BadInput(
            f"This game of {title} is for one player. Host scrabble, or a duel of battleship."
        )


def shared_options(options: dict[str, Any], *, finished: bool) -> dict[str, Any]:
    """Without the path of a word list or, until the end, a starting position and its racks."""
    shared = {name: value for name, value in options.items() if finished or name != "position"}
    return shared | {"lexicon": _HOSTS_LIST} if _has_own_list(options) else shared


def shared_record(match: AnyMatch) -> Record:
    options = shared_options(match.header.options, finished=True)
    return replace(match.record(), header=replace(match.header, options=options))


def guest_game(position: Position) -> AnyGame:
    """The host's rules, built without opening any file that the host names."""
    game = catalog.restore_game(position.game, _with_shipped_list(position.options))
    check_shareable(game)
    if isinstance(game, Scrabble) and _has_own_list(position.options):
        return Scrabble(game.options, _AnyWord(game.tiles))
    return game


def checked_view(game: AnyGame, position: Position) -> Any:
    """The position's view, once it is clear that a front end can show both."""
    seats, outcome = range(game.seats), position.outcome
    named = {position.seat, position.turn, position.resigned, *position.away, *outcome.winners}
    view = converted(position.view, game.view_type)
    if not (
        named <= {None, *seats}
        and len(position.names) == len(outcome.scores) == len(outcome.figures) == game.seats
        and outcome.finished == (position.turn is None) == (position.record is not None)
        and view.seat == position.seat
        and (outcome.finished or view.turn == position.turn)
        and CHECKS[game.name](game, view, position.moves)
    ):
        raise BadInput("Its position is impossible.")
    return view


def guest_match(position: Position) -> AnyMatch | None:
    """The finished game as a guest keeps it, if it replays to what the host says."""
    if position.record is None:
        return None
    told = position.record.header
    players = (Player(name, remote=s != position.seat) for s, name in enumerate(position.names))
    header = Header(position.game, _with_shipped_list(told.options), told.seed, tuple(players))
    match = catalog.open_match(replace(position.record, header=header))
    if match.outcome != position.outcome:
        raise BadInput("Its record is not of this game.")
    return match


def _has_own_list(options: dict[str, Any]) -> bool:
    return "lexicon" in options and options["lexicon"] not in wordlists.SHIPPED


def _with_shipped_list(options: dict[str, Any]) -> dict[str, Any]:
    if not _has_own_list(options):
        return options
    return options | {"lexicon": "standard", "lexicon_hash": ""}


class _AnyWord(Lexicon):
    """Stands in for a list that only the host has, and leaves the verdict to the host."""

    def __init__(self, tiles: TileSet) -> None:
        super().__init__(_HOSTS_LIST, "", tiles, lambda: Words(frozenset(), 0), shipped=False)

    def __contains__(self, word: str) -> bool:
        return True
