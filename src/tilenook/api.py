"""The public face of a match and of an engine. Seats, rows and columns count from 0."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeAlias

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.chance import MAX_SEED, Dice, seed_from
from tilenook.core.engine import AnyEngine, Budget, Rated
from tilenook.core.errors import BadInput, UnreadableMove, without_tip
from tilenook.core.match import AnyMatch, Match
from tilenook.core.record import Header, Record
from tilenook.core.rules import AnyRules
from tilenook.core.settings import as_text
from tilenook.core.text import described, printable, within
from tilenook.games.battleship import view as battleship
from tilenook.games.scrabble import state as scrabble
from tilenook.games.twenty48 import rules as twenty48
from tilenook.writing import WouldLose, write_file

Twenty48View: TypeAlias = twenty48.View
ScrabbleView: TypeAlias = scrabble.View
BattleshipView: TypeAlias = battleship.View

MAX_NODES = 10**12


class Game:
    """A game of "2048", "scrabble" or "battleship". Options are named as the command's flags."""

    _is_from_view = False

    def __init__(self, name: str, *, seed: int | None = None, **options: object) -> None:
        self._match = start_match(catalog.make_rules(str(name), as_settings(options)), seed)

    @classmethod
    def load(cls, path: str | PathLike[str], **options: object) -> Self:
        """Open a record, a resume.txt or a GCG file. Scrabble may need `lexicon` and `tiles`."""
        from tilenook.game_parts import ScoreList
        from tilenook.store.files import read_game_file

        found = read_game_file(Path(path), as_settings(options))
        if isinstance(found, ScoreList):
            raise BadInput(f"{printable(str(path))} holds no game.")
        game = cls.__new__(cls)
        game._match = found
        return game

    @classmethod
    def from_view(cls, view: object, seed: int | None = None) -> Self:
        """A game to look ahead in, which stands as the view shows.

        What the view does not tell (the other racks, the enemy's fleet, the tiles to come) is
        dealt afresh from the seed, to fit all that it does tell.
        """
        rules = catalog.rules_of_view(view)
        chosen = catalog.new_seed() if seed is None else whole(seed, "The seed", 0, MAX_SEED)
        header = replace(_header_for(rules), seed=chosen)
        start = rules.sample_state(view, Dice(seed_from("imagine", header.seed)))
        game = cls.__new__(cls)
        game._match, game._is_from_view = Match(rules, Record(header=header), start), True
        return game

    def copy(self) -> Self:
        """A game that goes its own way from here. The same moves meet the same chance in both."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _match=self._match.copy())
        return twin

    __copy__ = copy

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write a record, which `load` and the commands show, review and import can read.

        Without `force`, it replaces no file but another record.
        """
        from tilenook.store.files import RECORD, replaces_only

        if self._is_from_view:
            raise BadInput(
                "A game that was made from a view has no beginning, so it has no record."
            )
        text = catalog.export(self._match)
        try:
            write_file(Path(path), text.encode(), None if force else replaces_only(RECORD, text))
        except WouldLose as error:
            raise BadInput(without_tip(error), tip="To replace it, pass force=True.") from None

    @property
    def name(self) -> str:
        return self._match.rules.name

    @property
    def seed(self) -> int:
        return self._match.header.seed

    @property
    def turn(self) -> int | None:
        """The seat that may move, if any."""
        return self._match.turn

    @property
    def finished(self) -> bool:
        return self._match.finished

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points, or in Battleship its hits."""
        return self._match.outcome.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won. More than one is a draw."""
        return self._match.outcome.winners

    @property
    def history(self) -> list[str]:
        """The moves so far, as text."""
        events = self._match.events
        return [event.text for event in events if event.is_move]

    @cached_property
    def engine(self) -> "Engine":
        """The engine for this game's options. It answers for any view under the same ones."""
        return _engine_for(self._match.rules)

    def view(self, seat: int | None = None) -> Any:
        """What a seat knows: by default, the seat to move. Each game has its own type of view."""
        return self._match.rules.with_options(self._match.view(seat))

    def dice(self) -> Dice:
        """The dice that the arena would give the seat to move, for this move."""
        return self._match.dice(self.turn or 0)

    def play(self, move: object) -> None:
        """Make a move, given as text or as a view or the engine offered it."""
        play_move(self._match, move)

    def undo(self) -> None:
        """Take back the last move. Chance will not do otherwise the second time."""
        self._match.undo()

    def __str__(self) -> str:
        names = [player.name for player in self._match.header.players]
        return catalog.spec(self.name).draw(self._match.rules, self._match.view(), names)

    def __repr__(self) -> str:
        return f"<Game of {self.name}, seed {self.seed}, after move {self._match.moves}>"


