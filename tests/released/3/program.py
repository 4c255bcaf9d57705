"""A program written against release 3. It uses each name that this release added."""

import shlex
import sys
from pathlib import Path

from tilenook import Game, run_arena

EMPTY = "15/" * 14 + "15"
FIRST_MOVE = """
import json, sys
assert json.loads(input())["protocol"] == 1
print(json.dumps({"ready": True, "wants_moves": True}), flush=True)
for line in sys.stdin:
    asked = json.loads(line)
    assert asked["seed"] >= 0 and asked["new_game"] in (True, False) and asked["moves"]
    print(json.dumps({"move": min(asked["view"]["legal_moves"])}), flush=True)
"""


def rated_moves():
    game = Game("scrabble", position=f"{EMPTY} AEIQRUZ/ 0/0 0")
    moves = {each.move: each for each in game.engine.moves(game.view(), exchanges=True)}
    print(moves["8E QUIZ"].leave, moves["8E QUIZ"].squares, moves["-QZ"].leave)
    print(0 <= game.engine.rank(game.view(), nodes=500)[0].win <= 1)
    game = Game("2048", seed=1)
    print(game.engine.rank(game.view(), nodes=0)[0].next_1024)


def a_bot_in_any_language():
    (path := Path(sys.argv[2], "first.py")).write_text(FIRST_MOVE)
    bot = f"cmd:{shlex.join([sys.executable, str(path)])}"
    results = run_arena("2048", [bot], games=2, seed=1, jobs=1)
    print([(game.scores, game.forfeit) for game in results.results])


def pairs_and_ratings():
    options = {"rules": "classic", "seed": 1, "jobs": 1}
    results = run_arena("battleship", ["1600", "random"], sprt=True, **options)
    (pair,) = results.pairs
    print(results.sprt, pair.difference < 0 < pair.difference_ci95, pair.win_rate > 0.9)


def files():
    (path := Path(sys.argv[2], "notes.txt")).write_text("Not a game")
    Game("scrabble", seed=1, lexicon="romanian").save(path, force=True)
    print(Game.load(path).view().rack)


globals()[sys.argv[1]]()
