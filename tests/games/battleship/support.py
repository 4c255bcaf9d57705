"""Short ways to set up a game of Battleship."""

from tilenook import catalog
from tilenook.core.match import Match
from tilenook.core.record import Event, Player, Record
from tilenook.games.battleship.pieces import Fire

COURSE_FLEET = "I 1 3 0, P 4 4 0, T 8 8 0, X 12 12 0, Z 16 16 0"
CLASSIC_FLEET = "5 A1 across, 4 C1 across, 3 E1 across, 3 G1 across, 2 I1 down"


def make_game(**settings):
    text = {name: "yes" if value is True else str(value) for name, value in settings.items()}
    return catalog.make_rules("battleship", text)


def start(seed=1, **settings):
    rules = make_game(**settings)
    return catalog.new_match(rules, [Player(name) for name in ("Ann", "Bob")[: rules.seats]], seed)


def duel(**settings):
    """A game in which both players have placed the same known fleet."""
    match = start(**settings)
    for _ in range(2):
        match.play(CLASSIC_FLEET if match.rules.rule_set == "classic" else COURSE_FLEET)
    return match


def solo(fleet, **settings):
    """A game against this fleet."""
    match = start(solo=True, **settings)
    return Match(
        match.rules, Record(header=match.header, events=(Event(None, f"fleet 2: {fleet}"),))
    )


def cells_of(fleet):
    return [cell for piece in fleet for cell in piece.cells]


def play_out(match, *bots):
    """Finish a game with built-in bots or, with none, by shooting in reading order."""
    engine = catalog.make_engine(match.rules) if bots else None
    while not match.finished:
        view, dice = match.view(), match.dice(match.turn)
        if engine:
            match.play(engine.choose(view, bots[match.turn], dice))
        elif view.phase == "placing":
            match.play(view.random_placement(dice))
        else:
            match.play(Fire(tuple(view.untried[: view.shots_due])))
    return match
