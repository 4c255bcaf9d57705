"""Engines and positions that the engine's tests share."""

from functools import cache

from tests.games.scrabble.support import board_with
from tilenook import catalog
from tilenook.core.engine import Budget
from tilenook.core.record import Player
from tilenook.games.scrabble.tiles import ENGLISH

EVERY_PLAY = Budget(nodes=0)
QUICK = Budget(nodes=300)


@cache
def rules_and_engine(**settings):
    """A game and its engine."""
    rules = catalog.make_rules("scrabble", {name: str(value) for name, value in settings.items()})
    return rules, catalog.make_engine(rules)


def view_of(racks, row_8="15", scores="0/0", **settings):
    rules, _ = rules_and_engine(**settings)
    return rules.read_position(f"{board_with(row_8)} {racks} {scores} 0")


def played(bots, seed, **settings):
    """A whole game through the rules."""
    rules, engine = rules_and_engine(**settings)
    match = catalog.new_match(rules, [Player(bot, bot) for bot in bots], seed)
    while not match.finished:
        match.play(engine.choose(match.view(), bots[match.turn], match.dice(match.turn), QUICK))
    return match


def small_set(folder, words, tiles):
    """Settings for a list of these words, and just these tiles, at their English values."""
    (folder / "words.txt").write_text("\n".join(words.split()))
    kinds = (f"{tile}:{tiles.count(tile)}:{ENGLISH.value(tile)}" for tile in sorted(set(tiles)))
    (folder / "tiles.txt").write_text(" ".join(kinds))
    return {"lexicon": folder / "words.txt", "tiles": folder / "tiles.txt"}
