"""No command replaces a file whose content would be lost."""

import os
import stat

import pytest
from click.testing import CliRunner

from tests.players import play_randomly, start
from tests.support import tilenook
from tilenook import BadInput, Game, TilenookError
from tilenook.cli.main import tilenook as command
from tilenook.store import Store
from tilenook.writing import writing_file


def run(*arguments):
    done = CliRunner().invoke(command, list(map(str, arguments)))
    assert isinstance(done.exception, TilenookError | None), done.output
    return str(done.exception or "")


@pytest.fixture
def store():
    (store := Store()).games.add(play_randomly(start(), 3), [0])
    return store


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_the_stores_own_files_are_never_replaced_by_any_path(store, home, tmp_path, force):
    (tmp_path / "link").symlink_to(home / "tilenook.db")
    (tmp_path / "folder").symlink_to(home)
    os.link(home / "tilenook.db", tmp_path / "hard")
    own = "tilenook.db", "tilenook.db-wal", "tilenook.db-journal", "words/x.words", "backups/x.db"
    for path in *(home / name for name in own), *map(tmp_path.joinpath, ("link", "hard")):
        assert "belongs to the store" in run("export", "last", "--out", path, *force)
    assert "belongs to the store" in run("export", "--out", tmp_path / "folder/tilenook.db", *force)
    assert run("export", "--out", home / "game.json") == ""
    assert Store().games.load(1)[0].moves == 3


def test_an_export_replaces_only_its_own_kind_unless_it_is_forced(store, tmp_path):
    run("backup", backup := tmp_path / "backup.db")
    run("export", "--format", "resume", "--out", resume := tmp_path / "resume.txt")
    run("export", "--out", record := tmp_path / "game.json")
    (notes := tmp_path / "notes.txt").write_text("Dear diary")
    for kind, own in ("record", record), ("resume", resume):
        for path in {backup, resume, record, notes} - {own}:
            before = path.read_bytes()
            assert "so it was kept" in run("export", "--format", kind, "--out", path)
            assert path.read_bytes() == before
        assert run("export", "--format", kind, "--out", own) == ""
    assert run("export", "--out", notes, "--force") == ""
    assert notes.read_text() == record.read_text()


def test_a_review_replaces_its_own_page_and_not_its_record(store, tmp_path):
    run("export", "--out", record := tmp_path / "g.json")
    done = tilenook("review", record, "--html", record, check=False)
    assert (done.returncode, len(Game.load(record).history)) == (2, 3)
    assert "is not the page of a tilenook review" in done.stderr
    for force in ["--force"], []:
        assert run("review", 1, "--html", record, *force) == ""


def test_scores_that_the_new_file_lacks_are_never_replaced(tmp_path):
    (path := tmp_path / "punctaj.txt").write_text("8\r\n8\r\n300\r\n")
    export = "export", "--format", "punctaj", "--out", path
    assert "holds 3 scores that this store lacks" in run(*export)
    Store().scores.add_file("2048", "course 4x4", [300, 8])
    assert "holds 1 score that this store lacks" in run(*export)
    Store().scores.add_file("2048", "course 4x4", [8, 4])
    assert (run(*export), path.read_text()) == ("", "300\n8\n8\n4\n")


def test_the_api_saves_by_the_same_rule(store, home, tmp_path):
    (path := tmp_path / "notes.txt").write_text("Dear diary")
    for target, force in (path, False), (home / "tilenook.db", True):
        with pytest.raises(BadInput, match="belongs to the store" if force else "force=True"):
            Game("2048").save(target, force=force)
    assert path.read_text() == "Dear diary"
    Game("2048", seed=4).save(path, force=True)
    Game("2048", seed=5).save(path)
    assert Game.load(path).seed == 5


def test_a_failure_leaves_the_old_file_and_a_private_one_stays_private(tmp_path):
    (path := tmp_path / "old").write_text("old")
    path.chmod(0o600)
    with pytest.raises(TilenookError, match="No space"), writing_file(path, None) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
    with writing_file(path, None) as draft:
        draft.write_text("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
