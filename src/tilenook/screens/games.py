"""The saved games, and records that come in as files."""

from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import format_game_count, sentences
from tilenook.game_parts import ScoreList
from tilenook.screens.base import Actions, Command, Query, Screen, State, possible
from tilenook.screens.forms import Field, SetValue, field_of
from tilenook.screens.game_rows import GameRow, game_rows
from tilenook.screens.paging import PAGE, ShowRows
from tilenook.screens.parts import Link
from tilenook.screens.uploads import Uploads
from tilenook.screens.visitor import Visitor
from tilenook.store import files


class Delete(Command, frozen=True):
    game_id: Annotated[int, Meta(ge=1, le=2**31)]


class Claim(Command, frozen=True):
    """Count an imported game for the player of this seat."""

    game_id: Annotated[int, Meta(ge=1, le=2**31)]
    seat: int
    is_slow = True


class Import(Command, frozen=True):
    """Add a file that was uploaded."""

    name: str


GamesCommand: TypeAlias = ShowRows | Delete | Claim | Import | SetValue


class GamesState(State, frozen=True, kw_only=True):
    count: int
    counted: str
    skip: int
    rows: tuple[GameRow, ...]
    boards: tuple[Link, ...]
    sheets: tuple[Link, ...]
    import_fields: tuple[Field, ...]


class GamesScreen(Screen[GamesState]):
    commands = GamesCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._shown = ShowRows(0, min(self._number("count"), 10_000) or PAGE)
        self._uploads = visitor.uploads
        self.store.games.count()  # The first count checks the whole table, and this is a thread.
        self._values = {s.name: query[s.name] for s in _import_settings() if s.name in query}

    @property
    def resume(self) -> dict[str, object]:
        return {"count": self._shown.count, **self._values}

    def actions(self) -> Actions:
        return ShowRows, Delete, Claim, *possible({Import: self._uploads, SetValue: self._uploads})

    def _state(self) -> GamesState:
        games, uploads, skip = self.store.games, self._uploads, self._shown.skip
        rows = game_rows(self.store, games.where("?", True, self._shown.count, skip))
        ids, count = [row.id for row in rows], games.count()
        typed_in, unclaimed = self.store.imports.typed_in(ids), self.store.imports.unclaimed(ids)
        offered = map(uploads.offered, _import_settings()) if uploads else ()
        return GamesState(
            title=_("Saved games"),
            count=count,
            counted=format_game_count(count),
            skip=skip,
            rows=tuple(
                replace(
                    row,
                    has_score=self.store.scores.has(row.id),
                    has_sheet=row.id in typed_in,
                    is_unclaimed=row.id in unclaimed,
                )
                for row in rows
            ),
            boards=tuple(
                Link(_("{game} analysis board").format(game=_(spec.title)), f"/analysis/{name}")
                for name, spec in catalog.GAMES.items()
                if spec.analysis
            ),
            sheets=tuple(
                Link(_("Enter a {game} scoresheet").format(game=_(spec.title)), f"/sheet/{name}")
                for name, spec in catalog.GAMES.items()
                if spec.scoresheet
            ),
            import_fields=tuple(field_of(setting, self._values) for setting in offered),
        )

    def _handle(self, command: GamesCommand) -> None:
        match command:
            case ShowRows():
                self._shown = command
            case Delete(game_id):
                self.visitor.games.delete(game_id)
                self.say(_("Game {id} is deleted.").format(id=game_id))
            case Claim(game_id, seat):
                self.store.imports.claim(game_id, [seat])
                self.say(_("The game now counts as yours."), "good")
            case SetValue(name, value) if name in (each.name for each in _import_settings()):
                self._values[name] = value
            case Import(name) if uploads := self._uploads:
                self._start(f"import {name}", lambda: self._import(uploads, name))

    async def _import(self, uploads: Uploads, name: str) -> None:
        given = {key: value for key, value in self._values.items() if value}
        settings = uploads.resolved(_import_settings(), given)

        def add() -> str:
            data = uploads.take("import", name, files.MAX_MEGABYTES)
            found = files.read_game(data, name, settings)
            warnings = [] if isinstance(found, ScoreList) else found.header.warnings
            return sentences(f"{name}: {files.add_to(self.store, found)[1]}.", *warnings)

        self.say(await self.visitor.in_thread(add), "good")


def _import_settings() -> list[Setting]:
    """The files that an import may need. Left alone, each is as the imported file says."""
    unsaid = Meaning("", N_("As the file says"))
    return [
        replace(each, default="", choices=("", *each.choices), meanings=(*each.meanings, unsaid))
        for each in catalog.file_settings()
        if each.takes_file
    ]
