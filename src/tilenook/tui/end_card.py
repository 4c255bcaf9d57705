"""The card that lies over the board when a game ends."""

from collections.abc import Iterator
from functools import partial
from typing import TypeAlias

from textual.binding import Binding
from textual.geometry import Region

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import possible
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style
from tilenook.screens.ending import Ending
from tilenook.screens.parts import Activity
from tilenook.screens.play import PlayState
from tilenook.stats.wording import Row
from tilenook.tui.page import describe_progress
from tilenook.tui.screen_page import ScreenPage

_WIDTH, _MIN_LABEL_WIDTH, _MARGIN = 80, 13, 7
_OUTSIDE = 4
"""Blank columns beside the frame, where scraps of the board's words would show."""
_TEXT_WIDTH = _WIDTH - 2 * _MARGIN
_ROWS_AROUND = 3
"""The title bar, the message line and the footer."""
_Keys: TypeAlias = list[tuple[Binding, str]]


def _width(keys: _Keys) -> int:
    return len("    ".join(f"{binding.key_display} {word}" for binding, word in keys))


class EndCard(Painted):
    DEFAULT_CSS = f"EndCard {{ layer: message; position: absolute; width: {_WIDTH}; }}"

    def __init__(self, page: ScreenPage[PlayState]) -> None:
        super().__init__(id="end-card")
        self._page, self.display = page, False
        self._ending: Ending | None = None

    def follow(self, ending: Ending | None) -> None:
        before, self._ending = self._ending, ending
        if bool(before) != bool(ending):
            self.display = bool(ending)
        if ending != before:
            self.place()

    def place(self) -> None:
        if not self._ending:
            return
        width, height = self._page.app.size
        rows = min(len(self._lines()) + 2, height - _ROWS_AROUND)
        self.styles.height = rows
        self.styles.offset = (width - _WIDTH) // 2, (height - _ROWS_AROUND - rows) // 2 + 1

    def paint(self, canvas: Canvas) -> None:
        theme, area = canvas.theme, Region(_OUTSIDE, 0, canvas.width - 2 * _OUTSIDE, canvas.height)
        canvas.box(area, Style(theme.accent))
        for y, (label, text, style) in enumerate(self._lines()[: canvas.height - 2], 1):
            if label is None:
                canvas.write(area.x + 1, y, text, style, area.width - 2, "centre")
            else:
                canvas.write(canvas.write(_MARGIN, y, label, Style(theme.accent)), y, text, style)
        rows = self._key_rows()
        for y, keys in enumerate(rows, canvas.height - 1 - len(rows)):
            self._paint_keys(canvas, y, keys)

    def _key_rows(self) -> list[_Keys]:
        again = _("rematch") if self._page.state.players[1:] else _("play again")
        again = _("accept the rematch") if self._page.state.is_rematch_waiting else again
        words = {"r": _("review"), "g": again, "n": _("other options"), "tab": _("see the board")}
        keys = [(b, word) for name, word in words.items() for b in possible(self._page, name)]
        return [keys] if _width(keys) <= _TEXT_WIDTH + 2 else [keys[:2], keys[2:]]

    def _paint_keys(self, canvas: Canvas, y: int, keys: _Keys) -> None:
        theme, send_key = canvas.theme, self._page.services.send_key
        x = (canvas.width - _width(keys)) // 2
        canvas.write(_OUTSIDE + 1, y, "", Style(theme.text), canvas.width - 2 * _OUTSIDE - 2)
        for binding, word in keys:
            end = canvas.write(x, y, binding.key_display or "", Style(theme.accent, bold=True))
            end = canvas.write(end + 1, y, word, Style(theme.text))
            canvas.button(Region(x, y, end - x, 1), partial(send_key, binding.key))
            x = end + 4

    def _lines(self) -> list[tuple[str | None, str, Style]]:
        """Each has a label or is centred. Where room is short, the gaps go, and then the notes."""
        room = self._page.app.size.height - _ROWS_AROUND - 2
        for gaps, notes in (True, True), (False, True), (False, False):
            lines = list(self._laid_out(self._ending, gaps, notes)) if self._ending else []
            if len(lines) <= room:
                break
        return lines

    def _laid_out(
        self, ending: Ending, gaps: bool, notes: bool
    ) -> Iterator[tuple[str | None, str, Style]]:
        theme = self._page.services.active_theme
        plain, muted = Style(theme.text), Style(theme.muted)
        gap = [("", "", plain)] if gaps else []
        headline = Style(theme.good if ending.is_won else theme.accent, bold=True)
        for text, style in (ending.result, headline), (ending.scores, plain):
            yield from ((None, line, style) for line in wrapped(text, _TEXT_WIDTH))
        progress = describe_progress(ending.reviewing or Activity(_("Reviewing")))
        advice = Row(_("Rematch"), "", _("The host can begin one, and send you a new invitation."))
        rematch = () if any(possible(self._page, "g")) else (advice,)
        review = ending.review or (Row(_("Accuracy"), "", progress),)
        groups = [rows for rows in (ending.standing, ending.bots, review, rematch) if rows]
        indent = max(_MIN_LABEL_WIDTH, *(len(row.label) + 2 for rows in groups for row in rows))
        width = _TEXT_WIDTH - indent
        for rows in groups:
            yield from gap
            for label, value, note, tone in rows:
                style = Style(getattr(theme, tone or "text"), bold=bool(tone))
                texts = [(line, style) for line in wrapped(value, width)]
                texts += [(line, muted) for line in wrapped(note, width) if notes or not value]
                for n, line in enumerate(texts):
                    yield ("" if n else label).ljust(indent), *line
        yield from gap
        yield from (("", "", plain) for __ in self._key_rows())
