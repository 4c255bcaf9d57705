from tests.support import tilenook


def test_a_task_with_the_users_own_files(tmp_path):
    (tmp_path / "words").write_text("TAG\n")
    (tmp_path / "bonus").write_text(("1 " * 15 + "\n") * 15)
    files = ("--words", tmp_path / "words", "--bonus", tmp_path / "bonus")
    assert tilenook("tasks", *files, typed="5\nCA\nYY\n1\n0 0 0 CAT\n").stdout == "Fail!"
    assert (
        "| C | A | T | A | G |" in tilenook("tasks", *files, typed="5\nAG\nYY\n1\n0 0 0 CAT").stdout
    )


def test_bad_input_writes_nothing_and_exits_with_2():
    done = tilenook("tasks", typed="1\n1\n0 0 5 CAT\n", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "line 3" in done.stderr


def test_a_bad_header_is_named(tmp_path):
    (tmp_path / "scrabble.h").write_text("int main;")
    done = tilenook("tasks", "--header", tmp_path / "scrabble.h", typed="0", check=False)
    assert done.returncode == 2 and "scrabble.h: There is no array" in done.stderr
