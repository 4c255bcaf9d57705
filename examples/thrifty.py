"""A bot for Scrabble that plays for points, but does not spend a blank on a few.

Run: tilenook arena scrabble examples/thrifty.py:thrifty greedy
"""

BLANK_WORTH = 25


def thrifty(view, dice, engine):
    def worth(play):
        blanks = sum(letter.islower() for letter in play.move) if view.bag else 0
        return play.score - BLANK_WORTH * blanks

    return max(engine.moves(view), key=worth, default="pass")
