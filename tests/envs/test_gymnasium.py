import copy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import tilenook.envs  # noqa: F401
from examples.policy import bot, policy
from tilenook import BadInput, Game, IllegalMove
from tilenook.envs.solo import SoloEnv
from tilenook.games.twenty48.board import DIRECTIONS, legal_moves
from tilenook.games.twenty48.engine import stepping

TWENTY48, BATTLESHIP = "tilenook/2048-v0", "tilenook/Battleship-v0"
KINDS = [
    (TWENTY48, {}),
    (TWENTY48, {"size": 3, "rules": "classic"}),
    (BATTLESHIP, {}),
    (BATTLESHIP, {"rules": "classic", "salvo": 3}),
]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("name", "options"), KINDS)
def test_gymnasiums_checker_passes(name, options):
    check_env(gymnasium.make(name, render_mode="ansi", **options).unwrapped)


@pytest.mark.parametrize("rules", ["course", "classic"])
@pytest.mark.parametrize("seed", range(3))
def test_the_kernel_does_what_the_rules_do(rules, seed):
    fast = gymnasium.make(TWENTY48, rules=rules, render_mode="ansi")
    plain = SoloEnv("2048", {"rules": rules}, "ansi")
    assert data_equivalence(fast.reset(seed=seed), plain.reset(seed=seed), exact=True)
    assert fast.render() == str(Game("2048", rules=rules, seed=seed))
    for action in np.random.default_rng(seed).integers(4, size=300):
        step = fast.step(action)
        assert data_equivalence(step, plain.step(action), exact=True)
        assert fast.render() == plain.render() or not step[1]
    assert step[2]


@pytest.mark.parametrize(("rules", "ends"), [("course", True), ("classic", False)])
def test_2048_ends_only_the_course_game(rules, ends):
    fast = gymnasium.make(TWENTY48, rules=rules)
    plain = gymnasium.make(TWENTY48, rules=rules, position="1024,1024,0,0" + "/0,0,0,0" * 3)
    fast.reset(), plain.reset()
    fast.unwrapped._boards.games[stepping.BOARD] = 0xAA
    for env in fast, plain:
        board, reward, over, _, info = env.step(0)
        assert (board[0, 0], reward, over, info["action_mask"].any()) == (11, 2048, ends, not ends)


def test_a_copy_of_an_environment_plays_on_alike():
    env = gymnasium.make(TWENTY48)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    for action in range(4):
        assert data_equivalence(env.step(action), twin.step(action), exact=True)


def test_masks_agree_with_the_rules_on_crowded_boards_of_large_tiles():
    envs = gymnasium.make_vec(TWENTY48, 2000, rules="classic")
    envs.reset(seed=0)
    ranks = np.random.default_rng(0).choice([0, *range(1, 15), *range(1, 15)], (2000, 16))
    envs._boards.games[stepping.BOARD] = (ranks << np.arange(0, 64, 4)).sum(axis=1)
    boards, _, over, _, info = envs.step(np.zeros(2000, int))
    assert over.any()
    for board, mask in zip(boards.tolist(), info["action_mask"].tolist(), strict=True):
        legal = legal_moves(tuple(tuple(rank and 2**rank for rank in row) for row in board))
        assert mask == [direction in legal for direction in DIRECTIONS]


def test_the_vector_is_many_single_games_and_deals_again():
    native = gymnasium.make_vec(TWENTY48, 4)
    looped = gymnasium.make_vec(TWENTY48, 4, vectorization_mode="sync")
    assert native.observation_space == looped.observation_space
    assert data_equivalence(native.reset(seed=5), looped.reset(seed=5), exact=True)
    generator, over, first_game = np.random.default_rng(1), np.zeros(4, bool), np.ones(4, bool)
    while first_game.any():
        first_game &= ~over
        actions = generator.integers(4, size=4)
        (*ours, info), (*theirs, their_info) = native.step(actions), looped.step(actions)
        ours.append(info["action_mask"]), theirs.append(their_info["action_mask"])
        for mine, other in zip(ours, theirs, strict=True):
            assert mine.dtype == other.dtype
            assert (mine[first_game] == other[first_game]).all()
        assert (np.count_nonzero(ours[0][over], axis=(1, 2)) == 2).all()
        assert not info["score"][over].any()
        over = ours[2]


