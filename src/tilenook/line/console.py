"""Questions on standard output, answers from standard input."""

import sys
import time
from collections.abc import Callable

from tilenook.core.dialogue import Answer
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.line.input_lines import MAX_READ_LENGTH, InputLines

MAX_LINE_LENGTH = 200
_WAYS_OUT = ("quit", "q", "exit")
_SECONDS_OF_GRACE = 3
_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Leave(Exception):
    """The user quit, or the input ended."""


class Console:
    def __init__(self, escape_codes: bool) -> None:
        self.commands: dict[str, Callable[[], None]] = {}
        """What can be typed in place of any answer."""
        self.while_waiting: Callable[[], None] | None = None
        """Called now and then while a question waits for its answer. It may say things."""
        self._after_prompt = False
        self.lines = InputLines()
        self.at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        self._escape_codes = escape_codes
        if escape_codes and sys.platform == "win32":
            from colorama import just_fix_windows_console

            just_fix_windows_console()  # A console there obeys no escape code until it is asked.

    def say(self, text: str) -> None:
        start, self._after_prompt = "\n" * self._after_prompt, False
        print(start + "\n".join(map(printable, text.split("\n"))), flush=True)

    def ask(self, question: str, understand: Callable[[str], Answer]) -> Answer:
        prompt = question if question.endswith(("?", ":")) else f"{question}:"
        while True:
            answer = self._answer(prompt)
            try:
                if len(answer) > MAX_LINE_LENGTH:
                    told = _("That line is too long: the limit is {most} characters.")
                    raise BadInput(told.format(most=MAX_LINE_LENGTH))
                if answer.lower() in _WAYS_OUT:
                    raise Leave
                if answer.lower() not in self.commands:
                    return understand(answer)
                self.commands[answer.lower()]()
            except BadInput as error:
                self.say(str(error))

    def wait(self, is_over: Callable[[], bool], *, keep: bool = True) -> None:
        """Run commands until the wait is over. `keep` a pipe's answer for the next question."""
        ended = None
        while not is_over():
            line = self.lines.peek()
            command = _cleaned(line or "").lower()
            if line == "" or command in _WAYS_OUT:
                # A script that has made its last move is owed the reply that ends the game.
                ended = ended or time.monotonic()
                if self.at_terminal or time.monotonic() > ended + _SECONDS_OF_GRACE:
                    raise Leave
            elif line and (command in ("", *self.commands) or self.at_terminal or not keep):
                self.lines.take()
                self._run_command(command)
                continue
            self.lines.sleep()

    def _run_command(self, command: str) -> None:
        try:
            if command in self.commands:
                self.commands[command]()
            elif command and self.at_terminal:
                self.say(_("It is not your turn. Type help for the commands."))
        except BadInput as error:
            self.say(str(error))

    def hand_over(self, name: str) -> None:
        if self.at_terminal:
            self.read(_("Press Enter to hide the screen."))
            wipe = _WIPE_SCREEN_AND_SCROLLBACK if self._escape_codes else "\n" * 200
            print(wipe, end="")
            self.read(_("{name}, press Enter when only you can see the screen.").format(name=name))

    def _answer(self, prompt: str) -> str:
        """The next line that is not blank."""
        answer = self.read(prompt)
        while not answer:
            answer = self.read(prompt if self.at_terminal else None)
        return answer

    def read(self, prompt: str | None) -> str:
        self._prompt(prompt)
        while self.while_waiting and self.lines.peek() is None:
            self.while_waiting()
            if self.at_terminal and not self._after_prompt:
                self._prompt(prompt)
            self.lines.sleep()
        line, self._after_prompt = self.lines.take(), False
        if not line:
            if self.at_terminal:
                print()
            raise Leave
        if len(line) == MAX_READ_LENGTH:
            told = _("The input has a line of over {most:,} characters.")
            raise BadInput(told.format(most=MAX_READ_LENGTH))
        return _cleaned(line)

    def _prompt(self, prompt: str | None) -> None:
        if prompt:
            shown = "\n".join(map(printable, prompt.split("\n")))
            print(shown, end=" " if self.at_terminal else "\n", flush=True)
            self._after_prompt = self.at_terminal


def _cleaned(line: str) -> str:
    return line.removeprefix("\ufeff").strip()
