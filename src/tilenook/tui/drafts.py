"""Keeping the boards' half-made moves, so that they outlive the program."""

from collections.abc import Mapping
from contextlib import suppress

from tilenook.core.errors import BadInput
from tilenook.drawing.board import AnyBoard
from tilenook.session.base import Session
from tilenook.store.preferences import Preferences


class Drafts:
    def __init__(
        self, preferences: Preferences, session: Session, boards: Mapping[int, AnyBoard]
    ) -> None:
        self._preferences, self._session, self._boards = preferences, session, boards
        self._kept = {seat: preferences.draft(self._name(seat)) for seat in boards}
        for seat, text in self._kept.items():
            with suppress(BadInput):
                if text:
                    boards[seat].restore_draft(text)

    def keep(self) -> None:
        if not self._session.identity or self._session.trouble:
            return
        for seat, board in self._boards.items():
            if (text := board.draft()) != self._kept[seat]:
                self._kept[seat] = text
                self._preferences.set_draft(self._name(seat), text)

    def _name(self, seat: int) -> str:
        return f"{self._session.identity}, seat {seat}"
