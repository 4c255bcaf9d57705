"""How a player is getting on: records, ratings, habits, and the card at the end of a game."""
