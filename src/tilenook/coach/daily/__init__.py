"""The daily puzzles, apart from any screen."""
