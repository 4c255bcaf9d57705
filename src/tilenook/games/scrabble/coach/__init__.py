"""Advice for people who play Scrabble: grades, hints and the reasons for them."""
