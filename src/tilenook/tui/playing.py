"""A game in play: a session's board, and the keys that every game has."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.timer import Timer
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.rules import AnyRules
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import HELP, declared, key
from tilenook.drawing.theme import Style
from tilenook.net.hosting import rematch_of
from tilenook.session.base import Session
from tilenook.session.local import LocalSession
from tilenook.session.plan import Plan
from tilenook.session.updates import AbsenceChanged, Failed, Hinted, Moved
from tilenook.session.wording import (
    tell_absence,
    tell_daily,
    tell_notice,
    tell_resigning,
    tell_result,
)
from tilenook.store.database import StoreFailed
from tilenook.tui.drafts import Drafts
from tilenook.tui.end_card import EndCard
from tilenook.tui.invitation import InvitationPage
from tilenook.tui.page import HelpTopic, Message, Page, PaintedArea, describe_progress
from tilenook.web.host import HostSession

_MOVES_A_SECOND = (1, 2, 4, 8, 20, 60, 200)
_SECONDS_BETWEEN_SAVE_TRIES = 3
_SECONDS_BETWEEN_TICKS = 0.25


class Playing(Page):
    BINDINGS = [
        key("enter,space", "hand_over", "go on"),
        key("tab,escape", "cancel_hint"),
        key("tab", "hint", "hint", "Hint. Like undo and autoplay, it marks the game as helped"),
        key("ctrl+z,u", "undo", "undo", "Undo"),
        key("ctrl+y", "redo", help="Redo"),
        key("tab", "unoffered('hint')"),
        key("ctrl+z,u", "unoffered('undo')"),
        key("p,space", "autoplay", "autoplay", "Autoplay or pause. + and - set the speed"),
        key("p,space", "pause", "pause"),
        key("+,=", "speed(1)", "faster"),
        key("-", "speed(-1)", "slower"),
        key("ctrl+o", "invite", "invite", "In a game that you host, show the link and its QR code"),
        key("ctrl+r", "resign", help="Resign"),
        key("r", "review", "review", "When the game is over, review it"),
        key("g", "rematch", help="When the game is over, go again with the same options"),
        key("n", "play_again", "other options", "When the game is over, set up another"),
        key("tab", "hide_card", "board", "When the game is over, see the board or the card"),
        key("tab", "show_card", "card"),
        key("escape,q", "back", "leave", "Leave. The game is saved"),
        HELP,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, spec = session, catalog.spec(session.rules.name)
        self.heading, self._names = spec.title, list(session.names)
        self._boards: dict[int, AnyBoard] = {
            seat: catalog.terminal_board(spec.name)(
                session.rules, session.view(seat), self._names, self
            )
            for seat in session.here
        }
        self._seat = session.turn if session.turn in session.here else session.here[0]
        """Whose board is shown, or is about to be."""
        self._cover_area = PaintedArea(self._paint_cover)
        self._card = EndCard(self, session)
        self._covered = len(session.here) > 1 and session.turn is not None
        self._idle_timer: Timer | None = None
        self._speed = 2
        self._drafts = Drafts(self.services.store.preferences, session, self._boards)
        self._show()
        self._take_updates()

    @property
    def board(self) -> AnyBoard:
        return self._boards[self._seat]

    def body(self) -> Iterable[Widget]:
        return *self._boards.values(), self._cover_area, self._card

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The app has ended.
                loop.call_soon_threadsafe(self.call_later, self._take_updates)

        self.session.attach(wake, self.services.engine_client)
        self.set_interval(_SECONDS_BETWEEN_SAVE_TRIES, self._save_again)
        if self.session.clocks():
            self.set_interval(_SECONDS_BETWEEN_TICKS, self._take_updates)
        self._restart_idle_timer()
        self._take_updates()

    def on_unmount(self) -> None:
        if self.app.return_code is None:  # At the app's end, `run_app` gives saving more time.
            self.session.close()

    def on_resize(self, event: events.Resize) -> None:
        self._card.place()

    def on_screen_resume(self) -> None:
        self._card.go_on()

    def on_screen_suspend(self) -> None:
        self._card.pause()
        if self.session.autoplay:
            self.session.stop_help()

    def subheading(self) -> str:
        session = self.session
        variant = catalog.spec(session.rules.name).scoring.name_variant(session.rules.variant)
        about = tell_absence(session.absence) if session.absence else variant
        about = tell_daily(session) or about
        return f"NOT SAVED  ·  {about}" if session.trouble else about

    def caption(self) -> Message:
        session = self.session
        if self._covered:
            return Message()
        if session.outcome.finished:
            won = self._seat in session.outcome.winners or len(session.here) > 1
            return Message(tell_result(session), "good" if won else "accent")
        for applies, text in (
            (session.activity[0], describe_progress(*session.activity)),
            (session.autoplay, f"Autoplay, at up to {session.autoplay} moves a second."),
            (session.hinting, "Thinking. Esc cancels."),
            (session.pending, "Waiting for the host."),
        ):
            if applies:
                return Message(text, "muted")
        if session.turn is not None and session.turn != self._seat:
            name = self._names[session.turn]
            waiting = f"Enter passes to {name}." if self._must_hand_over else f"Waiting for {name}."
            return Message(f"{self.board.caption()} {waiting}".strip())
        return Message(self.board.caption())

    def help_topic(self) -> HelpTopic:
        return game_help(self.session.rules.name, self.session.rules)

    def key_target(self) -> AnyBoard | None:
        return None if self._covered or self._must_hand_over else self.board

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session, finished = self.session, self.session.outcome.finished
        helps = session.offers_help and not self._covered
        return {
            "hand_over": self.key_target() is None,
            "cancel_hint": session.hinting,
            "hint": helps and not (finished or self._must_hand_over),
            "undo": helps,
            "redo": not self._covered,
            "unoffered": not (session.offers_help or finished),
            "autoplay": session.rules.seats == 1 and not (finished or session.autoplay),
            "pause": bool(session.autoplay),
            "speed": bool(session.autoplay),
            "resign": not (finished or self._covered),
            "invite": isinstance(session, HostSession) and not finished,
            "rematch": finished and (session.offers_help or isinstance(session, HostSession)),
            "hide_card": self._card.display,
            "show_card": finished and not self._card.display,
            "review": finished,
            "play_again": finished and isinstance(session, LocalSession),
        }.get(action, True)

    async def press(self, name: str) -> None:
        self._restart_idle_timer()
        await super().press(name)
        if self.is_current:
            self._command(self.session.try_again)

    def update(self) -> None:
        self._drafts.keep()
        super().update()

    def paste(self, text: str) -> None:
        if not self._covered:
            self.board.paste(text)

    def action_hand_over(self) -> None:
        self._seat, self._covered = self.session.turn or 0, not self._covered
        self._show()

    def action_hint(self) -> None:
        if self.board.active:
            self._command(self.session.ask_hint)

    def action_unoffered(self, aid: str) -> None:
        self._command(self.session.ask_hint if aid == "hint" else self.session.undo)

    def action_pause(self) -> None:
        self.session.stop_help()

    action_cancel_hint = action_pause

    def action_undo(self) -> None:
        self._command(self.session.undo)

    def action_redo(self) -> None:
        self._command(self.session.redo)

    def action_autoplay(self) -> None:
        self.action_speed(0)

    def action_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_MOVES_A_SECOND) - 1)
        self._command(partial(self.session.set_autoplay, _MOVES_A_SECOND[self._speed]))

    def action_resign(self) -> None:
        resign = partial(self.session.resign, self._seat)
        self.confirm(
            f"Resign this game? {tell_resigning(self.session)}".strip(),
            partial(self._command, resign),
        )

    def action_review(self) -> None:
        self.services.review(self.session.game_id or 0)

    def action_play_again(self) -> None:
        plan, game = self.services.plan, self.session.rules.name
        again = replace(plan, seed=None) if plan.game == game else Plan(game)
        self._leave(partial(self.services.set_up, again, instead=True))

    def action_invite(self) -> None:
        assert isinstance(self.session, HostSession)
        self.services.open(InvitationPage(self.session))

    def action_rematch(self) -> None:
        session, services = self.session, self.services
        if isinstance(session, HostSession):
            services.play(session.rematch(services.store), instead=True)
        elif isinstance(session, LocalSession):
            again = rematch_of(session.match)
            self._leave(lambda: services.play(LocalSession(services.store, again), instead=True))

    def action_hide_card(self) -> None:
        self._card.display = not self._card.display

    action_show_card = action_hide_card

    def action_back(self) -> None:
        self._leave(partial(self.services.leave, self.session))

    def play(self, move: Any) -> bool:
        return self._command(partial(self.session.play, move))

    def dice(self) -> Dice:
        return self.session.dice(self._seat)

    @property
    def _must_hand_over(self) -> bool:
        return self.session.turn in self.session.here and self.session.turn != self._seat

    def _leave(self, leave: Callable[[], None]) -> None:
        self._save_again()
        if reason := self.session.trouble:
            self.confirm(f"Leave, though the last moves are not saved? {reason}", leave)
        else:
            leave()

    def _command(self, command: Callable[[], None]) -> bool:
        """Give the session a command and show what comes of it, or say why it cannot be done."""
        try:
            command()
        except TilenookError as error:
            self._take_updates()
            self.show_error(error)
            return False
        self._take_updates()
        return True

    def _take_updates(self) -> None:
        """An update that changes no position must not disturb a move that is half made."""
        updates = list(self.session.updates())
        self._names[:] = self.session.names
        if (position := self._position()) != self._shown:
            if position[1] != self._shown[1]:
                self.drop_remark()
            self._show()
        self.session.run_clock(self.key_target() is not None)
        if (clocks := self.session.clocks()) and clocks.seconds != self.board.clocks:
            self.board.clocks = clocks.seconds
            self.board.redraw()
        for update in updates:
            match update:
                case Moved():
                    pass
                case Hinted(hint):
                    self.board.show_hint(hint)
                    self.say(Message(f"Hint: {hint.advice}", "good"))
                case Failed(error):
                    self.show_error(error)
                case AbsenceChanged() if self.session.outcome.finished:
                    pass  # The title bar has it, and it must not hide the result.
                case notice if text := tell_notice(notice, self.session):
                    self.say(Message(text, "good" if notice == AbsenceChanged(None) else "warning"))
        if self._card.is_mounted:
            self._card.follow()
        self.update()

    def _position(self) -> tuple[Any, ...]:
        session = self.session
        return session.view(self._seat), session.turn, session.pending, session.outcome.finished

    def _show(self) -> None:
        session, shown = self.session, self.board
        self._shown = view, turn, pending, shown.finished = self._position()
        for board in self._boards.values():
            board.display = board is shown and not self._covered
        self._cover_area.display = self._covered
        shown.show(view, turn == self._seat and not pending)
        if shown.shows_best_score and (shown.finished or not self.is_mounted):
            with suppress(StoreFailed):
                scores = self.services.store.scores
                shown.best_score = scores.best(session.rules.name, session.rules.variant)

    def _save_again(self) -> None:
        if self.session.trouble:
            self._command(self.session.try_again)

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.stop()
        if self.services.plan.idle:
            self._idle_timer = self.set_interval(self.services.plan.idle, self._play_idle_move)

    def _play_idle_move(self) -> None:
        if self.is_active and self.board.active:
            self._command(self.session.play_idle_move)

    def _paint_cover(self, canvas: Canvas) -> None:
        theme, y, width = canvas.theme, canvas.height // 2, canvas.width
        whose = f"{self._names[self._seat]}'s turn"
        canvas.write(0, y - 1, whose, Style(theme.accent, bold=True), width, "centre")
        advice = "Press Enter when only you can see the screen."
        canvas.write(0, y + 1, advice, Style(theme.text), width, "centre")


def game_help(game: str, rules: AnyRules | None = None) -> HelpTopic:
    spec = catalog.spec(game)
    shared = [
        key for key in declared(Playing) if key.action != "autoplay" or not spec.setup.opponent
    ]
    guide = f"{spec.guide(rules)} {catalog.terminal_board(spec.name).guide}".strip()
    return HelpTopic(
        f"Help with {spec.title}", guide, declared(catalog.terminal_board(spec.name)) + shared
    )
