from statistics import fmean

import pytest
from msgspec.structs import replace

from tests.coach.support import Corner, Room, Scripted, engine_for, fault, play, played, reviewed
from tests.players import play_randomly, start
from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.practice import play_on
from tilenook.coach.review import REVIEWING, judge, review_progress
from tilenook.core.advice import Praise
from tilenook.core.engine import Budget
from tilenook.core.words import Anagrams, Entry
from tilenook.games.scrabble.coach.reasons import LetPhonyStand
from tilenook.games.twenty48.board import is_cornered

OPENINGS = {"2048": 300, "scrabble": 2, "battleship": 12}


def test_costs_become_grades_and_an_accuracy():
    review = judge(play_randomly(start(), 7), Scripted(0, 4.9, 5, 10, 15, None, 12))
    grades = ["best", "good", "inaccuracy", "mistake", "blunder", None, "mistake"]
    assert [graded.grade for graded in review.moves] == grades
    assert [bool(graded.reason) for graded in review.moves] == [0, 1, 1, 1, 1, 0, 1]
    assert [graded.number for graded in review.worst(3)] == [5, 7, 4]
    (summary,) = review.players
    # The mean cost is 7.8.
    assert (summary.accuracy, summary.luck, summary.grades["mistake"]) == (52.1, 7, 2)
    assert wording.summary_cells(summary, wording.units_of(start().rules))[-1] == "+7 points"


def test_the_worst_moves_are_in_the_order_of_the_loss_that_is_shown():
    faults = fault(30, shown_loss=100), fault(6, shown_loss=900), fault(12, shown_loss=400)
    review = judge(play_randomly(start(), 3), Scripted(*faults))
    assert [graded.number for graded in review.worst(3)] == [2, 3, 1]


@pytest.mark.parametrize(
    ("match", "findings"),
    [
        (start("battleship", solo="yes"), [(1, "blunder", 36)]),
        (start(), [(4, "inaccuracy", 16), (1, "inaccuracy", 12)]),
    ],
)
def test_one_oversight_is_one_finding_however_long_it_lasted(match, findings):
    lasting = replace(fault(6, oversight="a"), best="left" if match.rules.name == "2048" else "1 1")
    review = judge(play_randomly(match, 6), Scripted(lasting, 0, lasting, 8, lasting, 0))
    assert [(m.number, m.grade, m.total_loss) for m in review.worst(9)] == findings
    assert sum(review.players[0].grades.values()) == 4
    told = wording.explanation(review.moves[0], wording.units_of(match.rules))
    assert told.startswith(
        "An inaccuracy, which cost about 12% of the final score."
        if match.rules.name == "2048"
        else "This cost 12 shots, and began an oversight that cost 36 shots over 3 turns."
    )


def test_a_chance_that_is_missed_again_is_listed_at_its_worst_with_that_turns_own_cost():
    turns = (fault(cost, Corner(), oversight="a") for cost in (6, 20, 7))
    review = judge(play_randomly(start(), 3), Scripted(*turns))
    assert [(m.number, m.total_loss, m.later_moves) for m in review.worst(9)] == [(2, 40, 2)]
    assert [m.part_of for m in review.moves] == [2, 0, 2]
    units = wording.units_of(start().rules)
    assert [wording.move_cells(review, m, ["Ana"], units)[3:5] for m in review.moves] == [
        ["see move 2", ""],
        ["blunder", "about 40% of the final score"],
        ["see move 2", ""],
    ]
    assert "missed the same chance" in wording.moves_note(review.moves)


@pytest.mark.parametrize(("loss", "is_told"), [(16, True), (12, False)])
def test_a_good_move_that_loses_more_than_a_fault_is_explained(loss, is_told):
    moves = fault(4, shown_loss=loss), fault(6, shown_loss=14)
    review = judge(play_randomly(start(), 2), Scripted(*moves))
    assert ("milder grade" in wording.moves_note(review.moves)) == is_told


def test_words_with_no_meaning_are_the_last_to_learn():
    cards = tuple(
        Anagrams("", "", "", (), (Entry(word, word, 1, "", "", meaning),), word)
        for word, meaning in [("AA", None), ("FOVEA", "a pit"), ("QI", "life force")]
    )
    review = judge(play_randomly(start(), 1), Scripted(fault(6, cards=cards)))
    assert [card.subject for card in review.cards(0)] == ["QI", "FOVEA", "AA"]


def test_a_move_that_two_habits_explain_goes_to_the_one_that_explains_more_of_the_game():
    either = fault(20, Room(), other_reasons=(Corner(),))
    for other, habits in (Corner(), ["corner", "corner"]), (None, ["room", ""]):
        review = judge(play_randomly(start(), 2), Scripted(either, fault(6, other)))
        assert [graded.habit for graded in review.moves] == habits


def test_small_losses_with_one_cause_add_up_to_a_lesson():
    slip = replace(fault(1, LetPhonyStand(("DOIL",), 2)), best="-")
    match = play_randomly(start("scrabble"), 5)
    once, thrice = (judge(match, Scripted(*[slip, 0] * n)).players[0] for n in (1, 3))
    assert ([each.moves for each in thrice.lessons], once.lessons) == ([(1, 3, 5)], ())


