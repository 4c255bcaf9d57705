"""The controllers, with no front end. One that is opened again stands for a restart."""

import asyncio
import inspect
import pkgutil
from importlib import import_module
from typing import get_args
from urllib.parse import urlencode

import pytest
from msgspec.structs import replace

from tests.coach.support import Scripted, played
from tests.coach.test_analysis import CAT, endgame
from tests.players import play_randomly, start
from tests.tui.driving import in_loop
from tilenook import catalog, screens
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.core.engine import no_progress
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.record import Player
from tilenook.drawing.theme import THEMES
from tilenook.screens import analysis, games, play, puzzle, review, round, setup
from tilenook.screens.addresses import open_screen
from tilenook.screens.base import Command, MakeMove, Screen
from tilenook.screens.forms import SetValue
from tilenook.screens.question import AcceptHelp
from tilenook.screens.review import Follow
from tilenook.screens.visitor import Guest, Visitor
from tilenook.session.open_games import OpenGames
from tilenook.store import Store


class Engine:
    runs_in_background = False

    async def ask(self, rules, job, progress=no_progress):
        return job.run(rules, catalog.make_engine(rules), progress)


def opened(path, guest=None):
    store = Store()
    return open_screen(Visitor(store, OpenGames(store), Engine(), guest=guest), path)


def again(screen, path):
    screen.close()
    path = screen.address or path
    return opened(f"{path}{'&' if '?' in path else '?'}{urlencode(screen.resume)}")


def reviewed_game(*costs):
    match = play_randomly(start(size="3"))
    save_review(
        store := Store(), store.games.add(match, [0]).id, match, judge(match, Scripted(*costs))
    )
    return match


def test_every_command_belongs_to_a_screen_and_has_a_name_of_its_own():
    modules = [
        import_module(f"tilenook.screens.{m.name}") for m in pkgutil.iter_modules(screens.__path__)
    ]
    found = {kind for each in modules for _, kind in inspect.getmembers(each, inspect.isclass)}
    commands = {kind for kind in found if issubclass(kind, Command)} - {Command}
    unions = (kind.commands for kind in found if issubclass(kind, Screen) and kind.commands)
    assert {each for union in unions for each in get_args(union) or [union]} == commands
    assert len({each.__name__ for each in commands}) == len(commands)


@in_loop
async def test_a_shared_screen_is_covered_until_it_is_handed_over():
    match = start("scrabble")
    for _ in range(2):
        match.play("-")
    Store().games.add(match, [0, 1])
    screen = opened("/game/1")
    assert (screen.state().board, screen.state().next_player) == (None, "Player 1")
    for command in MakeMove("-"), play.AskHint(), play.Undo(), play.Resign():
        with pytest.raises(IllegalMove):
            screen.carry_out(command)
    screen.carry_out(play.Uncover())
    screen = again(screen, "/game/1")
    screen.carry_out(MakeMove("-"))
    assert screen.state().board.view.seat == 0 and play.AskHint not in screen.state().actions
    screen.carry_out(play.Cover())
    screen.carry_out(play.Uncover())
    assert screen.state().board.view.seat == 1


@in_loop
async def test_a_stamp_tells_positions_apart_even_after_an_undo():
    Store().games.add(start(), [0])
    screen, stamps = opened("/game/1"), set()
    for move in screen.state().board.view.legal_moves:
        screen.carry_out(MakeMove(move))
        stamps.add(screen.stamp)
        screen.carry_out(play.Undo())
    assert len(stamps) == len(screen.state().board.view.legal_moves) > 1


@in_loop
async def test_opening_a_game_does_not_change_its_date_or_its_place():
    for seed in 1, 2:
        Store().games.add(play_randomly(start(seed=seed), 2), [0])
    before = Store().games.all()
    opened("/game/1").close()
    assert Store().games.all() == before


@in_loop
async def test_a_round_goes_on_after_a_restart_and_a_second_page_follows_it():
    path = "/practice/round?game=scrabble&code=two-letter-words"
    screen = opened(path)
    screen.carry_out(round.Skip())
    other, question = opened(path), screen.state().card.question
    screen.carry_out(round.AnswerCard("yes"))
    other.refresh()
    for each in other, again(screen, path):
        state = each.state()
        assert (state.count, state.card.question, state.actions) == (
            "2 of 10",
            question,
            (round.Next,),
        )


@in_loop
async def test_the_analysis_board_keeps_each_pasted_position_through_a_restart():
    screen, other = opened("/analysis/scrabble"), CAT.replace("CAT", "COT")
    for position in CAT, other:
        screen.carry_out(analysis.OpenPosition(position))
    screen = again(screen, "")
    assert screen.state().position == other
    screen.carry_out(analysis.GoBack())
    assert screen.state().position == CAT
    screen.close()


