"""Questions on standard output, answers from standard input."""

import sys
from collections.abc import Callable

from tilenook.core.dialogue import Answer
from tilenook.core.errors import BadInput
from tilenook.core.text import printable

LONGEST_LINE = 200
_HOPELESS_LINE = 10_000_000
_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Leave(Exception):
    """The user quit, or the input ended."""


class Console:
    def __init__(self, escape_codes: bool) -> None:
        self.commands: dict[str, Callable[[], None]] = {}
        """What can be typed in place of any answer."""
        self.at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        self._escape_codes = escape_codes

    def say(self, text: str) -> None:
        print("\n".join(map(printable, text.split("\n"))), flush=True)

    def ask(self, question: str, understand: Callable[[str], Answer]) -> Answer:
        prompt = question if question.endswith(("?", ":")) else f"{question}:"
        while True:
            answer = self._answer(prompt)
            try:
                if len(answer) > LONGEST_LINE:
                    raise BadInput(
                        f"That line is too long: the limit is {LONGEST_LINE} characters."
                    )
                if answer.lower() in ("quit", "q", "exit"):
                    raise Leave
                if answer.lower() not in self.commands:
                    return understand(answer)
                self.commands[answer.lower()]()
            except BadInput as error:
                self.say(str(error))

    def hand_over(self, name: str) -> None:
        if self.at_terminal:
            self._read("Press Enter to hide the screen.")
            wipe = _WIPE_SCREEN_AND_SCROLLBACK if self._escape_codes else "\n" * 200
            print(wipe, end="")
            self._read(f"{name}, press Enter when only you can see the screen.")

    def _answer(self, prompt: str) -> str:
        """The next line that is not blank."""
        answer = self._read(prompt)
        while not answer:
            answer = self._read(prompt if self.at_terminal else None)
        return answer

    def _read(self, prompt: str | None) -> str:
        if prompt:
            shown = "\n".join(map(printable, prompt.split("\n")))
            print(shown, end=" " if self.at_terminal else "\n", flush=True)
        try:
            line = sys.stdin.readline(_HOPELESS_LINE)
        except OSError:
            line = ""
        if not line:
            if self.at_terminal:
                print()
            raise Leave
        if len(line) == _HOPELESS_LINE:
            raise BadInput(f"The input has a line of over {_HOPELESS_LINE:,} characters.")
        return line.removeprefix("\ufeff").strip()