def test_a_battleship_episode_costs_its_shots():
    env = gymnasium.make(BATTLESHIP, rules="classic")
    rules = Game("battleship", rules="classic", solo=True, seed=4)
    for _ in range(2):
        env.reset(seed=4)
        env.step(0)
    rules.play((0, 0))
    assert env.step(0)[1:3] == (-1, False)
    while not rules.finished:
        row, column = rules.view().untried[0]
        rules.play((row, column))
        planes, reward, over, _, info = env.step(10 * row + column)
        assert (reward, over) == (-1, rules.finished)
    marks = np.array([list(row) for row in rules.view().attack_map])
    for plane, mark in (0, "."), (1, "M"), (4, "5"), (7, "2"):
        assert (planes[:, :, plane] == (marks == mark)).all()
    assert planes[:, :, 2].sum() == info["score"] == 17


@pytest.mark.parametrize(("name", "options"), KINDS)
@pytest.mark.parametrize("action", [-1, 400, 1.5, None])
def test_what_is_no_action_is_refused(name, options, action):
    env = gymnasium.make(name, **options).unwrapped
    env.reset()
    with pytest.raises(IllegalMove, match="An action is"):
        env.step(action)


def test_the_vector_refuses_what_it_cannot_do():
    with pytest.raises(BadInput, match="sync"):
        gymnasium.make_vec(TWENTY48, 2, size=5)
    envs = gymnasium.make_vec(TWENTY48, 2)
    envs.reset()
    for actions in [0, 4], [-1, 0], [0], [0.0, 1.0]:
        with pytest.raises(IllegalMove, match="action"):
            envs.step(actions)


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['gymnasium'] = None; import tilenook.envs"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "MissingExtra" in done.stderr
    assert "[rl]" in done.stderr


@pytest.mark.parametrize(("name", "options"), KINDS)
def test_frames_keep_their_size_and_follow_the_game(name, options):
    env = gymnasium.make(name, render_mode="rgb_array", **options)
    _, info = env.reset(seed=1)
    first = env.render()
    for _ in range(3):
        *_, info = env.step(info["action_mask"].argmax())
    assert (first.shape, first.dtype) == (env.render().shape, np.uint8) == ((480, 480, 3), np.uint8)
    assert not np.array_equal(first, env.render())


def test_the_vector_truncates_as_gymnasiums_own_does():
    modes = "vector_entry_point", "sync"
    both = [gymnasium.make_vec(TWENTY48, 3, mode, max_episode_steps=4) for mode in modes]
    for envs in both:
        envs.reset(seed=1)
    flags = [[envs.step(np.full(3, n % 4))[3].tolist() for n in range(10)] for envs in both]
    assert flags[0] == flags[1] and [n for n, row in enumerate(flags[0]) if all(row)] == [3, 8]


def test_reset_deals_a_position_for_one_episode():
    position = "2,2,4,0/0,0,0,0/0,0,0,0/0,0,0,8"
    rules = Game("2048", seed=1, position=position)
    rules.play("left")
    env, envs = gymnasium.make(TWENTY48), gymnasium.make_vec(TWENTY48, 2)
    assert env.reset(seed=1, options={"position": position})[0][0].tolist() == [1, 1, 2, 0]
    _, info = envs.reset(seed=1, options={"position": position})
    assert info["action_mask"].all()
    for ranks in env.step(0)[0], envs.step(np.zeros(2, int))[0][0]:
        assert (1 << ranks.astype(int) & ~1).tolist() == list(map(list, rules.view().board))
    assert np.count_nonzero(env.reset(seed=1)[0]) == 2
    with pytest.raises(BadInput, match="change the observations"):
        env.reset(options={"size": 5})
    with pytest.warns(UserWarning, match="no option 'postion'"):
        env.reset(options={"postion": position})


def test_the_example_bot_plays_as_its_policy_does_in_the_environment():
    env, rules, over = gymnasium.make(TWENTY48), Game("2048", seed=1), False
    observation, info = env.reset(seed=1)
    while not over:
        observation, _, over, _, info = env.step(policy(observation, info["action_mask"]))
        rules.play(bot(rules.view()))
    assert rules.finished and rules.scores == (info["score"],)
