"""Records with mistakes and other programs' habits, and what an export says of them."""

import json

import pytest
from msgspec.structs import replace

from tests.games.scrabble.gcg.test_gcg import CAT, PASSES, PLAYERS, opened
from tests.games.scrabble.support import start, write
from tests.support import outside_data, tilenook
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.reading import decode
from tilenook.store.files import read_game_file

MISCOUNT = CAT + ">bob: S 8G ...S +7 7\n"
NO_POINTS = PLAYERS + ">ann: ?? 8G at +0 0\n" + ">bob: X - +0 0\n>ann: Q - +0 0\n" * 2


def exported(match):
    return write_gcg(match.record()).splitlines()[1:]


def without_its_file(match):
    """As release 1 imported it."""
    tags = {name: text for name, text in match.header.tags.items() if name != "gcg"}
    return catalog.open_match(replace(match.record(), header=replace(match.header, tags=tags)))


@pytest.mark.parametrize(
    ("more", "scores", "warning"),
    [
        (">bob: S 8G ...S +7 7", (10, 7), 'line 4, "8G ...S" scores 6, not 7.'),
        (">bob: S 8G ...S +7 7\n>bob: S -- -7 0", (10, 0), "scores 6, not 7."),
        (">bob: S 8G ...S +6 16\n>ann: Q - +0 10\n>bob: X - +0 16", (10, 16), "be 6, not 16."),
        (">bob: S 8G ...S +6 8\n>bob: S -- -6 2", (10, 2), "should be 6, not 8."),
        (">ann: -- -9 1", (1, 0), "scores -10, not -9."),
        (">bob: X - +3 3", (10, 3), "scores 0, not 3."),
        (PASSES + ">ann: (EEQSUUU) -15 -5", (-5, -24), "should lose 16, not -15."),
    ],
)
def test_a_wrong_score_stands_with_one_warning(more, scores, warning):
    match = opened(CAT + more)
    assert match.outcome.scores == scores
    assert [each.endswith(warning) for each in match.header.warnings] == [True]
    assert opened(write_gcg(without_its_file(match).record())).outcome.scores == scores


@pytest.mark.parametrize("command", ["show", "import", "review"])
def test_strict_refuses_a_wrong_score(tmp_path, command):
    done = tilenook(command, write(tmp_path, "a.gcg", MISCOUNT), "--strict", check=False)
    assert done.returncode == 2 and "line 4" in done.stderr and "scores 6, not 7" in done.stderr


def test_commands_warn_apart_from_their_json(tmp_path):
    done = tilenook("import", write(tmp_path, "a.gcg", MISCOUNT), "--json")
    assert len(json.loads(done.stdout)[0]["warnings"]) == 1 == done.stderr.count("Warning")
    assert "scores 6, not 7" in tilenook("show", "last").stderr
    assert read_game_file(write(tmp_path, "b.gcg", CAT), {"strict": "yes"}).moves == 1


def test_both_lose_their_racks_though_quackle_writes_only_the_last_passer():
    match = opened(CAT + PASSES + ">ann: EEQSUUU (EEQSUUU) +-16 -6")
    assert (match.outcome.scores, match.outcome.winners) == ((-6, -24), (0,))
    assert exported(match)[-1] == ">bob: DDGGHHX (DDGGHHX) -24 -24"


def test_incomplete_gives_the_movers_rack():
    assert opened(CAT + "#incomplete BUZIERS").view().rack == "BEIRSUZ"


def test_players_who_share_a_nickname_take_turns():
    text = (CAT + ">bob: S 8G ...S +6 6\n>bob: S -- -6 0\n>ann: S 8G ...S +6 16\n") + (
        ">ann: (challenge) +5 21\n>bob: (time) -10 -10"
    )
    assert opened(text.replace("ann", "x").replace("bob", "x")).outcome.scores == (21, -10)


@pytest.mark.parametrize(
    ("pragma", "play", "score"),
    [
        ("#tile-distribution french", "KILO 8G KILO +26 26", 26),
        ("#lexicon FRA24", "KILO 8G KILO +26 26", 26),
        ("#tile-distribution Spanish", "A[CH]EINOS 8G [CH]INO +16 16", 16),
        ("#tile-distribution spanish", "?INO 8G [ch]INO +6 6", 6),
        ("#tile-distribution catalan", "ACL·LO 8G COL·LA +28 28", 28),
    ],
)
def test_a_record_in_other_tiles(pragma, play, score):
    match = opened(f"{pragma}\n{PLAYERS}>ann: {play}")
    assert (match.outcome.scores, match.header.warnings) == ((score, 0), [])


