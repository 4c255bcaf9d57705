from tilenook.core import dialogue
from tilenook.core.advice import Appraisal
from tilenook.core.engine import USUAL, Hint, Ranking, Rated
from tilenook.game_parts import SetupPart
from tilenook.game_spec import GameSpec

from .rules import Nim, Options


class Engine:
    def warm_up(self):
        """There is nothing to load."""

    def rank(self, view, budget=USUAL):
        """Whoever leaves a multiple of one more than the most can always take the last stick."""
        wins = {n: (view.left - n) % (view.options.most + 1) == 0 for n in view.legal_moves}
        rated = (Rated(str(n), n, float(wins[n])) for n in sorted(wins, key=wins.get, reverse=True))
        return Ranking(tuple(rated), exact=True)

    def hint(self, view, level="", seed=0):
        ranking = self.rank(view)
        return Hint(ranking.moves[0].move, f"Take {ranking.moves[0].move}.", ranking)

    def choose(self, view, bot, dice, budget=USUAL, *, avoid_slurs=False):
        return dice.choice(view.legal_moves) if bot == "random" else int(self.hint(view).move)

    def level_for(self, views, asked):
        return ""

    def appraise(self, before, move, after=None, level=""):
        values = {rated.move: rated.value for rated in self.rank(before).moves}
        loss = max(values.values()) - values[str(move)]
        return Appraisal(self.hint(before).move, loss, 15 * loss, None, 100 * values[str(move)], 0)

    def play_game(self, seed, bots, budget=USUAL):
        return None


class Dialogue(dialogue.Dialogue):
    help = "Type how many sticks you take."

    def take_turn(self, rules, view, seating, dice):
        def understand(text):
            rules.check(view, move := rules.read_move(text))
            return move

        return self.console.ask("How many?", understand)

    def tell_move(self, rules, view, seating):
        self.console.say(f"{view.left} left.")

    def finish(self, rules, view, seating, reason):
        self.console.say("The heap is gone.")


class Setup(SetupPart):
    opponent = "best"


class NimSpec(GameSpec):
    name, title, blurb = "nim", "Nim", "Take the last stick."
    options_type = Options
    bots, setup = ("random", "best"), Setup()

    def rules(self, options):
        return Nim(options)

    def engine(self, rules, progress):
        return Engine()

    def dialogue(self, console):
        return Dialogue(console)

    def draw(self, rules, view, names, *, secrets=True):
        taken = (f"{name} has {count}." for name, count in zip(names, view.taken, strict=True))
        return "\n".join(["Nim", "|" * view.left, *taken])
