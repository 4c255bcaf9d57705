"""Scrabble in the full-screen app."""
