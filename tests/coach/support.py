"""Games and reviews that the coach's tests share."""

from functools import cache

from tests.players import start
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.core.engine import USUAL, Appraisal, Budget
from tilenook.games.battleship.pieces import Fire

QUICK = Budget(nodes=2000)
SETTINGS = {"2048": {}, "scrabble": {}, "battleship": {"rules": "classic"}}

GCG = """#player1 ana Ana
#player2 bo Bo
>ana: AEINRST 8H AT +4 4
#note Too short.
>bo: S 8H ..S +3 3
"""


@cache
def engine_for(name):
    return catalog.make_engine(start(name, **SETTINGS[name]).rules)


def play(match, bot, moves):
    """At most this many more moves. With no bot, each is the top of the ranking."""
    engine, last = engine_for(match.rules.name), match.moves + moves
    budget = QUICK if match.rules.name == "scrabble" else USUAL
    while not match.finished and match.moves < last:
        view = match.view()
        ranked = () if bot else engine.rank(view, budget).moves
        dice = match.dice(match.turn)
        match.play(ranked[0].move if ranked else engine.choose(view, bot or "best", dice, budget))
    return match


def played(name, bot, moves, seed=1):
    return play(start(name, seed, **SETTINGS[name]), bot, moves)


def reviewed(match):
    return judge(match, engine_for(match.rules.name))


class Scripted:
    """An engine that gives these costs in turn. None is a move that cannot be judged."""

    def __init__(self, *costs):
        self._costs = iter(costs)

    def appraise(self, before, move, after=None):
        cost = next(self._costs, 0)
        if cost is None:
            return Appraisal(None, 0, 0, "", 50, 1)
        best = "left" if isinstance(move, str) else "1 1" if isinstance(move, Fire) else "-"
        return Appraisal(best, 2 * cost, cost, "A reason.", 50, 1)
