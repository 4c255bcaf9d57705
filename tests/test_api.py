import doctest
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilenook
from tests.support import ROOT
from tests.support import tilenook as command
from tilenook import BadInput, Game, IllegalMove, UnreadableMove

VIEWS = {
    "2048": tilenook.Twenty48View,
    "scrabble": tilenook.ScrabbleView,
    "battleship": tilenook.BattleshipView,
}


def test_importing_the_package_loads_nothing_else():
    code = "import sys; a = set(sys.modules); import tilenook; print(*set(sys.modules) - a)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["tilenook"]


def test_every_public_name_is_there_and_documented():
    manual = (ROOT / "docs" / "bots.md").read_text()
    for name in dir(tilenook):
        assert getattr(tilenook, name)
        assert re.search(rf"`[^`\n]*\b{name}\b|tilenook\.{name}\b", manual), name
    assert not hasattr(tilenook, "play_move")


@pytest.mark.parametrize(("page", "has_session"), [("bots.md", True), ("environments.md", False)])
def test_the_docs_examples_run(page, has_session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text()
    scripts = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert scripts
    for script in scripts:
        exec(script, {"__name__": "__main__"})
        assert capsys.readouterr().out
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    parsed = doctest.DocTestParser().get_doctest(session, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(parsed)
    assert (failed, attempted > 0) == (0, has_session)


@pytest.mark.parametrize("name", VIEWS)
def test_a_game_is_played_saved_and_loaded(name, tmp_path):
    game = Game(name, seed=np.int64(3))
    assert isinstance(game.view(), VIEWS[name])
    for _ in range(4):
        game.play(game.engine.choose(game.view(), "random", game.dice()))
    listed = game.engine.moves(game.view())
    game.play(listed[0])
    assert game.history[4:] == [listed[0].move]
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    assert (loaded.name, loaded.seed, loaded.view()) == (name, 3, game.view())
    assert str(loaded) == str(game)
    loaded.undo()
    assert loaded.engine.moves(loaded.view()) == listed


def test_a_saved_game_opens_on_the_command_line(tmp_path):
    game = Game("battleship", rules="classic", solo=True, seed=1)
    while not game.finished:
        game.play(game.view().untried[0])
    game.save(tmp_path / "game.json")
    assert (game.scores, game.winners, game.turn) == ((17,), (0,), None)
    assert '"finished": true' in command("show", tmp_path / "game.json", "--json").stdout


def test_options_are_python_values():
    game = Game("battleship", pieces=[2, 0, 0, 0, 1], no_touch=True, size=25, salvo=None)
    options = game.view().options
    assert (options.fleet, options.no_touch, options.size, options.salvo) == ("IIZ", True, 25, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("chess"), "must be 2048, scrabble or battleship"),
        (lambda: Game("2048", colour="red"), 'no option "colour"'),
        (lambda: Game("2048", size=9), "from 3 to 6"),
        (lambda: Game("2048", seed="x"), "The seed must be a whole number"),
        (lambda: Game("2048").view(1), "no seat 1"),
        (lambda: Game("2048").engine.rank(Game("2048").view(), nodes=-1), "The nodes"),
        (lambda: Game("2048").engine.rank(Game("2048").view(), seconds=0), "The seconds"),
        (lambda: Game("2048").engine.choose(Game("2048").view(), "clever"), "There is no bot"),
        (lambda: Game("2048").engine.moves(Game("scrabble").view()), "not a view of 2048"),
        (lambda: Game.load("no such file"), "Cannot read"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(BadInput, match=message):
        call()


def test_cells_are_moves_in_battleship():
    game = Game("battleship", rules="classic", solo=True, salvo=2)
    game.play([(0, 0), np.array([9, 1])])
    assert game.history == ["A1, J2"]
    with pytest.raises(IllegalMove, match="takes 2 shots"):
        game.play((5, 5))


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("thing", [None, 3, (), (1.5, 2), object()])
def test_what_is_no_move_is_refused(name, thing):
    game = Game(name)
    with pytest.raises(UnreadableMove, match="is no move"):
        game.play(thing)
    assert game.history == []


@given(
    st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=6)
    | st.tuples(st.integers(-2, 11), st.integers(-2, 11))
)
def test_anything_is_played_or_refused(thing):
    game = Game("battleship", rules="classic", solo=True, seed=0)
    try:
        game.play(thing)
    except BadInput:
        assert game.history == []
    else:
        assert len(game.view().shots) == 1


def test_text_is_a_move_of_2048_wherever_a_move_is():
    game = Game("2048", position="0,2,2/0,0,0/0,0,0")
    view = game.view()
    assert view.slide("left") == view.slide(" A") == (((4, 0, 0), (0, 0, 0), (0, 0, 0)), 4)
    assert view.slide(best := game.engine.moves(view)[0]) == view.slide(best.move)
    assert "left" in view.legal_moves and "up" not in view.legal_moves
    for nonsense in "banana", 0, None, "continue":
        with pytest.raises(BadInput, match="up, down, left or right"):
            view.slide(nonsense)


@pytest.mark.parametrize("name", VIEWS)
def test_a_copy_goes_its_own_way_and_meets_the_same_chance(name):
    game = Game(name, seed=3)
    before, copy = game.view(), game.copy()
    copy.play(move := game.engine.choose(before, "random"))
    assert (game.view(), game.history) == (before, [])
    game.play(move)
    assert (game.view(), game.engine) == (copy.view(), copy.engine)
    copy.undo()
    assert len(game.history) == 1


def test_a_game_from_a_view_keeps_the_rules_and_deals_the_secrets_afresh(tmp_path):
    position = "15/" * 14 + "15 AEIQRUZ/BBCCFFK 0/0 0"
    view = Game("scrabble", lexicon="enable", position=position).view()
    racks = [Game.from_view(view, seed).view(1).rack for seed in (1, 1, 2)]
    assert racks[0] == racks[1] != racks[2] and "BBCCFFK" not in racks
    assert "BBCCFFK" not in repr(view)
    with pytest.raises(IllegalMove, match="QI is not in the word list"):
        Game.from_view(view).play("8H QI")
    with pytest.raises(BadInput, match="has no record"):
        Game.from_view(view).save(tmp_path / "game.json")
    with pytest.raises(BadInput, match="not a view"):
        Game.from_view("2,2")
    won = Game.from_view(Game("2048", rules="classic", position="1024,1024,0/0,0,0/0,0,0").view())
    won.play("left")
    assert not won.finished


def test_a_wrong_object_is_shown_whole_or_by_its_type():
    game = Game("battleship")
    for call in Game.from_view, Game("2048").engine.moves:
        with pytest.raises(BadInput, match=rf"^{game!r} is not a view .* Pass game\.view\(\)\.$"):
            call(game)
    with pytest.raises(UnreadableMove, match=r"^<View object> is no move\.$"):
        game.play(game.view())


def test_a_rated_move_has_its_leave_and_squares_and_exchanges_can_be_listed():
    game = tilenook.Game(
        "scrabble", position="15/" * 7 + "4PLAIN6/" + "15/" * 6 + "15 EEQSTU?/ 0/0 0"
    )
    plays = game.engine.moves(game.view())
    moves = {each.move: each for each in game.engine.moves(game.view(), exchanges=True)}
    assert (moves["8E .....S"].leave, moves["8E .....S"].squares) == ("?EEQTU", ((7, 9),))
    assert (moves["-QU"].leave, moves["-QU"].squares, moves["-QU"].score) == ("?EEST", (), 0)
    assert len(moves) - len(plays) == 3 * 2**5 - 1
    assert [each.value for each in moves.values()] == sorted(
        (each.value for each in moves.values()), reverse=True
    )
    game.play(moves["-QU"])
