import asyncio

import pytest

from tests.people.support import game_between, members, rows_of
from tests.players import local_session, random_move, start
from tests.tui.driving import in_loop
from tilenook import catalog
from tilenook.coach import review
from tilenook.core.engine import no_progress
from tilenook.screens.addresses import open_screen
from tilenook.screens.play import PlayScreen
from tilenook.screens.reviewing import match_to_judge, review_game, review_job
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_client import EngineClient
from tilenook.session.engine_jobs import JudgeAhead, _appraised
from tilenook.session.open_games import OpenGames
from tilenook.store import Store


class EngineHere(EngineClient):
    """It notes each job's answer."""

    def __init__(self):
        super().__init__()
        self.answers = asyncio.Queue()

    async def ask(self, rules, job, progress=no_progress):
        answer = job.run(rules, catalog.make_engine(rules), progress)
        self.answers.put_nowait((type(job), answer))
        return answer


@pytest.mark.parametrize("challenge", ["void", "double"])
@in_loop
async def test_moves_are_judged_unseen_during_play_and_give_the_same_review(monkeypatch, challenge):
    monkeypatch.setattr("tilenook.screens.readiness._SECONDS_BEFORE_JUDGING", 0)
    visitor = Visitor(store := Store(), OpenGames(store), engine := EngineHere())
    match = start("scrabble", challenge=challenge)
    store.vocabulary.add(catalog.spec("scrabble").coach.language(match.rules), ["QI", "ZA", "XU"])
    screen = PlayScreen(visitor, {}, session := local_session(store, match))
    for undoes in False, True, False, False:
        session.play(f"-{match.view().rack[-1]}" if undoes else random_move(match))
        before = screen.state(), rows_of(store)
        assert await asyncio.wait_for(engine.answers.get(), 20) == (JudgeAhead, None)
        assert (screen.state(), rows_of(store)) == before
        if undoes:
            session.undo()
    assert match.help <= {"undo"}
    screen.close()
    (session := visitor.games.session(game_id := session.game_id)).resign(0)

    ended, judged, appraise = match_to_judge(visitor, game_id), [], review._appraise
    monkeypatch.setattr(review, "_appraise", lambda *given: judged.append(1) or appraise(*given))
    made = await review_game(visitor, game_id, ended, lambda activity: None)
    assert len(judged) <= (challenge != "void") * 2

    _appraised.cache_clear()
    assert (job := review_job(visitor, game_id, ended)).words
    assert made == await engine.ask(ended.rules, job)
    assert len(judged) >= ended.moves == 3


@pytest.mark.parametrize("game", ["2048", "battleship"])
@in_loop
async def test_a_quick_game_is_judged_many_moves_at_a_time(monkeypatch, game):
    monkeypatch.setattr("tilenook.screens.readiness._SECONDS_BEFORE_JUDGING", 0)
    visitor = Visitor(store := Store(), OpenGames(store), engine := EngineHere())
    screen = PlayScreen(visitor, {}, session := local_session(store, match := start(game)))
    while match.moves < 45:
        screen.state()
        await asyncio.sleep(0.001)
        session.play(random_move(match))
    assert engine.answers.qsize() == 1
    session.resign(0)
    screen.close()

    job = review_job(visitor, session.game_id, match)
    made = await engine.ask(match.rules, job)
    _appraised.cache_clear()
    assert made == await engine.ask(match.rules, job)


@in_loop
async def test_a_game_between_members_is_judged_once_both_have_moved_at_a_sitting(monkeypatch):
    monkeypatch.setattr("tilenook.screens.readiness._SECONDS_BEFORE_JUDGING", 0)
    ana, bo = members("Ana", "Bo")
    game_id, games = game_between(ana, bo), OpenGames(ana)
    screen = open_screen(Visitor(ana, games, engine := EngineHere()), f"/game/{game_id}")
    for session in screen.session, games.as_person(bo).session(game_id):
        screen.state()
        await screen._readiness._preparing
        assert engine.answers.empty()
        session.play("-")
    before = screen.state()
    assert await asyncio.wait_for(engine.answers.get(), 60) == (JudgeAhead, None)
    assert screen.state() == before
    screen.close()
