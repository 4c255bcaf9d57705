import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.scrabble.support import play_out, start, write
from tests.support import accepted, outside_data
from tilenook import catalog
from tilenook.core.errors import BadInput, without_tip
from tilenook.core.record import Player, write_record
from tilenook.games.scrabble import gcg
from tilenook.games.scrabble.gcg import is_gcg, write_gcg
from tilenook.reading import decode

PLAYERS = "#player1 ann Ann Lee\n#player2 bob Bob\n"
CAT = PLAYERS + ">ann: ACEEQST 8G CAT +10 10\n"
PASSES = ">bob: DDGGHHX - +0 0\n>ann: EEQSUUU - +0 10\n" * 3
# With these 14 tiles the bag is empty from the start, and Ann's first play goes out.
FEW_TILES = "A:1:1 E:1:1 I:1:1 N:1:1 R:1:1 S:1:1 T:1:1 O:6:1 X:1:8"
OUT = PLAYERS + ">ann: AEINRST 8B RETAINS +66 66\n"


def read_gcg(data, settings):
    return gcg.read_gcg(decode(data), settings)


def opened(text, **chosen):
    """Import a record, and hold it to coming back the same from its own export."""
    data = text if isinstance(text, bytes) else text.encode()
    match = catalog.open_match(read_gcg(data, chosen))
    again = catalog.open_match(read_gcg(write_gcg(match.record()).encode(), chosen))
    assert is_gcg(decode(data).text) and story(again) == story(match)
    return match


def story(match):
    steps = [(step.move, step.before.rack, step.before.scores, step.note) for step in match.steps()]
    return steps, match.outcome, match.position, [player.name for player in match.header.players]


@pytest.fixture
def few(tmp_path):
    return str(write(tmp_path, "few.txt", FEW_TILES))


@pytest.mark.parametrize(
    ("more", "scores"),
    [
        (">bob: DDGGHHS 8G ...S +6 6", (10, 6)),
        (">bob:\tsddgghh   8g  CATS  +6  6  CATS, and a remark", (10, 6)),
        (">bob: S J8 S +6 6", (10, 6)),
        (">bob: D 8G ...S +6 6", (10, 6)),
        (">bob: 8G ...S +6 6", (10, 6)),
        (">bob: ?S 8G CATs +5 5\n>ann: P 8G CATSUP +12 22", (22, 5)),
        (">bob: X 8G ...X +13 13", (10, 13)),
        (">bob:  - +0 0", (10, 0)),
        (">bob: -3 +0 0", (10, 0)),
        (">bob: DDGGHHX -XD +0 0", (10, 0)),
        (">ann: ACEEQST -- -10 0\n>bob: AT 8G AT +4 4", (0, 4)),
        (">ann: ACEEQST -- +0 0", (0, 0)),
        (">ann: (challenge) +5 15", (15, 0)),
        (">bob: DDGGHHX (time) -10 -10", (10, -10)),
        (">bob: Q - +0 0\n>ann: ZZZZZZZ - +0 10\n>bob: Z - +0 0", (10, 0)),
        ("#incomplete\n#style any\n#rack1 EEQS\n#rack2 QX", (10, 0)),
    ],
)
def test_an_unfinished_game_imports_and_can_be_played_on(more, scores):
    match = opened(CAT + more)
    assert (match.outcome.scores, match.finished) == (scores, False)
    assert len(match.view().rack) == 7
    match.play(f"-{match.view().rack}")


@pytest.mark.parametrize(
    ("more", "scores"),
    [
        (">ann: (OOOOOOX) +28 94", (94, 0)),
        (">ann: (OOOOOOX) +14 80", (80, 0)),
        (">ann: (XOOOOOO) +14 80\n>bob: OOOOOOX (OOOOOOX) -14 -14", (80, -14)),
        (">ann: (challenge) +5 71\n>ann: (OOOOOOX) +28 99", (99, 0)),
        (">bob: OOOOOOX - +0 0\n>ann: (OOOOOOX) +28 94", (94, 0)),
        (">ann: (OOOOOOX) +28 94\n>bob: (time) -10 -10\n#incomplete", (94, -10)),
        ("", (94, 0)),
    ],
)
def test_endings(few, more, scores):
    outcome = opened(OUT + more, tiles=few).outcome
    assert (outcome.scores, outcome.finished, outcome.winners) == (scores, True, (0,))


