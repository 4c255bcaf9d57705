import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.battleship.support import make_game, play_out, start
from tests.support import accepted
from tilenook.core.errors import BadInput, UnreadableMove
from tilenook.games.battleship.notation import read_fleet
from tilenook.games.battleship.pieces import Fire, Piece, Place

GAMES = {rules: make_game(rules=rules) for rules in ("course", "classic")}


def position(*rows, size=10):
    return "/".join(row.ljust(size, ".") for row in [*rows, *[""] * (size - len(rows))])


@pytest.mark.parametrize(
    ("rules", "typed", "move", "written"),
    [
        ("course", "  3    14 ", Fire(((2, 13),)), "3 14"),
        ("course", "1 1;2\t2", Fire(((0, 0), (1, 1))), "1 1, 2 2"),
        ("course", "t 3 4 360", Place((Piece("T", (2, 3), 0),)), "T 3 4 0"),
        ("classic", "b7, 2 8, j 10", Fire(((1, 6), (1, 7), (9, 9))), "B7, B8, J10"),
        ("classic", "5 2 7 Down", Place((Piece("5", (1, 6), 90),)), "5 B7 down"),
    ],
)
def test_moves_are_read_as_typed_and_written_one_way(rules, typed, move, written):
    rules = GAMES[rules]
    assert rules.read_move(typed) == rules.read_move(written) == move
    assert rules.write_move(move) == written


@pytest.mark.parametrize(
    ("rules", "typed", "reason"),
    [
        ("course", "B7", "not two numbers"),
        ("course", "3,4", '"3,4" is not two numbers'),
        ("course", "", "not two numbers"),
        ("course", "T 3 4 45", "Bad angle"),
        ("course", "Q 3 4 0", "is no piece"),
        ("course", "IP 3 4 0", "is no piece"),
        ("classic", "5 B7 90", "across or down"),
        ("classic", "A1," * 9000, "at most 10,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_moves_say_why(rules, typed, reason):
    with pytest.raises(UnreadableMove, match=reason):
        GAMES[rules].read_move(typed)


@pytest.mark.parametrize("rules", GAMES)
def test_a_position_is_the_attack_map(rules):
    match = play_out(start(rules=rules, solo=True))
    assert match.rules.read_position(match.position).phase == "over"
    match.undo()
    view = match.rules.read_position(f" {match.position.lower()}\r\n".replace("/", " / "))
    assert (view.phase, sorted(view.shots)) == ("shooting", sorted(match.view().shots))


def test_a_course_position_brings_its_size():
    assert GAMES["course"].read_position(position("MT", size=25)).size == 25


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        ("course", position(), "20 to 40 rows joined by /, but this has 10"),
        ("classic", position(size=20), "10 rows"),
        ("classic", position("", "." * 11), "Row 2 needs 10 cells, but has 11"),
        ("classic", position("", "", "T"), 'Row 3 has "T"'),
        ("course", position("H", size=20), 'Row 1 has "H"'),
        ("course", position("IIIIII", size=20), "more of the I piece"),
        ("classic", position("H2H2"), "more of the destroyer"),
        ("classic", position("H" * 10, "H" * 8), "more hits"),
    ],
    ids=lambda value: value[:20],
)
def test_wrong_positions_say_why(rules, text, reason):
    with pytest.raises(BadInput, match=reason):
        GAMES[rules].read_position(text)


def test_a_position_cannot_show_a_kind_that_the_fleet_lacks():
    with pytest.raises(BadInput, match="more of the X piece"):
        make_game(pieces="1,0,0,0,0").read_position(position("X", size=20))


WORDS = ["fleet 1: ", "T", "5", "B7", "-1", "90", "down", "9" * 30, " ", " ", ",", "/", "ß", "٣"]


@given(st.sampled_from(list(GAMES)), st.text() | st.lists(st.sampled_from(WORDS)).map("".join))
def test_any_text_is_read_or_refused(rules, text):
    rules = GAMES[rules]
    if move := accepted(rules.read_move, text):
        assert rules.read_move(rules.write_move(move)) == move
    if fleet := accepted(read_fleet, text, rules.options):
        assert fleet[1]
    if view := accepted(rules.read_position, position(text[:10])):
        assert rules.read_position("/".join(view.attack_map)) == view
