"""2048's model players, as benchmarks/habits.py asks for them."""

from collections.abc import Collection

from benchmarks import players_2048
from benchmarks.coach_2048 import as_seen, mirrored, rules_and_engine
from benchmarks.habits import Played
from benchmarks.players_2048 import TABLES, choose_with_habits, score_with_habits
from tilenook import catalog
from tilenook.core.chance import draw
from tilenook.core.engine import AnyEngine
from tilenook.core.match import AnyMatch
from tilenook.core.record import Player
from tilenook.games.twenty48.board import DIRECTIONS

RULES, LEVEL, GAMES, PLAYOUTS = "course", "", 50, 1500
HABITS = tuple(players_2048.HABITS)
MIXES = (
    ("corner", "order"),
    ("corner", "merges"),
    ("order", "room"),
    ("wedged", "room"),
    ("corner", "merges", "room"),
    ("corner", "order", "wedged"),
)


def engine() -> AnyEngine:
    return rules_and_engine(RULES)[1]


def play(habits: Collection[str], seed: int) -> Played:
    """The seed's last two bits choose the corner."""
    match, lapses = _new_match(seed), set()
    about, fours = (TABLES, _bits(habits)), match.rules.options.percent_fours
    while not match.finished:
        board, dice = as_seen(match.view().board, seed & 3), draw(seed, -match.moves - 1) >> 1
        direction, lapse = choose_with_habits(*about, board, fours, dice)
        match.play(DIRECTIONS[mirrored(direction, seed & 3)])
        lapses.add(lapse)
    return Played(match, [habit for number, habit in enumerate(HABITS) if number in lapses])


def result(habits: Collection[str], seed: int) -> float:
    fours = rules_and_engine(RULES)[0].options.percent_fours
    return score_with_habits(TABLES, _bits(habits), fours, draw(seed, 0) >> 1)


def follow_hints(seed: int) -> AnyMatch:
    match = _new_match(seed)
    while not match.finished:
        match.play(engine().hint(match.view()).move)
    return match


def _new_match(seed: int) -> AnyMatch:
    return catalog.new_match(rules_and_engine(RULES)[0], [Player("Model")], seed)


def _bits(habits: Collection[str]) -> int:
    return sum(1 << HABITS.index(habit) for habit in habits)
