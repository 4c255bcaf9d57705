import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tests.games.scrabble.support import play_out, start, write
from tests.players import local_session, resumed
from tests.tui.driving import in_loop, running
from tilenook import catalog
from tilenook.core.engine import Hint, Ranking
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.board import CENTRE, SQUARES, Exchange, Pass, tile_at
from tilenook.games.scrabble.drafting.move_draft import MoveDraft
from tilenook.games.scrabble.drafting.rack_order import RackOrder
from tilenook.games.scrabble.drafting.typed_word import TypedWord
from tilenook.games.scrabble.gcg import read_gcg
from tilenook.games.scrabble.tiles import without
from tilenook.games.scrabble.widget.panel import entries
from tilenook.reading import decode
from tilenook.store import Store

CAT = "6CAT6"


def session_for(*arguments, **settings):
    return local_session(Store(), start(*arguments, **settings))


def last_move(session):
    return session.view(0).history[-1].move


def keys_for(move, board, cursor, across):
    """What a person would press to make a move, and where that leaves the cursor."""
    if isinstance(move, Pass):
        return [".", "enter"], cursor, across
    down, right = move.row - cursor[0], move.column - cursor[1]
    keys = ["down"] * down + ["up"] * -down + ["right"] * right + ["left"] * -right
    keys += ["space"] * (move.across != across)
    for square, tile in zip(move.squares, move.word, strict=True):
        keys.append(tile_at(board, square).lower() or tile.swapcase())
    return [*keys, "enter"], (move.row, move.column), move.across


@pytest.mark.parametrize(("players", "size"), [(2, (80, 24)), (4, (160, 48))])
@in_loop
async def test_a_whole_game_by_keys_ends_with_scores_that_add_up(players, size):
    model = play_out(start(players=players))
    session = session_for(players=players)
    cursors = [(CENTRE, True)] * players
    async with running(session=session, size=size) as ui:
        for number, turn in enumerate(model.view(0).history):
            seat, view = turn.seat, session.view(turn.seat)
            move = session.rules.read_move(model.view(seat).history[number].move)
            await ui.press_quickly("enter")
            if isinstance(move, Exchange):
                ui.page.paste(session.rules.write_move(move))
                keys = ["enter"]
            else:
                keys, *cursors[seat] = keys_for(move, view.board, *cursors[seat])
            await ui.press_quickly(*keys, *["enter"] * (number + 1 < len(model.view(0).history)))
        await ui.settle()
        assert session.outcome.finished
        assert session.view(0) == model.view(0)
        await ui.press("tab")
        assert "Game over" in ui.text
        sheet = entries(session.view(0))
        for seat, score in enumerate(session.outcome.scores):
            assert sum(entry.points for entry in sheet if entry.seat == seat) == score
            assert f" {score} " in ui.text
        assert f": {session.view(0).adjustments[-1].tiles} " in ui.text


@in_loop
async def test_score_and_validity_show_as_a_word_is_typed_moved_and_turned():
    async with running(session=(session := session_for("AEHIQUV/"))) as ui:
        await ui.press("enter", *"quh")
        assert "QUH is not in the word list." in ui.text
        await ui.press("escape", *"hivz")
        assert "You have no Z." in ui.text
        await ui.press("e")
        assert "HIVE for 20 points." in ui.text
        assert "✓ 20" in ui.text
        await ui.press("up")
        assert "must cover the centre" in ui.text
        await ui.press("space", "enter")
        assert last_move(session) == "H7 HIVE"


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["left", "left", *"scats"], "8F S...S"),
        (["left", "left", *"ss"], "8F S...S"),
        (["left", *"ch"], "8G ...CH"),
        (["left", *"catch"], "8G ...CH"),
        (["left", *"cäts"], "8G ...S"),
        (["left", "S"], "8G ...s"),
        (["left", *"ty"], "8G ...tY"),
        (["left", "1", "s"], "8G ...s"),
        (["left", "2", "4"], "8G ...CH"),
        (["left", *"sh", "backspace"], "8G ...S"),
        (["-", *"ssh", "1", "4"], "-?SS"),
        (["."], "-"),
    ],
)
@in_loop
async def test_keys_make_the_move_that_was_meant(keys, move):
    async with running(session=(session := session_for("?CEHSSY/", CAT))) as ui:
        await ui.press("enter", *keys)
        assert not session.view(0).history
        await ui.press("enter")
        assert last_move(session) == move


