"""The daily puzzles in the full-screen app."""
