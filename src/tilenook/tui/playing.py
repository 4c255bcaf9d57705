"""A game in play: its board, and the keys that every game has."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.timer import Timer
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.language import N_, _
from tilenook.core.rules import AnyRules
from tilenook.core.text import sentences
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import HELP, declared, key
from tilenook.drawing.theme import Style
from tilenook.screens.parts import Message
from tilenook.screens.play import (
    AskHint,
    Autoplay,
    PlayIdleMove,
    PlayScreen,
    PlayState,
    Resign,
    SetComments,
    StopHelp,
    TryAgain,
    Undo,
    WriteMessage,
)
from tilenook.screens.rematch import Rematch
from tilenook.session.wording import format_parting
from tilenook.tui.end_card import EndCard
from tilenook.tui.invitation import InvitationPage
from tilenook.tui.page import HelpTopic, PaintedArea, describe_progress
from tilenook.tui.screen_page import ScreenPage

_MOVES_A_SECOND = (1, 2, 4, 8, 20, 60, 200)
_SECONDS_BETWEEN_TICKS = 0.25


class Playing(ScreenPage[PlayState]):
    BINDINGS = [
        key("enter,space", "Cover", N_("go on")),
        key("enter,space", "Uncover", N_("go on")),
        key("escape", "cancel_hint"),
        key(
            "tab",
            "AskHint",
            N_("hint"),
            N_("Hint: the idea, the place, then the move. It marks the game as helped"),
        ),
        key("ctrl+k", "switch_comments", help=N_("Have the coach comment on each move, or stop")),
        key("ctrl+z", "Undo", N_("undo"), N_("Undo. So does u, where it types nothing")),
        key("u", "Undo"),
        key("ctrl+y", "Redo", help=N_("Redo")),
        key("tab", "unoffered('hint')"),
        key("ctrl+z,u", "unoffered('undo')"),
        key("p,space", "autoplay", N_("autoplay"), N_("Autoplay or pause. + and - set the speed")),
        key("p,space", "pause", N_("pause")),
        key("+,=", "speed(1)", N_("faster")),
        key("-", "speed(-1)", N_("slower")),
        key(
            "ctrl+o",
            "invite",
            N_("invite"),
            N_("In a game that you host, show the link and its QR code"),
        ),
        key("ctrl+t", "chat", N_("messages"), N_("In a game with others, read and write messages")),
        key("ctrl+r", "resign", help=N_("Resign")),
        key("r", "review", N_("review"), N_("When the game is over, review it")),
        key("g", "rematch", help=N_("When the game is over, go again with the same options")),
        key("n", "play_again", N_("other options"), N_("When the game is over, set up another")),
        key(
            "tab", "hide_card", N_("board"), N_("When the game is over, see the board or the card")
        ),
        key("tab", "show_card", N_("result")),
        key("escape,q", "back", N_("leave"), N_("Leave. The game is saved")),
        HELP,
    ]
    is_left_behind = True

    def __init__(self, controller: PlayScreen) -> None:
        super().__init__(controller)
        self.session = self.services.last_session = controller.session
        self._cover_area, self._card = PaintedArea(self._paint_cover), EndCard(self)
        self._idle_timer: Timer | None = None
        self._speed = 2
        self._is_comment_new = False
        """It gives way to the board's own caption at the next key."""

    def body(self) -> Iterable[Widget]:
        return self._cover_area, self._card

    def show(self, state: PlayState) -> None:
        was_to_move = [each.is_to_move for each in self.state.players]
        if [each.is_to_move for each in state.players] != was_to_move:
            self.drop_remark()
        self._is_comment_new |= state.comment != self.state.comment
        super().show(state)
        self._cover_area.display = self.board is None
        self._card.follow(state.ending)
        if self.board:
            self.board.best_score = state.best if self.board.shows_best_score else None
            self.board.clocks = state.clocks.seconds if state.clocks else ()

    async def on_mount(self) -> None:
        if self.state.clocks:
            self.set_interval(_SECONDS_BETWEEN_TICKS, self.draw)
        self._restart_idle_timer()

    def on_resize(self, event: events.Resize) -> None:
        self._card.place()

    def on_screen_suspend(self) -> None:
        if self.state.autoplay:
            self.send(StopHelp())

    def subheading(self) -> str:
        you = next((each.name for each in self.state.players if each.is_you), "")
        you = you and _("You are {name}").format(name=you)
        about = self.state.daily or self.state.absence or you or self.state.variant
        return "  ·  ".join([_("NOT SAVED"), about]) if self.state.save_error else about

    def caption(self) -> Message:
        state = self.state
        if self.board is None:
            return Message()
        if state.ending:
            return Message(state.ending.result, "good" if state.ending.is_won else "accent")
        if state.activity:
            return Message(describe_progress(state.activity), "muted")
        if state.autoplay:
            told = _("Autoplay, at up to {n} moves a second.")
            return Message(told.format(n=state.autoplay), "muted")
        if StopHelp in state.actions:
            return Message(sentences(state.waiting, _("Esc cancels.")), "muted")
        passing = state.next_player and _("Enter passes to {name}.").format(name=state.next_player)
        told = sentences(
            self.board.caption(), "" if self.board.active else passing or state.waiting
        )
        if self._is_comment_new and state.comment.text:
            offer = _("Ctrl-Z takes it back.") if state.offers_take_back else ""
            return Message(sentences(state.comment.text, offer, told), state.comment.tone)
        return Message(told)

    def help_topic(self) -> HelpTopic:
        return game_help(self.state.game, self.session.rules)

    def key_target(self) -> AnyBoard | None:
        return None if self.state.next_player else self.board

    def conditions(self) -> dict[str, object]:
        state, actions = self.state, self.state.actions
        return {
            "cancel_hint": StopHelp in actions and not state.autoplay,
            "unoffered": not (self.session.offers_help or state.ending),
            "autoplay": Autoplay in actions and not state.autoplay,
            "pause": state.autoplay,
            "speed": state.autoplay,
            "switch_comments": SetComments in actions,
            "chat": WriteMessage in actions,
            "resign": Resign in actions,
            "invite": hasattr(self.session, "invitations") and not state.ending,
            "rematch": Rematch in actions,
            "hide_card": self._card.display,
            "show_card": state.ending and not self._card.display,
            "review": state.ending,
            "play_again": state.ending and state.new_game_address,
        }

    async def press(self, name: str) -> None:
        self._restart_idle_timer()
        self._is_comment_new = False
        self.controller.carry_out(TryAgain())
        if name == "tab" and self.board and self.board.hint:
            self.board.show_hint(self.board.hint)  # Or Enter would confirm what was begun since.
        await super().press(name)

    def action_unoffered(self, aid: str) -> None:
        self.send(AskHint() if aid == "hint" else Undo())

    def action_switch_comments(self) -> None:
        self.send(SetComments(not self.state.is_commenting))

    def action_pause(self) -> None:
        self.send(StopHelp())

    action_cancel_hint = action_pause

    def action_autoplay(self) -> None:
        self.action_speed(0)

    def action_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_MOVES_A_SECOND) - 1)
        self.send(Autoplay(_MOVES_A_SECOND[self._speed]))

    def action_resign(self) -> None:
        question = sentences(_("Resign this game?"), self.state.resign_warning)
        self.confirm(question, partial(self.send, Resign()))

    def action_review(self) -> None:
        self.services.go(self.state.review_address)

    def action_play_again(self) -> None:
        self._leave(partial(self.services.set_up, self.state.game, again=True))

    def action_invite(self) -> None:
        self.services.open(InvitationPage(self.session))  # type: ignore[arg-type]

    def action_chat(self) -> None:
        from tilenook.tui.chat import ChatPage

        self.services.open(ChatPage(self))

    def action_rematch(self) -> None:
        self._leave(partial(self.send, Rematch()))

    def action_hide_card(self) -> None:
        self._card.display = not self._card.display

    action_show_card = action_hide_card

    def action_back(self) -> None:
        def leave() -> None:
            self.controller.close()
            self.services.go_back(format_parting(self.session))

        self._leave(leave)

    def _leave(self, leave: Callable[[], object]) -> None:
        if reason := self.session.save_error:
            self.confirm(sentences(_("Leave, though the last moves are not saved?"), reason), leave)
        else:
            leave()

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.stop()
        if self.services.plan.idle:
            self._idle_timer = self.set_interval(self.services.plan.idle, self._play_idle_move)

    def _play_idle_move(self) -> None:
        if self.is_active and PlayIdleMove in self.state.actions:
            self.send(PlayIdleMove())

    def _paint_cover(self, canvas: Canvas) -> None:
        theme, y = canvas.theme, canvas.height // 2
        whose = self.state.next_player and _("{name}'s turn").format(name=self.state.next_player)
        canvas.centred(y - 1, whose, Style(theme.accent, bold=True))
        advice = _("Press Enter when only you can see the screen.")
        canvas.centred(y + 1, advice, Style(theme.text))


def game_help(game: str, rules: AnyRules | None = None) -> HelpTopic:
    spec, board = catalog.spec(game), catalog.terminal_board(game)
    shared = [k for k in declared(Playing) if k.action != "autoplay" or not spec.setup.opponent]
    title = _("Help with {game}").format(game=_(spec.title))
    return HelpTopic(title, sentences(spec.guide(rules), _(board.guide)), declared(board) + shared)
