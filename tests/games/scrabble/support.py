"""Short ways to set up a game of Scrabble."""

from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.record import Player
from tilenook.games.scrabble.board import Exchange, Pass
from tilenook.games.scrabble.plays import legal_plays

EMPTY = "/".join(["15"] * 15)


def board_with(row_8):
    return "/".join(["15"] * 7 + [row_8] + ["15"] * 7)


def start(racks=None, row_8="15", seed=1, **settings):
    if racks is not None:
        scores = "/".join("0" for _ in racks.split("/"))
        settings["position"] = f"{board_with(row_8)} {racks} {scores} 0"
    rules = catalog.make_rules("scrabble", {name: str(value) for name, value in settings.items()})
    return catalog.new_match(rules, [Player(name) for name in "ABCD"[: rules.seats]], seed)


def write(folder, name, text, encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


def play_out(match, seed=0):
    """Finish a game with long plays and a few exchanges. Blanks wait, as they are slow to place."""
    dice = Dice(seed)
    while not match.finished:
        view = match.view()
        plays = legal_plays(view.board, view.rack.replace("?", "")[:5], match.rules.lexicon)
        if view.bag >= 7 and (not plays or dice.below(10) == 0):
            match.play(Exchange(view.rack[-3:]))
        else:
            plays = plays or legal_plays(view.board, view.rack[:2], match.rules.lexicon)
            match.play(max(plays, key=lambda play: len(play.tiles), default=Pass()))
    return match
