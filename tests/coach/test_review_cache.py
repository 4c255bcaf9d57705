import pytest
from msgspec.structs import replace

from tests.coach.support import Corner, Scripted, fault
from tests.players import play_randomly, random_move, start
from tilenook.coach import review_cache
from tilenook.coach.drills import due_drills
from tilenook.coach.practice import play_on
from tilenook.coach.review import judge
from tilenook.coach.review_cache import note_help, save_review
from tilenook.core.errors import IllegalMove
from tilenook.core.record import Player
from tilenook.store import Store
from tilenook.store.drills import Topic


@pytest.fixture
def store():
    return Store()


def keep(store, match, *costs, here=(0,)):
    game_id, review = store.games.add(match, here).id, judge(match, Scripted(*costs))
    save_review(store, game_id, match, review)
    return game_id, review


def queue(store):
    return [exercise.graded.number for exercise in due_drills(store, "", Topic(), 100)]


def cached_review(store, game_id, match):
    return review_cache.cached_review(store, game_id, match, "")


def accuracies(store, game, variant):
    found = store.reviews.assessments(game, variant, "")
    return {at: each.accuracy for at, each in found.items() if each.accuracy is not None}


def test_a_kept_review_is_tied_to_the_events(store):
    match = play_randomly(start(), 3)
    game_id, review = keep(store, match, 20)
    assert cached_review(Store(), game_id, match) == review
    match.undo()
    assert cached_review(store, game_id, match) is None
    match.redo()
    assert cached_review(store, game_id, match) == review
    match.play(random_move(match))
    assert cached_review(store, game_id, match) is None


def test_deleting_a_game_takes_its_review_but_not_its_exercises_or_accuracy(store):
    match = play_randomly(start())
    game_id, review = keep(store, match, 20)
    assert queue(store) == [1]
    store.games.delete(game_id)
    assert (cached_review(store, game_id, match), queue(store)) == (None, [1])
    assert list(accuracies(store, "2048", match.rules.variant).values()) == [
        review.players[0].accuracy
    ]


def test_progress_counts_the_turns_that_a_lesson_counts_though_they_were_small_or_repeated(store):
    match, again = play_randomly(start()), fault(9, Corner(), oversight="a")
    _, review = keep(store, match, fault(2, Corner()), again, again)
    (kept,) = store.reviews.assessments("2048", match.rules.variant, "").values()
    assert (kept.habits, kept.graded_moves) == ({"corner": 3}, len(review.moves))


def test_only_the_latest_files_are_remembered(store):
    matches = [play_randomly(start(seed=seed), 3) for seed in range(21)]
    for match in matches:
        save_review(store, None, match, judge(match, Scripted()))
    assert [bool(cached_review(store, None, match)) for match in matches] == [False] + [True] * 20


@pytest.mark.parametrize(("here", "numbers"), [((), []), ((1,), [2, 4]), ((0, 1), [1, 2, 3, 4])])
def test_only_those_who_played_here_get_exercises_and_a_history(store, here, numbers):
    match = play_randomly(start("battleship", rules="classic", setup="random"), 12)
    match.resign(0)
    faults = (replace(fault(20), best=f"A{number}") for number in range(1, 5))
    keep(store, match, *faults, here=here)
    assert queue(store) == numbers
    variant = match.rules.variant
    scores = dict(store.scores.latest("battleship", variant, 0, 9))
    reviewed = [scores[at].player for at in accuracies(store, "battleship", variant)]
    assert reviewed == [f"Player {s + 1}" for s in here]


def test_the_queue_takes_the_worst_ten_and_puts_what_is_missed_last(store):
    match = play_randomly(start(), 12)
    game_id, review = keep(store, match, *range(5, 17))
    assert queue(store) == list(range(12, 2, -1))
    first, second = due_drills(store, "", Topic(), 2)
    store.drills.note_attempt(first.key, "missed")
    store.drills.note_attempt(second.key, "solved")
    save_review(store, game_id, match, review)
    assert queue(store) == [*range(10, 2, -1), 12]


