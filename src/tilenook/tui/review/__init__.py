"""Going through a saved game, with or without the coach."""
