"""Random legal moves in every game, without an engine."""

from tilenook import catalog
from tilenook.core.record import Player
from tilenook.games.battleship.pieces import Fire
from tilenook.games.scrabble.board import Pass
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.twenty48.board import Move


def _twenty48(game, view, dice):
    return Move.CONTINUE if game.ended_in_victory(view) else dice.choice(view.legal_moves)


def _scrabble(game, view, dice):
    # A whole rack, or a blank, makes the plain generator slow.
    plays = legal_plays(view.board, view.rack.replace("?", "")[-4:], game.lexicon)
    return dice.choice(plays) if plays and len(view.history) < 8 else Pass()


def _battleship(game, view, dice):
    if view.phase == "placing":
        return view.random_placement(dice)
    untried = view.untried
    return Fire(tuple(untried.pop(dice.below(len(untried))) for _ in range(view.shots_due)))


def random_move(match):
    choose = {"2048": _twenty48, "scrabble": _scrabble, "battleship": _battleship}[match.rules.name]
    return choose(match.rules, match.view(), match.dice(match.turn))


def start(name="2048", seed=1, **settings):
    game = catalog.make_rules(name, settings)
    players = [Player(f"Player {seat + 1}") for seat in range(game.seats)]
    return catalog.new_match(game, players, seed)


def play_randomly(match, moves=None):
    """To the end, or for some more moves."""
    last = None if moves is None else match.moves + moves
    while not match.finished and match.moves != last:
        match.play(random_move(match))
    return match
