"""A bot for Battleship that hunts on a chequerboard, and shoots round whatever it hits.

Run: tilenook arena battleship examples/hunter.py:Hunter easy --rules classic
"""


class Hunter:
    """The arena makes a new one for each game, so it can remember things."""

    def __init__(self):
        self.leads = set()

    def move(self, view, dice):
        if view.phase == "placing":
            return view.random_placement(dice)
        for (r, c), mark in view.last_shots:
            if mark != "M":
                self.leads |= {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}

        def promise(cell):
            return cell in self.leads, sum(cell) % 2, dice.below(1000)

        return sorted(view.untried, key=promise, reverse=True)[: view.shots_due]
