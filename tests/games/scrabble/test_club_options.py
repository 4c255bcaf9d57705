"""Clocks, who starts, other boards and other bonuses."""

import pytest
from msgspec.structs import replace

from tests.games.scrabble.gcg.test_gcg import read_gcg
from tests.games.scrabble.support import EMPTY, start, write
from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import Review
from tilenook.core.engine import Budget
from tilenook.core.errors import BadInput
from tilenook.core.rules import EndReason
from tilenook.games.scrabble import analysis
from tilenook.games.scrabble.board import EMPTY_BOARD, PREMIUMS
from tilenook.games.scrabble.gcg import write_gcg
from tilenook.games.scrabble.text import draw, draw_board

MINUTE = 60_000
ODD = [("=.'.\".-..'..\"..." * 2)[4 * n % 15 :][:15] for n in range(15)]


def from_gcg(match):
    return catalog.open_match(read_gcg(write_gcg(match.record()).encode(), {}))


@pytest.mark.parametrize(("over", "cost"), [(0, 0), (1, 10), (MINUTE, 10), (MINUTE + 1, 20)])
def test_each_minute_of_overtime_that_was_begun_costs_ten_points(over, cost):
    timed, plain = start(clock="1+2"), start()
    for turn in range(6):
        timed.play("-", MINUTE + 6000 + over if turn == 0 else 0)
        plain.play("-")
    first, second = plain.outcome.scores
    assert timed.outcome.scores == from_gcg(timed).outcome.scores == (first - cost, second)


def test_ten_minutes_of_overtime_lose_the_game_whatever_the_score():
    match = start(clock="1", seed=3)
    match.play("-", 0)
    match.play("-", 10 * MINUTE + 59_000)
    match.play("-", 11 * MINUTE)
    for each in match, from_gcg(match):
        outcome = each.outcome
        assert (each.moves, outcome.scores, outcome.winners) == (2, (-100, -100), (1,))
        assert outcome.reason is EndReason.OUT_OF_TIME
    first, second = wording.warnings(match, Review((), ()))
    assert first.startswith("A lost 100 points and the game to the clock.")
    assert second.startswith("B lost 100 points to the clock.")


def test_a_clock_does_not_change_what_a_seed_deals():
    timed, plain = start(clock="5"), start()
    timed.take_time(1234)
    for match in timed, plain:
        match.play(f"-{match.view().rack}", 50 if match is timed else None)
    assert timed.view(0).rack == plain.view(0).rack


def test_the_tile_nearest_to_a_starts_and_a_blank_beats_it():
    views = [start(seed=seed, first="draw", players=3).view(0) for seed in range(60)]
    for view in views:
        drawn = view.first_draw
        assert drawn[view.turn] == min(drawn) and drawn.count(min(drawn)) == 1
    assert {view.turn for view in views} == {0, 1, 2}
    assert any("?" in view.first_draw for view in views)
    assert start(first=2).turn == 1


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"clock": "0"}, "1 to 999 minutes"),
        ({"clock": "5:30"}, "1 to 999 minutes"),
        ({"first": "3"}, "from 1 to 2, or draw"),
        ({"bingo": "-1"}, "bingo bonus"),
        ({"challenge": "triple"}, "void, single"),
        ({"first": "2", "racks": "A/B"}, "leave out who starts"),
    ],
)
def test_a_wrong_option_is_named(settings, why):
    with pytest.raises(BadInput, match=why):
        start(**settings)


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([], "15 rows, but this one has 0"),
        (ODD[1:], "15 rows, but this one has 14"),
        ([*ODD[1:], "." * 14], "line 15.*15 squares"),
        (["x" * 15, *ODD[1:]], 'line 1.*"x" is no square'),
        (["=" * 15, *ODD[1:]], "multiply a word by 2187"),
    ],
)
def test_a_wrong_board_is_named(tmp_path, rows, why):
    with pytest.raises(BadInput, match=f"board.txt.*{why}"):
        start(board=write(tmp_path, "board.txt", "\n".join(rows)))


def test_a_board_may_be_pasted_from_line_mode_and_the_usual_one_is_no_variant(tmp_path):
    for rows, is_own in (ODD, True), (PREMIUMS, False):
        text = "\ufeff" + "\r\n\r\n".join(draw_board(EMPTY_BOARD, layout=rows))
        match = start(board=write(tmp_path, "board.txt", text))
        assert match.rules.layout.premiums == tuple(rows)
        assert (bool(match.header.options["board"]), "board" in match.rules.variant) == (
            is_own,
            is_own,
        )
        assert str(tmp_path) not in str(match.header)


