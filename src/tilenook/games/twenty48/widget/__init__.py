"""2048 in the full-screen app."""
