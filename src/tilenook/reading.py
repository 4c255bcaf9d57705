"""Reading users' files, within a limit."""

from pathlib import Path
from typing import BinaryIO

from tilenook.core.errors import BadInput
from tilenook.core.text import printable

MEGABYTE = 1_000_000


def read_file(path: str | Path, megabytes: int) -> bytes:
    name = printable(str(path))
    try:
        with Path(path).expanduser().open("rb") as stream:
            return read_stream(stream, name, megabytes)
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}.") from None
    except (ValueError, RuntimeError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"Cannot read {name}: that is no file name.") from None


def read_stream(stream: BinaryIO, name: str, megabytes: int) -> bytes:
    data = stream.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise BadInput(f"{name} is over the limit of {megabytes} MB. Is it the right file?")
    return data
