"""The folder where a contest's records are kept."""

import re
from pathlib import Path

from tilenook.arena.contest import Played
from tilenook.core.errors import BadInput
from tilenook.core.text import printable
from tilenook.writing import write_file


class Records:
    """Files are numbered on from those already there, so no earlier run is overwritten."""

    def __init__(self, folder: Path, game: str) -> None:
        self._folder, self._game = folder.expanduser(), game
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            names = (path.name for path in self._folder.iterdir())
            found = (re.fullmatch(rf"{game}-([0-9]+)\.json", name) for name in names)
            self._first = 1 + max((int(each[1]) for each in found if each), default=0)
        except OSError as error:
            name = printable(str(folder))
            raise BadInput(f"Cannot keep records in a folder {name}: {error.strerror}.") from None

    def keep(self, games: list[Played]) -> None:
        for played in games:
            if played.record:
                name = f"{self._game}-{self._first + played.number:06}.json"
                write_file(self._folder / name, played.record.encode(), None)
