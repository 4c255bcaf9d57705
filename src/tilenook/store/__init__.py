"""Saved games, scores and settings, in SQLite."""

import shlex
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from datetime import tzinfo
from pathlib import Path

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.language import _
from tilenook.core.text import format_game_count, format_score_count, printable, sentences
from tilenook.folders import BACKUPS, DATABASE, PRIVATE_FILE, home, is_live_database
from tilenook.languages import use_language
from tilenook.store.backup import back_up
from tilenook.store.challenges import Challenges
from tilenook.store.database import Database, StoreFailed
from tilenook.store.dates import PLAYERS_ZONE, zone_named
from tilenook.store.devices import Devices
from tilenook.store.drills import Drills
from tilenook.store.friends import Friends
from tilenook.store.games import Games
from tilenook.store.imports import Imports
from tilenook.store.messages import Messages
from tilenook.store.people import People
from tilenook.store.preferences import SETTINGS, Preferences
from tilenook.store.puzzles import Puzzles
from tilenook.store.recovery import Recovered, recover
from tilenook.store.reviews import Reviews
from tilenook.store.safeguards import Safeguards, date_of, dated_backups
from tilenook.store.schema import OWNER
from tilenook.store.scores import Scores
from tilenook.store.turns import Turns
from tilenook.store.vocabulary import Vocabulary


class Store:
    """The database as one person has it, with an attribute for each kind of thing in it."""

    def __init__(self) -> None:
        """Open it as its owner."""
        self._notices: deque[str] = deque()
        self.database = Database(
            self._notices.append, self._recover_from_damage, Safeguards(home() / DATABASE)
        )
        self.people, self.devices = People(self.database), Devices(self.database)
        self.messages = Messages(self.database)
        self._act_as(OWNER)
        self.database.finish_recovery()
        self._recover_if_emptied()
        with suppress(StoreFailed):  # A newer layout is refused at once. Play needs no store.
            self.database.select(int, "SELECT 1")

    def as_person(self, person: int) -> "Store":
        (other := copy(self))._act_as(person)
        return other

    def _act_as(self, person: int) -> None:
        database, self.person = self.database, person
        self.scores = Scores(database, person)
        self.games = Games(database, person)
        self.imports = Imports(database, self.games, self.scores, person)
        self.friends = Friends(database, self.games, person)
        self.challenges = Challenges(database, self.games, person)
        self.turns = Turns(database, person)
        self.preferences = Preferences(database, person)
        self.reviews = Reviews(database, self.games, person)
        self.drills = Drills(database, person)
        self.puzzles = Puzzles(database, person)
        self.vocabulary = Vocabulary(database, person)

    @property
    def is_owners(self) -> bool:
        return self.person == OWNER

    @property
    def name(self) -> str:
        """The person's. It is empty for an owner who has given none."""
        if self.is_owners:
            return self.preferences.get(SETTINGS).get("name", "")
        return self.people.name_of(self.person)

    def use_own_locale(self, languages: Sequence[str], zone: tzinfo | None = None) -> None:
        """From now on in this task, use the person's language and time zone, or else these."""
        chosen = self.preferences.get(SETTINGS)
        use_language([chosen.get("language", ""), *languages])
        PLAYERS_ZONE.set(zone_named(chosen.get("zone", "")) or zone)

    def command(self, text: str) -> str:
        """A command line for this person, such as `tilenook review 7 --as Ana`."""
        return (
            f"tilenook {text}"
            if self.is_owners
            else f"tilenook {text} --as {shlex.quote(self.name)}"
        )

    def take_notice(self) -> str:
        """What the user has yet to be told of the saved games, if anything."""
        return " ".join(self._notices.popleft() for __ in range(len(self._notices)))

    def back_up(self, path: Path) -> str:
        """Copy everyone's things, and return what was done."""

        def write() -> str:
            with self.database.reading() as db:
                return back_up(db, path)

        return self.database.retrying(write)

    def recover(self, path: Path) -> Recovered:
        """`path` is a database, or the folder that holds one."""
        if path.is_dir():
            folder, path = printable(str(path)), path / self.database.path.name
            if not path.exists():
                message = _(
                    "The folder {folder} holds no {name}. "
                    "Name a backup's file, or the folder that a store is in."
                )
                raise BadInput(message.format(folder=folder, name=path.name))
        if is_live_database(path):
            message = _(
                "{name} is the store that is in use. Name a backup, or a folder that was set aside."
            )
            raise BadInput(message.format(name=printable(str(path))))
        return recover(self.database, path)

    def _recover_from_damage(self, damaged: Path) -> str:
        """Take what the damaged file holds, and what it has lost from the latest dated backup."""
        try:
            told = str(recover(self.database, damaged))
        except BadInput as error:
            told = str(error)
        return sentences(told, self._take_from_dated_backup())

    def _recover_if_emptied(self) -> None:
        """SQLite takes such a file for a new store, whose backups would then replace the old."""
        path = self.database.path
        # A restore that is cut short leaves a sound but empty store.
        unfinished = path.parent / BACKUPS / "not-yet-restored"
        with suppress(OSError, TilenookError):
            if not (path.exists() and path.stat().st_size) and dated_backups(path):
                unfinished.touch(PRIVATE_FILE)
            if not unfinished.exists():
                return
            told = self._take_from_dated_backup()
            unfinished.unlink(missing_ok=True)
            if told:
                remedy = _("To start afresh, remove {folder}.").format(folder=path.parent)
                self.database.report(sentences(_("The saved games were gone."), told, remedy))

    def _take_from_dated_backup(self) -> str:
        for backup in dated_backups(self.database.path):
            with suppress(BadInput):
                more = recover(self.database, backup, unasked=True)
                message = _("The backup of {date} gave back {games} and {scores}.")
                games, scores = format_game_count(more.games), format_score_count(more.scores)
                told = message.format(date=date_of(backup), games=games, scores=scores)
                return told if more.games or more.scores else ""
        return ""