def test_a_last_play_that_is_challenged_off_does_not_end_the_game(few):
    match = opened(OUT + ">ann: AEINRST -- -66 0\n>bob: OOOOOOX 8G OX +18 18", tiles=few)
    assert (match.outcome.scores, match.turn, match.view().rack) == ((0, 18), 0, "AEINRST")


def test_a_passed_out_game_exports_a_penalty_for_each_player():
    ends = [">ann: EEQSUUU (EEQSUUU) -16 -6", ">bob: DDGGHHX (DDGGHHX) -24 -24"]
    match = opened(CAT + PASSES + "\n".join(ends))
    assert match.finished
    assert write_gcg(match.record()).splitlines()[-2:] == [
        ">ann: EEQSUUU (EEQSUUU) -16 -6",
        ">bob: DDGGHHX (DDGGHHX) -24 -24",
    ]


def test_a_game_may_be_passed_out_early():
    match = opened(CAT + ">bob: X - +0 0\n>ann: Q - +0 10\n>bob: (X) -8 -8\n>ann: (Q) -10 0")
    assert (match.outcome.scores, match.finished) == ((0, -8), True)


def test_each_step_has_the_rack_that_the_file_gave():
    steps = list(opened(CAT + ">bob: SX 8G ...S +6 6\n>ann: BEEQSUU - +0 10").steps())
    racks = [(step.before.rack, step.before.rack_known) for step in steps]
    assert racks == [("ACEEQST", True), ("SX", False), ("BEEQSUU", True)]
    assert steps[0].after.rack == "BEEQSUU"


def test_tags_and_notes_are_kept():
    match = opened(f"#title Final\n#lexicon NWL23\n{CAT}#note Too\nsafe\n>:(\n#note Yes\x1b")
    assert match.header.tags.items() >= {"title": "Final", "lexicon": "NWL23"}.items()
    assert next(match.steps()).note == "Too safe >:( Yes\ufffd"


def test_the_second_player_may_go_first():
    match = opened(PLAYERS + ">bob: ACT 8G CAT +10 10")
    assert (match.header.players[0].name, match.outcome.scores) == ("Bob", (10, 0))


@pytest.mark.parametrize(
    ("name", "declared", "encoding"),
    [
        ("José", "", "latin-1"),
        ("José", "", "utf-8"),
        ("José", "", "utf-16"),
        ("José", "UTF-8", "utf-8-sig"),
        ("José", "ISO8859-6", "utf-8"),
        ("José", "nonsense", "latin-1"),
        ("Łucja", "ISO-8859-2", "iso8859-2"),
    ],
)
def test_encodings_and_mixed_line_ends(name, declared, encoding):
    text = f"#character-encoding {declared}\r#player1 a {name}\r\n#player2 b\n>a: 8G AT +4 4"
    assert opened(text.encode(encoding)).header.players == (Player(name), Player("b"))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("#board-layout SuperCrosswordGame\n" + CAT, 'line 1: .*board "SuperCrosswordGame"'),
        ("#game-type wordsmog\n" + CAT, 'line 1: .*variant "wordsmog"'),
        ("#tile-distribution english_super\n" + CAT, "larger board"),
        (PLAYERS + ">ann: ACT 8G CAT +12 12", "line 3.*other tiles or another board"),
        ("#tile-distribution norsk\n" + PLAYERS + ">ann: Å - +0 0", '"norsk", which do not ship'),
        (PLAYERS + ">ann: A[CH] - +0 0", r'"\[CH\]" is not one of the "english" tiles'),
        ("#player1 ann", "no #player2"),
        (CAT + CAT, "line 4: Player 1 is declared twice"),
        (CAT + "#note\n>cy: - +0 0", 'line 5: .*nickname "cy"'),
        (CAT + ">ann: - +0 10", "line 4: .*out of turn"),
        (CAT + PASSES + ">bob: S 8G ...S +6 6", "line 10: .*after the end"),
        (CAT + ">bob: I8 .RANSPORT +9 9", "line 4: .*off the board"),
        (CAT + ">bob: 16A AT +9 9", "line 4: .*off the board"),
        (CAT + ">bob: DDGGHHX 8G ...S +6 6", "line 4: .*S, which is not on the rack"),
        (CAT + ">bob: DDGGHHX -S +0 0", "line 4: .*not on the rack"),
        (CAT + ">bob: 8G ...ZZ +25 25", "line 4: .*more of Z"),
        (CAT + ">ann: (X) +16 26", "line 4: .*before the game is over"),
        (CAT + ">bob: -- -10 -10", "line 4: .*no play"),
        (CAT + ">ann: -- -10 0\n>ann: -- -10 -10", "line 5: .*no play"),
        (CAT + ">bob: (challenge) +5 5", "line 4: .*must follow a play"),
        (CAT + ">bob: ŁS 8G ...S +6 6", "line 4: .*--tiles"),
        (CAT + ">bob: S 8G", "line 4: .*is no event"),
        (CAT + "bob: S 8G ...S +6 6", "line 4: .*begin with >"),
        (CAT + ">bob: (time) +0 0\n" * 201, "line 204: .*at most 200"),
        (CAT + " " * 1_000_000, "at most 1 MB"),
    ],
    ids=lambda value: value[-30:].strip(),
)
def test_refusals_give_the_line_and_the_cause(text, why):
    with pytest.raises(BadInput, match=why):
        read_gcg(text.encode(), {})


