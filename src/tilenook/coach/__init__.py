"""Engines put to use: thinking in the background, reviews and practice."""
