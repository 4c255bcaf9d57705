"""What a front end sits at: a game, who is here, and saving."""
