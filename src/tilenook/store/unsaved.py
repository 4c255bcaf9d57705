"""The games that this program could not save, and what becomes of them when it ends."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tilenook import catalog
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.text import format_moves, sentences
from tilenook.folders import PRIVATE_FILE, home
from tilenook.writing import writing_file


class Unsaved(NamedTuple):
    match: AnyMatch
    game_id: int | None
    own_seats: Sequence[int]
    error: str
    command: Callable[[str], str]
    """It makes a command line for the game's person."""


UNSAVED: dict[object, Unsaved] = {}
"""By whoever is trying to save each. It is the whole program's, as a host has a second store."""


def rescue_unsaved() -> None:
    """Write each as a record wherever that can be done, and raise to say where."""
    games = [game for game in UNSAVED.values() if game.match.moves]
    UNSAVED.clear()
    if games:
        errors = dict.fromkeys(game.error for game in games)
        raise TilenookError("\n".join([*errors, *map(_rescue, games)]))


def _rescue(game: Unsaved) -> str:
    match, title = game.match, _(catalog.spec(game.match.rules.name).title)
    failure = _("A new game ({game}, {moves}) could not be saved.")
    if game.game_id:
        failure = _("Game {id} ({game}, {moves}) could not be saved.")
    failure = failure.format(id=game.game_id, game=title, moves=format_moves(match.moves))
    name, text = f"tilenook-{match.rules.name}-{os.urandom(4).hex()}.json", catalog.export(match)
    for folder in home, Path.home, tempfile.gettempdir, Path.cwd:
        with suppress(TilenookError, OSError, RuntimeError):
            with writing_file(path := Path(folder(), name), None, PRIVATE_FILE) as draft:
                draft.write_bytes(text.encode())
            seats = "".join(f" --seat {seat + 1}" for seat in game.own_seats)
            message = _("It is in a file instead. Once that is mended: {command}")
            return sentences(failure, message.format(command=game.command(f"import {path}{seats}")))
    lost = _("No file could be written either, so the moves since its last save are lost.")
    return sentences(failure, lost)
