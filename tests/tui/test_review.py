import asyncio

from msgspec.structs import replace

from tests.coach.support import Scripted, played
from tests.players import local_session, play_randomly, start
from tests.tui.driving import in_loop, running
from tilenook.coach.review import judge
from tilenook.coach.review_cache import cached_review, save_review
from tilenook.core.record import Player
from tilenook.store import Store


def saved(match, *costs, here=(0,)):
    """With costs, it has a review already."""
    store = Store()
    game_id = store.games.add(match, here).id
    if costs:
        save_review(store, game_id, match, judge(match, Scripted(*costs)))
    return game_id


def duel():
    return play_randomly(start("battleship", rules="classic"), 6)


async def opened(ui, game_id, judged=True):
    ui.app.go(f"/game/{game_id}/{'review' if judged else 'replay'}")
    await ui.settle()


@in_loop
async def test_a_replay_steps_without_an_engine_and_one_key_reviews_it():
    match = played("2048", "random", 999)
    async with running() as ui:
        await opened(ui, game_id := saved(match), judged=False)
        await ui.press("end", "left", "home", "right", "right")
        assert f"Move 3 of {match.moves}: {list(match.steps())[2].move}" in ui.text
        assert ui.app.visitor.engine._process is None
        await ui.press("r", "right")
        assert "Move 4 of" in ui.text
        await ui.until(lambda: ui.page.controller.review)
        assert "Move 4 of" in ui.text
        assert cached_review(Store(), game_id, match, "") == ui.page.controller.review
        await ui.press("tab", "tab", "enter")
        assert f"Move {ui.page.controller.review.worst(1)[0].number} of" in ui.text
        assert all(words in ui.text for words in ("A blunder, which cost", " played", " better"))


@in_loop
async def test_a_review_opens_on_lessons_and_each_leads_to_its_example():
    async with running() as ui:
        await opened(ui, saved(played("2048", "random", 999)))
        await ui.until("Keep your largest tile in a corner")
        second = ui.page.controller.review.players[0].lessons[1]
        assert all(f"{number}. " in ui.text for number in (1, 2, 3))
        await ui.press("down", "enter")
        assert f"Move {second.moves[0]} of" in ui.text


@in_loop
async def test_scrabble_shows_one_move_at_a_time_and_lists_the_best():
    match = start("scrabble", position="/".join(["15"] * 15) + " AEINRST/AB 0/0 0")
    match.play("8G AT")
    match.resign(0)
    async with running() as ui:
        await opened(ui, saved(match))
        await ui.until("Look for all seven tiles")
        best, second, *_ = ui.page.controller.review.moves[0].candidates
        await ui.press("enter")
        assert (ui.text.count("played") > 1, "suggested" in ui.text) == (True, False)
        await ui.press("enter")
        assert (ui.text.count("played") > 1, f"{best.name}: score " in ui.text) == (False, True)
        await ui.press("c")
        assert all(words in ui.text for words in (best.name, second.name, "Wins", "Meaning"))
        await ui.press("down", "enter")
        assert f"{second.name}: score " in ui.text


@in_loop
async def test_battleship_shows_the_heat_map_under_a_shot():
    async with running() as ui:
        await opened(ui, saved(played("battleship", "random", 999)))
        await ui.until(lambda: ui.page.controller.review)
        await ui.press("enter")
        assert "odds" in ui.text
        assert "Shot " in ui.text


@in_loop
async def test_leaving_cancels_the_review(monkeypatch):
    waiting = asyncio.Future()
    async with running() as ui:
        monkeypatch.setattr(ui.app.visitor.engine, "ask", lambda *job: waiting)
        await opened(ui, saved(play_randomly(start(size="3"))))
        assert "Reviewing: 0%" in ui.text
        await ui.press("escape")
        await ui.until(waiting.cancelled)


