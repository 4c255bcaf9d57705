"""2048 in line mode."""

from tilenook.core import dialogue
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Seating
from tilenook.core.language import N_, _
from tilenook.core.rules import EndReason
from tilenook.games.twenty48.board import Move
from tilenook.games.twenty48.rules import GOAL, Twenty48, View
from tilenook.games.twenty48.text import draw, name_move


class Dialogue(dialogue.Dialogue[Twenty48, View, Move]):
    help = N_("Move with up, down, left and right, or w, a, s and d. Equal tiles merge.")

    def take_turn(self, rules: Twenty48, view: View, seating: Seating, dice: Dice) -> Move:
        def understand(answer: str) -> Move:
            own_words = {name_move(each).lower(): each for each in Move}
            move = own_words.get(answer.lower()) or rules.read_move(answer)
            rules.check(view, move)
            return move

        self.console.say(draw(rules, view, seating.names))
        won = rules.ended_in_victory(view)
        return self.console.ask(
            _("Keep going? (continue or quit)") if won else _("Move"), understand
        )

    def tell_move(self, rules: Twenty48, view: View, seating: Seating) -> None:
        if view.just_won:
            message = _("Victory! You made {goal}, with {score} points.")
            self.console.say(message.format(goal=GOAL, score=view.score))

    def finish(
        self, rules: Twenty48, view: View, seating: Seating, reason: EndReason | None
    ) -> None:
        self.console.say(draw(rules, view, seating.names))
        if reason is EndReason.NO_MOVE_LEFT:
            self.console.say(_("No move is left."))
