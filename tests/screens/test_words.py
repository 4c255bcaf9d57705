"""Studying words, with no front end. A screen that is opened again stands for a restart."""

import time

import pytest

from tests.coach.support import reviewed
from tests.players import start
from tests.screens.test_controllers import Engine, again, opened
from tests.tui.driving import in_loop
from tilenook import catalog
from tilenook.coach.drills import due_drills
from tilenook.coach.review_cache import save_review
from tilenook.coach.words import remember_list
from tilenook.core.errors import BadInput
from tilenook.core.record import Player
from tilenook.screens.addresses import open_screen
from tilenook.screens.base import MakeMove
from tilenook.screens.cards import RemoveCard, RemoveListed
from tilenook.screens.forms import SetValue
from tilenook.screens.lookup import look_up
from tilenook.screens.paging import ShowRows
from tilenook.screens.round import AnotherRound, AnswerCard, Next, Nudge, Reveal
from tilenook.screens.visitor import Guest, Visitor
from tilenook.screens.words import AddCards, SearchAnyway, SearchWords
from tilenook.session.open_games import OpenGames
from tilenook.store import Store, limits
from tilenook.store.drills import Topic

DAY = 24 * 3600
EMPTY = "/".join(["15"] * 15)


async def settled(screen):
    while tasks := [task for name, task in screen._tasks.items() if name != "warming"]:
        await tasks[0]
    screen.close()
    return screen


async def ready(path):
    return await settled(opened(path))


async def looked_up(word, path="/practice", **wanted):
    screen = opened(path)
    return await look_up(screen, screen.state().board, word, **wanted)


def answer(screen):
    """Get a card right, and return its words."""
    words = [each.word for each in screen.round.drill.words]
    for word in words:
        screen.carry_out(AnswerCard(word.lower()))
    screen.carry_out(Next())
    return words


def answer_all(screen):
    return [answer(screen) for _ in iter(lambda: screen.round.drill, None)]


def due():
    return sum(Store().drills.counts("everyday").values())


