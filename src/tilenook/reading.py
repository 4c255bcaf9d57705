"""Reading users' files, within a limit, and turning their bytes into text."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.text import printable

MEGABYTE = 1_000_000
_SAMPLE = 4096
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Python's name for it: utf_8, utf_16 or latin_1."""

    @property
    def is_text(self) -> bool:
        """Any bytes decode, but text has no NUL, and few of the other controls."""
        start = self.text[:_SAMPLE]
        return "\0" not in self.text and len(_CONTROL.findall(start)) <= 2 + len(start) // 25


def decode(data: bytes) -> Decoded:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # The library refuses one stray byte.
        return Decoded(data.decode("utf_16", errors="replace"), "utf_16")
    from charset_normalizer import from_bytes

    # Judging how the text looks takes some UTF-8 for Latin-1, so the sample is a single byte, and
    # the first encoding that fits the whole wins. Any bytes at all fit Latin-1.
    best = from_bytes(
        data.removeprefix(BOM_UTF8),
        cp_isolation=["utf_8", "latin_1"],
        threshold=100,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    assert best is not None
    return Decoded(str(best), best.encoding)


def read_text(path: str | Path, megabytes: int) -> str:
    return decode(read_file(path, megabytes)).text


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