class Engine:
    """Answers questions about views. Take one from `Game.engine`, or as a bot's third argument."""

    def __init__(self, rules: AnyRules, engine: AnyEngine) -> None:
        self._rules = rules
        self._engine = engine

    def moves(self, view: Any, *, exchanges: bool = False) -> list[Rated]:
        """Every legal slide, word play or single shot, best first by its value with no search.

        With `exchanges`, each different exchange of Scrabble tiles is among them.
        """
        budget = Budget(nodes=0, exchanges=bool(exchanges))
        return list(self._engine.rank(self._checked(view), budget).moves)

    def rank(
        self, view: Any, *, nodes: int | None = None, seconds: float | None = None
    ) -> list[Rated]:
        """The best moves after a search, best first. A budget of nodes repeats; seconds do not."""
        return list(self._engine.rank(self._checked(view), as_budget(nodes, seconds)).moves)

    def choose(
        self,
        view: Any,
        bot: str | int = "best",
        dice: Dice | None = None,
        *,
        nodes: int | None = None,
    ) -> object:
        """The move of a built-in bot, given by its name or a rating, ready for `Game.play`."""
        level = catalog.checked_bot(self._rules, str(bot))
        return self._engine.choose(self._checked(view), level, dice or Dice(0), as_budget(nodes))

    def _checked(self, view: object) -> object:
        if not isinstance(view, self._rules.view_type):
            name = self._rules.name
            raise BadInput(f"{described(view)} is not a view of {name}. Pass game.view().")
        return view


@lru_cache(maxsize=4)
def _engine_for(rules: AnyRules) -> Engine:
    """Games that are copied, or made from views, share their rules and so their engine."""
    return Engine(rules, catalog.make_engine(rules))


@lru_cache(maxsize=4)
def _header_for(rules: AnyRules) -> Header:
    return catalog.new_match(rules).header


def as_settings(options: Mapping[str, object]) -> dict[str, str]:
    """Keywords as the text that flags would give."""
    return {name: as_text(value) for name, value in options.items() if value is not None}


def as_budget(nodes: int | None, seconds: float | None = None) -> Budget:
    if seconds is not None and not 0 < seconds < float("inf"):
        raise BadInput(f"The seconds must be a number above 0, not {seconds}.")
    return Budget(None if nodes is None else whole(nodes, "The nodes", 0, MAX_NODES), seconds)


def whole(number: Any, what: str, lowest: int, highest: int) -> int:
    """A caller's integer, which may be NumPy's, within limits."""
    if not hasattr(number, "__index__"):
        raise BadInput(f"{what} must be a whole number, not {described(number)}.")
    return within(int(number), what, lowest, highest)


def start_match(rules: AnyRules, seed: int | None) -> AnyMatch:
    chosen = None if seed is None else whole(seed, "The seed", 0, MAX_SEED)
    return catalog.new_match(rules, seed=chosen, is_chosen=chosen is not None)


def play_move(match: AnyMatch, offered: object) -> None:
    match.play(as_move(match.rules, offered))


def as_move(rules: AnyRules, offered: object) -> Any:
    """Whatever a program offered, as a move or its text, if it is a move of this game at all."""
    move = offered.move if isinstance(offered, Rated) else offered
    if not isinstance(move, str):
        move = catalog.spec(rules.name).programs.as_move(move)
    if move is None:
        raise UnreadableMove(f"{described(offered)} is no move.")
    return move
