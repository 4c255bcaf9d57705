"""Short finished games with known results."""

from itertools import count

from tests.players import play_randomly
from tilenook.games.battleship.pieces import Fire
from tilenook.session.plan import Plan, new_match

EMPTY = "/".join(["15"] * 15)
_SEEDS = count(1)
"""A deal that was seen before would not count."""


def duel(bot="medium", *, won, misses=0, names=("Ana",)):
    """Classic Battleship, in which the winner peeks and the loser always misses."""
    plan = Plan("battleship", {"rules": "classic", "setup": "random"}, (bot,), names)
    match, winner = new_match(plan, next(_SEEDS)), 1 - won
    while not match.finished:
        view = match.view()
        ships = {cell for piece in match.view(1 - view.seat).fleet for cell in piece.cells}
        aims = view.seat == winner and len(view.shots) >= misses
        match.play(Fire((next(cell for cell in view.untried if (cell in ships) == aims),)))
    return match


def slid(seed, moves=None):
    """2048 at random, to the end or to a resignation."""
    match = play_randomly(new_match(Plan("2048"), seed), moves)
    if not match.finished:
        match.resign(0)
    return match


def worded(rack, move):
    """One play of Scrabble and a resignation. The given position is not held against it."""
    settings = {"position": f"{EMPTY} {rack}/DEGOOUV 0/0 0"}
    match = new_match(Plan("scrabble", settings, ("easy",), ("Ana",)), next(_SEEDS))
    match.help.clear()
    match.play(move)
    match.resign(0)
    return match


def keep(store, match, *helps):
    match.help.update(helps)
    people = [seat for seat, who in enumerate(match.header.players) if not who.bot]
    return store.games.add(match, people).id