def test_a_move_that_may_have_been_hinted_is_not_praised():
    (match := start(position="0,0,0,0/0,2,2,0/0,2,2,0/0,0,0,0")).play("left")
    praised = fault(0, praise=Praise(1, "Well done."))
    assert judge(match, Scripted(praised)).players[0].best_moment == 1
    match.help.add("hint")
    assert judge(match, Scripted(praised)).players[0].best_moment is None


def test_lessons_are_the_costliest_habits_with_a_count_an_example_and_a_remedy():
    match = play_randomly(start(), 6)
    praised = (fault(0, praise=Praise(merit, f"Merit {merit}.")) for merit in (9, 1))
    faults = fault(20, Room()), fault(11, Corner()), fault(12, Corner()), fault(99), *praised
    review = judge(match, Scripted(*faults))
    corner, room = review.players[0].lessons
    out = sum(not is_cornered(step.before.board) for step in match.steps())
    assert (corner.moves, room.moves) == ((3, 2), (1,))
    assert wording.lesson_sentences(match.rules, review, corner).startswith(
        "You did not keep your largest tile in a corner. That happened on 2 turns. "
        "The worst, at move 3, cost about 24% of the final score. "
        f"Your largest tile was out of a corner for {out} of 6 moves. Choose one corner"
    )
    assert wording.best_moment(review, 0) == "Your best moment came at move 5. Merit 9."


@pytest.mark.parametrize(("moves", "accuracy"), [(6, None), (7, 100)])
def test_with_too_few_graded_moves_there_is_no_accuracy(moves, accuracy):
    review = judge(play_randomly(start(), moves), Scripted(None))
    assert review.players[0].accuracy == accuracy


def is_futile(match):
    """In Battleship a long shot still searches, so only one that cannot hit is a blunder."""
    moves = engine_for(match.rules.name).rank(match.view(), Budget(nodes=0)).moves
    return match.rules.name != "battleship" or moves[-1].value == 0


def worst_move(match):
    ranking = engine_for(match.rules.name).rank(match.view(), Budget(nodes=0))
    return ranking.moves[-1].move, ranking.moves[0].value - ranking.moves[-1].value


@pytest.mark.parametrize(("name", "stake"), [("2048", 20_000), ("scrabble", 50), ("battleship", 0)])
def test_a_blunder_planted_in_a_strong_game_is_the_top_finding(name, stake):
    match = played(name, None, OPENINGS[name])
    while worst_move(match)[1] < stake or not is_futile(match):
        play(match, None, 1)
    match.play(worst_move(match)[0])
    planted = match.moves
    (top,) = reviewed(play(match, None, OPENINGS[name] // 2)).worst(1)
    assert (top.number, top.grade in ("mistake", "blunder")) == (planted, True)
    assert top.best != top.move
    assert top.reason.endswith(".")


@pytest.mark.parametrize("name", catalog.GAMES)
def test_the_same_game_gets_the_same_review_from_any_engine(name):
    match = played(name, "easy", min(OPENINGS[name], 40))
    assert judge(match, catalog.make_engine(match.rules)) == reviewed(match)


@pytest.mark.parametrize("name", ["2048", "scrabble"])
def test_what_chance_does_next_changes_luck_but_no_grade(name, monkeypatch):
    match, seeds = played(name, "easy", 1), iter(range(3))
    monkeypatch.setattr(catalog, "new_seed", lambda: next(seeds))
    graded_moves = []
    for _ in range(3):
        branch = play_on(match, 0, [0, 1])
        branch.play(next(match.steps()).move)
        graded_moves += reviewed(branch).moves
    assert len({graded.luck for graded in graded_moves}) > 1
    first, *others = (replace(graded, luck=0, evaluation=0) for graded in graded_moves)
    assert others == [first, first]


def test_a_shot_is_graded_alike_wherever_the_fleet_lies():
    graded_moves = []
    for seed in range(12):
        match = start("battleship", seed, rules="classic", setup="random")
        match.play("C3")
        graded_moves += reviewed(match).moves
    assert {graded.luck > 0 for graded in graded_moves} == {True, False}
    assert len({(graded.best, graded.loss, graded.grade) for graded in graded_moves}) == 1


def test_forced_moves_and_placements_are_not_graded():
    match = start(position="2,4,2,4/4,2,4,2/2,4,2,4/0,0,0,0")
    match.play("down")
    assert reviewed(match).moves[0].grade is None
    grades = [graded.grade for graded in reviewed(played("battleship", "best", 3)).moves]
    assert grades == [None, None, "best"]


@pytest.mark.parametrize("move", ["left", "up", "right", "down"])
def test_moves_that_are_equal_by_symmetry_are_no_mistakes(move):
    match = start(position="0,0,0,0/0,2,2,0/0,2,2,0/0,0,0,0")
    match.play(move)
    assert reviewed(match).moves[0].cost == 0


@pytest.mark.parametrize("name", ["2048", "battleship"])
def test_accuracy_rises_with_the_bots_strength(name):
    random, easy, medium, best = (
        fmean(reviewed(played(name, bot, 150, seed)).players[0].accuracy for seed in range(4))
        for bot in ("random", "easy", "medium", "best")
    )
    assert random < easy < medium < best
    assert best >= 95


def test_progress_only_rises_once_the_review_has_begun():
    told = []
    report = review_progress(lambda *news: told.append(news))
    for news in [("Compiling", 0.5), (REVIEWING, 0), ("Simulating", 0.9), (REVIEWING, 0.5)]:
        report(*news)
    assert told == [("Compiling", 0.5), (REVIEWING, 0), (REVIEWING, 0.5)]