def test_wrong_points_for_going_out_stand(few):
    match = opened(f"{OUT}>ann: (OOOOOOX) +20 86", tiles=few)
    assert match.outcome.scores == (86, 0) and "gain 14 or 28, not +20" in match.header.warnings[0]


def test_other_files_are_not_gcg():
    assert not is_gcg(write_record(start().record()))
    assert not is_gcg("# Notes\n> quoted\n2 0 0 4\n")


@pytest.mark.parametrize("chosen", [{}, {"players": 4, "tiles": "romanian"}])
def test_a_played_game_comes_back_from_its_export(chosen):
    match = play_out(start(**chosen))
    again = opened(write_gcg(match.record()))
    assert story(again) == story(match) and again.rules.options == match.rules.options


def test_racks_a_resignation_and_awkward_names_come_back():
    match = catalog.new_match(start().rules, [Player("Zoë: B"), Player("Zoë: B")], seed=3)
    match.play("-")
    again = opened(write_gcg(match.record()))
    assert [again.view(seat) for seat in (0, 1)] == [match.view(seat) for seat in (0, 1)]
    match.resign(1)
    assert story(opened(write_gcg(match.record()))) == story(match)


def test_a_game_from_a_position_has_no_gcg():
    with pytest.raises(BadInput, match="--format record"):
        write_gcg(start("/", "6CAT6").record())


def test_real_records_import_to_their_totals():
    folder = outside_data("gcg")
    rows = csv.DictReader((folder / "manifest.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    english = [row for row in rows if "English" in row["board_language"]]
    assert len(english) == 29
    for row in english:
        totals = tuple(int(each.split("=")[1]) for each in row["last_recorded_totals"].split(","))
        assert opened((folder / row["file"]).read_bytes()).outcome.scores == totals, row["file"]


def test_a_real_polish_record_imports_once_its_tiles_are_given():
    data = outside_data("gcg/macondo_polish_endgame.gcg").read_bytes()
    with pytest.raises(BadInput, match="--tiles"):
        read_gcg(data, {})
    assert opened(data, tiles="polish").outcome.scores == (316, 323)


@settings(max_examples=150)
@given(st.integers(0, 330), st.integers(0, 25), st.text(">#:()-+ \n0189?AZa.", max_size=4))
def test_a_damaged_record_imports_or_is_refused(at, cut, extra):
    text = f"{CAT}>ann: (challenge) +0 10\n{PASSES}>ann: (EEQSUUU) -16 -6\n>bob: (time) -1 -1\n"
    try:
        data = (text[:at] + extra + text[at + cut :]).encode()
        read_gcg(data, {})
    except BadInput:
        return
    assert opened(data).rules.seats == 2


@given(st.binary())
def test_any_bytes_import_or_are_refused(data):
    if record := accepted(read_gcg, CAT.encode() + data, {}):
        assert catalog.open_match(record).moves >= 1


def test_a_page_is_told_of_unknown_tiles_without_a_flag():
    with pytest.raises(BadInput, match=r"do not ship.*--tiles") as raised:
        opened("#tile-distribution norsk\n" + PLAYERS + ">ann: Å - +0 0")
    assert "--tiles" not in without_tip(raised.value)
