"""2048: slide and merge."""
