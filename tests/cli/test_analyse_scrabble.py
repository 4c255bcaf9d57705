import json

import pytest

from tests.games.scrabble.gcg.test_gcg import CAT
from tests.games.scrabble.support import EMPTY, start, write
from tests.support import tilenook
from tilenook.games.scrabble.text import news_of_list

QUIZ = f"{EMPTY} QUIZ/ 0/0 0"


def analysed(*arguments, typed=""):
    done = tilenook("analyse", "scrabble", *arguments, "--json", typed=typed)
    return [json.loads(line)["moves"] for line in done.stdout.splitlines()], done.stderr


@pytest.fixture
def record(tmp_path):
    return write(tmp_path, "game.gcg", CAT + "#incomplete AEINRST")


def test_a_turn_of_a_record_is_the_position_before_it(record):
    assert analysed(record, "--turn", 1) == analysed(f"{EMPTY} ACEEQST/ 0/0 0")
    (moves,), _ = analysed(record, "--turn", 2, "--all")
    assert moves[0]["score"] > 60 and 1 > moves[0]["win"] > 0.5 > moves[-1]["win"] > 0


@pytest.mark.parametrize(("flags", "why"), [(["--turn", 3], "from 1 to 2"), ([], "Add --turn N")])
def test_a_record_needs_one_of_its_turns(record, flags, why):
    done = tilenook("analyse", "scrabble", record, *flags, check=False)
    assert done.returncode == 2 and why in done.stderr


def test_analysing_a_saved_game_that_is_not_over_counts_as_help(record):
    tilenook("import", record)
    assert "marks it as helped" in analysed("last", "--turn", 2, "--all")[1]


def test_a_position_names_its_tiles_and_is_warned_of_what_is_not_used(tmp_path):
    opcodes = "ld portuguese; lex modern;", "lex CSW24; bdn standard15;", "lex CSW24; gid 7;"
    lines = "\n".join(f"{QUIZ} {each}" for each in opcodes)
    rankings, warnings = analysed(write(tmp_path, "some.cgp", lines, "utf-16"), "--all")
    assert [moves[0]["score"] for moves in rankings] == [32, 44, 44]
    assert [line.split('"')[1] for line in warnings.splitlines()] == ["CSW24"]


def test_a_game_from_a_position_does_the_same_and_flags_come_first():
    rules = start(position=f"{QUIZ} ld french; lex enable;").rules
    assert (rules.tiles.name, rules.lexicon.name, news_of_list(rules)) == ("french", "enable", "")
    rules = start(position=f"{QUIZ}; ld french;", tiles="dutch").rules
    assert news_of_list(rules) == 'The position names the tiles "french", but "dutch" is used.'
