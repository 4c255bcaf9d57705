import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.games.battleship.support import make_game
from tests.support import accepted
from tilenook import catalog
from tilenook.core.errors import BadInput

SETTINGS = catalog.spec("battleship").settings


@pytest.mark.parametrize(
    ("settings", "fleet", "variant"),
    [
        ({}, "IPTXZ", "course 20x20 1,1,1,1,1"),
        ({"size": " 25", "pieces": "2, 0 ,0,0,1"}, "IIZ", "course 25x25 2,0,0,0,1"),
        (
            {"rules": "Classic", "salvo": 3, "no_touch": True},
            "54332",
            "classic 10x10 salvo 3 no-touch",
        ),
    ],
)
def test_settings_make_a_game(settings, fleet, variant):
    rules = make_game(**settings)
    assert (rules.options.fleet, rules.variant) == (fleet, variant)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"size": 19}, "from 20 to 40"),
        ({"size": 41}, "from 20 to 40"),
        ({"pieces": "4,4,4,4,1"}, "at most 16, not 17"),
        ({"pieces": "0,0,0,0,0"}, "No pieces"),
        ({"pieces": "1,1"}, "five counts"),
        ({"pieces": "1,1,1,1,-1"}, "from 0 to 64"),
        ({"first": 3}, "from 1 to 2"),
        ({"salvo": 0}, "from 1 to 100"),
        ({"map": "octree"}, "quadtree or matrix"),
        ({"rules": "classic", "size": 30}, "from 6 to 20"),
        ({"rules": "classic", "pieces": "2,2,2,2,2"}, "Choose course rules"),
    ],
)
def test_wrong_settings_say_why(settings, reason):
    with pytest.raises(BadInput, match=reason):
        make_game(**settings)


@pytest.mark.parametrize("options", [{"size": 10**9}, {"pieces": [-1, 2, 0, 0, 0]}, {"first": 0}])
def test_a_record_cannot_bring_wrong_options(options):
    with pytest.raises(BadInput, match="options are wrong"):
        catalog.restore_rules("battleship", options)


@given(st.sampled_from([setting.name for setting in SETTINGS]), st.text("0123456789,- yesno"))
@example("pieces", "1,1,1,1,1")
def test_any_setting_is_taken_or_refused(name, text):
    if rules := accepted(lambda: make_game(**{name: text})):
        assert rules.options.hit_points > 0
