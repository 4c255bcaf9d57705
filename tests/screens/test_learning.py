"""Hints in steps, comments, Learn, and what Home and Progress make of them."""

import asyncio
from concurrent.futures import Future
from functools import cache

import pytest
from msgspec.structs import replace

from tests.coach.support import Scripted
from tests.players import play_randomly, start
from tests.tui.driving import in_loop
from tilenook import catalog
from tilenook.coach import learning
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.core.advice import Appraisal
from tilenook.core.engine import no_progress
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.record import Player
from tilenook.games.scrabble.coach import habits
from tilenook.games.scrabble.coach.reasons import LetPhonyStand
from tilenook.screens.addresses import open_screen
from tilenook.screens.base import MakeMove
from tilenook.screens.lesson import NextPosition, RestartLesson
from tilenook.screens.play import AskHint, SetComments, Undo
from tilenook.screens.visitor import Visitor
from tilenook.session.open_games import OpenGames
from tilenook.stats.habits import habit_trends
from tilenook.store import Store
from tilenook.store.reviews import Assessment

PREMIUM = "/learn/scrabble/premium"
engine_for = cache(lambda name, options: catalog.make_engine(catalog.spec(name).rules(options)))


class Engine:
    runs_in_background = False

    def submit(self, rules, job, progress=no_progress, seconds=0):
        (answer := Future()).set_result(
            job.run(rules, engine_for(rules.name, rules.options), progress)
        )
        return answer

    async def ask(self, rules, job, progress=no_progress):
        return self.submit(rules, job).result()


def opened(path, store=None):
    store = store or Store()
    return open_screen(Visitor(store, OpenGames(store), Engine()), path)


async def do(screen, *commands):
    for command in commands:
        screen.carry_out(command)
        while getattr(screen.state(), "working", None):
            await asyncio.sleep(0)
    return screen.state()


def scrabble_game():
    rules, players = catalog.make_rules("scrabble", {}), [Player("Ana"), Player("Bot", "easy")]
    return f"/game/{Store().games.add(catalog.new_match(rules, players, 1), [0]).id}"


@in_loop
async def test_a_hint_shows_its_place_and_then_its_move_only_when_asked_again():
    screen = opened(scrabble_game())
    steps = [await do(screen, AskHint()) for _ in range(3)]
    assert [(len(s.board.pointed), bool(s.board.hint), s.hint_label) for s in steps] == [
        (0, False, "Show where"),
        (7, False, "Show the move"),
        (0, True, "Hint"),
    ]
    assert [m.text[:11] for m in screen.take_messages()] == [
        "Hint 1 of 3",
        "Hint 2 of 3",
        "Hint: Play ",
    ]
    assert (await do(screen, MakeMove("8H ANT"), AskHint())).hint_label == "Show where"


@in_loop
async def test_comments_offer_to_take_a_bad_move_back_and_count_as_help():
    screen = opened(path := scrabble_game())
    state = await do(screen, SetComments(True), MakeMove("8H RATS"))
    assert (state.offers_take_back, state.comment.tone) == (True, "warning")
    assert screen.session.moves == 2 and "hint" in Store().games.summary(1).help
    state = await do(screen, Undo())
    assert (screen.session.moves, state.comment.text, state.offers_take_back) == (0, "", False)
    screen.close()
    state = await do(opened(path), MakeMove("8H NATTERS"))
    assert (state.comment.tone, state.offers_take_back) == ("good", False)
    assert "NATTERS" in Store().vocabulary.words("english")


@in_loop
async def test_a_lesson_gives_two_tries_outlives_a_reload_and_goes_on_without_end():
    screen = opened(PREMIUM)
    with pytest.raises(IllegalMove, match="cannot be done now"):
        screen.carry_out(NextPosition())
    assert "once more" in (await do(screen, MakeMove("-BO"))).comment.text
    state = await do(screen := opened(PREMIUM), MakeMove("-"))
    assert state.comment.text.startswith("The answer is 15A BOOM.")
    assert (await do(screen, NextPosition(), MakeMove("H1 EXERT"))).comment.tone == "good"
    assert {row.address: row.status for row in opened("/learn").state().lessons}[PREMIUM] == "Begun"
    state = await do(screen, NextPosition(), MakeMove("A8 TONIC"))
    assert "ends the lesson" in state.comment.text and state.next_lesson
    views = set()
    for _ in range(2):
        state = await do(screen, NextPosition(), AskHint(), AskHint(), AskHint())
        assert replace(opened(PREMIUM).state().board, rules=state.board.rules) == state.board
        views.add(state.board.view)
        await do(screen, MakeMove(state.board.hint.move))
    assert (len(views), screen.state().count) == (2, "Level 1 of 3, 0 solved")
    assert (await do(screen, RestartLesson())).count == "1 of 3"


@in_loop
async def test_there_is_no_lesson_at_an_address_that_names_no_habit():
    with pytest.raises(BadInput, match="no such lesson"):
        opened("/learn/scrabble/corner")


def test_positions_get_harder_as_they_are_solved_and_easier_as_they_are_missed():
    standing, stages = learning.Standing(), []
    for is_solved in [False, *[True] * 10, *[False] * 3]:
        stages.append((standing := standing.after_try(is_solved)).stage)
    assert stages == [0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 1]


@in_loop
async def test_home_suggests_a_persons_own_lesson_until_they_have_taken_it():
    def lose_points():
        match = play_randomly(start("scrabble"), 1)
        slip = Appraisal("-", 40, 20, LetPhonyStand(("DOIL",), 30), 50, 0)
        review = judge(match, Scripted(slip))
        save_review(store, store.games.add(match, [0]).id, match, review)

    store = Store()
    ((ana, _),) = store.people.add(["Ana"])
    assert opened("/").state().lesson is None
    lose_points()
    assert opened("/", store.as_person(ana.id)).state().lesson is None
    screen = opened(opened("/").state().lesson.address)
    assert screen.state().topic == habits.CHALLENGE.title
    await do(screen, MakeMove("challenge"), NextPosition(), MakeMove("accept"))
    assert opened("/").state().lesson is None
    lose_points()
    assert opened("/").state().lesson


@pytest.mark.parametrize(
    ("since", "trend", "before", "lately"),
    [(3, "fading", 30, 0), (2, "too early", 25.71, 0), (0, "too early", None, 20)],
)
def test_a_habit_is_compared_before_its_lesson_and_since(since, trend, before, lately):
    newest_first = [Assessment(50, 10, {"blank": n}) for n in (0, 0, 0, 3, 2, 4, 3, 3, 3)]
    (found,) = habit_trends([habits.BLANK], newest_first, {"blank": since})
    assert (found.trend, found.before, found.lately) == (trend, before, lately)
