"""The page that every address gets, and the scripts and styles that it loads."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from aiohttp import web
from jinja2 import Environment, PackageLoader, Template
from msgspec import json

from tilenook import catalog, languages
from tilenook.core.errors import TilenookError
from tilenook.core.language import _, language
from tilenook.screens.bar import bar_of
from tilenook.screens.visitor import Visitor
from tilenook.screens.welcome import format_invitation
from tilenook.server.site import Site

_PACKAGE = Path(__file__).parents[1]
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_SELDOM_NEEDED = "chart", "clocks", "dragging", "fields", "push", "worker"
"""The other modules are fetched at once, where a browser would find them import by import."""


@cache
def _files() -> dict[str, bytes]:
    """By their paths in the package, so that the same relative imports work here and on disk."""
    found = [*_PACKAGE.glob("browser/**/*"), *_PACKAGE.glob("games/*/web/*")]
    paths = {p.relative_to(_PACKAGE).as_posix(): p for p in found if p.suffix in _TYPES}
    paths |= {f"locale/{p.stem}.json": p for p in languages.FOLDER.glob("*.po")}
    files = {name: paths[name].read_bytes() for name in sorted(paths)}
    # The first frame waits for every style, so they go as one. app.css comes first.
    styles = b"".join(files.pop(name) for name in list(files) if name.endswith(".css"))
    return files | {"browser/styles.css": styles}


@cache
def _always_needed() -> list[str]:
    return [p.stem for p in sorted(_PACKAGE.glob("browser/*.js")) if p.stem not in _SELDOM_NEEDED]


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


def page(site: Site, visitor: Visitor, request: web.Request, status: int) -> web.Response:
    """The page is given its key only if the request has just shown it."""
    guest, key, preview, bar = visitor.guest, visitor.key, "", bar_of(visitor)
    response, root = web.Response(content_type="text/html", status=status), ""
    if guest:
        root, key = f"/seat/{site.access.seat_name(key)}", key * (guest.root == f"/{key}")
        with suppress(TilenookError):  # Chat apps show this beside a link.
            preview = key and format_invitation(visitor.games.referee(guest.game_id))
    else:
        key = site.access.admit(request, response, visitor.store.person, key)
    response.text = _template("page.html").render(
        language=language(),
        preview=preview,
        root=root,
        key=key,
        folders={
            name: type(spec).__module__.split(".")[-2] for name, spec in catalog.GAMES.items()
        },
        files=f"{root}/files/{_version()}",
        modules=_always_needed(),
        theme=bar.theme,
        animation=bar.animation,
    )
    return response


def refusal_page(reason: str) -> web.Response:
    """Its visitor may load no style sheet."""
    text = _template("refusal.html").render(text=reason, language=language(), _=_)
    policy = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'"
    headers = {"Content-Security-Policy": policy}
    return web.Response(text=text, content_type="text/html", status=403, headers=headers)


def file(name: str, version: str) -> web.Response:
    if (body := _files().get(name)) is None:
        raise web.HTTPNotFound
    if name.startswith("locale/"):
        body = json.encode(languages.catalogue(Path(name).stem).for_browser)
    is_current = version == _version()
    return web.Response(
        body=body,
        content_type=_TYPES[Path(name).suffix],
        charset=None if name.endswith(".png") else "utf-8",
        headers={"Cache-Control": "private, max-age=31536000, immutable"} if is_current else None,
    )


@cache
def _template(name: str) -> Template:
    templates = Environment(loader=PackageLoader("tilenook", "browser"), autoescape=True)
    return templates.get_template(name)
