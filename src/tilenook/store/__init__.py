"""Saved games, scores and settings, in SQLite."""

from tilenook.store.database import Database
from tilenook.store.exercises import Exercises
from tilenook.store.friends import Friends
from tilenook.store.games import Games
from tilenook.store.preferences import Preferences
from tilenook.store.reviews import Reviews
from tilenook.store.scores import Scores


class Store:
    """The user's database, a shelf at a time."""

    def __init__(self) -> None:
        self.database = Database()
        self.scores = Scores(self.database)
        self.games = Games(self.database, self.scores)
        self.friends = Friends(self.database, self.games)
        self.preferences = Preferences(self.database)
        self.reviews = Reviews(self.database)
        self.exercises = Exercises(self.database)
