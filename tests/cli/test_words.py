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


def test_what_a_word_means():
    lines = ask(
        "define", "qi", "selfie", "zzzq", "zeatin", "--lexicon", "standard"
    ).output.splitlines()
    assert lines == [
        "QI: the life force, in Chinese thought",
        "SELFIE: a photograph that one takes of oneself",
        'SELFIE is not in the word list. The "modern" lexicon has it.',
        "ZZZQ is not in the word list.",
        "ZEATIN is a word, but has no definition here.",
    ]
    assert json.loads(ask("define", "app", "zzzq", "--lexicon", "modern", "--json").stdout) == [
        {"word": "APP", "definition": "a program for a phone or computer", "everyday": True},
        {"word": "ZZZQ", "definition": None, "everyday": False},
    ]
    assert tilenook("words", "define", "c4t", check=False).returncode == 2


def test_modern_is_the_default_and_a_check_in_another_list_points_to_it():
    assert ask("check", "email").exit_code == 0
    assert '"modern" lexicon has it' in ask("check", "email", "--lexicon", "standard").output


def test_an_added_list_is_told_of_only_when_it_is_added(tmp_path):
    (tmp_path / "mine").write_text("cat\nyak\nc++\n")
    assert "Skipped 1 line" in ask("add", "club", str(tmp_path / "mine")).stdout
    assert ask("check", "cat", "--lexicon", "club").output == "CAT is a word, worth 5 points.\n"
    assert "Skipped 2 lines" in ask("check", "cat", "--lexicon=club", "--tiles=romanian").stderr
