"""2048, Scrabble and Battleship, for programs. The names in `__all__` are the public API."""

# Every command imports this module, so it loads nothing, not even `typing`, until it is asked.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilenook.api import BattleshipView, Engine, Game, ScrabbleView, Twenty48View
    from tilenook.arena.results import Results
    from tilenook.arena.running import run_arena
    from tilenook.core.chance import Dice
    from tilenook.core.engine import Rated
    from tilenook.core.errors import (
        BadInput,
        IllegalMove,
        MissingExtra,
        TilenookError,
        UnreadableMove,
    )
else:

    def __getattr__(name):
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'tilenook' has no attribute {name!r}")
        homes = ("core.errors", "api", "arena.running")
        modules = (import_module(f"tilenook.{home}") for home in homes)
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
        return globals()[name]

    def __dir__():
        return __all__


__all__ = [
    "BadInput",
    "BattleshipView",
    "Dice",
    "Engine",
    "Game",
    "IllegalMove",
    "MissingExtra",
    "Rated",
    "Results",
    "ScrabbleView",
    "TilenookError",
    "Twenty48View",
    "UnreadableMove",
    "run_arena",
]
