import pytest

from tests.coach.support import GCG, played, reviewed
from tests.players import start
from tests.tui.driving import in_loop, running
from tilenook import catalog
from tilenook.coach.drills import _queue_cards, due_drills
from tilenook.coach.review_cache import save_review
from tilenook.core.advice import Card
from tilenook.games.scrabble.coach.cards import _anagram
from tilenook.games.scrabble.gcg import read_gcg
from tilenook.reading import decode
from tilenook.store import Store
from tilenook.store.drills import Topic

CRAMPED = "512,512,8,16/8,16,32,64/128,32,64,128/0,64,256,32"


def saved_and_reviewed(match, here=(0,), level=""):
    store = Store()
    game_id = store.games.add(match, here).id
    save_review(store, game_id, match, reviewed(match, level))
    return game_id


def a_blunder():
    match = start(position=CRAMPED)
    match.play("down")
    saved_and_reviewed(match)
    return due()[0].graded


def due():
    return due_drills(Store(), "everyday", Topic(), 99)


async def practise(ui, topic="Everything"):
    await ui.click("Practice")
    await ui.click(topic)


@in_loop
async def test_an_empty_queue_says_how_to_fill_it():
    async with running() as ui:
        await practise(ui)
        assert "When the coach finds a mistake" in ui.text and "another round" not in ui.text
        await ui.press("enter", "tab", "escape", "escape")
        assert "Saved games" in ui.text


@in_loop
async def test_a_missed_position_comes_back_until_it_is_solved_at_the_first_try():
    best = a_blunder().best
    async with running() as ui:
        await practise(ui)
        assert "move here (down) was a blunder. Find a better move." in ui.text
        await ui.press("down")
        await ui.until("That is no better than the game's move.")
        assert best not in ui.text
        await ui.press(best)
        await ui.until("Solved: that is the best move.")
        await ui.press("enter")
        assert "You solved 0 of 1" in ui.text
        await ui.press("enter", best)
        await ui.until("Solved")
        await ui.press("enter")
        assert "You solved 1 of 1" in ui.text
        assert "Come back tomorrow." in ui.text


@in_loop
async def test_tab_nudges_and_then_reveals_and_the_position_stays_due():
    best = a_blunder().best
    async with running() as ui:
        await practise(ui)
        await ui.press("tab")
        assert "The best is" not in ui.text
        await ui.press("tab")
        assert f"The best is {best}." in ui.text
        await ui.press("enter", "enter", "ctrl+n")
        assert "There is more to practise." in ui.text


@in_loop
async def test_past_games_are_reviewed_to_fill_the_queue():
    Store().games.add(played("2048", "random", 999), [0])
    async with running() as ui:
        await practise(ui)
        await ui.until("1 of 10")
        assert Store().reviews.unassessed("everyday") == []


@in_loop
async def test_a_missed_word_is_asked_for_by_its_letters_and_meaning():
    match = start("scrabble", position="/".join(["15"] * 15) + " AGIITUZ/AB 0/0 0")
    match.play("8G AT")
    saved_and_reviewed(match, level="everyday")
    (card,) = (drill for drill in due() if hasattr(drill, "question"))
    async with running() as ui:
        await practise(ui, "Words that you missed")
        assert "Which word is made of" in ui.text
        await ui.press("q", "enter")
        assert f"It begins with {card.subject[0]}." in ui.text
        await ui.press(*card.subject.lower(), "enter")
        assert f"Right. {card.subject}: " in ui.text


@in_loop
async def test_a_wrong_yes_or_no_is_not_told_as_if_it_were_the_answer():
    card = Card("deck", "QI", "Is QI a word?", ("yes",), "QI: life force.", ("yes", "no"))
    _queue_cards(Store(), "scrabble", [card])
    async with running() as ui:
        ui.app.go("/practice/round")
        await ui.press("n")
        assert "Wrong: the answer is yes. QI: life force." in ui.text
        assert "The answer is yes." in ui.text


@pytest.mark.parametrize(
    ("word", "meaning", "clue"),
    [
        ("CWMS", "plural of CWM: a basin", "plural of ___: a basin"),
        ("AZIDO", "of the azido group", "of the ___ group"),
        ("SILEX", "ground silica", "ground silica"),
    ],
)
def test_a_clue_does_not_tell_its_word(word, meaning, clue):
    assert _anagram(word, meaning).question.endswith(f"It means: {clue}.")


@in_loop
async def test_an_import_is_retried_from_its_review_and_a_move_near_the_best_will_do():
    match = catalog.open_match(read_gcg(decode(GCG.encode()), {}))
    match.resign(1)
    game_id = saved_and_reviewed(match, here=(), level="expert")
    word = {"retains", "nastier"}.difference([reviewed(match).worst(1)[0].best[3:].lower()])
    async with running() as ui:
        ui.app.go(f"/game/{game_id}/review")
        await ui.press("t", *"tn", "enter")
        assert "TN is not in the word list" in ui.text
        await ui.press("escape", *min(word), "enter")
        await ui.until("Solved: that is nearly as good")
        assert due() == []