@in_loop
async def test_a_kept_review_opens_at_once_and_jumps_between_mistakes():
    async with running() as ui:
        await opened(ui, saved(play_randomly(start(size="3")), 0, 6, 0, 0, 20, 0, 11))
        await ui.press("tab")
        assert ui.text.index("Move 5") < ui.text.index("Move 7") < ui.text.index("Move 2")
        assert ui.app.visitor.engine._process is None
        await ui.click("Move 7")
        assert "A mistake, which cost 22% of your chance to survive it. A reason." in ui.text
        await ui.press("down")
        assert "Move 2 of" in ui.text
        await ui.press("up", "up")
        assert "Move 5 of" in ui.text
        await ui.press("?")
        assert "Try the worst moves again" in ui.text
        assert "Follow another player" not in ui.text


@in_loop
async def test_a_tall_terminal_has_the_graph_over_the_board_and_takes_clicks():
    async with running(size=(160, 48)) as ui:
        await opened(ui, saved(play_randomly(start(size="3")), 0, 0, 0, 20))
        await ui.press("right")
        assert all(words in ui.text for words in ("Score", "The best move.", "inaccuracy"))
        await ui.click("×  ")
        assert "Move 4 of" in ui.text


@in_loop
async def test_playing_on_leaves_the_old_game_as_it_was():
    match = play_randomly(start(size="3"))
    async with running() as ui:
        await opened(ui, saved(match), judged=False)
        await ui.press("right", "right", "p")
        assert ui.page.session.view(0) == list(match.steps())[2].before
        games = [(summary.moves, summary.help) for summary in Store().games.all()]
        assert games == [(2, ("position",)), (match.moves, ())]


@in_loop
async def test_an_unfinished_game_shows_only_ones_own_view_until_it_is_marked_as_helped():
    match = duel()
    match.header = replace(match.header, players=(Player("Ana"), Player("Bot", "easy")))
    async with running() as ui:
        await opened(ui, game_id := saved(match), judged=False)
        for key in ["right"] * 4 + ["s", "p", "home"]:
            await ui.press(key)
            assert ui.page.board.view.seat == 0
        assert Store().games.summary(game_id).help == ()
        await ui.press("r", "y", "s", "home")
        assert ui.page.board.view.seat == 1
        assert Store().games.summary(game_id).help == ("hint",)


@in_loop
async def test_an_unfinished_game_between_people_is_curtained():
    async with running() as ui:
        await opened(ui, saved(duel(), here=(0, 1)), judged=False)
        await ui.press("right")
        assert "This game is not over" in ui.text
        assert "Move 1" not in ui.text
        await ui.press("y", "right")
        assert "Player 2 played " in ui.text


@in_loop
async def test_a_game_that_could_not_be_saved_is_still_replayed():
    store = Store()
    async with running(
        store=store, session=(session := local_session(store, start(size="3")))
    ) as ui:
        with store.database.writing() as db:
            db.execute("PRAGMA query_only = ON")
        await ui.press(*"asdw" * 100)
        await opened(ui, session.game_id, judged=False)
        assert session.save_error
        assert f"Move 1 of {session.match.moves}" in ui.text


@in_loop
async def test_escape_goes_from_a_position_to_the_lessons_and_only_then_leaves():
    async with running() as ui:
        await opened(ui, saved(play_randomly(start(size="3")), 0, 30, 0))
        page = ui.page
        await ui.press("right", "home")
        assert "The best move." in ui.text
        await ui.press("escape")
        assert ui.page is page
        assert "The best move." not in ui.text
        await ui.press("escape")
        assert ui.page is not page


@in_loop
async def test_the_graph_never_makes_the_board_smaller_than_in_the_game():
    match = start("scrabble")
    match.play("-")
    match.resign(1)
    async with running(size=(140, 42)) as ui:
        await opened(ui, saved(match))
        await ui.until(lambda: ui.page.state.summary)
        await ui.press("right", "home")
        assert "A    B    C" in ui.text
        assert ui.page._strip.display
