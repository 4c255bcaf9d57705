"""A program written against release 1. It uses each name that the release's manual gives."""

import pickle
import sys
from pathlib import Path

import gymnasium
import numpy as np

import tilenook
import tilenook.envs
from tilenook import (
    BadInput,
    BattleshipView,
    Dice,
    Engine,
    Game,
    IllegalMove,
    MissingExtra,
    Rated,
    Results,
    ScrabbleView,
    TilenookError,
    Twenty48View,
    UnreadableMove,
    run_arena,
)
from tilenook.envs import battleship_v0, scrabble_v0

FOLDER = Path(sys.argv[2])
BOARD = "2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8"
QUIZ = "15/" * 14 + "15 AEIQRUZ/ 0/0 0"


def raises(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except kind:
        return True
    return False


def errors_and_dice():
    assert issubclass(BadInput, TilenookError) and issubclass(BadInput, ValueError)
    assert issubclass(UnreadableMove, BadInput) and issubclass(IllegalMove, BadInput)
    assert issubclass(MissingExtra, TilenookError) and issubclass(MissingExtra, ImportError)
    assert raises(BadInput, Game, "2048", size=9)
    assert raises(UnreadableMove, Game("2048").play, "banana")
    assert raises(IllegalMove, Game("2048", position="2,0,0/0,0,0/0,0,0").play, "left")
    dice = Dice(7)
    print([dice.below(1000) for _ in range(3)], dice.choice("abcdef"), sorted(tilenook.__all__)[0])


def twenty48():
    game = Game(name="2048", seed=1, rules="classic", size=4, position=BOARD)
    view = game.view(seat=0)
    assert isinstance(view, Twenty48View) and isinstance(game.engine, Engine)
    print(view.board, view.score, [view.slide(move) for move in view.legal_moves])
    print([move.value for move in view.legal_moves], view.slide(direction=view.legal_moves[0]))
    game.play(move=view.legal_moves[0])
    game.play("down")
    print(game.name, game.seed, game.turn, game.finished, game.scores, game.winners, game.history)
    print(game, game.dice().below(1000))
    game.undo()
    game.save(path=FOLDER / "game.json")
    assert Game.load(path=FOLDER / "game.json").view() == game.view()
    (FOLDER / "resume.txt").write_text("2 0 0 0 \n4 8 0 0 \n0 0 0 0 \n0 0 0 0 \n120")
    print(Game.load(str(FOLDER / "resume.txt")).scores)
    engine, view = game.engine, game.view()
    for listed in (
        engine.moves(view=view),
        engine.rank(view, nodes=50),
        engine.rank(view, seconds=0.1),
    ):
        assert all(isinstance(each, Rated) and each.value > 0 for each in listed)
        print(sorted((each.move, each.score) for each in listed))
    for bot in "random", "easy", "medium", "hard", "best":
        game.play(engine.choose(view=game.view(), bot=bot, dice=game.dice(), nodes=10))
    game.play(engine.moves(game.view())[0])
    assert pickle.loads(pickle.dumps(view)) == view


def scrabble():
    game = Game("scrabble", seed=1, players=2, lexicon="enable", tiles="english", position=QUIZ)
    view = game.view()
    assert isinstance(view, ScrabbleView)
    plays = game.engine.moves(view)
    print(len(plays), max(play.score for play in plays))
    for move in "8E QUIZ", f"-{game.view(1).rack[:3]}", "pass":
        game.play(move)
    view = game.view(0)
    print(view.board[7], view.rack, view.scores, view.seat, view.bag, view.unseen, game.history)
    print([(turn.seat, turn.move, turn.score, turn.words) for turn in view.history])
    for bot in "random", "easy", "medium", "greedy", "hard", "best":
        game.play(game.engine.choose(game.view(), bot, nodes=100))
    (FOLDER / "game.gcg").write_text("#player1 a A\n#player2 b B\n>a: AEINRST 8H AT +4 4\n")
    print(Game.load(FOLDER / "game.gcg", lexicon="enable", tiles="english").scores)


def battleship():
    options = {"size": 21, "pieces": [2, 1, 1, 1, 1], "no_touch": True, "map": "matrix"}
    game = Game("battleship", seed=1, salvo=2, first=2, shoot_on=False, **options)
    assert isinstance(game.view(), BattleshipView)
    while game.view().phase == "placing":
        game.play(game.view().random_placement(dice=game.dice()))
    view = game.view()
    game.play(view.untried[: view.shots_due])
    game.play([game.view(1).fleet[0].cells[0], (20, 20)])
    view = game.view(0)
    print(view.size, view.phase, view.enemy_left, view.attack_map, len(view.untried))
    for shots in view.shots, view.last_shots, view.incoming:
        print([(cell, mark) for cell, mark in shots], shots[0].cell, shots[0].mark)
    print([(piece.kind, piece.cell, piece.rotation) for piece in view.fleet])
    game = Game("battleship", seed=1, rules="classic", solo=True)
    for move in (0, 0), "3 4", game.engine.moves(game.view())[0]:
        game.play(move)
    while not game.finished:
        game.play(game.engine.choose(game.view(), "hard"))
    print(game.history[:2], game.scores, game.winners, game.turn)


def first(view):
    return view.legal_moves[0]


def any_move(view, dice):
    return dice.choice(view.legal_moves)


def failing(view, dice, engine):
    return engine.moves(None)


class Last:
    def move(self, view):
        return view.legal_moves[-1]


def arena():
    results = run_arena(
        game="2048",
        bots=[first, any_move, Last, Last(), failing, "random"],
        games=3,
        seed=1,
        nodes=10,
        move_time=60,
        jobs=1,
        scheduler=None,
        records=FOLDER / "records",
        size=3,
    )
    assert isinstance(results, Results) and results.seconds > 0 and "any_move" in str(results)
    print(results.game, results.variant, results.seed, results.games)
    print(sorted(path.name for path in (FOLDER / "records").iterdir())[-1])
    for bot in results.bots:
        print(bot.name, bot.games, f"{bot.mean:.3f} {bot.ci95:.3f}", bot.win_rate, bot.elo)
        print(round(bot.win_rate_ci95[1], 3), bot.reached["128"], bot.ms_per_move is None)
        print(bot.forfeits, [(f.seed, f.move, f.reason[:15]) for f in bot.first_forfeits])


def gymnasium_environments():
    for name, options in [
        ("tilenook/2048-v0", {"rules": "classic"}),
        ("tilenook/2048-v0", {"size": 5}),
        ("tilenook/Battleship-v0", {"rules": "classic"}),
    ]:
        env = gymnasium.make(name, render_mode="ansi", max_episode_steps=20, **options)
        observation, info = env.reset(seed=1)
        total, over, truncated = 0, False, False
        while not (over or truncated):
            assert np.array_equal(info["action_mask"], env.unwrapped.action_masks())
            observation, reward, over, truncated, info = env.step(info["action_mask"].argmax())
            total += reward
        print(env.action_space.n, observation.dtype, observation.shape, observation.sum())
        print(total, info["score"], over, truncated, env.render())
    for options in {}, {"size": 3, "vectorization_mode": "sync"}:
        envs = gymnasium.make_vec("tilenook/2048-v0", num_envs=3, rules="classic", **options)
        observations, info = envs.reset(seed=1)
        for _ in range(9):
            observations, rewards, over, truncated, info = envs.step(info["action_mask"].argmax(1))
        print(observations.tolist(), rewards.tolist(), over.tolist(), info["score"].tolist())


def pettingzoo_environments():
    for env in battleship_v0.env(rules="classic"), scrabble_v0.env(render_mode="ansi", players=3):
        env.reset(seed=1)
        for _ in env.agent_iter(12):
            agent = env.agent_selection
            seen, *_, info = env.last()
            env.step(seen["action_mask"].argmax())
        parts = seen["observation"]
        parts = parts if isinstance(parts, dict) else {"planes": parts}
        print(env.agents, agent, env.action_space(agent).n, info["score"])
        print({name: (part.shape, int(part.sum())) for name, part in sorted(parts.items())})
        env.step(env.last()[0]["action_mask"].argmin())
        print(env.rewards, all(env.terminations.values()))


globals()[sys.argv[1]]()
