"""Planning, refereeing and counting, all in this process."""

import pickle
import re
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT
from tilenook import BadInput, catalog
from tilenook.arena.bots import OwnBot, pack, pack_own
from tilenook.arena.contest import Fault, Played, plan_contest
from tilenook.arena.game_runner import GameRunner
from tilenook.arena.imports import BotFolder, bot_folder
from tilenook.arena.tally import Tally
from tilenook.arena.watchdog import BLANK, Watchdog
from tilenook.games.twenty48.engine import packing


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    """A runner expects a process of its own, and hides the modules of other bots' folders."""
    modules = dict(sys.modules)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(BotFolder, "_active", None)
    yield
    sys.modules.update(modules)
    bot_folder.cache_clear()


def plan(game, *bots, games=2, keeps_records=False, **settings):
    return plan_contest(
        game,
        bots,
        settings,
        games=games,
        seed=1,
        nodes=0,
        move_time=60,
        keeps_records=keeps_records,
    )


@pytest.fixture
def play(tmp_path):
    (tmp_path / "watch").write_bytes(BLANK)

    def play(contest):
        runner = GameRunner(contest, Watchdog(tmp_path / "watch"))
        return [runner.play(number) for number in range(contest.games)]

    return play


def advised(view, dice, engine):
    return engine.choose(view)


@pytest.mark.parametrize(
    ("bot", "rules", "loads"),
    [
        (advised, "classic", ["load_survival", "load_solved_table"]),
        ("best", "classic", ["load_survival", "load_solved_table"]),
        ("hard", "classic", ["load_survival"]),
        ("medium", "classic", []),
        (advised, "course", []),
    ],
)
def test_what_only_late_boards_need_is_loaded_before_a_move_is_timed(
    bot, rules, loads, tmp_path, monkeypatch
):
    loaded = []

    def noting(load):
        return lambda progress: loaded.append(load.__name__) or load(progress)

    for load in (packing.load_survival, packing.load_solved_table):
        monkeypatch.setattr(packing, load.__name__, noting(load))
    (tmp_path / "watch").write_bytes(BLANK)
    GameRunner(plan("2048", bot, rules=rules), Watchdog(tmp_path / "watch"))
    assert loaded == loads


def standings(contest, games):
    tally = Tally(contest)
    tally.add(contest, games)
    return tally.results(contest, 1.0).bots


def fixtures(contest):
    return [(contest.lineup_of(n), contest.seed_of(n)) for n in range(contest.games)]


def test_every_pairing_plays_each_seed_both_ways():
    games = fixtures(plan("scrabble", "easy", "hard", "best", games=4))
    assert len(set(games)) == len(games) == 12
    assert len({seed for _, seed in games}) == 2
    assert {(lineup[::-1], seed) for lineup, seed in games} == set(games)


def test_an_odd_number_of_games_is_still_even_among_pairings():
    games = fixtures(plan("scrabble", "easy", "hard", "best", games=3))
    assert list(Counter(frozenset(lineup) for lineup, _ in games).values()) == [3, 3, 3]


def test_three_players_each_take_each_seat():
    contest = plan("scrabble", "easy", "hard", "best", players="3")
    assert contest.lineups == ((0, 1, 2), (1, 2, 0), (2, 0, 1))


def test_solo_bots_get_the_same_seeds():
    games = fixtures(plan("2048", "easy", "hard", games=3))
    first, second = ({seed for lineup, seed in games if lineup == (bot,)} for bot in (0, 1))
    assert first == second
    assert len(first) == 3


@pytest.mark.parametrize("lineup", [("2048", "medium"), ("scrabble", "hard", "greedy")])
def test_the_short_cut_plays_the_same_games_as_the_rules(lineup, play):
    quick, slow = (play(plan(*lineup, keeps_records=kept)) for kept in (False, True))
    for a, b in zip(quick, slow, strict=True):
        assert (a.metric, a.winners, a.max_tile) == (b.metric, b.winners, b.max_tile)
        assert a.moves == b.moves
        assert b.record
        assert not a.record


