"""Users' bots: packed where the arena is asked for, and unpacked where the games are played."""

import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from importlib import import_module
from itertools import count
from pathlib import Path
from traceback import TracebackException, extract_tb
from types import ModuleType
from typing import Any

from msgspec import Struct

from tilenook import catalog
from tilenook.arena.imports import bot_folder
from tilenook.core.errors import BadInput
from tilenook.core.rules import AnyRules
from tilenook.core.text import described, listed, printable, quoted
from tilenook.reading import read_text
from tilenook.session.own_bots import is_own

SECONDS_TO_LOAD = 120
_PROGRAM = "cmd:"
_OWN_KINDS = "file.py:Name", "module:Name", "cmd:PROGRAM"
_MEGABYTES = 20
_MAX_MESSAGE_LENGTH = 200
_TRACEBACK_LINES = 40
_FILE_NUMBERS = count()
_OUR_FOLDER = str(Path(__file__).parent.parent)


class Entrant(Struct, frozen=True):
    """A bot, in a form that can travel to a machine that has none of the user's files."""

    name: str
    built_in: bool = False
    path: str = ""
    """Its file or, for a program, the folder to run it in."""
    source: str = ""
    pickled: bytes = b""
    command: str = ""


class Forfeited(Exception):
    """A user's bot forfeits the game, for this reason."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason)
        self.traceback = traceback


def pack(bot: object, rules: AnyRules) -> Entrant:
    if not isinstance(bot, str | int):
        return _pack_object(bot)
    if is_own(bot := str(bot)):
        return pack_own(bot)
    return Entrant(catalog.checked_bot(rules, bot, _OWN_KINDS), built_in=True)


def pack_own(bot: str) -> Entrant:
    if bot.startswith(_PROGRAM) and (command := bot.removeprefix(_PROGRAM).strip()):
        return Entrant(printable(bot), path=str(Path.cwd()), command=command)
    place, _, name = bot.rpartition(":")
    if not place or not all(part.isidentifier() for part in name.split(".")):
        raise BadInput(f"There is no bot {quoted(bot)}. Your own is {listed(_OWN_KINDS)}.")
    if not place.lower().endswith(".py"):
        return Entrant(printable(bot))
    source = read_text(place, _MEGABYTES)
    return Entrant(printable(bot), path=str(Path(place).expanduser().absolute()), source=source)


def _pack_object(bot: object) -> Entrant:
    import cloudpickle  # Plain pickle cannot carry what a script or a notebook defines.

    if not (callable(bot) or hasattr(bot, "move")):
        raise BadInput(f"{described(bot)} is no bot. Give a name, a function or a class.")
    name = printable(getattr(bot, "__name__", type(bot).__name__))
    try:
        return Entrant(name, pickled=cloudpickle.dumps(bot))
    except Exception as error:
        raise BadInput(f"The bot {name} cannot be sent to another process: {error}.") from None


class OwnBot:
    """A function, an object with a `move` method, or a class of such objects."""

    seconds_to_begin = 0
    """Beyond those of a move."""

    def __init__(self, entrant: Entrant) -> None:
        place = Path(entrant.path).parent if entrant.path else Path.cwd()
        self._folder = bot_folder(Path(sys.path[0]) if entrant.pickled else place)
        self.activate()
        try:
            self._bot = _unpack(entrant)
        except BadInput as error:
            raise BadInput(f"Cannot load the bot {entrant.name}: {error}") from None
        except BaseException as error:
            raise BadInput(f"Cannot load the bot {entrant.name}: it {failure(error)}") from None
        self.arguments = _count_arguments(self._bot)
        """How many it takes of the view, the dice and the engine."""
        if not 1 <= self.arguments <= 3:
            raise BadInput(
                f"{entrant.name} is no bot. It must be a function of (view), (view, dice) or "
                "(view, dice, engine), or a class with such a method named move."
            )

    def activate(self) -> None:
        """Call this before any of the bot's code runs."""
        self._folder.activate()

    def forget(self) -> None:
        """A forfeit leaves nothing behind: the next game has a new object."""

    def begin(self) -> Callable[..., object]:
        """What to call for each move of one game. A class gets a new object, an object a copy."""
        player = self._bot
        if inspect.isclass(player):
            player = player()
        else:
            with suppress(Exception):  # One that holds a lock or an open file has no copy.
                player = deepcopy(player)
        mover: Callable[..., object] = getattr(player, "move", player)
        return mover


def failure(error: BaseException) -> str:
    """What a bot's code did, and where: "raised KeyError at bot.py, line 3: 'x'"."""
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    libraries = (_OUR_FOLDER, str(Path(inspect.__file__).parent), "<frozen")
    theirs = [(file, line) for file, line in places if not file.startswith(libraries)]
    where = f" at {Path(theirs[-1][0]).name}, line {theirs[-1][1]}" if theirs else ""
    deed = "called exit" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
    message = ""
    with suppress(BaseException):  # An exception's own __str__ may fail too.
        message = str(error.msg or "") if isinstance(error, SyntaxError) else str(error)
    return printable(f"{deed}{where}{': ' if message else ''}{message[:_MAX_MESSAGE_LENGTH]}")


def format_ending(code: int) -> str:
    return f"ended its process ({f'signal {-code}' if code < 0 else f'exit status {code}'})"


def traceback_of(error: BaseException) -> str:
    """The traceback as Python prints it, from the bot's own first line."""
    with suppress(BaseException):
        told = TracebackException.from_exception(error)
        while told.stack and told.stack[0].filename.startswith(_OUR_FOLDER):
            del told.stack[0]
        lines = "".join(told.format()).splitlines()[-_TRACEBACK_LINES:]
        return "\n".join(printable(line[:_MAX_MESSAGE_LENGTH]) for line in lines)
    return ""


def _unpack(entrant: Entrant) -> Any:
    if entrant.pickled:
        return pickle.loads(entrant.pickled)
    place, _, name = entrant.name.rpartition(":")
    module = _run_file(entrant) if entrant.path else import_module(place)
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        raise BadInput(f"{place} defines no {name}.") from None


def _run_file(entrant: Entrant) -> ModuleType:
    # The name is unique, as two bots' files may both be bot.py, and one may be random.py.
    module = ModuleType(f"bot_{next(_FILE_NUMBERS)}")
    module.__file__ = entrant.path
    sys.modules[module.__name__] = module
    exec(compile(entrant.source, entrant.path, "exec"), vars(module))
    return module


def _count_arguments(bot: Any) -> int:
    """Those that have a default are the bot's own affair, unless they are named as ours."""
    mover = getattr(bot, "move", bot.__call__ if inspect.isclass(bot) else bot)
    try:
        parameters = list(inspect.signature(mover).parameters.values())
    except (TypeError, ValueError):
        return 0
    if inspect.isclass(bot) and inspect.isfunction(mover):
        is_static = isinstance(inspect.getattr_static(bot, "move", None), staticmethod)
        parameters = parameters if is_static else parameters[1:]
    return sum(
        each.default is each.empty or each.name in ("view", "dice", "engine")
        for each in parameters
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
    )
