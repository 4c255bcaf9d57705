"""The list of saved games."""

from functools import partial

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import printable, sentences
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.game_rows import GameRow
from tilenook.screens.games import Claim, Delete, GamesState
from tilenook.screens.parts import Message
from tilenook.tui.list_pages import LongListPage
from tilenook.tui.list_view import LIST_KEYS

_HEADINGS = N_("Id"), N_("Game"), N_("Score"), N_("State"), N_("Played"), N_("Rules"), N_("Players")
_GUIDE = N_(
    "Every game is saved here as you play it. Reviewing a game before it is over marks it as "
    "helped, so that it counts for no record or rating. The commands tilenook import and tilenook "
    "export read and write files of games."
)


class SavedGames(LongListPage[GamesState, GameRow]):
    help_title, guide = N_("Help with saved games"), _GUIDE
    BINDINGS = [
        key(
            "enter,space", "resume", N_("resume"), N_("Go on with a game, or review a finished one")
        ),
        key("enter,space", "open('review')", N_("review")),
        *LIST_KEYS,
        key("p", "open('replay')", N_("replay"), N_("Step through the moves, with no advice")),
        key("r", "open('review')", N_("review"), N_("Have the coach go through the game")),
        key("a", "analyse", N_("analyse"), N_("Open the analysis board, where the game has one")),
        key(
            "m",
            "claim",
            N_("mine"),
            N_("Say which player of an imported game you were, so that it counts"),
        ),
        key(
            "e",
            "sheet",
            N_("correct"),
            N_("Open the scoresheet of a game that was typed in, to correct it"),
        ),
        key("d,delete", "delete", N_("delete"), N_("Delete the game, after a question")),
        BACK,
        HELP,
    ]

    def subheading(self) -> str:
        return self.state.counted

    def caption(self) -> Message:
        game = self.chosen
        about = f"{game.variant}, {game.moves}: {', '.join(game.players)}" if game else ""
        return Message(about, "muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if (game := self.chosen) is None:
            return action in ("back", "help")
        held = {
            "claim": game.is_unclaimed,
            "sheet": game.has_sheet,
            "analyse": game.may_analyse,
            "resume": not game.is_finished,
        }
        return held.get(action, True)

    def action_open(self, part: str) -> None:
        if self.chosen:
            self.services.go(f"/game/{self.chosen.id}/{part}")

    def action_resume(self) -> None:
        self.action_open("")

    def action_analyse(self) -> None:
        self.action_open("analysis")

    def action_sheet(self) -> None:
        self.action_open("sheet")

    def action_claim(self) -> None:
        game = self.chosen
        assert game
        seats = tuple(Meaning(f"{seat}", printable(name)) for seat, name in enumerate(game.players))
        about = N_("This imported game will count in your records and your rating.")
        field = Setting(N_("You were"), about, "seat", "0", meanings=seats)

        self.ask(_("Which player were you?"), [field], lambda got: Claim(game.id, int(got["seat"])))

    def action_delete(self) -> None:
        game = self.chosen
        assert game
        stays = _("Its score stays in the history.") if game.has_score else ""
        question = sentences(_("Delete game {id} for good?").format(id=game.id), stays)
        self.confirm(question, partial(self.send, Delete(game.id)))

    def paint_body(self, canvas: Canvas) -> None:
        if not self.state.count:
            text = _("No game yet. Each is saved here as you play it.")
            canvas.centred(canvas.height // 2, text, Style(canvas.theme.muted))
            return
        area = Region(0, 1, canvas.width, canvas.height - 2)
        self.paint_rows(canvas, area, _cells, list(map(_, _HEADINGS)), spare=2)


def _cells(game: GameRow) -> tuple[str, ...]:
    scores, players = " : ".join(map(str, game.scores)), ", ".join(game.players)
    return f"{game.id}", game.title, scores, game.standing, game.played, game.variant, players
