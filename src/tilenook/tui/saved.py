"""The list of saved games."""

from collections.abc import Iterable
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.coach.review_cache import would_help
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import counted, printable
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.store.dates import local_time
from tilenook.store.summary import Summary
from tilenook.tui.choice import Choice
from tilenook.tui.list_view import LIST_KEYS, ListView, paint_headings
from tilenook.tui.page import HelpTopic, Message, Page, PaintedArea
from tilenook.tui.reviewing import HelpGuard, open_saved, with_word_list

_HEADINGS = ("Id", "Game", "Score", "State", "Played", "Rules", "Players")
_WIDTHS = (5, 10, 17, 24, 16, 28, 42)
_GUIDE = (
    "Every game is saved here as you play it. Reviewing a game before it is over marks it as "
    "helped, so that it counts for no record or rating."
)


class SavedGames(Page):
    BINDINGS = [
        key("enter,space", "resume", "resume", "Go on with a game, or review a finished one"),
        key("enter,space", "open_finished", "review"),
        *LIST_KEYS,
        key("p", "review(False)", "replay", "Step through the moves, with no advice"),
        key("r", "review(True)", "review", "Have the coach go through the game"),
        key("a", "analyse", "analyse", "Open the analysis board, where the game has one"),
        key(
            "m", "claim", "mine", "Say which player of an imported game you were, so that it counts"
        ),
        key("d,delete", "delete", "delete", "Delete the game, after a question"),
        BACK,
        HELP,
    ]
    heading = "Saved games"

    def __init__(self) -> None:
        super().__init__()
        self._rows = ListView(self.services.send_key)
        self.reload()

    def reload(self) -> None:
        self._games = self.services.store.games.all()
        self._unclaimed = self.services.store.games.unclaimed()
        self._rows.resize(len(self._games))

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def subheading(self) -> str:
        return counted(len(self._games), "game")

    def caption(self) -> Message:
        if not self._games:
            return Message()
        saved = self._chosen
        variant = catalog.spec(saved.game).scoring.name_variant(saved.variant)
        about = f"{variant}, {counted(saved.moves, 'move')}: {', '.join(saved.players)}"
        return Message(about, "muted")

    def help_topic(self) -> HelpTopic:
        return HelpTopic("Help with saved games", _GUIDE, self.own_keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("back", "help") or not self._games:
            return action in ("back", "help")
        if action == "claim":
            return self._chosen.id in self._unclaimed
        if action == "analyse":
            return bool(catalog.spec(self._chosen.game).analysis)
        return action != "resume" or not self._chosen.finished

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_resume(self) -> None:
        self.services.resume(self._chosen.id or 0)

    def action_review(self, judged: bool = True) -> None:
        self.services.review(self._chosen.id or 0, judged=judged)

    action_open_finished = action_review

    def action_analyse(self) -> None:
        match, game_id, _ = open_saved(self.services, self._chosen.id or 0)
        at = match.moves if would_help(match) else 0
        analyse = partial(self.services.analyse, match.rules.name, at=at)
        HelpGuard(self, match, game_id).allow(partial(with_word_list, self, match, analyse))

    def action_claim(self) -> None:
        game_id, names = self._chosen.id or 0, self._chosen.players
        seats = tuple(Meaning(str(seat), printable(name)) for seat, name in enumerate(names))
        about = "This imported game will count in your records and your rating."
        field = Setting(
            "You were", about, "seat", "0", tuple(s.value for s in seats), meanings=seats
        )

        def claim(seat: str) -> None:
            self.services.store.games.claim(game_id, [int(seat)])
            self.reload()
            self.say(f"Game {game_id} now counts as yours.")

        self.services.open(Choice("Which player were you?", field, claim))

    def action_delete(self) -> None:
        game_id = self._chosen.id or 0
        stays = " Its score stays in the history." * self.services.store.scores.has(game_id)
        self.confirm(f"Delete game {game_id} for good?{stays}", partial(self._delete, game_id))

    @property
    def _chosen(self) -> Summary:
        return self._games[self._rows.index]

    def _delete(self, game_id: int) -> None:
        self.services.store.games.delete(game_id)
        self.reload()
        self.say(f"Game {game_id} is deleted.")

    def _paint(self, canvas: Canvas) -> None:
        muted = Style(canvas.theme.muted)
        if not self._games:
            text = "No game yet. Each is saved here as you play it."
            canvas.write(0, canvas.height // 2, text, muted, canvas.width, "centre")
            return
        paint_headings(canvas, 1, _HEADINGS, _WIDTHS)
        self._rows.paint(
            canvas, Region(0, 2, canvas.width, canvas.height - 3), self._cells, _WIDTHS
        )

    def _cells(self, index: int) -> tuple[str, ...]:
        saved = self._games[index]
        spec, players = catalog.spec(saved.game), ", ".join(saved.players)
        return (
            *(str(saved.id), spec.title, " : ".join(map(str, saved.scores))),
            *(
                saved.standing,
                local_time(saved.played),
                spec.scoring.name_variant(saved.variant),
                players,
            ),
        )