def test_a_record_may_go_on_after_a_play_of_no_points():
    assert opened(NO_POINTS + ">bob: X - +0 0").view().scoreless == 5
    ended = opened(NO_POINTS + ">bob: X - +0 0\n>ann: Q (Q) -10 -10\n>bob: X (X) -8 -8")
    assert (ended.outcome.scores, ended.finished) == ((-10, -8), True)
    match = opened(NO_POINTS + ">bob: X - +0 0\n>ann: S 8G ..S +1 1")
    assert (match.outcome.scores, match.finished) == ((1, 0), False)
    with pytest.raises(BadInput, match="after the end"):
        opened(NO_POINTS + ">bob: X - +0 0\n>ann: Q - +0 0\n>bob: S 8G ..S +1 1")


@pytest.mark.parametrize(
    "text",
    [
        CAT,
        CAT + "#note One.\n#- More.\n#note Two.\n#style any\n#incomplete BUZIERS\n",
        f"#lexicon Collins 2019\n{PLAYERS}>bob: ACT 8g CAT +10 10 a remark\n#rack1 QX\n",
    ],
)
def test_an_export_says_what_the_file_said(text):
    assert exported(opened(text)) == text.splitlines()


def test_real_records_come_back_line_for_line():
    paths = [path for path in outside_data("gcg").glob("*.gcg") if "polish" not in path.name]
    assert len(paths) == 29
    for path in paths:
        lines = (line.split() for line in decode(path.read_bytes()).text.splitlines())
        written = (line.split() for line in exported(read_game_file(path, {"strict": "yes"})))
        kept = [line for line in lines if line and line[0] != "#character-encoding"]
        assert list(filter(None, written)) == kept, path.name


def test_an_import_of_release_1_gains_no_rack_and_no_list():
    lines = exported(without_its_file(opened(CAT + "#rack2 QX")))
    assert lines[2:] == [">Ann_Lee: ACEEQST 8G CAT +10 10", "#rack2 QX"]


def test_an_import_that_is_played_on_or_taken_back_keeps_the_lines_that_still_hold():
    first = PLAYERS + ">bob: ACT 8G CAT +10 10\n#note Hm.\n"
    match = opened(first + ">ann: DDGGHHS 8G CATS +6 6\n#incomplete ABCDEFG")
    match.play("-")
    assert exported(match)[4:6] == [">ann: DDGGHHS 8G CATS +6 6", ">bob: ABCDEFG - +0 10"]
    match.undo()
    match.undo()
    match.play("-")
    assert exported(match)[:5] == [*first.splitlines(), ">ann: DDGGHHS - +0 0"]
    assert opened(write_gcg(match.record())).view(1).rack == match.view(1).rack


def test_what_other_programs_cannot_load_goes_in_notes_and_the_old_lines_still_import():
    match = start(lexicon="enable")
    match.play("-")
    match.resign(1)
    old = opened(f"#lexicon enable\n{CAT}#resigned bob")
    for each in match, old, opened(write_gcg(match.record())):
        assert (each.rules.lexicon.name, each.resigned) == ("enable", 1)
        assert not [line for line in exported(each) if line.startswith(("#lex", "#resigned"))]


@pytest.mark.parametrize(
    ("rack", "fault"),
    [
        ("EEQSUUX", "every X is on the board"),
        ("EEQQSUU", "only 1 of Q left"),
        ("EEQSUUUU", "more than 7 tiles"),
    ],
)
def test_a_rack_that_cannot_be_right_counts_as_unknown_with_a_warning(rack, fault):
    opening = CAT + ">bob: X 8G ...X +13 13\n"
    for last in f">ann: {rack} G8 .O +5 15", f"#rack1 {rack}":
        (warning,) = opened(opening + last).header.warnings
        assert warning.startswith("On line 5") and fault in warning
    *_, step = opened(f"{opening}>ann: {rack} G8 .O +5 15").steps()
    assert (step.before.rack, step.before.rack_known) == ("O", False)


def test_a_line_with_no_rack_is_exported_with_two_spaces():
    match = opened(CAT + ">ann: (challenge) +5 15\n>bob:  - +0 0")
    assert exported(match)[3:] == [">ann:  (challenge) +5 15", ">bob:  - +0 0"]


def test_magpies_name_for_the_usual_board():
    assert opened("#board-layout standard15\n" + CAT).outcome.scores == (10, 0)
