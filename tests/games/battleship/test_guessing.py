import pytest

from tests.players import start
from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.games.battleship.guessing import guess_fleet
from tilenook.games.battleship.side import Side


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "classic"},
        {"rules": "classic", "no_touch": "yes"},
        {"pieces": "3,3,3,3,3", "no_touch": "yes", "salvo": "5"},
        {"size": "40", "pieces": "12,12,12,12,12", "salvo": "50"},
    ],
    ids=str,
)
@pytest.mark.parametrize("bot", ["random", "hard"])
def test_a_guessed_fleet_gives_every_answer_that_was_given(settings, bot):
    match = start("battleship", solo="yes", **settings)
    options, engine, fleets = match.rules.options, catalog.make_engine(match.rules), set()
    while not match.finished:
        match.play(engine.choose(match.view(), bot, match.dice(0)))
        if match.moves % 5 == 0:
            shots, empty = match.view(0).shots, Side.empty(options)
            fleets.add(fleet := guess_fleet(options, shots, Dice(match.moves)))
            assert sorted(piece.kind for piece in fleet) == sorted(options.fleet)
            target, shooter = empty.place(fleet, options), empty
            for at in range(0, len(shots), options.salvo):
                cells = tuple(shot.cell for shot in shots[at : at + options.salvo])
                shooter = shooter.fire(cells, target, options)
            assert shooter.shots == shots
    assert len(fleets) > 1