def test_the_engine_scores_another_board_and_bonus_as_the_rules_do(tmp_path):
    match = start(seed=4, bingo=35, board=write(tmp_path, "board.txt", "\n".join(ODD)))
    rules, engine, bingos = match.rules, catalog.make_engine(match.rules), 0
    while not match.finished:
        view = match.view()
        ranked = engine.rank(view, Budget(nodes=0)).moves
        for rated in ranked[:40]:
            play = rules.read_move(rated.move)
            scored = rules.preview(view, play)
            bingos += scored.score - sum(scored.points) == 35
            assert rated.score == scored.score
        move = engine.choose(view, "greedy", match.dice(match.turn))
        assert not ranked or rules.preview(view, move).score == max(each.score for each in ranked)
        match.play(move)
    back = from_gcg(match)
    assert bingos and (back.outcome, back.header.warnings) == (match.outcome, [])


def test_the_engine_opens_down_where_that_scores_more(tmp_path):
    rows = ["......." + ".="[row == 9] + "......." for row in range(15)]
    match = start("ACEEQST/", board=write(tmp_path, "board.txt", "\n".join(rows)))
    best = catalog.make_engine(match.rules).choose(match.view(), "greedy", match.dice(0))
    assert (best.across, match.rules.preview(match.view(), best).score) == (False, 39)


def test_playing_on_from_before_a_move_does_not_charge_its_time():
    match = start(clock="3")
    match.play("-", 170_000)
    assert catalog.open_match(match.record(0)).view(0).clocks == (3 * MINUTE, 3 * MINUTE)


def test_a_position_pasted_on_the_analysis_board_changes_only_what_it_names(tmp_path):
    board = write(tmp_path, "board.txt", "\n".join(ODD))
    rules = start(lexicon="enable", bingo=35, board=board).rules
    for named, expected in ("bb 40;", ("enable", 40)), ("lex standard;", ("standard", 35)):
        options = analysis.read_state(f"{EMPTY} AB/ 0/0 0 {named}", rules)[0].options
        assert (options.lexicon, options.bingo, options.board) == (*expected, "/".join(ODD))


def gcg_lines(match):
    return sorted(write_gcg(match.record()).splitlines())


def resigned_in_overtime():
    match = start(clock="1")
    match.play("-", MINUTE + 1)
    match.take_time(2 * MINUTE + 1)
    match.resign(1)
    return match


def test_overtime_is_paid_for_in_a_game_that_is_resigned():
    match = resigned_in_overtime()
    back = from_gcg(match)
    for each in match, catalog.open_match(match.record()), back:
        assert (each.outcome.scores, each.outcome.winners) == ((-10, -20), (0,))
    assert (gcg_lines(back), back.header.warnings) == (gcg_lines(match), [])
    assert "B loses 20 for going over time." in draw(match.rules, match.view(), "AB")


def test_the_penalties_go_when_the_resignation_does():
    for match in resigned_in_overtime(), from_gcg(resigned_in_overtime()):
        assert catalog.open_match(match.record(1)).outcome.scores == (0, 0)
        match.undo()
        assert match.outcome.scores == from_gcg(match).outcome.scores == (0, 0)
        match.redo()
        assert (match.outcome.scores, match.resigned) == ((-10, -20), 1)


def test_a_stored_resignation_without_penalties_keeps_its_scores():
    record = resigned_in_overtime().record()
    events = tuple(event for event in record.events if "for time" not in event.text)
    stored = catalog.open_match(replace(record, events=events))
    stored.roll()
    assert (stored.outcome.scores, stored.finished) == ((0, 0), True)
    stored.undo()
    assert tuple(stored.events) == events[:-1]


def test_an_unfinished_export_keeps_the_clocks_and_an_acceptance():
    match = start("ACEEQST/DGIOORU", clock="3", challenge="double")
    match.play("8G CTA", 5000)
    match.play("accept", 7000)
    match.take_time(1500)
    back = from_gcg(match)
    assert [back.view(seat) for seat in (0, 1)] == [match.view(seat) for seat in (0, 1)]
    assert gcg_lines(back) == gcg_lines(match)
    back.play("-", 500)
    assert from_gcg(back).view(0).clocks == (175_000, 171_000)


@pytest.mark.parametrize("rows", [PREMIUMS, ["." * 15, *ODD[2:], "." * 15]])
@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_magpies_layout_files(tmp_path, rows, trim):
    text = "7, 7\r\n" + "".join(trim(row.replace(".", " ")) + "\r\n" for row in rows) + "\r\n"
    assert start(board=write(tmp_path, "a.txt", text)).rules.layout.premiums == tuple(rows)
    with pytest.raises(BadInput, match="starts on the square 3, 7"):
        start(board=write(tmp_path, "b.txt", "3" + text[1:]))
