from collections import Counter
from itertools import pairwise, product
from statistics import fmean

import pytest

from benchmarks import habits_battleship
from benchmarks.players_battleship import PLAYERS, choose
from tests.games.battleship.support import CLASSIC_FLEET, solo
from tests.players import start
from tilenook import catalog
from tilenook.coach.practice import exercises_from
from tilenook.coach.review import judge
from tilenook.core.remarks import say
from tilenook.games.battleship.coach import reasons
from tilenook.games.battleship.coach.units import unpack_heat
from tilenook.games.battleship.notation import read_cell
from tilenook.games.battleship.pieces import MISS, Fire, Piece, rotations


def reviewed(match, *shots):
    for shot in shots:
        match.play(shot)
    return judge(match, catalog.make_engine(match.rules))


def played(player, seed, **settings):
    match = start("battleship", seed, **{"rules": "classic", "solo": "yes"} | settings)
    while not match.finished:
        match.play(choose(player, match.view(), match.dice(0)))
    return match


def test_putting_off_a_sure_hit_for_a_good_search_costs_little():
    review = reviewed(solo(CLASSIC_FLEET, rules="classic"), "A1", "A2", "F6")
    last = review.moves[-1]
    assert (last.loss > 70, last.shown_loss < 0.3, last.grade) == (True, True, "good")


def test_a_run_of_cheap_shots_away_from_a_hit_is_graded_by_its_sum():
    match = solo(CLASSIC_FLEET, rules="classic")
    review = reviewed(match, "C3", "F6", "H8", "D8", "I5", "G4", "F9")
    first, *others = (move for move in review.moves[1:] if move.cost)
    assert first.cost < 5 and first.is_finding and review.worst(1) == [first]
    assert {move.part_of for move in others} == {first.number}
    assert min(each.graded.cost for each in exercises_from(match, review, [0])) >= 5


def test_no_table_offers_a_search_above_a_likelier_shot_at_a_wounded_ship():
    moves = (m for seed in range(3) for m in reviewed(played("parity, finishes badly", seed)).moves)
    tables = [[each.value for each in m.candidates[1:] if each.move != m.move] for m in moves]
    pairs = [pair for chances in tables for pair in pairwise(chances)]
    assert pairs
    assert [(above, below) for above, below in pairs if below >= 2 * above] == []


def test_leaving_the_last_ship_is_one_finding_counted_in_shots():
    review = reviewed(solo("I 1 3 0", pieces="1,0,0,0,0"), "1 2", "1 3", "9 9", "12 12", "15 15")
    first = review.worst(9)[0]
    assert (first.turn_name, first.total_loss, first.habit) == ("shot 3", 3, "finish")
    assert [move.part_of for move in review.moves[3:]] == [3, 3]
    assert unpack_heat(first.heat)[0, 3] == 1


@pytest.mark.parametrize("salvo", [1, 5])
def test_one_who_never_follows_up_rates_below_one_who_does_even_early_on_a_large_map(salvo):
    accuracies = []
    for bot in "random", "easy":
        match = start("battleship", 4, solo="yes", salvo=str(salvo))
        engine = catalog.make_engine(match.rules)
        while len(match.view().shots) < 100:
            match.play(engine.choose(match.view(), bot, match.dice(0)))
        accuracies.append(judge(match, engine).players[0].accuracy)
    assert accuracies[0] < accuracies[1]


def test_accuracy_rises_as_mean_shots_fall():
    results = []
    for player in "random", "no parity, finishes badly", "parity, finishes well":
        games = [played(player, seed) for seed in range(5)]
        accuracy = fmean(reviewed(match).players[0].accuracy for match in games)
        results.append((fmean(match.moves for match in games), -accuracy))
    assert results == sorted(results, reverse=True) == sorted(results, key=lambda r: -r[1])


def places(view, kinds, *cells):
    """Every way to lay one of these kinds over the cells and over no miss."""
    size, misses = range(view.size), {cell for cell, mark in view.shots if mark == MISS}
    row, column = cells[0]
    pieces = (
        Piece(kind, (row - down, column - right), turn)
        for kind in set(kinds)
        for turn in rotations(kind)
        for down, right in Piece(kind, (0, 0), turn).cells
    )
    return {
        (piece.kind, tuple(piece.cells))
        for piece in pieces
        if {*cells} <= (own := {*piece.cells})
        and all(r in size and c in size for r, c in own)
        and not own & misses
    }


def is_true(reason, view, fleet):
    """Each claim is checked against the map, and against the fleet that was really there."""
    marks = dict(view.shots)
    afloat = [piece for piece in fleet if not set(piece.cells) <= marks.keys()]
    sunk = {cell for piece in fleet if piece not in afloat for cell in piece.cells}
    hits = {cell for cell, mark in view.shots if mark != MISS}

    def bounds(count, *cells):
        """A player cannot always tell which hits are sunk, nor can pieces overlap."""
        ways = places(view, [piece.kind for piece in afloat], *cells)
        clear = [own for _, own in ways if not hits.intersection(own)]
        return len(clear) * (not view.options.no_touch) <= count <= len(ways)

    is_empty = all(reason.played not in piece.cells for piece in fleet)
    match reason:
        case reasons.CannotFit(kinds=kinds):
            return (
                is_empty
                and bounds(0, reason.played)
                and sorted(kinds) == sorted(p.kind for p in afloat)
            )
        case reasons.RuledOut():
            return is_empty
        case reasons.LeftWounded(hit=hit):
            return hit in hits - sunk and not any({hit, reason.played} <= {*p.cells} for p in fleet)
        case reasons.OffLine(hits=line):
            rows, columns = zip(*line, reason.better, strict=True)
            is_off = (
                reason.played[0] not in rows
                if len({*rows}) == 1
                else reason.played[1] not in columns
            )
            return set(line) <= hits and 1 in (len({*rows}), len({*columns})) and is_off
        case reasons.WrongSide(hit=hit, ways=few, better_ways=more):
            return (
                hit in hits
                and few < more
                and bounds(few, reason.played, hit)
                and bounds(more, reason.better, hit)
            )
        case reasons.OffPattern(miss=miss, smallest=smallest):
            gap = abs(miss[0] - reason.played[0]) + abs(miss[1] - reason.played[1])
            shortest = min(len(piece.cells) for piece in afloat)
            return marks[miss] == MISS and gap < shortest and smallest in (0, shortest)
        case reasons.FewWays(ways=few, better_ways=more):
            return few < more and bounds(few, reason.played) and bounds(more, reason.better)
    return isinstance(reason, reasons.TwoChances)


