"""Random legal moves in every game. The three that ship need no engine for it."""

from tilenook import catalog
from tilenook.core.record import Player
from tilenook.games.battleship.pieces import Fire
from tilenook.games.scrabble.board import Pass
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.twenty48.board import Move
from tilenook.session.hosting import with_codes_for
from tilenook.session.local import LocalSession
from tilenook.session.plan import daily
from tilenook.session.referee import Referee
from tilenook.store.friends import Hosting


def _twenty48(rules, view, dice):
    return Move.CONTINUE if rules.ended_in_victory(view) else dice.choice(view.legal_moves)


def _scrabble(rules, view, dice):
    # A whole rack, or a blank, makes the plain generator slow.
    plays = legal_plays(view.board, view.rack.replace("?", "")[-4:], rules.lexicon)
    return dice.choice(plays) if plays and len(view.history) < 8 else Pass()


def _battleship(rules, view, dice):
    if view.phase == "placing":
        return view.random_placement(dice)
    untried = view.untried
    return Fire(tuple(untried.pop(dice.below(len(untried))) for _ in range(view.shots_due)))


def _any_game(rules, view, dice):
    return catalog.make_engine(rules).choose(view, "random", dice)


def random_move(match):
    choosers = {"2048": _twenty48, "scrabble": _scrabble, "battleship": _battleship}
    choose = choosers.get(match.rules.name, _any_game)
    return choose(match.rules, match.view(), match.dice(match.turn))


def start(name="2048", seed=1, **settings):
    rules = catalog.make_rules(name, settings)
    players = [Player(f"Player {seat + 1}") for seat in range(rules.seats)]
    return catalog.new_match(rules, players, seed)


def play_randomly(match, moves=None):
    """To the end, or for some more moves."""
    last = None if moves is None else match.moves + moves
    while not match.finished and match.moves != last:
        match.play(random_move(match))
    return match


def local_session(store, match, point=None):
    return LocalSession(Referee(store, match, point))


def resumed(store, game_id):
    return local_session(store, *store.games.load(game_id))


def daily_session(store, game, names=()):
    return LocalSession(daily(store, game, names))


def new_hosting(match):
    return with_codes_for(match, Hosting("127.0.0.1", 0, {}))