def test_a_duels_loser_shoots_on(play):
    for game in play(plan("battleship", "random", "hard", rules="classic")):
        (winner,) = game.winners
        assert game.metric[1 - winner] > game.metric[winner] + 1


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.stem)
def test_each_example_beats_random_play(path, play):
    game, name, rest = re.search(r"tilenook arena (\S+) \S+:(\w+)(.*)", path.read_text()).groups()
    settings = dict(re.findall(r"--(\w+) (\w+)", rest))
    contest = plan(game, f"{path}:{name}", "random", **settings)
    example, chance = standings(contest, play(contest))
    assert example.forfeits == 0 and example.mean != chance.mean
    assert (example.mean < chance.mean) == (game == "battleship")


def test_draws_and_forfeits_are_counted():
    contest = plan("scrabble", "easy", "hard", games=4)
    easy, hard = standings(
        contest,
        [
            Played(0, (300, 300), (0, 1), moves=(10, 10), seconds=(0.01, 0.03)),
            Played(1, (400, 330), (0,)),
            Played(2, fault=Fault(0, 5, "raised")),
            Played(3, (200, 370), (1,)),
        ],
    )
    assert (easy.win_rate, easy.mean, easy.forfeits, easy.ms_per_move) == (1.5 / 4, 250, 1, 1)
    assert (hard.win_rate, hard.mean, hard.forfeits, hard.ms_per_move) == (2.5 / 4, 300, 0, 3)
    assert hard.elo == -easy.elo > 0


def test_a_forfeit_never_lowers_a_bots_shots():
    contest = plan("battleship", "easy", games=1, rules="classic")
    assert standings(contest, [Played(0, fault=Fault(0, 1, "raised"))])[0].mean == 100


def test_tiles_reached():
    contest = plan("2048", "easy")
    (bot,) = standings(contest, [Played(0, (9,), (), 512), Played(1, (9,), (0,), 4096)])
    assert [bot.reached[tile] for tile in ("512", "2048", "4096", "8192")] == [1, 0.5, 0.5, 0]
    assert (bot.win_rate, bot.elo) == (0.5, None)


def test_the_tally_does_not_grow():
    contest = plan("2048", "easy", games=3000)
    tally = Tally(contest)
    tally.add(contest, [Played(n, fault=Fault(0, 1, "raised")) for n in range(3000)])
    assert len(pickle.dumps(tally)) < 2000


@given(st.text(":.py/\\ab\0é", max_size=12))
def test_any_name_is_a_bot_or_bad_input(name):
    try:
        assert pack(name, catalog.make_rules("2048", {})).name
    except BadInput as error:
        assert str(error).isprintable()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_bots_file_may_be_saved_in_any_way(encoding, tmp_path):
    (tmp_path / "a b.py").write_bytes("def bot(view):\r\n\treturn 'é'\r\n".encode(encoding))
    assert OwnBot(pack_own(f"{tmp_path}/a b.py:bot")).begin()(None) == "é"


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        ("def bot(view, depth=3): pass", 1),
        ("bot = lambda view, dice, engine=None: 0", 3),
        ("class bot:\n def move(self, view, dice): pass", 2),
        ("class bot:\n def __call__(self, view): pass", 1),
        ("class bot:\n @staticmethod\n def move(view): pass", 1),
        ("class bot:\n @classmethod\n def move(cls, view): pass", 1),
        ("class Bot:\n def move(self, view, dice): pass\nbot = Bot()", 2),
    ],
)
def test_a_bot_is_given_what_it_asks_for(source, arguments, tmp_path):
    (tmp_path / "bot.py").write_text(source)
    assert OwnBot(pack_own(f"{tmp_path}/bot.py:bot")).arguments == arguments


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef bot(:", "raised SyntaxError at bot.py, line 2"),
        ("import no_such_thing", "raised ModuleNotFoundError at bot.py, line 1"),
        ("other = 1", "defines no bot"),
        ("bot = 1", "is no bot"),
        ("class bot:\n def play(self, view): pass", "is no bot"),
    ],
)
def test_a_bot_that_cannot_load_says_why(source, message, tmp_path):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(BadInput, match=message):
        OwnBot(pack_own(f"{tmp_path}/bot.py:bot"))
