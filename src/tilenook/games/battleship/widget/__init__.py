"""Battleship in the full-screen app."""

from tilenook.games.battleship.widget.board import Board

__all__ = ["Board"]
