"""Advice for people who play Battleship: grades, hints and the reasons for them."""
