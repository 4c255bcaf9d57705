"""Reading users' files, within a limit, and turning their bytes into text."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.folders import is_live_database

MEGABYTE = 1_000_000
_SAMPLE = 4096
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Python's name for it: utf_8, utf_16 or a code page's."""

    @property
    def is_text(self) -> bool:
        """Any bytes decode, but text has no NUL, and few of the other controls."""
        start = self.text[:_SAMPLE]
        return "\0" not in self.text and len(_CONTROL.findall(start)) <= 2 + len(start) // 25


def decode(data: bytes, code_page: str = "latin_1") -> Decoded:
    """Read as UTF-8 or UTF-16 if the bytes fit, and otherwise in the code page."""
    if data.isascii():  # It spares a slow import.
        return Decoded(data.decode(), "utf_8")
    from charset_normalizer import from_bytes

    # Judging how the text looks takes some UTF-8 for Latin-1, so the sample is a single byte, and
    # the first encoding that fits the whole wins.
    best = from_bytes(
        data.removeprefix(BOM_UTF8),
        cp_isolation=["utf_8", "utf_16", code_page],
        threshold=100,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        message = _("This is not text in UTF-8, UTF-16 or {code_page}. Save it as UTF-8.")
        raise BadInput(message.format(code_page=code_page))
    return Decoded(str(best), best.encoding)


def read_text(path: str | Path, megabytes: int) -> str:
    return decode(read_file(path, megabytes)).text


def read_file(path: str | Path, megabytes: int) -> bytes:
    name = printable(str(path))
    try:
        if is_live_database(path := Path(path).expanduser()):
            message = _("{name} is the store that is in use. Name another file.")
            raise BadInput(message.format(name=name))
        with path.open("rb") as stream:
            return read_stream(stream, name, megabytes)
    except OSError as error:
        message = _("Cannot read {name}: {reason}.")
        raise BadInput(message.format(name=name, reason=error.strerror)) from None
    except (ValueError, RuntimeError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(_("Cannot read {name}: that is no file name.").format(name=name)) from None


def read_stream(stream: BinaryIO, name: str, megabytes: int) -> bytes:
    data = stream.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        message = _("{name} is over the limit of {megabytes} MB. Is it the right file?")
        raise BadInput(message.format(name=name, megabytes=megabytes))
    return data
