import hashlib
import json
from datetime import date, datetime, timedelta

import pytest

from benchmarks.daily import CHECKS
from tests.support import locked, tilenook
from tilenook.coach.daily.days import GAMES, Day, read_day
from tilenook.coach.daily.solving import Solving, puzzle_of
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.games.battleship.pieces import Fire
from tilenook.store import Store, dates
from tilenook.store.puzzles import Work, streaks_of

DAY = date(2026, 3, 14)


@pytest.fixture
def set_day(monkeypatch):
    def set_to(day):
        monkeypatch.setattr(dates, "now", lambda: datetime(*day.timetuple()[:3]).astimezone())

    set_to(DAY)
    return set_to


def solve(solving):
    for move in solving.puzzle.solution:
        solving.play(move)


def fail(solving):
    while solving.phase == "playing":
        moves = solving.current.view.legal_moves
        solving.play(next(move for move in moves if move != solving.puzzle.solution[0]))


def test_the_puzzles_of_a_day_never_change():
    made = [puzzle_of(game, DAY + timedelta(n)).position for game in GAMES for n in range(4)]
    assert hashlib.sha256("\n".join(made).encode()).hexdigest()[:16] == "5921019c0caca761"


@pytest.mark.parametrize("game", GAMES)
def test_a_separate_search_agrees_with_the_answer(game):
    assert CHECKS[game](puzzle_of(game, DAY))


def test_three_failures_bring_two_nudges_and_then_the_answer(set_day):
    store, nudges = Store(), []
    for _ in range(2):
        fail(solving := Solving(store, "2048", DAY))
        nudges.append(solving.remarks()[-1].text)
        solving.try_again()
    assert "was wrong" in nudges[0]
    assert nudges[1].endswith(f"Begin with {solving.puzzle.solution[0].value}.")
    fail(solving)
    assert (solving.heading, solving.shown.move) == ("Not solved", solving.puzzle.solution[0])
    assert store.puzzles.streaks() == (0, 0)


def test_a_refused_move_costs_no_try(set_day):
    solving = Solving(Store(), "scrabble", DAY)
    for text, why in ("-", "word"), ("1A ZZ", "not connected"):
        with pytest.raises(IllegalMove, match=why):
            solving.play(solving.puzzle.rules.read_move(text))
    solving.play(solving.puzzle.best)
    assert solving.heading == "Solved at the first try"


def test_shooting_in_reading_order_misses_par(set_day):
    solving = Solving(Store(), "battleship", DAY)
    while solving.phase == "playing":
        solving.play(Fire((solving.current.view.untried[0],)))
    assert solving.current.status == "That was one miss too many."


def test_only_a_puzzle_solved_on_its_day_counts_and_sharing_tells_no_move(set_day):
    store = Store()
    solve(Solving(store, "2048", DAY - timedelta(1)))
    assert store.puzzles.streaks() == (0, 0)
    solving = Solving(store, "2048", DAY)
    fail(solving)
    solving.try_again()
    solve(solving)
    assert Day.read(store, DAY).share_text(store.puzzles.streaks()) == (
        "tilenook daily 2026-03-14\n2048: solved at the second try ⬛🟩\nStreak: 1 day"
    )
    set_day(DAY + timedelta(1))
    solving = Solving(store, "2048", DAY + timedelta(1))
    set_day(DAY + timedelta(2))
    solve(solving)
    assert store.puzzles.streaks() == (2, 2)


def test_a_streak_lives_until_a_whole_day_is_missed():
    days = [DAY + timedelta(n) for n in (0, 1, 2, 4, 5)]
    assert [streaks_of(days, DAY + timedelta(n)) for n in (5, 6, 7)] == [(2, 3), (2, 3), (0, 3)]


def test_a_second_window_cannot_take_a_try_back(set_day):
    first, second = Solving(Store(), "2048", DAY), Solving(Store(), "2048", DAY)
    fail(first)
    with pytest.raises(IllegalMove, match="another window"):
        solve(second)
    assert second.work == first.work


def test_play_goes_on_while_the_store_is_locked(set_day):
    solving = Solving(store := Store(), "2048", DAY)
    with locked(store):
        solving.play(solving.puzzle.solution[0])
    assert "not being saved" in solving.save_error
    solving.play(solving.puzzle.solution[1])
    assert len(store.puzzles.on(DAY)["2048"].tries[0]) == 2


def test_garbled_moves_are_dropped(set_day):
    (store := Store()).puzzles.save(DAY, "2048", Work((("sideways",),), ("missed",)))
    assert Solving(store, "2048", DAY).heading == "Try 2 of 3"


def test_a_backup_gives_the_streak_back_once(set_day, tmp_path, monkeypatch):
    solve(Solving(store := Store(), "2048", DAY))
    store.back_up(backup := tmp_path / "backup.db")
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "other"))
    fail(Solving(other := Store(), "2048", DAY))
    assert [other.recover(backup).puzzles for _ in range(2)] == [1, 0]
    assert other.puzzles.streaks() == (1, 1)


@pytest.mark.parametrize("text", ["", "20260314", "2026-02-30", "1999-12-31"])
def test_a_bad_date_is_refused(text):
    with pytest.raises(BadInput, match=r"not a date|begin on"):
        read_day(text)


def test_the_command_lists_and_plays():
    listed = json.loads(tilenook("daily", "--date", f"{DAY}", "--json").stdout)
    made = {game: puzzle_of(game, DAY) for game in GAMES}
    wanted = [{"game": g, "position": p.position, "goal": p.goal} for g, p in made.items()]
    assert listed == {"date": f"{DAY}", "streak": 0, "puzzles": wanted}
    moves = "\n".join(move.value for move in made["2048"].solution)
    told = tilenook("daily", "--date", f"{DAY}", typed=f"nonsense\n{moves}\nanswer\nskip\n").stdout
    assert "2048: solved at the first try" in told
    assert made["scrabble"].answer() in told
    assert "cannot be played yet" in tilenook("daily", "--date", "9999-12-31", check=False).stderr