@in_loop
async def test_letters_are_tiles_until_the_game_is_resigned():
    async with running(session=(session := session_for("AENQRTU/"))) as ui:
        await ui.press("enter", *"qurn", "escape", "enter")
        assert "Type a word first" in ui.text
        await ui.press("ctrl+r", "y", "n")
        assert session.resigned == 0
        assert "Players" in ui.text


@in_loop
async def test_a_hint_a_paste_and_the_mouse_each_get_a_move_ready():
    async with running(session=(session := session_for("?CEHSSY/", CAT))) as ui:
        await ui.press("enter")
        ui.page.board.show_hint(Hint("8G ...CHeS", "", Ranking(())))
        await ui.settle()
        assert "C₃ A₁ T₁ C₃ H₄ e  S₁" in ui.text
        await ui.press("enter")
        assert last_move(session) == "8G ...CHeS"
        await ui.press("ctrl+z")
        ui.app.post_message(events.Paste("8f scat"))
        await ui.until("SCAT for 6 points.")
        await ui.press("escape")
        await ui.click("C₃ A₁")
        await ui.click("S₁  ")
        await ui.click("Enter play")
        assert last_move(session) == "8G ...S"


@in_loop
async def test_a_review_draws_one_move_at_a_time_and_tells_them_apart_by_shape():
    async with running(session=(session := session_for("?CEHSSY/", CAT))) as ui:
        await ui.press("enter")
        board, read = ui.page.board, session.rules.read_move
        board.in_review = True
        board.show(session.rules.read_position(f"{'15/' * 7}{CAT}{'/15' * 7} CHS/ 0/0 0"), False)
        board.mark(read("8F S...S"), read("8G ...CH"))
        await ui.settle()
        assert "(S) C₃ A₁ T₁(S)" in ui.text
        board.mark(None, read("8G ...CH"))
        await ui.settle()
        assert "C₃ A₁ T₁[C][H]" in ui.text
        board.mark(Pass(), Exchange("CH"))
        await ui.settle()
        assert "( ) played: pass" in ui.text


@in_loop
async def test_any_word_on_the_board_can_be_looked_up():
    async with running(session=session_for("?CEHSSY/", CAT)) as ui:
        await ui.press("enter", "=")
        await ui.until("feline mammal")


@in_loop
async def test_an_imported_game_shows_partial_racks_and_rulings():
    record = b">ann: CAT 8G CAT +10 10\n>ann: CAT -- -10 0\n"
    record += b">bob: AT 8G AT +4 4\n>bob: (time) -10 -6"
    match = catalog.open_match(
        read_gcg(decode(b"#player1 ann Ann\n#player2 bob Bob\n" + record), {})
    )
    *_, step = match.steps()
    async with running(session=session_for()) as ui:
        await ui.press("enter")
        ui.page.board.in_review = True
        ui.page.board.show(step.before, False)
        await ui.settle()
        assert re.search(r"A₁ +T₁( +·){5}", ui.text)
        assert re.search(r"✗ +CAT +0", ui.text)
        ui.page.board.show(match.view(0), False)
        await ui.settle()
        assert re.search(r"time +-10", ui.text)


@in_loop
async def test_news_of_a_word_list_is_told_once(tmp_path):
    words = write(tmp_path, "mine.txt", "cat\ncats\nx\n")
    async with running(session=session_for("?CEHSSY/", CAT, lexicon=words)) as ui:
        await ui.press("enter")
        assert "Skipped 1 line" in ui.text
        await ui.press(".", "enter", "enter", "enter")
        assert "Skipped" not in ui.text