@pytest.fixture
def wait(monkeypatch):
    """Lets so many days go by."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda days: now.append(now.pop() + days * DAY)


@in_loop
async def test_a_missed_a_looked_up_and_a_quizzed_card_all_return_after_a_restart(wait):
    match = start("scrabble", position=f"{EMPTY} AGIITUZ/AB 0/0 0")
    match.play("8G AT")
    review = reviewed(match, "expert")
    save_review(store := Store(), store.games.add(match, [0]).id, match, review)
    store.drills.remove_listed("expert", ("", ""), "Exercise")
    store.database.close()
    (missed,) = review.cards(0)
    assert (await looked_up("cwm", keep=True)).is_kept
    assert answer_all(await ready("/practice/quiz?anagram=fjord")) == [["FJORD"]]

    words = [each.word for each in missed.words]
    assert answer_all(await ready("/practice/round")) == [words, ["CWM"]]
    assert due() == 0
    wait(3)
    assert sorted(answer_all(await ready("/practice/round"))) == sorted([words, ["CWM"], ["FJORD"]])
    assert set(Store().vocabulary.words("english")) >= {*words, "CWM", "FJORD"}


@in_loop
async def test_a_word_that_is_missed_in_a_game_is_the_card_that_was_studied_and_is_due_again():
    match = start("scrabble", position=f"{EMPTY} AENRSTT/AB 0/0 0")
    match.play("8G AT")
    answer_all(await ready("/practice/quiz?anagram=natters"))
    save_review(store := Store(), store.games.add(match, [0]).id, match, reviewed(match, "expert"))
    (row,) = opened("/practice/cards?text=natters&topic=scrabble/missed-words").state().rows
    assert (row.subject, row.due, row.streak) == ("NATTERS RATTENS", "due now", 1)


@in_loop
async def test_a_missed_card_comes_back_in_the_round_and_what_was_found_outlives_a_restart():
    screen = await ready(path := "/practice/quiz?anagram=tca")
    stamp = screen.stamp
    for typed, told in ("ca", "Use each"), ("cat", "Right."), ("CAT", "found CAT already"):
        screen.carry_out(AnswerCard(typed))
        assert told in screen.state().comment.text and screen.stamp == stamp
    screen = again(screen, path)
    card = screen.state().card
    assert (card.question, card.found[0].word, card.missed) == ("Find 1 more word.", "CAT", ())
    screen.carry_out(Reveal())
    assert [each.word for each in screen.state().card.missed] == ["ACT"]
    screen.carry_out(Next())
    assert screen.state().count == "Again: 1 of 1" and Store().vocabulary.words("english") == ()
    answer(screen)
    assert screen.state().result == "You solved 0 of 1 at the first try."
    assert opened("/practice/cards").state().rows[0].due == "in 1 day"


@pytest.mark.parametrize(
    ("word", "clue"),
    [
        ("QIS", "begins with Q, and means: plural of ___: the life force"),
        ("RECOOKED", "means: ___ again"),
        ("AZIDO", "___ group"),
    ],
)
@in_loop
async def test_neither_a_card_nor_its_nudge_gives_its_word_away(word, clue):
    screen = await ready(f"/practice/quiz?pattern={word}")
    screen.carry_out(Nudge())
    assert clue in screen.state().comment.text and word not in repr(screen.state()).upper()


@in_loop
async def test_a_quiz_goes_through_its_search_likeliest_first_and_can_be_taken_again():
    screen = await ready("/practice/quiz?length=7&probability=1-12")
    assert [card.words[0].probability for card in screen.round.drills] == list(range(1, 11))
    answer_all(screen)
    assert screen.state().left == "This quiz has 2 more questions."
    screen.carry_out(AnotherRound())
    await settled(screen)
    assert [card.words[0].probability for card in screen.round.drills][:2] == [11, 12]
    assert len(answer_all(screen)) == 10 and "met every question" in screen.state().left


@in_loop
async def test_new_cards_come_at_the_daily_rate_and_starve_no_other_deck(wait):
    screen = await ready("/practice/words?length=7&probability=1-40")
    screen.carry_out(AddCards())
    assert "Added 40 cards" in (await settled(screen)).take_messages()[0].text
    assert due() == 20
    opened("/practice/cards").carry_out(SetValue("new cards", "4"))
    assert len(answer_all(await ready("/practice/round"))) == 4 and due() == 0
    await looked_up("qi", keep=True)
    screen = await ready("/practice/round")
    assert answer_all(screen) == [["QI"]]
    assert screen.state().left.endswith("Come back tomorrow.")
    wait(1)
    ranks = [card.words[0].probability for card in (await ready("/practice/round")).round.drills]
    assert ranks == [5, 6, 7, 8]
    with pytest.raises(BadInput, match="from 0 to 1,000"):
        opened("/practice/cards").carry_out(SetValue("new cards", "-1"))


@in_loop
async def test_cards_are_listed_and_removed_and_each_person_has_their_own(monkeypatch):
    (ana, __), *__ = Store().people.add(["Ana"])
    store = Store().as_person(ana.id)
    hers = Visitor(store, OpenGames(store), Engine(), server=object())
    monkeypatch.setattr(limits, "DRILLS", 1)
    await look_up(open_screen(hers, "/practice"), None, "qi", keep=True)
    await look_up(open_screen(hers, "/practice"), None, "qi", keep=True)
    with pytest.raises(BadInput, match="Practice has room for 1 cards"):
        await look_up(open_screen(hers, "/practice"), None, "za", keep=True)
    with pytest.raises(BadInput, match="There is no word list called"):
        open_screen(hers, f"/practice/words?lexicon={__file__}")
    (screen := await ready("/practice/words?length=2")).carry_out(AddCards())
    await settled(screen)
    cards = opened("/practice/cards")
    count = cards.state().count
    cards.carry_out(ShowRows(50))
    assert len(cards.state().rows) == count - 50
    cards.carry_out(SetValue("text", "qi"))
    (row,) = cards.state().rows
    cards.carry_out(RemoveCard(row.key))
    cards.carry_out(SetValue("text", ""))
    assert cards.state().count == count - 1
    cards.carry_out(RemoveListed())
    assert cards.state().count == 0
    assert [each.subject for each in open_screen(hers, "/practice/cards").state().rows] == ["QI"]
    assert (store.vocabulary.words("english"), Store().vocabulary.words("english")) == (
        ("QI", "ZA"),
        (),
    )


@in_loop
async def test_a_search_remembers_its_list_and_a_word_is_looked_up_in_its_games():
    go = (await ready("/practice/words")).carry_out(
        SearchWords({"anagram": "iq", "lexicon": "enable"})
    )
    assert (await ready(go.address)).state().status.text == "No word fits."
    assert (await looked_up("qi")).text == "QI is not in the word list ENABLE."
    Store().games.add(start("scrabble", lexicon="modern"), [0])
    found = await looked_up("Qi", "/game/1?seat=1")
    assert (found.text, dict(found.facts)["Back hooks"]) == (
        "the life force, in Chinese thought",
        "s",
    )
    assert "must be a whole number" in (await ready("/practice/words?length=x")).state().status.text


@in_loop
async def test_no_word_is_checked_unnoticed_during_a_game_with_challenges():
    Store().games.add(start("scrabble", challenge="double"), [0, 1])
    playing = opened("/game/1?seat=1")
    for path in "/game/1", "/practice":
        good, bad = await looked_up("QI", path), await looked_up("QX", path)
        assert (good.text, good.facts, good.may_accept) == (bad.text, (), True)
    assert (await ready("/practice/quiz?anagram=iq")).round.drills == []
    assert (await ready("/practice/quiz?length=2")).round.drills
    screen = await ready("/practice/words?anagram=iq")
    assert screen.state().rows == () == Store().games.summary(1).help
    screen.carry_out(SearchAnyway())
    assert (await settled(screen)).state().rows[0].word == "QI"
    playing.carry_out(MakeMove("-"))
    assert Store().games.summary(1).help == ("hint",)
    assert (await looked_up("QI", "/game/1")).may_keep


@in_loop
async def test_against_a_person_nothing_is_told_until_the_game_with_challenges_ends():
    rules = catalog.make_rules("scrabble", {"challenge": "five"})
    match = catalog.new_match(rules, [Player("Ana"), Player("Bo", remote=True)])
    point = (store := Store()).games.add(match, [0])
    host, guest = opened("/practice"), opened("/practice")
    guest.visitor = Visitor(store, OpenGames(store), Engine(), guest=Guest(1, 1, "/x"))
    for screen in host, guest:
        found = await look_up(screen, None, "QI", accept=True, keep=True)
        assert "no word can be looked up" in found.text and not found.may_accept
    assert SearchAnyway not in (await ready("/practice/words?length=2")).state().actions
    match.resign(0)
    store.games.save(match, point)
    remember_list(store, "enable")
    found = await look_up(guest, None, "QI", keep=True)
    assert "life force" in found.text and not found.may_keep
    assert (due(), store.vocabulary.words("english")) == (0, ())


@in_loop
async def test_a_reader_of_portuguese_studies_its_words_and_may_leave_off_an_accent(monkeypatch):
    monkeypatch.setattr("tilenook.coach.words.language", lambda: "pt")
    screen = await ready("/practice/quiz?anagram=oiça")
    screen.carry_out(Nudge())
    assert screen.state().comment.text == "A word begins with O."
    screen.carry_out(AnswerCard("oica"))
    assert [each.word for each in screen.state().card.found] == ["OIÇA"]
    assert Store().vocabulary.words("portuguese") == ("OIÇA",)


def test_a_standard_deck_whose_cards_were_all_removed_can_be_begun_again():
    store, deck = Store(), Topic("scrabble", "two-letter-words")
    for _ in range(2):
        assert len(due_drills(store, "", deck, 5)) == 5
        assert store.drills.remove_listed("", deck, "")
