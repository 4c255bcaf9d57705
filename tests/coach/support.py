"""Games and reviews that the coach's tests share."""

from functools import cache

from tests.players import start
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.core.advice import Appraisal, Reason
from tilenook.core.engine import USUAL, Budget
from tilenook.games.twenty48.coach import habits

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


def reviewed(match, level=""):
    return judge(match, engine_for(match.rules.name), asked=level)


class Plain(Reason, frozen=True):
    def sentence(self):
        return "A reason."


class Corner(Plain, frozen=True):
    habit = habits.CORNER


class Room(Plain, frozen=True):
    habit = habits.ROOM


class Scripted:
    """An engine that gives these costs, or Appraisals, in turn. None is not judged."""

    def __init__(self, *costs):
        self._costs = iter(costs)

    def level_for(self, views, asked):
        return asked

    def appraise(self, before, move, after=None, level=""):
        cost = next(self._costs, 0)
        if cost is None:
            return Appraisal(None, 0, 0, None, 50, 1)
        if isinstance(cost, Appraisal):
            return cost
        best = "left" if isinstance(move, str) else "1 1" if hasattr(before, "shots") else "-"
        return Appraisal(best, 2 * cost, cost, Plain(), 50, 1)


def fault(cost, reason=None, **others):
    return Appraisal("left", 2 * cost, cost, reason or Plain(), 50, 1, **others)


def missed_word():
    """A finished game whose one play passed over a short, unusual word with the Q."""
    board = "/".join(["15"] * 7 + ["4PLAIN6"] + ["15"] * 7)
    match = start("scrabble", position=f"{board} QIEERST/AB 0/14 0")
    match.play("8E PLAINS")
    match.resign(1)
    return match
