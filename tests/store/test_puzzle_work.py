from datetime import timedelta

from tests.players import start
from tilenook.coach.daily import solving
from tilenook.store import Store
from tilenook.store.backup import back_up
from tilenook.store.puzzles import Work, today


def test_a_backup_with_a_solved_puzzle_is_not_replaced_by_one_just_begun(tmp_path):
    store, copy = Store(), tmp_path / "copy.db"
    begun, solved = Work((("left",),)), Work((("left", "up"),), ("solved",), True, True)
    for work in begun, solved:
        store.puzzles.save(today(), "2048", work)
        assert "kept" not in back_up(store.database, copy)
    store.games.add(start())
    store.puzzles.save(today(), "2048", begun)
    assert "copy-1.db" in back_up(store.database, copy)


def test_a_puzzle_begun_before_midnight_counts_when_it_is_opened_again_after(monkeypatch):
    store, day = Store(), today()
    first, *rest = (step.move for step in solving.puzzle_of("2048", day).steps() if step.move)
    solving.Solving(store, "2048", day).play(first)
    monkeypatch.setattr(solving, "today", lambda: day + timedelta(1))
    again = solving.Solving(store, "2048", day)
    for move in rest:
        again.play(move)
    assert again.work.counts
