"""Builds the word data that ships with Scrabble: `python -m scripts.word_data`."""
