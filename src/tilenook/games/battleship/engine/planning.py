"""How `best` searches."""

from tilenook.games.battleship.engine.chart import Floats
from tilenook.games.battleship.engine.survey import Survey


def merits(survey: Survey, chances: Floats) -> Floats:
    return chances
