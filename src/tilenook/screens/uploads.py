"""Files that a page has uploaded. A page can name no other file of the server's."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, mkdtemp

from msgspec.structs import replace

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting, Settings
from tilenook.core.text import printable, quoted
from tilenook.store import limits
from tilenook.store.limits import Allowance

_MAX_MEGABYTES = 64
_LEAST_CHARGE = 0.25
"""In megabytes, so that small files are limited too."""


class Uploads:
    """One person's. They last until the server stops, and a game keeps what it needs of them."""

    def __init__(self, allowance: Allowance | None = None) -> None:
        """A member has an `allowance`, in megabytes."""
        self._allowance = allowance
        self._paths: dict[str, dict[str, Path]] = defaultdict(dict)
        """By setting, and then by name."""

    def most_megabytes(self, setting: str) -> int:
        """How large the next may be. Raises if the person has had their share for now."""
        if self._allowance is None:
            return _MAX_MEGABYTES
        self._allowance.check()
        # The most is charged until its size is known, or many could begin at once.
        self._allowance.spend(_members_megabytes(setting))
        return _members_megabytes(setting)

    def add(self, setting: str, name: str, data: bytes) -> str:
        """Returns the name by which the setting now offers it."""
        name = printable(PureWindowsPath(name).name).strip(". ") or "upload"
        if not data.strip():
            raise BadInput(_("{name} is empty.").format(name=name))
        try:
            (path := Path(mkdtemp(dir=self._folder.name), name)).write_bytes(data)
        except OSError as error:
            told = _("Cannot keep {name}: {why}.")
            raise TilenookError(told.format(name=name, why=error.strerror)) from None
        if self._allowance:
            self._allowance.spend(
                max(len(data) / 2**20, _LEAST_CHARGE) - _members_megabytes(setting)
            )
        self._paths[setting][name] = path
        return name

    def charge(self, size: int) -> None:
        """Count bytes that were typed in, and not uploaded."""
        if self._allowance:
            self._allowance.check()
            self._allowance.spend(size / 2**20)

    def take(self, setting: str, name: str, megabytes: int) -> bytes:
        """Read a file that is needed only once, and remove it."""
        if (path := self._paths[setting].pop(name, None)) is None:
            raise BadInput(_("{name} must be uploaded again.").format(name=printable(name)))
        try:
            if path.stat().st_size > megabytes << 20:
                raise too_large(name, megabytes)
            return path.read_bytes()
        finally:
            path.unlink()

    def has(self, setting: Setting, name: str) -> bool:
        return name in self._paths[setting.name]

    def offered(self, setting: Setting) -> Setting:
        """The setting, with what was uploaded for it among its choices."""
        if not setting.takes_file:
            return setting
        names = [name for name in self._paths[setting.name] if name not in setting.choices]
        titles = [
            Meaning(name, name or N_("Usual"), name and N_("A file that you uploaded."))
            for name in names + [""] * (not setting.choices)
        ]
        choices = *(setting.choices or [""]), *names
        return replace(setting, choices=choices, meanings=(*setting.meanings, *titles))

    def resolved(self, settings: Iterable[Setting], values: Settings) -> dict[str, str]:
        """A page's values, with the paths of uploads. Any other file is refused."""
        found = dict(values)
        for setting in (each for each in settings if each.takes_file and values.get(each.name)):
            value, known = values[setting.name], [choice.lower() for choice in setting.choices]
            if path := self._paths[setting.name].get(value):
                found[setting.name] = str(path)
            elif value.lower() not in known:
                told = _(
                    "The server does not have {value}. To use it for {field}, upload it again."
                )
                raise BadInput(told.format(value=quoted(value), field=_(setting.label)))
        return found

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="tilenook-", ignore_cleanup_errors=True)


def _members_megabytes(setting: str) -> int:
    return limits.IMPORT_MEGABYTES if setting == "import" else limits.WORD_LIST_MEGABYTES


def too_large(name: str, megabytes: int) -> BadInput:
    return BadInput(_("{name} is larger than {size} MB.").format(name=name, size=megabytes))