@pytest.mark.parametrize(
    ("settings", "games", "least"),
    [({}, 12, 1500), ({"no_touch": "yes"}, 2, 200), ({"rules": "course"}, 1, 500)],
)
def test_every_reason_is_true_and_nearly_all_are_concrete(settings, games, least):
    kinds = Counter()
    for player, seed in product(PLAYERS, range(games)):
        match = played(player, seed, **settings)
        engine, fleet = catalog.make_engine(match.rules), match.view(0).enemy_fleet
        for step in match.steps():
            if reason := engine.appraise(step.before, match.rules.read_move(step.move)).reason:
                assert is_true(reason, step.before, fleet), (reason, step.before.attack_map)
                assert say(reason.phrase), reason
                kinds[type(reason)] += 1
    assert kinds.total() > least
    assert kinds[reasons.TwoChances] < kinds.total() / 10


@pytest.mark.parametrize("seed", range(3))
def test_a_better_shot_is_listed_once_for_each_habit_that_missed_it(seed):
    review = reviewed(played("random", seed))
    listed = [(move.habit, move.best) for move in review.worst(999)]
    assert sorted(listed) == sorted({(m.habit, m.best) for m in review.moves if m.is_finding})
    assert len(listed) > 2


@pytest.mark.parametrize("salvo", ["1", "3"])
def test_the_cost_that_is_told_is_in_the_played_moves_row(salvo):
    match = start("battleship", 1, rules="classic", solo="yes", salvo=salvo)
    while not match.finished:
        match.play(habits_battleship.engine().choose(match.view(), "easy", match.dice(0)))
    costly = [move for move in reviewed(match).moves if move.cost]
    assert len(costly) > 5
    for move in costly:
        lost = {each.move: each.facts["shots_lost"] for each in move.candidates}
        assert (move.candidates[0].move, lost[move.best]) == (move.best, 0)
        assert lost[move.move] == move.shown_loss


def test_play_that_loses_most_games_to_the_hard_bot_is_not_rated_as_nearly_perfect():
    games = [played("parity, finishes well", seed) for seed in range(8)]
    assert fmean(reviewed(match).players[0].accuracy for match in games) < 85


def test_neither_a_first_shot_nor_carrying_on_a_line_is_praised():
    engine, praised = habits_battleship.engine(), []
    for seed in range(4):
        for step in habits_battleship.follow_hints(seed).steps():
            hint = engine.hint(step.before)
            move = Fire((read_cell(step.move, step.before.options),))
            if engine.appraise(step.before, move).praise:
                praised.append((step.number, say(hint.idea)))
    assert praised
    assert not [number for number, idea in praised if number == 1 or "in a line" in idea]


@pytest.mark.parametrize("habit", habits_battleship.HABITS)
def test_a_planted_habit_is_the_first_lesson_and_a_sound_player_has_none(habit):
    games = [habits_battleship.play([habit], seed) for seed in range(5)]
    firsts = [reviewed(game.match).players[0].lessons[:1] for game in games if game.harmed_by]
    assert sum(lesson.habit == habit for first in firsts for lesson in first) >= 3
    assert not reviewed(habits_battleship.play([], len(habit)).match).players[0].lessons


def test_a_hint_gives_the_idea_then_the_place_and_then_the_shot_with_its_reason():
    match = solo(CLASSIC_FLEET, rules="classic")
    for shot in "A2", "A3":
        match.play(shot)
    hint = habits_battleship.engine().hint(match.view())
    assert list(map(say, hint.steps[:2])) == [
        "You have hits in a line, so that ship most likely goes on at one end of it.",
        "Look at the ends of your hits from A2 to A3.",
    ]
    assert hint.advice.startswith("Shoot at A4. Your line of hits leads to A4. The chance")
    assert hint.cells == ((0, 0), (0, 3))


@pytest.mark.parametrize(
    "settings", [{"rules": "classic"}, {"rules": "classic", "salvo": "3"}, {"salvo": "5"}]
)
def test_every_hint_points_at_its_shot_and_whoever_follows_them_loses_nothing(settings):
    match = start("battleship", 2, solo="yes", **settings)
    engine = catalog.make_engine(match.rules)
    while not match.finished:
        hint = engine.hint(match.view())
        assert match.rules.read_move(hint.move).cells[0] in hint.cells
        assert len(set(map(say, hint.steps)) - {""}) == 3
        assert " 0 ways" not in hint.advice
        match.play(hint.move)
    assert not any(move.cost for move in judge(match, engine).moves)
