"""The engine of Battleship: rankings, hints, bots and judgements, from a view alone."""

import time
from collections.abc import Sequence

import numpy as np

from tilenook.core.advice import Appraisal
from tilenook.core.chance import Dice
from tilenook.core.engine import (
    USUAL,
    Budget,
    Hint,
    Playout,
    Progress,
    Ranking,
    Rated,
    no_progress,
)
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.strength import Strength, bot_for_turn
from tilenook.core.text import one_of
from tilenook.games.battleship.coach import hints, judging, remarks
from tilenook.games.battleship.coach.comparing import Aim
from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.engine.bots import NODES_TO_PLAY, PREFERENCES, aim
from tilenook.games.battleship.engine.chances import ESTIMATED, EXACT, IMPOSSIBLE, find_odds
from tilenook.games.battleship.engine.flat_map import UNTRIED, Floats
from tilenook.games.battleship.engine.fleet_placement import place_fleet
from tilenook.games.battleship.engine.planning import price_cells
from tilenook.games.battleship.measures import PLACES
from tilenook.games.battleship.notation import write_cell
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import Fire, Move
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View
from tilenook.kernels import reporting

NODES_TO_RANK = 400_000
_MAX_NODES = 1 << 36


class Engine:
    def __init__(self, rules: Battleship, progress: Progress = no_progress) -> None:
        self._rules = rules
        self._progress = progress
        self._models: dict[tuple[Options, int], AttackModel] = {}
        self._warm = False

    def warm_up(self) -> None:
        if not self._warm:
            with reporting(self._progress, find_odds, price_cells):
                aim(AttackModel(self._rules.options), "best", 1, Dice(0), 0)
            self._warm = True

    def rank(self, view: View, budget: Budget = USUAL) -> Ranking:
        """Every untried cell, with its chance of a hit as its value."""
        if view.phase != "shooting":
            return Ranking(())
        model = self._model(view)
        chances = self._think(model, budget)
        if model.status == IMPOSSIBLE:
            raise BadInput(_("No fleet fits this map. Check the map, the rules and the pieces."))
        untried = np.flatnonzero(model.flat_map.marks == UNTRIED)
        values = chances[untried].round(9)
        order = np.argsort(-values, kind="stable")
        moves = (
            Rated(write_cell(cell, view.options), 0, value, squares=(cell,))
            for cell, value in zip(
                map(model.cell, untried[order]), values[order].tolist(), strict=True
            )
        )
        return Ranking(tuple(moves), exact=model.status == EXACT)

    def hint(self, view: View, level: str = "", seed: int = 0) -> Hint:
        if view.phase == "placing" and view.to_place:
            fleet = place_fleet(view, self._model(view), Dice(seed))
            said = remarks.PlaceHere(view.options.rules, fleet.pieces[0]).phrase
            return Hint(self._rules.write_move(fleet), said, Ranking(()))
        move, ranking = self.choose(view, "best", Dice(0)), self.rank(view)
        assert isinstance(move, Fire)
        model, cell = self._model(view), move.cells[0]
        chance, wounded = model.chances(NODES_TO_PLAY), model.odds.wounded
        first = Aim(cell, float(chance[model.index(cell)]), float(wounded[model.index(cell)]))
        return hints.hint(view, move, first, ranking)

    def choose(
        self, view: View, bot: str, dice: Dice, budget: Budget = USUAL, *, avoid_slurs: bool = False
    ) -> Move:
        if strength := Strength.read(bot):
            places = PLACES[view.options.rules]
            bot = bot_for_turn(list(PREFERENCES), places, strength.rating, dice, len(view.shots))
        bot = one_of(bot, "The bot", list(PREFERENCES))
        if view.phase == "placing" and view.to_place:
            model = self._model(view) if bot == "best" else None
            return place_fleet(view, model, dice) if model else view.random_placement(dice)
        if view.phase != "shooting":
            raise IllegalMove(_("There is no shot to take now."))
        model = self._model(view)
        nodes = NODES_TO_PLAY if budget.nodes is None else min(budget.nodes, _MAX_NODES)
        salvo, _chances = aim(model, bot, view.shots_due, dice, nodes)
        return Fire(tuple(map(model.cell, salvo)))

    def level_for(self, views: Sequence[View], asked: str) -> str:
        return ""

    def appraise(
        self, before: View, move: Move, after: View | None = None, level: str = ""
    ) -> Appraisal:
        return judging.appraise(self._model(before), before, move, after, level)

    def play_game(self, seed: int, bots: Sequence[str], budget: Budget = USUAL) -> Playout | None:
        return None

    def _model(self, view: View) -> AttackModel:
        """A position may bring its own size, so the view's options count, not the game's."""
        self.warm_up()
        if (key := (view.options, view.seat)) not in self._models:
            self._models[key] = AttackModel(view.options)
        self._models[key].learn(view.shots)
        return self._models[key]

    def _think(self, model: AttackModel, budget: Budget) -> Floats:
        if budget.seconds is None:
            nodes = NODES_TO_RANK if budget.nodes is None else budget.nodes
            return model.chances(min(nodes, _MAX_NODES))
        started, nodes = time.monotonic(), NODES_TO_PLAY
        while True:
            chances = model.chances(nodes)
            nodes *= 2
            # The next try takes about as long as all those before it.
            in_time = 2 * (time.monotonic() - started) < budget.seconds
            if model.status != ESTIMATED or not in_time or nodes > _MAX_NODES:
                return chances
