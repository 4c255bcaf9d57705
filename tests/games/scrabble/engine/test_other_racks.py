"""What the search takes the other racks to be."""

from tests.games.scrabble.engine.support import rules_and_engine, view_of
from tests.games.scrabble.support import start
from tilenook.core.chance import Dice
from tilenook.core.engine import Budget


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
