from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.scrabble.support import write
from tests.support import accepted, outside_data
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.tasks.files import load_course, typed_lines
from tilenook.games.scrabble.tasks.notation import read_bonus, read_header, read_task, read_words
from tilenook.games.scrabble.tasks.rules import Course, Task, Word, answer, best_move, draw

# The top row begins 1 1 2 and ends 1.
BONUS = ((1, 1, 2, *[0] * 11, 1), *[(0,) * 15] * 14)


def run(typed, *words, course=None):
    return answer(read_task(typed_lines(BytesIO(typed.encode()))), course or Course(words, BONUS))


def rows(output):
    """The board's top left corner, five squares a side."""
    return [line[2:20:4].rstrip() for line in output.splitlines()[1:10:2]]


def header_of(course):
    bonus = ",\n".join("  {" + ", ".join(map(str, row)) + "}" for row in course.bonus)
    words = ",\n".join(f'  "{word}"' for word in course.words)
    return (
        '#define SIZE 15\n/* char words[][9] = {"NO"}; */\nextern char words[][20];\n'
        f"char bonus_board[SIZE][SIZE] = {{ // 1 doubles; 2 triples\n{bonus}\n}};\n"
        f"char words[][20] = {{\n{words},\n}};\n"
    )


def test_the_empty_board():
    rule, row = ":---" * 15 + ":\n", "|   " * 15 + "|\n"
    assert run("0") == (rule + row) * 15 + rule


def test_later_words_overwrite_and_letters_past_the_edge_are_not_drawn():
    output = run("1\n3\n0 0 0 CAT\n0 1 1 OWL\n14 14 0 ZOO")
    assert rows(output) == ["COT", " W", " L", "", ""]
    assert output.splitlines()[-2] == "|   " * 14 + "| Z |"


@pytest.mark.parametrize(
    ("opening", "first", "second"),
    [("2", 5, 12), ("3\nCA\nZZ", 20, 12), ("3\nZO\nAT", 15, 24), ("3\nAT\nAT", 60, 12)],
)
def test_scores(opening, first, second):
    output = run(f"{opening}\n2\n0 0 0 CAT\n0 14 0 ZOO")
    assert output == f"Player 1: {first} Points\nPlayer 2: {second} Points\n"


def test_the_first_move_goes_by_list_order_and_only_whole_words_are_used_up():
    typed = "4\nXX\nYY\n1\n0 0 0 CATS"
    assert rows(run(typed, "CATS", "DOG", "AT", "CAT")) == ["CATS", " T", "", "", ""]
    assert rows(run(typed, "DOG")) == ["CATS", "", "", "", ""]


def test_the_best_move_must_draw_level_and_ties_go_by_square_then_word_then_rightwards():
    typed = "5\nXX\nYY\n1\n1 0 0 CAT"
    assert rows(run(typed, "TAB", "ACT", "APT")) == ["", "CAT", " C", " T", ""]
    assert rows(run(typed, "TAB")) == ["", "CATAB", "", "", ""]
    assert run(typed, "TAG") == run(typed, "DOG") == "Fail!"


@pytest.mark.parametrize(("reply", "winner"), [("TAG", 1), ("TAB", 2), ("DOG", 1)])
def test_a_drawn_duel_goes_to_player_two(reply, winner):
    assert run("6\nXX\nYY\n1\n1 0 0 CAT", reply).endswith(f":\nPlayer {winner} Won!\n")


def test_input_as_people_type_it():
    assert run("\ufeff 3\r\n\r\nca\r\nat \r\n1\r\n0\t0  0 cat") == run("3\nCA\nAT\n1\n0 0 0 CAT")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "line 1: The input ends"),
        ("7", "line 1: The task must be from 0 to 6"),
        ("3\nABC", "line 2: XX and YY are two letters"),
        ("1\n1001", "line 2: .*from 0 to 1,000"),
        ("1\n2\n0 0 0 CAT", "line 4: The input ends where word 2 of 2"),
        ("1\n1\n\n15 0 0 CAT", "line 4: The row"),
        ("1\n1\n0 -1 0 CAT", "line 3: The column"),
        ("1\n1\n0 0 2 CAT", "line 3: The direction"),
        ("1\n1\n0 0 0 C4T", "line 3: .*letters A to Z"),
        ("1\n1\n0 0 CAT", "line 3: Expected ROW"),
    ],
)
def test_bad_input_names_the_line(typed, why):
    with pytest.raises(BadInput, match=why):
        run(typed, "CAT")


