"""Keeping bots' own modules apart, since two bots may each have a helper.py."""

import sys
from functools import cache
from pathlib import Path
from types import ModuleType

_LIBRARIES = sys.prefix, sys.base_prefix


class BotFolder:
    """A folder that bots import from. Only one at a time can be seen by `import`."""

    _active: "BotFolder | None" = None

    def __init__(self, path: Path) -> None:
        self._path = path
        self._modules: dict[str, ModuleType] = {}
        self._modules_seen = 0

    def activate(self) -> None:
        """Call this before any of the bot's code, as a move may import something too."""
        if BotFolder._active is not self:
            if BotFolder._active:
                BotFolder._active._withdraw()
            BotFolder._active = self
            # After the libraries, so that a student's queue.py breaks none of them.
            libraries = [at for at, entry in enumerate(sys.path) if entry.startswith(_LIBRARIES)]
            sys.path.sort(key=lambda entry: not entry.startswith(_LIBRARIES))
            sys.path.insert(len(libraries), str(self._path))
            sys.modules.update(self._modules)
            self._modules_seen = len(sys.modules)

    def _withdraw(self) -> None:
        if len(sys.modules) != self._modules_seen:
            self._modules = {
                name: sys.modules[name] for name in list(sys.modules) if self._has(name)
            }
        for name in self._modules:
            sys.modules.pop(name, None)
        if str(self._path) in sys.path:
            sys.path.remove(str(self._path))

    def _has(self, name: str) -> bool:
        top = name.partition(".")[0]
        spec = None if top == "tilenook" else getattr(sys.modules.get(top), "__spec__", None)
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        return any(place and Path(place).parent == self._path for place in places or ())


bot_folder = cache(BotFolder)
"""Bots in one folder share its modules."""