def test_a_rack_keeps_its_order():
    rack = RackOrder("ABCDEEG")
    rack.arrange("GEB")
    assert rack.tiles == "GEBACDE"
    rack.refill("ABEEGYZ")
    assert rack.tiles == "GEBAEYZ"
    rack.shuffle()
    assert rack.tiles != "GEBAEYZ"
    rack.arrange("")
    assert rack.tiles == "ABEEGYZ"


@given(st.sampled_from(SQUARES), st.booleans(), st.text("catCSsyhé?ß1Ω", max_size=12))
def test_whatever_is_typed_stays_on_empty_squares_and_within_the_rack(square, across, text):
    match = start("?CEHSSY/", CAT)
    view = match.view()
    draft = MoveDraft(match.rules, view)
    draft.word = TypedWord(square, across)
    for key in text:
        with suppress(BadInput):
            draft.type(key)
        assert draft.describe()
    assert all(at in SQUARES and not tile_at(view.board, at) for at in draft.laid.placement)
    assert not without(draft.laid.tiles, view.rack)


@in_loop
async def test_a_timed_game_with_a_challenge_lost_and_one_won():
    session = session_for("ACEEQST/DGIOORU", challenge="double", clock="25")
    async with running(session=session) as ui:
        await ui.press("enter", *"cat", "enter", "enter")
        assert session.clocks().running is None
        await ui.press("enter", "!")
        assert session.clocks().running == 1
        assert "Challenge CAT?" in ui.text and re.search(r"B +2[45]:\d\d +0", ui.text)
        await ui.press("enter")
        assert "B challenged CAT, but the play is good. B loses the turn." in ui.text
        await ui.press("enter", "enter", *"catq")
        assert "CATQ for 15 points." in ui.text and "✓" not in ui.text
        await ui.press("enter", "enter", "enter", "!", "enter")
        assert "B challenged CATQ, and was right." in ui.text
    assert session.outcome.scores == (10, 0)


@in_loop
async def test_asking_for_the_hint_again_drops_a_challenge_that_was_begun():
    session = session_for("ACEEQST/DGIOORU", challenge="double")
    session.play("8G CAT")
    async with running(session=session) as ui:
        await ui.press("enter")
        while not ui.page.board.hint:
            await ui.press("tab")
        hinted = ui.page.board.hint.move
        await ui.press("escape", "!", "tab", "enter")
        assert list(session.match.steps())[-1].move == hinted


@in_loop
async def test_a_challenger_chooses_words_by_their_numbers():
    session = session_for("ACEEQST/DGIOORU", challenge="five-per-word")
    for move in "8G CAT", "9H DO":
        session.play(session.rules.read_move(move))
    async with running(session=session) as ui:
        await ui.press("enter", "!", "enter")
        assert "Choose the words to challenge first" in ui.text
        await ui.press(*"12381")
        assert "1 DO, 2 AD, 3 TO. Enter challenges AD and TO." in ui.text
        await ui.press("enter")
        assert "A challenged AD and TO, and was wrong. B gains 10." in ui.text


@in_loop
async def test_a_long_hint_leaves_the_unseen_tiles_in_sight():
    async with running(session=session_for("AEINRST/")) as ui:
        await ui.press("enter")
        ui.page.say("Hint: " + "a long reason " * 12)
        await ui.settle()
        assert all(tiles in ui.text for tiles in ("Unseen", "YY", "??"))


@in_loop
async def test_a_typed_word_and_the_racks_order_outlive_the_program():
    session = session_for(position="/".join(["15"] * 15) + " ACEHSTX/BDGILOU 0/0 0")
    async with running(session=session) as ui:
        await ui.press("enter", "c", "a", "t")
        ui.page.board.action_shuffle()
        ui.page.update()
        order = ui.page.board._draft.rack.tiles
    async with running(session=(session := resumed(Store(), session.game_id))) as ui:
        await ui.press("enter")
        assert ui.page.board._draft.rack.tiles == order != "ACEHSTX"
        await ui.press("enter")
        assert next(session.match.steps()).move == "8H CAT"
