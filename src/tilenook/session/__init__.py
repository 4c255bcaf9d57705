"""A game in progress, for any front end: whose turn it is, bots, hints, notices and saving."""
