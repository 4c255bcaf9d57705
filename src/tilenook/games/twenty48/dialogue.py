"""2048 in line mode."""

from tilenook.core import dialogue
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Seating
from tilenook.core.rules import EndReason
from tilenook.games.twenty48.board import Move
from tilenook.games.twenty48.rules import GOAL, Twenty48, View
from tilenook.games.twenty48.text import draw


class Dialogue(dialogue.Dialogue[Twenty48, View, Move]):
    help = "Move with up, down, left and right, or w, a, s and d. Equal tiles merge."

    def take_turn(self, rules: Twenty48, view: View, seating: Seating, dice: Dice) -> Move:
        def understand(answer: str) -> Move:
            move = rules.read_move(answer)
            rules.check(view, move)
            return move

        self.console.say(draw(rules, view, seating.names))
        won = rules.ended_in_victory(view)
        return self.console.ask("Keep going? (continue or quit)" if won else "Move", understand)

    def tell_move(self, rules: Twenty48, view: View, seating: Seating) -> None:
        if view.just_won:
            self.console.say(f"Victory! You made {GOAL}, with {view.score} points.")

    def finish(
        self, rules: Twenty48, view: View, seating: Seating, reason: EndReason | None
    ) -> None:
        self.console.say(draw(rules, view, seating.names))
        if reason is EndReason.NO_MOVE_LEFT:
            self.console.say("No move is left.")
