"""Scrabble: cross words for points."""
