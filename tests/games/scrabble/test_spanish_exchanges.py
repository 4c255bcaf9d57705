"""With Spanish tiles, an exchange needs only as many tiles in the bag as it takes."""

import re

import numpy as np
import pytest

from tests.games.scrabble.engine.support import QUICK, rules_and_engine
from tests.games.scrabble.support import start, write
from tests.support import outside_data
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove
from tilenook.games.scrabble.board import Exchange, Pass
from tilenook.games.scrabble.drafting.move_draft import MoveDraft
from tilenook.games.scrabble.encoding import EXCHANGE, Encoding
from tilenook.games.scrabble.notation import Position, write_position
from tilenook.games.scrabble.setup import read_tiles
from tilenook.games.scrabble.tiles import FRENCH, SPANISH, without

RACKS = "BJQVXZG", "AAEEIOS"


def late(bag, tiles=SPANISH):
    """A position with this many tiles in the bag, and all the rest in a block on the board."""
    laid = without(tiles.bag, "".join(RACKS) + "A" * bag).replace("?", "a").ljust(225, ".")
    return write_position(Position(tuple(re.findall(".{15}", laid)), RACKS, (0, 0), 0), tiles)


def test_the_bag_must_have_as_many_as_are_exchanged():
    match = start(position=late(3), tiles="spanish")
    with pytest.raises(IllegalMove, match="too few tiles to exchange 4: it has 3"):
        match.play("-JQXZ")
    match.play("-JQX")
    assert (match.view(0).rack, match.view(0).bag) == ("AAABGVZ", 3)
    with pytest.raises(IllegalMove, match="needs 1 tile in the bag, and it has 0"):
        start(position=late(0), tiles="spanish").play("-Q")
    with pytest.raises(IllegalMove, match="needs 7 tiles"):
        start(position=late(3, FRENCH), tiles="french").play("-J")


def test_the_same_tiles_from_a_file_have_the_same_rule():
    assert read_tiles(str(outside_data("tiles/spanish.csv"))).most_to_exchange(2) == 2


@pytest.mark.parametrize("bag", [1, 3])
def test_bots_and_hints_exchange_what_the_bag_allows(tmp_path, bag):
    rules, engine = rules_and_engine(tiles="spanish", lexicon=write(tmp_path, "w.txt", "PAPA"))
    view = rules.read_position(late(bag))
    for bot in catalog.spec("scrabble").bots:
        move = engine.choose(view, bot, Dice(1), QUICK)
        assert 0 < len(move.tiles) <= bag, bot
    for ranking in engine.rank(view, QUICK), engine.hint(view).ranking:
        moves = [rules.read_move(each.move) for each in ranking.moves]
        assert moves and all(move != Pass() and len(move.tiles) <= bag for move in moves)


def test_the_mask_and_the_apps_draft_allow_the_same():
    rules, _ = rules_and_engine(tiles="spanish")
    view, encoding = rules.read_position(late(2)), Encoding(rules)
    chosen = (EXCHANGE,)
    while (move := encoding.move(view, chosen)) is None:
        actions = np.flatnonzero(encoding.mask(view, chosen))
        chosen += (int(actions[min(1, len(actions) - 1)]),)
    assert isinstance(move, Exchange) and len(move.tiles) == 2
    draft = MoveDraft(rules, view)
    draft.begin_exchange()
    draft.type("jq")
    assert draft.move() == Exchange("JQ")
    draft.type("x")
    assert draft.describe() == "The bag has only 2 tiles, so choose fewer."
