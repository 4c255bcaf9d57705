"""What follows a position is honoured, or refused by name."""

import pytest

from tests.games.scrabble.support import EMPTY, start, write
from tests.support import tilenook
from tilenook.core.errors import BadInput
from tilenook.games.scrabble import analysis
from tilenook.games.scrabble.board import PREMIUMS
from tilenook.games.scrabble.text import news_of_list

POSITION = f"{EMPTY} AEINRST/DGO 0/0 0"
OTHER_GAMES = "mcnz 4", "etl 1", "bdn SuperCrosswordGame", "var wordsmog", "ld norwegian"


@pytest.mark.parametrize("asked", [*OTHER_GAMES, "cr triple", "etl 7; ld spanish"])
def test_a_position_of_another_game_is_refused_by_name(asked):
    with pytest.raises(BadInput, match=f'says "{asked.partition(";")[0]}"'):
        start(position=f"{POSITION} {asked};")


@pytest.mark.parametrize("asked", OTHER_GAMES)
def test_the_analysis_board_refuses_it_too(asked):
    with pytest.raises(BadInput, match=asked):
        analysis.read_state(f"{POSITION} {asked};", start().rules)


def test_analyse_names_the_line():
    done = tilenook("analyse", "scrabble", "-", typed=f"\n{POSITION} mcnz 4;\n", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Line 2" in done.stderr and "mcnz 4" in done.stderr


@pytest.mark.parametrize(
    "asked", ["mcnz 6; etl 7; var classic", "bdn Standard15", "ld spanish; etl 1", "gid 7; oru"]
)
def test_what_is_followed_needs_no_warning(asked):
    assert news_of_list(start(position=f"{POSITION} {asked};").rules) == ""


def test_the_challenge_rule_and_the_bonus_are_followed():
    options = start(position=f"{POSITION} cr 5pt; bb 100;").rules.options
    assert (options.challenge, options.bingo) == ("five", 100)
    with pytest.raises(BadInput, match="bingo bonus"):
        start(position=f"{POSITION} bb many;")


def test_a_flag_may_choose_otherwise(tmp_path):
    board = write(tmp_path, "board.txt", "\n".join(PREMIUMS))
    flags = {"board": board, "tiles": "dutch", "challenge": "single"}
    rules = start(position=f"{POSITION} bdn Mine; ld norwegian; cr triple;", **flags).rules
    assert (rules.tiles.name, rules.options.challenge) == ("dutch", "single")


def test_oru_keeps_the_other_rack_from_the_engine():
    rules = start().rules
    assert rules.read_position(POSITION).shown == ("", "DGO")
    assert not rules.read_position(f"{POSITION} oru;").shown
