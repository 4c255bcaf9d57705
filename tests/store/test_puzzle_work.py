import json
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.players import start
from tests.released.release import SECOND, rewrite_as
from tests.support import tilenook
from tilenook.coach.daily import solving
from tilenook.store import Store, dates, migration
from tilenook.store.dates import today
from tilenook.store.puzzles import Work


def test_a_backup_with_a_solved_puzzle_is_not_replaced_by_one_just_begun(tmp_path):
    store, copy = Store(), tmp_path / "copy.db"
    begun, solved = Work((("left",),)), Work((("left", "up"),), ("solved",), True, True)
    for work in begun, solved:
        store.puzzles.save(today(), "2048", work)
        assert "kept" not in store.back_up(copy)
    store.games.add(start())
    store.puzzles.save(today(), "2048", begun)
    assert "copy-1.db" in store.back_up(copy)


def test_a_puzzle_begun_before_midnight_counts_when_it_is_opened_again_after(monkeypatch):
    store, day = Store(), today()
    first, *rest = (step.move for step in solving.puzzle_of("2048", day).steps() if step.move)
    solving.Solving(store, "2048", day).play(first)
    monkeypatch.setattr(solving, "today", lambda: day + timedelta(1))
    again = solving.Solving(store, "2048", day)
    for move in rest:
        again.play(move)
    assert again.work.counts


def solve_at(monkeypatch, store, moment):
    """The puzzle that is today's at that moment."""
    monkeypatch.setattr(dates, "now", lambda: datetime.fromisoformat(moment))
    puzzle = solving.Solving(store, "2048", today())
    for step in puzzle.puzzle.steps():
        if step.move:
            puzzle.play(step.move)


@pytest.fixture
def zone():
    def move_to(hours):
        dates.PLAYERS_ZONE.set(timezone(timedelta(hours=hours)))

    yield move_to
    dates.PLAYERS_ZONE.set(None)


def test_the_day_turns_at_the_players_midnight(monkeypatch, zone):
    zone(-8)
    for moment in "2027-01-04T09:00-08:00", "2027-01-05T19:00-08:00":
        solve_at(monkeypatch, store := Store(), moment)
    assert store.puzzles.streaks() == (2, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs TZ")
def test_a_command_goes_by_this_machines_day(monkeypatch):
    days = set()
    for name in "WEST+12", "EAST-13":
        monkeypatch.setenv("TZ", name)
        days.add(json.loads(tilenook("daily", "--json").stdout)["date"])
    assert len(days) == 2


@pytest.mark.parametrize(
    ("hours", "last_solved", "upgraded"),
    [
        (11, "2027-01-04T09:00+11:00", "2027-01-05T09:00+11:00"),
        (-8, "2027-01-04T19:00-08:00", "2027-01-04T20:00-08:00"),
    ],
)
def test_a_streak_that_was_kept_in_utc_gets_no_shorter(
    monkeypatch, zone, hours, last_solved, upgraded
):
    zone(0)
    with closing((store := Store()).database):
        for ago in 2, 1, 0:
            solve_at(monkeypatch, store, f"{datetime.fromisoformat(last_solved) - timedelta(ago)}")
    rewrite_as(SECOND, store.database.path)
    zone(hours)
    for module in dates, migration:
        monkeypatch.setattr(module, "now", lambda: datetime.fromisoformat(upgraded).astimezone(UTC))
    assert Store().puzzles.streaks() == (3, 3)
    if hours > 0:
        solve_at(monkeypatch, Store(), upgraded)
        assert Store().puzzles.streaks() == (4, 4)
