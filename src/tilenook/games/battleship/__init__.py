"""Battleship: find and sink the other fleet first."""
