"""One game in line mode: asking for moves, telling the session's updates, and the commands."""

import shlex
from collections.abc import Callable
from functools import partial

from tilenook.coach import wording as coach_wording
from tilenook.core.dialogue import AnyDialogue, Seating
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.text import sentences
from tilenook.line.console import Console
from tilenook.line.inline_engine import InlineEngine, ProgressBar
from tilenook.session import own_bots, wording
from tilenook.session.base import Session
from tilenook.session.updates import Commented, Failed, Hinted, Moved, Said, SavingChanged
from tilenook.store.games import ChangedElsewhere


class _Changed(Exception):
    """The position has changed, so the question that was being asked is out of date."""


class GameLoop:
    def __init__(
        self, console: Console, dialogue: AnyDialogue, session: Session, bar: ProgressBar
    ) -> None:
        self._console, self._dialogue, self._session = console, dialogue, session
        self._engine = InlineEngine(bar)
        session.attach(console.lines.woken.set, self._engine)
        can_change = not session.offers_help or session.clocks()
        console.while_waiting = self._check_for_change if can_change else None

    @property
    def _seating(self) -> Seating:
        """A guest brings its name when it joins."""
        return Seating(self._session.names, self._session.here)

    def play(self) -> None:
        """Play to the end. Raises Leave, once it has said how the game stands, if the user goes."""
        session, rules, outside = self._session, self._session.rules, self._console.commands
        self._console.commands = {
            "help": self._help,
            "?": self._help,
            "hint": partial(self._hint, whole=True),
            "nudge": partial(self._hint, whole=False),
            "comments": self._switch_comments,
            "undo": partial(self._change, session.undo, _("Undone.")),
            "redo": partial(self._change, session.redo, _("Redone.")),
            "resign": partial(self._change, self._resign, _("You resign.")),
            "board": partial(self._change, lambda: None, ""),
        }
        try:
            if session.daily:
                self._console.say(f"{wording.format_daily(session)}.")
            for seat in session.here:
                self._dialogue.begin(rules, session.view(seat), self._seating)
            while self._tell_updates() or session.turn is not None:
                try:
                    self._take_turn()
                except (_Changed, ChangedElsewhere) as change:
                    self._console.say(str(change))
            view = session.view(session.here[0])
            self._dialogue.finish(rules, view, self._seating, session.outcome.reason)
            self._console.commands = {}
            self._console.wait(lambda: self._tell_updates() or not session.pending, keep=False)
        finally:
            self._console.commands = outside
            if session.save_error:
                self._console.say(wording.format_last_try())
            session.close(wait_for_lock=True)
            self._say_how_it_stands()

    def _take_turn(self) -> None:
        session, seat = self._session, self._session.turn
        if seat is None:
            return
        if session.awaits_move:
            view, dice = session.view(seat), session.dice(seat)
            move = self._dialogue.take_turn(session.rules, view, self._seating, dice)
            try:
                session.play(move)
            except BadInput as error:
                raise _Changed(str(error)) from None
            return
        if seat not in session.here:
            self._console.say(_("Waiting for {name}...").format(name=session.names[seat]))
        self._console.wait(
            lambda: self._tell_updates() or session.awaits_move or session.turn is None
        )

    def _tell_updates(self) -> bool:
        """Returns whether there was a move among them."""
        session, moved = self._session, False
        session.catch_up()
        for update in session.updates():
            match update:
                case Moved(view):
                    self._dialogue.tell_move(session.rules, view, self._seating)
                    moved = True
                case Said(seat, text):
                    self._console.say(wording.format_message(session.names[seat], text))
                case Hinted(hint, step):
                    self._console.say(coach_wording.hint_step(hint, step))
                case Commented(graded) if told := coach_wording.comment(session.rules, graded):
                    offer = _("Type undo to take it back.") if graded.is_fault else ""
                    self._console.say(sentences(told, offer))
                case Commented():
                    pass
                case Failed(IllegalMove() | ChangedElsewhere() as refusal):
                    session.try_again()
                    self._console.say(str(refusal))
                case Failed(error):
                    raise error
                case notice if text := wording.format_notice(notice, session):
                    is_bad = isinstance(notice, SavingChanged) and notice.error
                    self._console.say(_("Warning: {text}").format(text=text) if is_bad else text)
        if notice_of_store := session.store.take_notice():
            self._console.say(notice_of_store)
        return moved

    def _check_for_change(self) -> None:
        if self._tell_updates() or not self._session.awaits_move:
            raise _Changed

    def _help(self) -> None:
        extras = "nudge, hint, comments, undo, redo, " if self._session.offers_help else ""
        told = _("At any time: {commands}. Every move is saved.")
        self._console.say(_(self._dialogue.help))
        self._console.say(told.format(commands=f"help, board, {extras}resign, quit"))
        if warning := wording.format_resigning(self._session):
            self._console.say(warning)

    def _hint(self, *, whole: bool) -> None:
        self._session.ask_hint(whole=whole)
        self._tell_updates()

    def _switch_comments(self) -> None:
        self._session.set_comments(not self._session.is_commenting)
        self._console.say(wording.format_comments(self._session))

    def _resign(self) -> None:
        session = self._session
        session.resign(session.turn if session.turn in session.here else session.here[0])

    def _change(self, change: Callable[[], None], message: str) -> None:
        change()
        raise _Changed(message)

    def _say_more_of_the_end(self) -> None:
        from tilenook.line.ending import closing_lines

        for line in closing_lines(
            self._session, self._engine, at_terminal=self._console.at_terminal
        ):
            self._console.say(line)

    def _say_how_it_stands(self) -> None:
        session = self._session
        self._tell_updates()
        if session.outcome.finished:
            self._console.say(wording.format_result(session, for_programs=True))
            self._say_more_of_the_end()
        if session.save_error or session.game_id is None:
            return
        if session.outcome.finished:
            command = session.store.command(f"review {session.game_id}")
            self._console.say(_("To see how you played: {command}").format(command=command))
        elif session.offers_help:
            bots = "".join(f" --vs {shlex.quote(bot.as_typed)}" for bot in own_bots.NAMED.values())
            command = session.store.command(f"{session.rules.name} --resume{bots}")
            told = _("Saved as game {id}. To go on: {command}")
            self._console.say(told.format(id=session.game_id, command=command))