@pytest.mark.parametrize(
    ("read", "text", "why"),
    [
        (read_words, "CAT\nIT'S", "line 2"),
        (read_words, "CAT\n" * 10_001, "from 1 to 10,000"),
        (read_bonus, "0 " * 15 + "\n0 0", "line 2: .*not 2"),
        (read_bonus, "3 " * 15, "line 1: A bonus"),
        (read_bonus, "0 " * 15, "has 1 row"),
        (read_header, 'char words[][9] = {"CAT"};', "no array like char bonus_board"),
        (read_header, header_of(Course(("CAT", "D0G"), BONUS)), "line 23: .*D0G"),
    ],
    ids=range(7),
)
def test_bad_files(read, text, why):
    with pytest.raises(BadInput, match=why):
        read(text)


def test_the_course_that_ships_and_a_header_that_replaces_part_of_it(tmp_path):
    own = load_course(None, None, None)
    assert len(set(own.words)) == 100 and {0, 1, 2} == {n for row in own.bonus for n in row}
    header = write(tmp_path, "scrabble.h", header_of(own).replace("\n", "\r\n"))
    assert load_course(None, None, header) == own
    assert load_course(write(tmp_path, "w", "cat"), None, header) == Course(("CAT",), own.bonus)


def test_the_checkers_cases_byte_for_byte(tmp_path):
    folder = outside_data("tasks")
    course = load_course(folder / "words.txt", folder / "bonus.txt", None)
    assert load_course(None, None, write(tmp_path, "scrabble.h", header_of(course))) == course
    cases = sorted((folder / "input").iterdir())
    assert len(cases) == 60
    for case in cases:
        expected = (folder / "expected" / case.name).read_bytes()
        assert run(case.read_text(), course=course).encode() == expected, case.name


@given(st.sampled_from("0123456"), st.integers(0, 30), st.text("019 \nAz-", max_size=3) | st.text())
def test_any_input_is_answered_or_refused(task, at, extra):
    text = "\nAT\nAT\n2\n0 0 0 CAT\n14 14 1 TO"[6 if task in "12" else 0 :]
    if (answer := accepted(run, task + text[:at] + extra + text[at:], "TAB")) is not None:
        assert answer.endswith(("\n", "Fail!"))


@given(st.integers(0, 1000), st.integers(0, 9), st.text('{};=,"/*#\n 3', max_size=4) | st.text())
def test_any_file_is_read_or_refused(at, cut, extra):
    text = header_of(Course(("CAT",), BONUS))
    with suppress(BadInput):
        assert len(read_header(text[:at] + extra + text[at + cut :]).bonus) == 15
    for read in (read_words, read_bonus):
        with suppress(BadInput):
            assert read(extra)


@given(
    st.lists(st.text("ABQ", min_size=1, max_size=4), min_size=1, max_size=25),
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 14), st.booleans()), max_size=6),
)
def test_task_6_replies_as_a_search_of_every_word_does(words, places):
    given_words = [Word((r, c), across, words[c % len(words)]) for r, c, across in places]
    task, course = Task(6, tuple(given_words), "AB", "BA"), Course(tuple(words), BONUS)
    board, left = {}, words
    for word in given_words:
        board, left = board | word.letters, [text for text in left if text != word.text]
        if reply := best_move(board, left, task, course):
            board, left = board | reply.letters, [text for text in left if text != reply.text]
    assert answer(task, course).startswith(draw(board))
