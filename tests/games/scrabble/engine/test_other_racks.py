"""What the search takes the other racks to be."""

from random import Random

from msgspec.structs import replace

from tests.games.scrabble.engine.support import rules_and_engine, view_of
from tests.games.scrabble.support import start
from tilenook.core.chance import Dice
from tilenook.core.engine import USUAL, Budget, no_progress
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.inference import infer_leave
from tilenook.games.scrabble.engine.position import KernelPosition


def test_a_rack_that_a_position_gives_is_dealt_as_given():
    rules, engine = rules_and_engine()
    views = [view_of(f"ADEILOV/{rack}", "6DOG6") for rack in ("", "AEINRST", "CCUUVWW", "QX")]
    rankings = {engine.rank(view, Budget(nodes=1000)).moves[:5] for view in views}
    assert len(rankings) == len(views)
    sampled = {rules.sample_state(views[3], Dice(seed)).racks[1] for seed in range(5)}
    assert len(sampled) > 1 and all(len(rack) == 7 and {*"QX"} <= {*rack} for rack in sampled)


def test_a_game_from_a_position_still_hides_the_other_rack():
    assert view_of("ABDEILO/EGHIRTW", "6DOG6").shown == ("", "EGHIRTW")
    assert not start("ABDEILO/EGHIRTW", "6DOG6").view().shown


def supposed_leaves(view):
    position = KernelPosition(rules_and_engine()[0], no_progress)
    position.load(view)
    infer_leave(position, NodeBudget(position.workspace, USUAL, 24_000, no_progress), 1)
    held = position.workspace["held"][: position.workspace["held_count"]]
    return ["".join(position.order[t] for t in h["racks"][1, : h["sizes"][1]]) for h in held]


def test_a_play_says_what_its_player_may_have_kept():
    match = start("BCDFGHL/AEIJOUW")
    match.play("-")
    match.play("8H OWE")
    view, engine = match.view(), rules_and_engine()[1]
    leaves = supposed_leaves(view)
    assert {len(leave) for leave in leaves} == {4}
    drawn = ["".join(Random(seed).sample(view.unseen, 4)) for seed in range(60)]

    def explained(leaves):
        moves = (engine.choose(view_of(f"OWE{leave}/"), "hard", Dice(0)) for leave in leaves)
        return sum(sorted(move.tiles) == sorted("OWE") for move in moves)

    assert explained(leaves[:60]) > 10 + 2 * explained(drawn)
    assert supposed_leaves(replace(view, history=())) == [""]
