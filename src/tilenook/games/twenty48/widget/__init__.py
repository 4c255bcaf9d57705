"""2048 in the full-screen app."""

from tilenook.games.twenty48.widget.board import Board

__all__ = ["Board"]
