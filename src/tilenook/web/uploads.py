"""Files for a game's settings. A page uploads them, and can name no file of the server's."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, mkdtemp

from aiohttp import web
from msgspec.structs import replace

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.settings import Meaning, Setting, Settings
from tilenook.core.text import printable, quoted

MAX_MEGABYTES = 64


class Uploads:
    """They last until the server stops. A game that is begun with one keeps what it needs."""

    def __init__(self) -> None:
        self._paths: dict[str, dict[str, Path]] = defaultdict(dict)
        """By setting, and then by name."""

    def add(self, setting: str, name: str, data: bytes) -> str:
        """Returns the name by which the setting now offers it."""
        name = printable(PureWindowsPath(name).name).strip(". ") or "upload"
        try:
            (path := Path(mkdtemp(dir=self._folder.name), name)).write_bytes(data)
        except OSError as error:
            raise TilenookError(f"Cannot keep {name}: {error.strerror}.") from None
        self._paths[setting][name] = path
        return name

    def has(self, setting: Setting, name: str) -> bool:
        return name in self._paths[setting.name]

    def offered(self, setting: Setting) -> Setting:
        """The setting, with what was uploaded for it among its choices."""
        if not setting.takes_file:
            return setting
        names = [name for name in self._paths[setting.name] if name not in setting.choices]
        titles = [Meaning(name, name or "Usual") for name in names + [""] * (not setting.choices)]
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
                raise BadInput(
                    f"{quoted(value)} is not among the choices for {setting.label}. "
                    "To use a file, upload it."
                )
        return found

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="tilenook-", ignore_cleanup_errors=True)


async def read_upload(request: web.Request, megabytes: int) -> tuple[str, bytes]:
    """The name and the content of the file in a request."""
    name = request.query.get("name", "The file")
    try:
        return name, await request.clone(client_max_size=megabytes << 20).read()
    except web.HTTPRequestEntityTooLarge:
        raise BadInput(f"{name} is larger than {megabytes} MB.") from None
