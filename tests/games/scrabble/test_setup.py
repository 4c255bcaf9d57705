import pytest

from tests.games.scrabble.support import EMPTY, start, write
from tilenook.core.errors import BadInput


def test_a_position_says_how_many_play():
    assert start("A/B/C", rules="standard").view().rack_sizes == (7, 7, 7)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"players": 5}, "from 2 to 4"),
        ({"rules": "course"}, "must be standard"),
        ({"tiles": "klingon"}, "english, romanian, .* polish or a file"),
        ({"players": 3, "position": f"{EMPTY} / 0/0 0"}, "for 2 players, not 3"),
        ({"position": f"{EMPTY} / 0/0 6"}, "already over"),
    ],
)
def test_bad_settings(settings, why):
    with pytest.raises(BadInput, match=why):
        start(**settings)


def test_every_player_needs_a_full_rack(tmp_path):
    with pytest.raises(BadInput, match="20 tiles are too few for 3 players"):
        start(players=3, tiles=write(tmp_path, "set.txt", "A:10:1 B:10:1"))
