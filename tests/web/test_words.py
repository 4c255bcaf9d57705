"""Searches, quizzes and tapped words in a browser."""

import pytest
from playwright.sync_api import expect

from tests.coach.support import missed_word, reviewed
from tests.players import start
from tilenook.coach.review_cache import save_review
from tilenook.store import Store

_PLACE_OF_WORD = """(element, word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(word));
  const [range, node] = [new Range(), walker.currentNode];
  range.setStart(node, node.data.indexOf(word));
  range.setEnd(node, node.data.indexOf(word) + word.length);
  const { x, y, width, height } = range.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def tap_word(ui, selector, word):
    (element := ui.page.locator(selector, has_text=word).first).scroll_into_view_if_needed()
    tap = ui.page.touchscreen.tap if ui.is_phone else ui.page.mouse.click
    tap(*element.evaluate(_PLACE_OF_WORD, word))


def test_a_search_is_quizzed_by_touch_and_a_missed_card_comes_again(server, visit):
    ui = visit(server.own("/practice"), "phone")
    ui.press("Search words, or take a quiz")
    ui.sees("Vowel dumps")
    ui.check_page()
    ui.page.get_by_label("Anagram of").fill("tca")
    ui.press("Search")
    ui.sees("2 words fit.")
    ui.check_page()
    ui.press("Quiz", "C", "T", "Take a tile back", "A", "T")
    ui.sees("Find 1 more word.")
    ui.page.reload()
    ui.sees("feline mammal")
    ui.press("Show the answer")
    ui.sees("You missed 1 word.")
    ui.check_page()
    ui.press("Next")
    ui.sees("Again: 1 of 1")
    ui.press(*"ACT", *"CAT", "Next")
    ui.sees("You have now met every question")
    ui.press("Practice", "Your cards")
    ui.sees("in 1 day")
    ui.check_page()
    ui.press("Remove ACT CAT", "Remove")
    ui.sees("0 cards")


def test_a_quiz_needs_only_the_keyboard_and_loses_no_word_that_is_typed_ahead(server, visit):
    ui = visit(server.own("/practice/quiz?anagram=aenrstt"), "laptop")
    ui.sees("Find 2 words.")
    ui.page.keyboard.type("natters\nrattens\n")
    ui.sees("These tiles make 2 words.")
    ui.page.keyboard.press("Enter")
    ui.sees("You solved 1 of 1")


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_a_word_in_a_review_is_tapped_for_its_meaning_and_kept(server, visit, device):
    match = missed_word()
    review, store = reviewed(match, "everyday"), Store()
    save_review(store, store.games.add(match, [0]).id, match, review)
    store.drills.remove_listed("everyday", ("", ""), "")
    (card,) = review.cards(0)
    ui = visit(server.own("/game/1/review?move=1"), device)
    dialog = ui.page.get_by_role("dialog")
    tap_word(ui, ".stepper .message", card.subject)
    expect(dialog).to_contain_text(card.words[0].definition)
    ui.check_page()
    ui.press("Keep for study")
    ui.sees("It is in Practice.")
    assert Store().drills.has(card.key)
    ui.press("Close", ui.cell("The board", "J8"))
    expect(dialog).to_contain_text("Front hooks")
    ui.press("Close")
    ui.page.locator("main").press("=")
    expect(dialog.get_by_role("button", name=card.subject)).to_be_visible()


def test_a_game_with_challenges_is_marked_before_a_word_is_told(server, visit):
    server.begin("scrabble", challenge="double")
    ui = visit(server.own("/practice"), "laptop")
    ui.sees("Everything")
    ui.page.keyboard.press("=")
    ui.page.keyboard.type("qi\n")
    ui.sees("Looking words up marks it as helped.")
    assert Store().games.summary(1).help == ()
    ui.press("Look anyway")
    ui.sees("the life force")
    assert Store().games.summary(1).help == ("hint",)


def test_a_word_of_a_game_in_play_is_tapped_and_kept(server, visit):
    position = "15/15/15/15/15/15/15/4PLAIN6/15/15/15/15/15/15/15 QIEERST/AB 0/14 0"
    Store().games.add(start("scrabble", position=position), [0, 1])
    ui = visit(server.own("/game/1?seat=1"), "phone")
    ui.press(ui.cell("The board", "F8"))
    tap_word(ui, ".message", "PLAIN")
    expect(ui.page.get_by_role("dialog")).to_contain_text("Back hooks")
    ui.press("Keep for study")
    ui.sees("It is in Practice.")
