import pytest

from tilenook.screens.game_rows import game_rows
from tilenook.store import Store, files

GAME = b"#lexicon CSW21\n#player1 a A\n#player2 b B\n>a: ACT 8G CAT +10 10\n"


@pytest.mark.parametrize(("given", "name"), [({}, "CSW21"), ({"lexicon": "enable"}, "enable")])
def test_an_unfinished_import_is_listed_with_the_list_that_it_names(given, name):
    Store().imports.take_in(files.read_game(GAME, "club.gcg", given))
    assert game_rows(Store(), [Store().games.summary(1)])[0].variant == f"{name} words"
