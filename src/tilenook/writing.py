"""Writing a file that a user named. All of it is written or none, and nothing is lost by it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import _
from tilenook.core.text import printable, sentences
from tilenook.folders import is_in_store, replacing_durably

ReplaceCheck: TypeAlias = Callable[[Path], None]
"""Given a file that is about to be replaced, raises `WouldLose` if it should be kept."""


class WouldLose(BadInput):
    """A file holds something that its replacement would not."""

    def __init__(self, path: Path, message: str, **facts: object) -> None:
        told = message.format(path=printable(str(path)), **facts), _("Name another file.")
        super().__init__(sentences(*told), tip=_("To replace it all the same, add --force."))


def write_file(path: Path, data: bytes, check: ReplaceCheck | None) -> None:
    """With no `check`, it replaces any file but the store's own."""
    with writing_file(path, check) as draft:
        draft.write_bytes(data)


@contextmanager
def writing_file(path: Path, check: ReplaceCheck | None, mode: int = 0o666) -> Iterator[Path]:
    """Give a draft to write, with at most this mode. A device or a pipe is given as it is."""
    name, path = printable(str(path)), Path(os.path.expanduser(path))  # noqa: PTH111
    try:
        if is_in_store(path):
            message = _("{name} belongs to the store that is in use. Name another file.")
            raise BadInput(message.format(name=name))
        if not path.parent.is_dir():
            message = _("Cannot write {name}: there is no folder {folder}.")
            raise BadInput(message.format(name=name, folder=printable(str(path.parent))))
        if path.exists() and not path.is_file():
            yield path
            return
        if path.exists():
            # Renaming over a file would ignore its permissions.
            if not os.access(path, os.W_OK):
                raise BadInput(_("Cannot write {name}: it is read-only.").format(name=name))
            if check and path.stat().st_size:
                check(path)
            mode &= path.stat().st_mode | 0o600
        with replacing_durably(path.resolve(), mode) as draft:
            yield draft
    except (OSError, RuntimeError) as error:  # The second is for a loop of links.
        message, reason = _("Cannot write {name}: {reason}."), getattr(error, "strerror", error)
        raise TilenookError(message.format(name=name, reason=reason)) from None


def make_folder(folder: Path) -> None:
    """Make one that a user asked for."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("{name} cannot be a folder: {reason}.")
        raise BadInput(message.format(name=printable(str(folder)), reason=error.strerror)) from None
