import json

from click.testing import CliRunner

from tests.support import tilenook
from tilenook.cli.words import words


def ask(*arguments):
    return CliRunner().invoke(words, arguments)


def test_is_this_a_word():
    assert ask("check", "qi").output == "QI is a word, worth 11 points.\n"
    done = tilenook("words", "check", "qi", "--lexicon", "enable", "--json", check=False)
    assert done.returncode == 1
    assert json.loads(done.stdout) == [{"word": "QI", "valid": False, "points": 11}]


def test_what_letters_make():
    assert ask("make", "zqa", "--top", "1").output.split() == ["Word", "Points", "ZA", "11"]
    assert ask("make", "vvv").output == "No word fits.\n"


def test_a_pattern_in_a_users_list_with_skipped_lines_reported_apart(tmp_path):
    (tmp_path / "mine").write_text("cat\ncot\ncoat\nc++\n")
    done = ask("match", "c.t", "--json", "--lexicon", str(tmp_path / "mine"))
    assert [each["word"] for each in json.loads(done.stdout)] == ["CAT", "COT"]
    assert "Skipped 1 line" in done.stderr
