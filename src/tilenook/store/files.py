"""Files in and out. What a file is, is told by its content."""

from pathlib import Path

from tilenook import catalog
from tilenook.core.errors import BadInput, located
from tilenook.core.match import AnyMatch
from tilenook.core.record import Record, read_record, write_record
from tilenook.core.settings import Settings
from tilenook.core.text import counted, is_number, listed, printable
from tilenook.game_spec import ScoreList
from tilenook.reading import decode, read_file
from tilenook.store import Store
from tilenook.store.connecting import is_store

MAX_MEGABYTES = 20


def read_game_file(path: str | Path, settings: Settings) -> AnyMatch | ScoreList:
    """`settings` are those that a game's `file_settings` name, and "strict"."""
    if is_store(Path(path)):
        name = printable(str(path))
        raise BadInput(f"{name} is a whole store. To add its games, run `tilenook recover {name}`.")
    found = read_game(read_file(path, MAX_MEGABYTES), str(path), settings)
    with located(printable(str(path))):
        return found if isinstance(found, ScoreList) else _checked(found, settings)


def _checked(match: AnyMatch, settings: Settings) -> AnyMatch:
    if settings.get("strict") == "yes" and match.header.warnings:
        raise BadInput(f"{match.header.warnings[0]} Leave out --strict to take it as it is.")
    return match


def read_game(data: bytes, name: str, settings: Settings) -> AnyMatch | ScoreList:
    file = decode(data)
    with located(printable(name)):
        if file.text.lstrip().startswith("{"):
            return catalog.open_match(read_record(file.text))
        for spec in catalog.GAMES.values():
            found = spec.read_file(file, settings)
            if isinstance(found, ScoreList):
                return found
            if isinstance(found, Record):
                return catalog.open_match(found)
            if found:
                return catalog.new_match(spec.rules(found))
        kinds = listed(["a tilenook record", *catalog.file_formats().values()])
        raise BadInput(f"This is not {kinds}.", line=1)


def open_game(store: Store, source: str, settings: Settings) -> tuple[AnyMatch, int | None]:
    """The game that a user means by an id, "last" or a file's name; and its id if it has one."""
    if is_number(source) or source.lower() == "last":
        game_id = store.games.find(source)
        return _checked(store.games.load(game_id)[0], settings), game_id
    found = read_game_file(source, settings)
    if isinstance(found, ScoreList):
        only = ", only scores" if found.scores else ""
        raise BadInput(f"{printable(source)} holds no game{only}.")
    return found, None


def add_to(store: Store, found: AnyMatch | ScoreList) -> tuple[int | None, str]:
    """Keep what a file held. Returns the game's id, if it was one, and what was done."""
    if not isinstance(found, ScoreList):
        game_id = store.database.write_when_unlocked(lambda: store.games.add(found).id)
        title = catalog.spec(found.rules.name).title
        return game_id, f"added as game {game_id} ({title}, {counted(found.moves, 'move')})"
    game, scores = found
    if not scores:
        return None, "empty, so there is no saved game to add"
    variant = catalog.make_rules(game, {}).variant
    added = store.database.write_when_unlocked(lambda: store.scores.add_file(game, variant, scores))
    known = f"; {len(scores) - added:,} already there" if added < len(scores) else ""
    return None, f"added {counted(added, 'score')}{known}"


def export(store: Store, source: str, kind: str) -> str:
    for spec in catalog.GAMES.values():
        if kind in spec.score_formats:
            variant = catalog.make_rules(spec.name, {}).variant
            return spec.write_scores(store.scores.unhelped(spec.name, variant))
    match, _ = store.games.load(store.games.find(source))
    if kind == "record":
        return write_record(match.record())
    spec = catalog.spec(match.rules.name)
    if kind not in spec.game_formats:
        raise BadInput(f"A game of {spec.title} has no {kind} form.", tip="Use --format record.")
    return spec.write_game(match.record(), match.view())
