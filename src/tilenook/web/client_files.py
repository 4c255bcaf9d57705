"""The page that every address gets, and the scripts and styles that it loads."""

import hashlib
from functools import cache
from pathlib import Path

from aiohttp import web
from jinja2 import Environment, PackageLoader, Template

from tilenook import catalog
from tilenook.store.preferences import SETTINGS
from tilenook.web.owner_data import ANIMATION, THEME
from tilenook.web.site import Visitor

_PACKAGE = Path(__file__).parents[1]
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def _files() -> dict[str, bytes]:
    """By their paths in the package, so that the same relative imports work here and on disk."""
    found = [*_PACKAGE.glob("web/client/**/*"), *_PACKAGE.glob("games/*/web/*")]
    return {
        p.relative_to(_PACKAGE).as_posix(): p.read_bytes()
        for p in sorted(found)
        if p.suffix in _TYPES
    }


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


async def page(visitor: Visitor, request: web.Request) -> web.Response:
    own = visitor.site.store.preferences.get(SETTINGS) if visitor.is_owner else {}
    access, root, key = visitor.site.access, "", ""
    if not visitor.is_owner:
        root, key = f"/seat/{access.seat_name(visitor.code)}", request.match_info.get("code", "")
    elif access.is_owner(request):
        key = access.token
    text = _template().render(
        root=root,
        key=key,
        folders={
            name: type(spec).__module__.split(".")[-2] for name, spec in catalog.GAMES.items()
        },
        files=f"{root}/files/{_version()}",
        styles=sorted((name for name in _files() if name.endswith(".css")), reverse=True),
        theme=own.get(THEME.name, THEME.default),
        animation=own.get(ANIMATION.name, ANIMATION.default),
    )
    response = web.Response(text=text, content_type="text/html")
    if visitor.is_owner:
        access.let_load_pages(request, response)
    return response


async def file(visitor: Visitor, request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if name not in _files():
        raise web.HTTPNotFound
    is_current = request.match_info["version"] == _version()
    return web.Response(
        body=_files()[name],
        content_type=_TYPES[Path(name).suffix],
        charset="utf-8",
        headers={"Cache-Control": "private, max-age=31536000, immutable"} if is_current else None,
    )


@cache
def _template() -> Template:
    templates = Environment(loader=PackageLoader("tilenook.web", "client"), autoescape=True)
    return templates.get_template("page.html")
