"""Positions in which the static value of a move misleads."""

import numpy as np
import pytest
from msgspec.structs import replace

from tests.games.scrabble.engine.support import QUICK, rules_and_engine, view_of
from tilenook.core.chance import Dice
from tilenook.core.engine import no_progress
from tilenook.games.scrabble.board import Pass, Play
from tilenook.games.scrabble.coach import reasons
from tilenook.games.scrabble.coach.choices import choice_of
from tilenook.games.scrabble.coach.comparing import differences
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.tiles import ENGLISH


def near_the_end(racks, scores, scoreless, **settings):
    return replace(view_of(racks, "6DOG6", scores, **settings), scoreless=scoreless)


@pytest.mark.parametrize("level", ["everyday", "expert"])
@pytest.mark.parametrize(("racks", "scores"), [("AEIOOUU/", "9/9"), ("AEIOOUU//", "12/9/9")])
def test_a_pass_that_ends_the_game_in_a_win_comes_first(racks, scores, level):
    players = racks.count("/") + 1
    _, engine = rules_and_engine(players=players)
    view = near_the_end(racks, scores, 5, players=players)
    first = engine.rank(view, QUICK).moves[0]
    assert first.move == "-" and first.win > 0.9
    assert engine.choose(view, "best", Dice(0), QUICK) == Pass()
    assert "ends the game" in engine.hint(view, level).advice
    assert engine.appraise(view, Pass(), level=level).cost == 0
    play = engine.choose(view, "greedy", Dice(0))
    missed = engine.appraise(view, play, level=level)
    assert isinstance(missed.reason, reasons.MissedEnding) and missed.cost > 15


@pytest.mark.parametrize(
    ("scoreless", "reason"), [(4, reasons.OfferedEnding), (5, reasons.EndedBadly)]
)
def test_a_player_who_is_behind_keeps_the_game_going(scoreless, reason):
    _, engine = rules_and_engine()
    view = near_the_end("IIIUUVW/", "0/30", scoreless)
    exchange = engine.choose(view, "hard", Dice(0))
    assert not isinstance(exchange, Play)
    assert isinstance(engine.choose(view, "best", Dice(0), QUICK), Play)
    judged = engine.appraise(view, exchange, level="expert")
    assert isinstance(judged.reason, reason) and judged.evaluation < 5


def test_emptying_the_bag_is_not_blamed_when_the_better_move_does_too():
    rules, _ = rules_and_engine()
    position = KernelPosition(rules, no_progress)
    position.load(view := view_of("ADEILOV/", "6DOG6"))
    plays = position.placements()
    long, short = (
        choice_of(position, plays[np.bitwise_count(plays["used"]) == count][0], 0, 0.5)
        for count in (4, 2)
    )
    short = replace(long, move=short.move)
    blamed = [
        bag
        for bag in range(7)
        if isinstance(
            next(differences(replace(view, bag=bag), long, short, 3, endgame=False)),
            reasons.EmptiedBag,
        )
    ]
    assert blamed == [3, 4]


@pytest.mark.parametrize("rack", ["EOU????", "EINOT??", "AE?????"])
def test_plentiful_blanks_are_spent_on_a_bingo(tmp_path, rack):
    kinds = (f"{t}:{ENGLISH.bag.count(t)}:{ENGLISH.value(t)}" for t in ENGLISH.letters)
    (tmp_path / "tiles.txt").write_text(" ".join([*kinds, "?:8:0"]))
    (tmp_path / "words.txt").write_text("ROUTINE\nAERATES\nOE\nOU\nAE\nEON\nTONE")
    settings = {"tiles": tmp_path / "tiles.txt", "lexicon": tmp_path / "words.txt"}
    move = rules_and_engine(**settings)[1].choose(view_of(f"{rack}/", **settings), "hard", Dice(0))
    assert isinstance(move, Play) and len(move.tiles) == 7
