"""Scrabble in the full-screen app."""

from tilenook.games.scrabble.widget.board import Board

__all__ = ["Board"]
