"""A program written against release 2. It uses each name that this release added."""

import sys

import gymnasium

import tilenook.envs  # noqa: F401  # It registers the environments.
from tilenook import Game, IllegalMove, run_arena

EMPTY = "15/" * 14 + "15"


def looking_ahead():
    game = Game("2048", seed=1)
    twin = game.copy()
    for each in game, twin:
        each.play("left")
    assert twin.view() == game.view() and "up" in game.view().legal_moves
    print(game.view().slide("up"), game.view().options.rules)
    for name, options in ("scrabble", {}), ("battleship", {"rules": "classic", "setup": "random"}):
        view = Game(name, seed=1, **options).view()
        guess = Game.from_view(view=view, seed=2)
        assert guess.view() == view
        print(guess.history, guess.turn)


def club_scrabble():
    position = f"{EMPTY} AEIQRUZ/CATSDOG 0/0 0"
    options = {"lexicon": "modern", "challenge": "five", "clock": "3+5", "bingo": 35}
    game = Game("scrabble", seed=1, position=position, **options)
    for move in "8G ZQ", "challenge", "8G CAT", "challenge", "9G ZA", "accept":
        print(game.turn, game.view().can_challenge, game.scores)
        game.play(move)
    print(game.history, Game("scrabble", seed=1, first="draw").turn)
    game = Game("scrabble", seed=1, tiles="spanish", position=f"{EMPTY} [CH]INOSAE/ 0/0 0")
    view = game.view()
    print(len(view.rack), view.options.tiles.spell(view.rack, brackets=True))


def classic_battleship():
    options = {"rules": "classic", "size": 8, "ships": [4, 3, 2], "setup": "random"}
    game = Game("battleship", seed=1, again_on_hit=True, **options)
    game.play(game.view(1).fleet[0].cells[0])
    print(game.turn, game.scores, game.view().enemy_left)
    game = Game("battleship", seed=1, salvo="ships", **options)
    try:
        game.play((0, 0))
    except IllegalMove:
        print(game.view().shots_due)


def failing(view):
    raise KeyError


def arena():
    (bot,) = run_arena("2048", [failing], games=1, seed=1, jobs=1).bots
    print(bot.mean, "KeyError" in bot.first_forfeits[0].traceback)


def environments():
    env = gymnasium.make("tilenook/2048-v0", render_mode="rgb_array")
    observation, _ = env.reset(seed=1, options={"position": "2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8"})
    print(observation.tolist(), env.render().shape)


globals()[sys.argv[1]]()
