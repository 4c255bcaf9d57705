"""Files in and out. What a file is, is told by its content."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput, IllegalMove, located
from tilenook.core.language import N_, _
from tilenook.core.match import AnyMatch
from tilenook.core.record import STAND_IN_TAG, Record, read_record
from tilenook.core.settings import Settings
from tilenook.core.text import (
    format_moves,
    format_score_count,
    is_number,
    listed,
    printable,
    quoted,
    sentences,
)
from tilenook.game_parts import FilesPart, ScoreList
from tilenook.reading import decode, read_file, read_text
from tilenook.store import Store
from tilenook.store.connecting import is_store
from tilenook.writing import ReplaceCheck, WouldLose

MAX_MEGABYTES = 20
RECORD = "record"
_TAKEN_IN = {
    "new": N_("added as game {id} ({game}, {moves})"),
    "known": N_("here already, as game {id} ({game}, {moves})"),
    "longer": N_("gave its later moves to game {id} ({game}, {moves})"),
}
_CLAIMED = {
    "new": N_("added as game {id} ({game}, {moves}), which counts for {names}"),
    "known": N_("here already, as game {id} ({game}, {moves}), which counts for {names}"),
    "longer": N_("gave its later moves to game {id} ({game}, {moves}), which counts for {names}"),
}


def read_game_file(
    path: str | Path, settings: Settings, *, any_list: bool = False
) -> AnyMatch | ScoreList:
    """`settings` are those that a game's `file_settings` name, and "strict".

    Only with `any_list` may they give a record another word list than its own.
    """
    if is_store(Path(path)):
        name = printable(str(path))
        message = _("{name} is a whole store. To add its games, run `tilenook recover {name}`.")
        raise BadInput(message.format(name=name))
    found = read_game(read_file(path, MAX_MEGABYTES), str(path), settings, any_list=any_list)
    with located(printable(str(path))):
        return found if isinstance(found, ScoreList) else _checked(found, settings)


def _checked(match: AnyMatch, settings: Settings) -> AnyMatch:
    if settings.get("strict") == "yes" and match.header.warnings:
        remedy = _("Leave out --strict to take it as it is.")
        raise BadInput(sentences(match.header.warnings[0], remedy))
    return match


def read_game(
    data: bytes, name: str, settings: Settings, *, any_list: bool = False
) -> AnyMatch | ScoreList:
    with located(printable(name)):
        file = decode(data)
        if file.text.lstrip().startswith("{"):
            record = read_record(file.text)
            match = catalog.open_match(replace(record, header=catalog.portable(record.header)))
            match = catalog.with_chosen_files(match, settings)
            if STAND_IN_TAG in match.header.tags and not any_list:
                own = quoted(match.header.tags.get("lexicon", ""))
                message = _("This game used the word list {name}, and the one given is another.")
                raise BadInput(message.format(name=own))
            return match
        for game, part in catalog.file_parts().items():
            found = part.read(file, settings)
            if isinstance(found, ScoreList):
                return found
            if isinstance(found, Record):
                return catalog.open_match(found)
            if found:  # The same file gives the same game, so that it is known if it comes again.
                return catalog.new_match(
                    catalog.spec(game).rules(found), seed=seed_from(repr(found)), is_chosen=True
                )
        message = _("This is not a tilenook record, {formats}.")
        raise BadInput(message.format(formats=listed(catalog.file_formats().values())), line=1)


def open_game(
    store: Store, source: str, settings: Settings, *, any_list: bool = False
) -> tuple[AnyMatch, int | None]:
    """The game that a user means by an id, "last" or a file's name; and its id if it has one."""
    if is_number(source) or source.lower() == "last":
        game_id = store.games.find(source)
        return _checked(store.games.load(game_id)[0], settings), game_id
    found = read_game_file(source, settings, any_list=any_list)
    if isinstance(found, ScoreList):
        told = _("{file} holds no game.")
        if found.scores:
            told = _("{file} holds no game, only scores.")
        raise BadInput(told.format(file=printable(source)))
    return found, None


def check_no_secrets(match: AnyMatch) -> None:
    """Refuse to show all of a game while a friend is still playing it."""
    if not match.finished and match.header.has_guests:
        raise IllegalMove(
            _("A friend is still playing this game, so what they hold stays secret until it ends.")
        )


