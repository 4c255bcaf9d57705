"""The game in a browser: its board, and the data that the server gives it."""
