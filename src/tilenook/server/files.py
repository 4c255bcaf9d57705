"""What goes by plain HTTP, besides the page itself: downloads and uploads."""

import asyncio
import re
import unicodedata
from collections.abc import Sequence
from functools import partial

from aiohttp import web

from tilenook import catalog
from tilenook.coach.html_page import html_page
from tilenook.core.language import N_
from tilenook.core.record import write_record
from tilenook.core.text import one_of
from tilenook.net.protocol import shared_record
from tilenook.screens.addresses import NotOver
from tilenook.screens.reviewing import match_to_judge, review_game
from tilenook.screens.uploads import Uploads, too_large
from tilenook.screens.visitor import Visitor
from tilenook.store import files


async def export(visitor: Visitor, request: web.Request, game_id: int) -> web.Response:
    return await visitor.in_thread(partial(_export, visitor, request, game_id))


def _export(visitor: Visitor, request: web.Request, game_id: int) -> web.Response:
    formats = {"record": "", **catalog.file_formats()}
    kind = one_of(request.query.get("format", "record"), N_("The format"), list(formats))
    if visitor.guest:
        if not (match := visitor.games.match(game_id)).finished:
            raise NotOver
        return _download(
            write_record(shared_record(match)),
            _name(match.rules.name, [each.name for each in match.header.players], 0, ".json"),
        )
    text = files.export(visitor.store, str(game_id), kind, request.query.get("variant", ""))
    if "." in formats[kind]:  # The program that reads it expects this name.
        return _download(text, formats[kind])
    ending = ".json" if kind == "record" else f".{kind}"
    saved = visitor.store.games.summary(game_id)
    return _download(text, _name(saved.game, saved.players, game_id, ending))


async def review_page(visitor: Visitor, request: web.Request, game_id: int) -> web.Response:
    word_list = request.query.get("list", "")
    match = await visitor.in_thread(partial(match_to_judge, visitor, game_id, word_list))
    review = await review_game(visitor, game_id, match, lambda activity: None)
    text = await asyncio.to_thread(html_page, match, review, for_guest=bool(visitor.guest))
    return _download(
        text,
        _name(
            match.rules.name,
            [each.name for each in match.header.players],
            0 if visitor.guest else game_id,
            "-review.html",
        ),
    )


async def upload(uploads: Uploads, request: web.Request) -> web.Response:
    name, setting = request.query.get("name", ""), request.query.get("setting", "")
    megabytes = uploads.most_megabytes(setting)
    try:
        data = await request.clone(client_max_size=megabytes << 20).read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large(name, megabytes) from None
    return web.Response(text=uploads.add(setting, name, data))


def _name(game: str, players: Sequence[str], game_id: int, ending: str) -> str:
    """The game, its number if it has one, and its players."""
    names = " ".join(players if players[1:] else ())
    plain = unicodedata.normalize("NFKD", names).encode("ascii", "ignore").decode()
    about = f"{game} {max(game_id, 0) or ''} {plain[:40]}"
    return "-".join(re.findall("[a-z0-9]+", about.lower())) + ending


def _download(text: str, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(text=text, content_type="application/octet-stream", headers=headers)