@in_loop
async def test_a_reviews_address_keeps_its_move_and_a_guest_cannot_play_on():
    reviewed_game(0, 6, 0, 0, 20)
    (screen := opened("/game/1/review")).carry_out(review.ToMistake(True))
    assert again(screen, "").state().at == screen.state().at > 0
    assert review.PlayOn not in opened("/code/review", Guest(1, 0, "/code")).state().actions
    with pytest.raises(BadInput, match="no such page"):
        opened("/code/replay", Guest(1, 0, "/code"))


@pytest.mark.parametrize("part", ["review", "retry", "analysis"])
@in_loop
async def test_advice_on_a_game_that_is_not_over_is_asked_about_once(part):
    Store().games.add(play_randomly(start("scrabble"), 1), [0])
    question = opened(path := f"/game/1/{part}")
    assert question.state().board is None and not Store().games.summary(1).help
    assert question.carry_out(AcceptHelp()).address == path
    (screen := opened(path)).close()
    assert type(screen) is not type(question) and Store().games.summary(1).help == ("hint",)
    await asyncio.sleep(0)


def test_a_puzzles_stamp_follows_its_tries_and_its_answer_keeps_its_step():
    screen = opened(path := "/daily/2026-01-01/2048")
    before = screen.stamp
    screen.carry_out(puzzle.GiveUp())
    screen.carry_out(puzzle.StepOn())
    assert screen.stamp != before and again(screen, path).state() == screen.state()


def test_a_form_keeps_what_was_changed_and_a_cleared_value_does_not_come_back():
    (form := opened("/new/battleship")).carry_out(SetValue("size", "13"))
    again(form, "").carry_out(setup.Start())
    (form := opened("/new/battleship")).carry_out(SetValue("size", ""))
    form.carry_out(setup.Start())
    sizes = [Store().games.load(game)[0].rules.options.size for game in (1, 2)]
    assert sizes == [13, 10] and "13" not in [
        f.value for f in opened("/new/battleship").state().fields
    ]


def test_the_first_screen_offers_only_games_that_have_begun_and_counts_the_rest():
    for seed in range(9):
        Store().games.add(play_randomly(start(seed=seed), int(seed < 7)), [0])
    state = opened("/").state()
    assert [game.id for game in state.unfinished] == [7, 6, 5] and state.more_unfinished[0] == "4"


def test_a_deletion_leaves_the_list_as_long_and_its_score_without_a_review():
    for seed in range(60):
        Store().games.add(play_randomly(start(seed=seed, size="3")), [0])
    (screen := opened("/games")).carry_out(games.ShowRows(0, 100))
    screen.carry_out(games.Delete(60))
    assert len(screen.state().rows) == 59
    assert [row.review_address for row in opened("/scores").state().rows[:2]] == [
        "",
        "/game/59/review",
    ]


def test_each_games_progress_leads_to_its_own_scores():
    for game in "battleship", "scrabble":
        (match := start(game)).resign(0)
        Store().games.add(match, [0])
    state = opened(opened("/progress?game=battleship").state().scores_address).state()
    assert state.variants[state.chosen].label.startswith("Battleship")


def test_the_settings_offer_every_theme():
    assert opened("/settings").state().fields[0].choices == tuple(THEMES)


@pytest.mark.parametrize(
    ("last", "is_kept"),
    [({"rules": "classic"}, False), ({}, True), ({"rules": "course"}, True)],
)
def test_a_form_opens_on_classic_rules_without_a_size_left_over_from_others(last, is_kept):
    Store().preferences.remember("battleship", {"size": "30"} | last)
    values = {field.name: field.value for field in opened("/new/battleship").state().fields}
    assert (values["size"] == "30") == is_kept


@in_loop
async def test_an_endgames_line_is_stepped_through_and_played_as_far_as_it_is_shown():
    match, names = played("scrabble", "greedy", 99), ["Alexandrina Popescu", "Alexandrina Ionescu"]
    match.header = replace(match.header, players=tuple(map(Player, names)))
    Store().games.add(match, [0])
    screen = opened(f"/game/1/analysis?move={endgame().place.at + 1}&why=1")
    while not (screen.state().why and screen.state().why.table):
        await asyncio.sleep(0)
    rows, start = screen.state().why.table.rows, screen.state().board
    assert {row.cells[-1] for row in rows} == set(names)
    screen.carry_out(analysis.LaySequel(1))
    board = screen.state().board
    assert board.view.seat != start.view.seat and board.better and not board.is_active
    screen.carry_out(analysis.LaySequel(len(rows)))
    screen.carry_out(analysis.PlayMove())
    assert screen.state().comment.text == "The game is over here."
    screen.close()


@in_loop
async def test_a_review_of_two_peoples_game_goes_on_following_the_first_after_a_reload():
    Store().games.add(
        play_randomly(start("battleship", rules="classic", size="6", ships="3,2")), [0, 1]
    )
    await asyncio.gather(*(screen := opened("/game/1/review"))._tasks.values())
    screen.carry_out(Follow(0))
    assert "seat=1" in screen.address