def add_to(
    store: Store, found: AnyMatch | ScoreList, own_seats: Sequence[str] = ()
) -> tuple[int | None, str]:
    """Keep what a file held. Returns the game's id, if it was one, and what was done.

    `own_seats` are the numbers or names of the players for whom a game counts.
    """
    if isinstance(found, ScoreList):
        return None, _add_scores(store, found)
    # Nobody else has played a game for one that has no move yet.
    is_unplayed = found.rules.seats == 1 and not found.moves and not found.finished
    seats = [0] if is_unplayed else [read_seat(found, text) for text in own_seats]

    def add() -> tuple[int, str]:
        game_id, how = store.imports.take_in(found)
        if seats:
            store.imports.claim(game_id, seats)
        return game_id, how

    game_id, how = store.database.write_when_unlocked(add)
    message = _((_CLAIMED if own_seats else _TAKEN_IN)[how])
    title, moves = _(catalog.spec(found.rules.name).title), format_moves(found.moves)
    names = listed([printable(found.header.players[seat].name) for seat in seats] or [""], "and")
    return game_id, message.format(id=game_id, game=title, moves=moves, names=names)


def read_seat(match: AnyMatch, text: str) -> int:
    """A player's number from 1, or their name."""
    names = [player.name for player in match.header.players]
    wanted = text.strip().casefold()
    by_number = [seat for seat in range(len(names)) if wanted == str(seat + 1)]
    seats = by_number or [seat for seat, name in enumerate(names) if wanted == name.casefold()]
    if len(seats) != 1:
        choice = _("{seat} for {name}")
        choices = listed(choice.format(seat=n, name=quoted(who)) for n, who in enumerate(names, 1))
        message = _("The seat must be {choices}, not {text}.")
        raise BadInput(message.format(choices=choices, text=quoted(text)))
    return seats[0]


def _add_scores(store: Store, found: ScoreList) -> str:
    game, scores = found
    if not scores:
        return _("empty, so there is no saved game or score to add")
    variant = catalog.make_rules(game, {}).variant
    added = store.database.write_when_unlocked(lambda: store.scores.add_file(game, variant, scores))
    known = len(scores) - added
    message = _("added {scores}; {known:,} already there") if known else _("added {scores}")
    return message.format(scores=format_score_count(added), known=known)


def export(store: Store, source: str, kind: str, variant: str = "") -> str:
    """A format for scores holds those of the `variant`, or else of the default rules."""
    for game, part in catalog.file_parts().items():
        if kind in part.score_formats:
            variant = variant or catalog.make_rules(game, {}).variant
            return part.write_scores(store.scores.unhelped(game, variant))
    match, __ = store.games.load(store.games.find(source))
    check_no_secrets(match)
    if kind == RECORD:
        return catalog.export(match)
    spec = catalog.spec(match.rules.name)
    if not spec.files or kind not in spec.files.game_formats:
        told = _("A game of {game} has no {format} form.").format(game=_(spec.title), format=kind)
        raise BadInput(told, tip=_("Use --format record."))
    return spec.files.write_game(match.record(), match.view())


def replaces_only(kind: str, text: str) -> ReplaceCheck:
    """The check for an export of this format, whose content is `text`."""

    def check(path: Path) -> None:
        old = ""
        with suppress(BadInput):
            old = read_text(path, MAX_MEGABYTES)
        if not _is_of_kind(old, kind):
            if kind == RECORD:
                raise WouldLose(path, _("{path} is not a tilenook record file, so it was kept."))
            message = _("{path} is not a {format} file, so it was kept.")
            raise WouldLose(path, message, format=catalog.file_formats()[kind])
        for part in (each for each in catalog.file_parts().values() if kind in each.score_formats):
            if lacking := (_scores_in(part, old) - _scores_in(part, text)).total():
                message = _("{path} holds {scores} that this store lacks, so it was kept.")
                raise WouldLose(path, message, scores=format_score_count(lacking))

    return check


def _is_of_kind(text: str, kind: str) -> bool:
    with suppress(BadInput):
        if kind == RECORD:
            return bool(read_record(text))
        return any(part.format_of(text) == kind for part in catalog.file_parts().values())
    return False


def _scores_in(part: FilesPart[Any], text: str) -> Counter[int]:
    found = part.read(decode(text.encode()), {})
    return Counter(found.scores if isinstance(found, ScoreList) else ())
