import subprocess
import sys
from functools import partial

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from tilenook import BadInput, Game, catalog
from tilenook.envs import battleship_v0, scrabble_v0
from tilenook.games.scrabble.board import Play
from tilenook.games.scrabble.encoding import Encoding
from tilenook.games.scrabble.plays import legal_plays

MAKERS = [
    battleship_v0.env,
    partial(battleship_v0.env, rules="classic", salvo=3, first=2),
    scrabble_v0.env,
    partial(scrabble_v0.env, players=3),
]
CAT = "15/" * 7 + "6CAT6" + "/15" * 7


@pytest.mark.filterwarnings("error::UserWarning", "ignore:.* has no option 'options'")
@pytest.mark.parametrize("make", MAKERS)
def test_pettingzoos_checkers_pass(make):
    api_test(make(), num_cycles=150)
    seed_test(make, num_cycles=20)
    render_test(make)


def test_the_winner_is_rewarded():
    env = battleship_v0.env(rules="classic")
    rules = Game("battleship", rules="classic", setup="random", seed=2)
    env.reset(seed=2)
    while not rules.finished:
        assert env.agent_selection == f"player_{rules.turn}"
        env.step(env.last()[0]["action_mask"].argmax())
        rules.play(rules.view().untried[0])
    assert env.rewards == {f"player_{n}": 1 if n in rules.winners else -1 for n in (0, 1)}
    own_fleet = env.observe("player_1")["observation"][:, :, -2]
    assert (own_fleet == (np.array(list(map(list, rules.view(1).own_map))) != ".")).all()


def test_an_illegal_action_loses():
    env = battleship_v0.env()
    env.reset()
    for _ in range(3):
        env.step(0)
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert all(env.terminations.values())


@pytest.mark.parametrize(
    ("options", "why"), [({"solo": True}, "Gymnasium"), ({"setup": "manual"}, "random")]
)
def test_options_that_do_not_fit_are_refused(options, why):
    with pytest.raises(BadInput, match=why):
        battleship_v0.env(**options)


def test_scrabbles_masks_lead_to_every_legal_move_and_no_other():
    rules = catalog.make_rules("scrabble", {})
    view, encoding = rules.read_position(f"{CAT} EEQSVWZ/ 0/10 0"), Encoding(rules)

    def reachable(chosen):
        if (move := encoding.move(view, chosen)) is not None:
            return [move]
        actions = np.flatnonzero(encoding.mask(view, chosen)).tolist()
        assert actions
        return [move for action in actions for move in reachable((*chosen, action))]

    moves = reachable(())
    plays = legal_plays(view.board, view.rack, rules.lexicon)
    assert {move for move in moves if isinstance(move, Play)} == set(plays)
    exchanges = 3 * 2**5 - 1
    assert len(moves) == len(plays) + exchanges + 1


def test_a_scrabble_play_is_spelled_as_documented():
    env = scrabble_v0.env(position=f"{CAT} ?EQSVWZ/ 0/10 0")
    env.reset()
    square, s, blank_as_s = 15 * 7 + 5, 452 + 18, 479 + 18
    for action in square, s, blank_as_s:
        assert env.last()[0]["action_mask"][action]
        env.step(action)
    seen = env.last()[0]["observation"]
    assert seen["board"][7, 5:11].tolist() == [19, 3, 1, 20, 46, 0]
    assert seen["draft"][:4].tolist() == [square, s, blank_as_s, -1]
    assert seen["rack"].sum() == 5
    other = env.observe("player_1")
    assert np.count_nonzero(other["observation"]["board"]) == 3
    assert not other["action_mask"].any()


def test_a_scrabble_play_is_made_when_done():
    env = scrabble_v0.env(position=f"{CAT} ?EQSVWZ/ 0/10 0")
    env.reset()
    for action in 15 * 7 + 9, 452 + 18, 451:
        env.step(action)
    assert env.agent_selection == "player_1"
    assert env.last()[0]["observation"]["scores"].tolist() == [10, 6]


@pytest.mark.parametrize("make", MAKERS)
def test_truncated_agents_leave_by_stepping_with_none(make):
    env = make()
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(env.agents, True))
    for _ in env.agent_iter(len(env.agents)):
        env.step(None)
    assert env.agents == []


@pytest.mark.parametrize("name", ["battleship_v0", "scrabble_v0"])
def test_pettingzoo_makes_them_by_name(name):
    env = pettingzoo.make("aec", f"tilenook/{name}", render_mode="ansi")
    assert (env.metadata["name"], env.render_mode) == (name, "ansi")


def test_they_import_where_pettingzoo_has_no_registry():
    program = "import pettingzoo; del pettingzoo.register; import tilenook.envs.scrabble_v0"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("options", "lexicon"),
    [
        ({}, "standard"),
        ({"lexicon": None}, "standard"),
        ({"lexicon": "modern"}, "modern"),
        ({"position": f"{CAT} A/ 0/10 0 lex enable;"}, "enable"),
    ],
)
def test_scrabble_v0_names_its_word_list(options, lexicon, monkeypatch):
    asked, make_rules = [], catalog.make_rules

    def noting(name, settings):
        asked.append(settings.get("lexicon"))
        return make_rules(name, settings)

    monkeypatch.setattr(catalog, "make_rules", noting)
    scrabble_v0.env(**options).reset(options={"bingo": 40})
    assert asked == [lexicon, lexicon]
