import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import accepted, tilenook
from tilenook.core.errors import BadInput
from tilenook.game_parts import ScoreList
from tilenook.store import Store
from tilenook.store.files import add_to, export, read_game_file

RESUME = "2 0 0 0 \n4 8 0 0 \n0 0 0 0 \n0 0 0 131072 \n120"


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "any name"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [RESUME, "\ufeff" + RESUME.replace("\n", "\r\n") + "\r\n", RESUME.replace(" ", "\t ") + "\n\n"],
)
def test_resume_txt_comes_back_byte_for_byte(file, text):
    store = Store()
    game_id, _ = add_to(store, read_game_file(file(text), {}))
    assert store.games.resumable("2048").id == game_id
    assert export(store, "last", "resume") == RESUME


def test_an_empty_file_means_no_saved_game(file):
    assert "no saved game" in tilenook("import", file("")).stdout
    assert Store().games.all() == []


def test_scores_are_imported_once_even_as_their_file_grows(file):
    store = Store()
    for text in ("8\n8\n300\n", "8\r\n8\r\n\r\n300", "8\n8\n300\n8\n", "8\n", "44\n8\n"):
        add_to(store, read_game_file(file(text), {}))
    history = "8\n8\n300\n8\n44\n8\n"
    add_to(store, read_game_file(file(history), {}))
    assert export(store, "last", "punctaj") == history


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (RESUME.replace("4 8", "4 7"), 'line 2: "7" is no tile'),
        (RESUME.replace("4 8 0", "4 8"), "line 2: A row needs 4 numbers"),
        (RESUME.removesuffix("120"), "line 4: A saved game is 4 rows and then the score"),
        (RESUME + "\n7", "line 6: A saved game is 4 rows"),
        ("10\n\nten\n", 'line 3: A score must be a whole number, not "ten"'),
        ("-4\n", "line 1: A score must be from 0"),
        ("Dear diary", "not a tilenook record, GCG, resume.txt or punctaj.txt"),
        ('{"format": "tilenook", "version": 1', "not a whole tilenook record"),
        ("1\n" * 11_000_000, "over the limit of 20 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_line_and_the_cause(file, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_game_file(file(text), {})


def test_a_bad_file_adds_nothing_and_does_not_stop_the_others(file, tmp_path):
    done = tilenook("import", tmp_path / "missing", file(RESUME), check=False)
    assert done.returncode == 2
    assert "missing: No such file" in done.stderr
    assert [game.scores for game in Store().games.all()] == [(120,)]


def test_a_record_goes_out_and_comes_back_the_same(tmp_path, monkeypatch):
    tilenook("2048", "--seed", 4, typed="a\ns\nd\nundo\n")
    tilenook("export", "last", "--out", tmp_path / "game.json")
    (original,) = json.loads(tilenook("games", "--json").stdout)
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "elsewhere"))
    tilenook("import", tmp_path / "game.json")
    (copy,) = json.loads(tilenook("games", "--json").stdout)
    assert copy | {"id": 1, "played": None} == original | {"played": None}
    assert tilenook("export", copy["id"]).stdout == (tmp_path / "game.json").read_text()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=40) | st.text("0248 \n\r-x٣", max_size=60))
def test_any_file_is_read_or_refused(file, content):
    if (found := accepted(read_game_file, file(content), {})) is not None:
        assert (
            min(found.scores, default=0) >= 0 if isinstance(found, ScoreList) else not found.moves
        )


def test_punctaj_holds_only_unhelped_scores_of_course_4x4(file):
    for flags, moves in (
        ([], "a"),
        (["--size=6"], "a"),
        (["--rules=classic"], "a"),
        ([], "a\ns\nundo"),
    ):
        tilenook("2048", "--seed", 1, *flags, typed=f"{moves}\nresign\n")
    assert export(store := Store(), "last", "punctaj") == "8\n"
    assert "1 already there" in add_to(store, read_game_file(file("8\n"), {}))[1]
