import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.coach.support import GCG, played
from tests.players import start
from tilenook.cli.review import review
from tilenook.core.errors import BadInput
from tilenook.store import Store
from tilenook.store.files import read_game_file


def run(*arguments):
    return CliRunner().invoke(review, list(map(str, arguments)), catch_exceptions=False)


def saved(match):
    return Store().games.add(match, [0]).id


@pytest.fixture
def gcg(tmp_path):
    def write(text):
        (tmp_path / "game.gcg").write_text(text, encoding="utf-8")
        return tmp_path / "game.gcg"

    return write


def test_an_import_is_graded_where_its_racks_are_known(gcg):
    data = json.loads(run(gcg(GCG), "--json").stdout)
    first, second = data["moves"]
    assert (first["number"], first["seat"], first["move"]) == (1, 1, "8H AT")
    assert first["grade"] in ("mistake", "blunder")
    assert (first["loss"] > 20, len(first["best"].split()[1])) == (True, 7)
    assert (second["seat"], second["grade"], second["best"]) == (2, None, None)
    assert data["accuracy"] == [None, None]
    assert (data["worst"], data["warnings"]) == ([1], [])
    report = run(gcg(GCG)).stdout
    assert "Move 1, Ana: 8H AT\n  A " in report
    assert "uses all seven tiles" in report
    assert "Note: Too short." in report
    assert "few graded moves gets no accuracy" in " ".join(report.split())
    assert report.endswith("One thing to do next time: Look for all seven tiles.\n")


def test_json_has_lessons_and_options_at_the_level_asked_for(gcg):
    path = gcg(GCG.replace("AEINRST", "AEEIRST"))
    expert, everyday = (
        json.loads(run(path, "--json", *f).stdout) for f in ([], ["--level", "everyday"])
    )
    assert (expert["level"], everyday["level"]) == ("expert", "everyday")
    (lesson,), none = expert["lessons"]
    assert (lesson["habit"], lesson["moves"], none) == ("bingo", [1], [])
    best, *others = expert["moves"][0]["options"]
    assert (best["word"], best["score"] > 60, best["leave"]) == (best["move"].split()[1], True, "")
    assert (best["everyday"], len(others), "expert" in expert["moves"][0]) == (False, 4, False)
    assert all(option["everyday"] for option in everyday["moves"][0]["options"])
    assert everyday["moves"][0]["expert"]["leave"] == ""


def test_battleship_counts_its_own_shots_and_json_keeps_its_numbers():
    game_id = saved(played("battleship", "random", 60))
    moves = json.loads(run(game_id, "--json").stdout)["moves"]
    assert [move["number"] for move in moves] == list(range(1, 61))
    assert max(move["shots_lost"] for move in moves) <= 1 < max(move["loss"] for move in moves)
    assert re.search(r"^shot 29 +Player 2", run(game_id).stdout, re.MULTILINE)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("#lexicon ENABLE\n" + GCG, None),
        (GCG.replace("8H AT", "8H TN"), '"modern" would refuse 1 move'),
    ],
)
def test_another_word_list_is_warned_of(gcg, text, warning):
    report = " ".join(run(gcg(text)).stdout.split())
    assert warning in report if warning else "Warning" not in report


def test_names_and_notes_stay_text(gcg, tmp_path):
    nasty = "<script>x</script>\x1b[2J\x9b[bold]"
    text = f"#title {nasty}\n#lexicon {nasty}\n" + GCG.replace("Ana", nasty).replace("Too", nasty)
    for flags in [], ["--json"]:
        output = run(gcg(text), "--html", tmp_path / "page.html", "--lexicon=modern", *flags).stdout
        assert "<script>x</script>" in output
        assert not re.search("[\x1b\x9b]", output)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;x" in page
    assert not re.search("<script|[\x1b\x9b]", page)


def test_an_unfinished_game_is_marked_as_helped_and_a_finished_one_is_not():
    unfinished, finished = saved(played("2048", "easy", 5)), saved(played("2048", "random", 999))
    assert "marks it as helped" in run(unfinished).stderr
    assert run(finished).stderr == ""
    assert [summary.help for summary in Store().games.all()] == [(), ("hint",)]


def test_a_long_game_lists_its_moves_only_when_asked():
    game_id = saved(played("2048", "easy", 70))
    assert "Add --all to list all 70 moves." in run(game_id).stdout
    assert re.search(r"^move 70 +Player 1", run(game_id, "--all").stdout, re.MULTILINE)


def test_a_game_without_a_move_has_a_report_and_a_page(tmp_path):
    assert "nothing to grade" in run(saved(start()), "--html", tmp_path / "page.html").stdout
    assert "The last position" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_saved_game_refuses_other_tiles(gcg):
    with pytest.raises(BadInput, match="keeps its own"):
        run(saved(read_game_file(gcg(GCG), {})), "--tiles", "french")


def test_ones_own_game_is_judged_at_ones_level_and_any_other_as_an_experts(gcg):
    match = read_game_file(path := gcg(GCG), {})
    own, imported = (Store().games.add(match, seats).id for seats in ([0], []))
    asked = [own], [imported], [path], [own, "--level", "expert"]
    levels = [json.loads(run(*each, "--json").stdout)["level"] for each in asked]
    assert levels == ["everyday", "expert", "expert", "expert"]


def test_a_kept_review_opens_without_numba_or_textual(tmp_path):
    expected = run(saved(played("2048", "easy", 5)), "--json").stdout
    program = (
        "import sys; sys.modules['numba'] = sys.modules['textual'] = None\n"
        "from tilenook.cli.main import main; main()"
    )
    arguments = "review", "last", "--json", "--html", tmp_path / "page.html"
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == (expected, "")
