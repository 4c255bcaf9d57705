import re

from tests.coach.support import GCG, missed_word, played, reviewed
from tests.players import start
from tests.tui.driving import in_loop, running
from tilenook import catalog
from tilenook.coach.drills import due_drills, queue_cards
from tilenook.coach.review_cache import save_review
from tilenook.core.advice import Card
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
async def test_a_missed_word_is_asked_for_by_its_tiles():
    match = missed_word()
    saved_and_reviewed(match, level="everyday")
    (card,) = (drill for drill in due() if hasattr(drill, "tiles"))
    async with running() as ui:
        await practise(ui, "Words that you missed")
        assert "   ".join(card.tiles) in ui.text and card.subject not in ui.text
        await ui.press("tab")
        assert f"A word begins with {card.subject[0]}, and means" in ui.text
        for each in card.words:
            await ui.press(*each.word.lower(), "enter")
        assert "Right." in ui.text and card.subject in ui.text


@in_loop
async def test_a_wrong_yes_or_no_is_not_told_as_if_it_were_the_answer():
    card = Card("deck", "QI", "Is QI a word?", ("yes",), "QI: life force.", ("yes", "no"))
    queue_cards(Store(), "scrabble", [card])
    async with running() as ui:
        ui.app.go("/practice/round")
        await ui.press("n")
        assert "Wrong: the answer is yes. QI: life force." in ui.text
        assert "The answer is yes." in ui.text


@in_loop
async def test_a_search_is_typed_listed_and_quizzed_and_its_cards_can_be_removed():
    async with running() as ui:
        await practise(ui, "Search words")
        await ui.until("Short words with J, Q, X or Z")
        await ui.press("s", "down", *"tca", "enter")
        await ui.until("2 words fit.")
        assert re.search(r"CAT +s +es +\d+ +feline", ui.text)
        await ui.press("t")
        await ui.until("Find 2 words.")
        await ui.press(*"act", "enter")
        for tile in " C ", " A ", " T ":
            await ui.click(tile)
        assert "These tiles make 2 words." in ui.text and "feline" in ui.text
        await ui.press("enter", "escape", "escape")
        await ui.until("Ready sets")
        await ui.press("escape")
        await ui.click("Your cards")
        assert re.search("ACT CAT +in 2 days +1 ", ui.text)
        await ui.press("d", "y")
        assert "There is no such card." in ui.text


@in_loop
async def test_a_suggested_word_is_clicked_or_reached_by_a_key_and_kept():
    match = missed_word()
    game_id = saved_and_reviewed(match, level="everyday")
    Store().drills.remove_listed("everyday", Topic(), "")
    (card,) = reviewed(match, "everyday").cards(0)
    async with running() as ui:
        ui.app.go(f"/game/{game_id}/review")
        await ui.settle()
        await ui.click(card.subject)
        assert "Look up a word" in ui.text
        await ui.until("Front hooks")
        await ui.press("enter")
        await ui.until("It is in Practice.")
        assert [each.key for each in due()] == [card.key]
        await ui.press("escape", "=", *"qx", "enter")
        await ui.until("QX is not in the word list Modern.")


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
