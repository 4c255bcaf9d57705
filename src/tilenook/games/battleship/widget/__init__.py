"""Battleship in the full-screen app."""
