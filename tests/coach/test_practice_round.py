import random
import time
from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.coach.support import Corner, Room, Scripted, fault
from tests.players import play_randomly, start
from tilenook.coach.drills import offers
from tilenook.coach.practice_round import Round, what_is_left
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.store import Store
from tilenook.store.drills import Topic

DAY = 24 * 3600


@pytest.fixture
def store():
    store, match = Store(), play_randomly(start(), 3)
    review = judge(match, Scripted(fault(20, Corner()), fault(30, Room()), fault(9, Corner())))
    save_review(store, store.games.add(match, [0]).id, match, review)
    return store


def round_of(store, *topic):
    return Round.from_queue(store, "everyday", Topic(*topic))


def attempt(round_, grade, loss, cost=0):
    return round_.judge_move(replace(round_.drill.graded, grade=grade, other_loss=loss, cost=cost))


def test_a_game_or_a_habit_can_be_chosen(store):
    assert [(offer.title, offer.due) for offer in offers(store, "everyday")[:5]] == [
        ("Everything", 3),
        ("2048", 3),
        ("Keep your largest tile in a corner", 2),
        ("Make room when the board is crowded", 1),
        ("Scrabble", 0),
    ]
    assert [each.graded.number for each in round_of(store, "2048", "corner").drills] == [1, 3]
    assert round_of(store, "battleship").drills == []


def test_a_position_comes_back_after_growing_intervals(store, monkeypatch):
    random.seed(1)  # FSRS spreads its intervals a little.
    now, waits = time.time(), []
    monkeypatch.setattr(time, "time", lambda: now)
    for _ in range(4):
        attempt(round_of(store, "2048", "room"), "best", 0)
        waits.append(0)
        while not round_of(store, "2048", "room").drills:
            now, waits[-1] = now + DAY, waits[-1] + 1
    assert waits[0] == 2 and all(2 * wait < later for wait, later in pairwise(waits))
    round_of(store, "2048", "room").go_on()
    attempt(round_of(store, "2048", "room"), "good", 1)
    left = what_is_left(store, "everyday", Topic("2048", "room"))
    assert left.endswith(tuple(f"Come back in {days} days." for days in range(2, 7)))


def test_a_move_that_improves_on_the_games_earns_credit(store):
    round_ = round_of(store, "2048", "room")
    verdict = attempt(round_, "mistake", 20)
    assert "gains about 40% of the final score on the game's move" in verdict.text
    assert (verdict.tone, verdict.answer) == ("good", None)
    round_.go_on()
    assert round_.result() == "You solved 0 of 1 at the first try. You came closer on 1 more."
    assert round_of(store, "2048", "room").drills == []


def test_only_a_move_close_to_the_best_solves_and_the_best_is_named(store):
    round_ = round_of(store, "2048", "room")
    assert attempt(round_, "good", 55, cost=4).text.startswith("Better:")
    best = round_.drill.graded.best_name
    assert f"nearly as good as the coach's move, {best}." in attempt(round_, "good", 5, cost=1).text


def test_a_nudge_comes_before_the_answer(store):
    round_ = round_of(store, "2048", "corner")
    nudge, answer = round_.ask_for_help(), round_.ask_for_help()
    assert (nudge.text, nudge.answer) == (Corner.habit.nudge, None)
    assert (answer.text[:17], answer.answer) == ("The best is left.", "left")


def test_the_two_letter_words_come_ten_at_a_time_with_some_that_are_not_words(store):
    seen = {}
    for _ in range(3):  # A day has only twenty new ones.
        round_ = round_of(store, "scrabble", "two-letter-words")
        while card := round_.drill:
            seen[card.subject] = card.answers[0]
            assert round_.judge_answer(card.answers[0].upper()).text.startswith("Right. ")
            round_.go_on()
    assert len(seen) == 20
    words = start("scrabble", lexicon="modern").rules.lexicon
    assert seen == {pair: "yes" if pair in words else "no" for pair in seen}
    assert set(seen.values()) == {"yes", "no"}
