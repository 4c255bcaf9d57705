"""A screen's board, as the game's own script in the browser reads it."""

from typing import Any

from msgspec import Struct

from tilenook import catalog
from tilenook.screens.base import Screen
from tilenook.screens.parts import BoardState


class DrawnBoard(Struct, frozen=True):
    key: str
    game: str
    purpose: str
    position: Any
    is_active: bool
    is_finished: bool
    played: Any
    better: Any
    hint: Any
    pointed: tuple[tuple[int, int], ...]
    draft: str
    """What was half made on this board when the page first showed it."""


class BoardEncoder:
    """One page's. It remembers the last position, since a board animates the change from that."""

    def __init__(self) -> None:
        self.keys: dict[str, str] = {}
        """The draft of each board that has been shown."""
        self.board: BoardState | None = None
        self._drawn: DrawnBoard | None = None

    def encode(self, screen: Screen[Any], board: BoardState | None) -> DrawnBoard | None:
        before, drawn, self.board = self.board, self._drawn, board
        if board is None or board == before:
            return drawn if board else None
        rules, view, part = board.rules, board.view, catalog.browser_board(board.rules.name)
        if drawn and before and (before.view, before.names) == (view, board.names):
            position = drawn.position
        else:
            last = (
                before.view
                if before and before.key == board.key and board.purpose != "review"
                else None
            )
            position = part.position(rules, view, board.names, last)
        played, better = (
            move and part.mark(rules, view, rules.read_move(move), board.heat)
            for move in (board.played, board.better)
        )
        if board.key not in self.keys:
            self.keys[board.key] = screen.draft(board.key)
        hint = board.hint and part.hint(rules, view, board.hint)
        about = board.key, rules.name, board.purpose, position, board.is_active, board.is_finished
        self._drawn = DrawnBoard(*about, played, better, hint, board.pointed, self.keys[board.key])
        return self._drawn

    def answer(self, screen: Screen[Any], question: object) -> object:
        if (board := self.board) is None:
            return None
        part = catalog.browser_board(board.rules.name)
        return part.answer(board.rules, board.view, question, screen.dice())
