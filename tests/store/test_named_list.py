import pytest

from tilenook.screens.game_rows import game_rows
from tilenook.store import Store, files

GAME = b"#lexicon CSW21\n#player1 a A\n#player2 b B\n>a: ACT 8G CAT +10 10\n"


@pytest.mark.parametrize(("given", "name"), [({}, "CSW21"), ({"lexicon": "enable"}, "enable")])
def test_an_import_is_listed_and_scored_under_the_list_that_it_names(given, name):
    Store().imports.take_in(files.read_game(GAME, "club.gcg", given))
    assert game_rows(Store(), [Store().games.summary(1)])[0].variant == f"{name} words"
    ended = GAME.replace(b"8G", b"8H").replace(b"CSW21", b"csw21.kwg")
    ended += b"#note tilenook: player 2 resigned.\n"
    Store().imports.take_in(files.read_game(ended, "club.gcg", given))
    Store().imports.claim(2, [0])
    (score,) = Store().scores.history()
    assert score.variant == Store().games.summary(2).variant == f"2 players, {name}, english tiles"