def test_each_level_has_its_own_review_accuracy_and_exercises(store):
    match = play_randomly(start("scrabble"), 2)
    match.resign(0)
    game_id = store.games.add(match, [0]).id
    save_review(store, game_id, match, judge(match, Scripted(20), asked="expert"))
    assert review_cache.cached_review(store, game_id, match, "everyday") is None
    assert (store.reviews.unassessed("everyday"), store.reviews.unassessed("expert")) == ([1], [])
    for level, count in ("everyday", 0), ("expert", 1):
        assert len(due_drills(store, level, Topic(), 9)) == count
        assert len(store.reviews.assessments("scrabble", match.rules.variant, level)) == count


def test_games_lack_a_review_until_they_have_one_of_their_end(store):
    match = play_randomly(start(size="3"), 2)
    mark = store.games.add(match, [0])
    store.games.add(play_randomly(start(size="3")))
    assert store.reviews.unassessed("") == []
    save_review(store, mark.id, match, judge(match, Scripted()))
    store.games.save(play_randomly(match), mark)
    assert store.reviews.unassessed("") == [mark.id]
    save_review(store, mark.id, match, judge(match, Scripted()))
    assert store.reviews.unassessed("") == []


def test_only_the_latest_reviews_are_kept_but_every_assessment_is(store, monkeypatch):
    monkeypatch.setattr("tilenook.store.reviews._GAMES_KEPT", 2)
    matches = [play_randomly(start(seed=seed, size="3")) for seed in range(3)]
    save_review(store, None, matches[0], judge(matches[0], Scripted()))
    ids = [keep(store, match)[0] for match in matches]
    kept = [bool(cached_review(store, *each)) for each in zip(ids, matches, strict=True)]
    assert kept == [False, True, True] and cached_review(store, None, matches[0])
    assert store.reviews.unassessed("") == []


def test_a_store_that_fails_or_holds_nonsense_stops_nothing(store):
    match = play_randomly(start(), 3)
    game_id, review = keep(store, match)
    with store.database.writing() as db:
        db.execute("UPDATE reviews SET review = '{}'")
        db.execute("PRAGMA query_only = ON")
    save_review(store, game_id, match, review)
    note_help(store, game_id, match)
    assert cached_review(store, game_id, match) is None
    assert store.games.summary(game_id).help == ()


def test_noting_help_leaves_the_game_where_it_was_in_the_list(store):
    match = play_randomly(start(), 3)
    mark, later = store.games.add(match, [0]), store.games.add(start())
    note_help(store, mark.id, store.games.load(mark.id)[0])
    assert store.games.find("last") == later.id
    store.games.save(play_randomly(match, 1), mark)
    assert store.games.summary(mark.id).help == ("hint",)


def test_playing_on_makes_a_helped_game_with_fresh_chance(store):
    match = play_randomly(start(size="3"))
    match.header = replace(match.header, daily="2026-01-01")
    branch = play_on(match, 4, [0])
    assert branch.view() == list(match.steps())[4].before
    assert (branch.help, branch.header.daily) == ({"position"}, None)
    assert branch.header.seed != match.header.seed
    keep(store, play_randomly(branch), 20, 20, 20, 20, 20)
    assert (queue(store), accuracies(store, "2048", "course 3x3")) == ([5], {})
    with pytest.raises(IllegalMove, match="Step back"):
        play_on(match, match.moves, [0])


def test_playing_on_seats_a_bot_for_whoever_is_not_here():
    match = start("scrabble", players="3")
    players = Player("mine.py:Bot", "mine.py:Bot"), Player("Far"), Player("Hard bot", "hard")
    match.header = replace(match.header, players=players)
    match.resign(1)
    branch = play_on(match, 0, [0], "Ana")
    assert branch.header.players == (Player("Ana"), Player("Far (bot)", "medium"), players[2])
    assert branch.turn == 0
