"""Files in and out. What a file is, is told by its content."""

import re
from pathlib import Path

from tilenook import catalog
from tilenook.core.errors import BadInput, located
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player, read_record, write_record
from tilenook.core.settings import Settings
from tilenook.core.text import counted, is_number, numbered_lines, printable
from tilenook.games.twenty48 import course_files
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import Twenty48
from tilenook.reading import decode, read_file
from tilenook.store import Store

_MEGABYTES = 20


def read_game_file(path: str | Path, settings: Settings) -> AnyMatch | list[int]:
    """A game, or else scores of 2048. `settings` may name a GCG record's tiles and word list."""
    text = (decoded := decode(read_file(path, _MEGABYTES))).text
    _, first = next(numbered_lines(text), (0, ""))
    with located(printable(str(path))):
        if first.startswith("{"):
            return catalog.open_match(read_record(text))
        if not first or is_number(first):
            return course_files.read_scores(text)
        if re.match(r"[+-]?[0-9]", first):
            game = Twenty48(course_files.read_resume(text))
            return catalog.new_match(game, [Player("Player 1")])
        from tilenook.games.scrabble import gcg

        if gcg.is_gcg(text):
            return catalog.open_match(gcg.read_gcg(decoded, settings))
        raise BadInput("line 1: This is not a tilenook record, GCG, resume.txt or punctaj.txt.")


def open_game(store: Store, source: str, settings: Settings) -> tuple[AnyMatch, int | None]:
    """The game that a user means by an id, "last" or a file's name; and its id if it has one."""
    if is_number(source) or source.lower() == "last":
        game_id = store.games.find(source)
        return store.games.load(game_id)[0], game_id
    found = read_game_file(source, settings)
    if isinstance(found, list):
        raise BadInput(f"{printable(source)} holds no game{', only scores' if found else ''}.")
    return found, None


def add_to(store: Store, found: AnyMatch | list[int]) -> tuple[int | None, str]:
    """Keep what a file held. Returns the game's id, if it was one, and what was done."""
    if not isinstance(found, list):
        game_id = store.database.patiently(lambda: store.games.add(found).id)
        title = catalog.entry(found.game.name).title
        return game_id, f"added as game {game_id} ({title}, {counted(found.moves, 'move')})"
    if not found:
        return None, "empty, so there is no saved game to add"
    variant = Twenty48(Options()).variant
    added = store.database.patiently(lambda: store.scores.add_file("2048", variant, found))
    known = f"; {len(found) - added:,} already there" if added < len(found) else ""
    return None, f"added {counted(added, 'score')}{known}"


def export(store: Store, source: str, kind: str) -> str:
    if kind == "punctaj":
        return course_files.write_scores(store.scores.figures("2048", Twenty48(Options()).variant))
    match, _ = store.games.load(store.games.find(source))
    if kind == "record":
        return write_record(match.record())
    if match.game.name != {"gcg": "scrabble", "resume": "2048"}[kind]:
        title = catalog.entry(match.game.name).title
        raise BadInput(f"A game of {title} has no {kind} form. Use --format record.")
    if kind == "resume":
        return course_files.write_resume(match.view())
    from tilenook.games.scrabble import gcg

    return gcg.write_gcg(match.record())
