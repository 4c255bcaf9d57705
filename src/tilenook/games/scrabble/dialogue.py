"""Scrabble in line mode."""

from tilenook.core import dialogue
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Seating
from tilenook.core.errors import IllegalMove
from tilenook.core.rules import EndReason
from tilenook.core.text import listed, printable
from tilenook.games.scrabble.board import Move, Pass
from tilenook.games.scrabble.challenges import MUST_ANSWER, nameable
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.text import (
    LEGEND,
    draw,
    news_of_list,
    tell_news,
    tell_turn,
    tell_unseen,
)


class Dialogue(dialogue.Dialogue[Scrabble, View, Move]):
    help = (
        "8d word plays across from row 8, column D, and d8 word plays down. Type the whole word.\n"
        "A blank stands in for a letter that you lack. To choose its place, type 8D WoRD.\n"
        "-abc exchanges those tiles, and - passes.\n"
        "In a game with challenges, challenge doubts the last play and accept lets it stand.\n"
        "Under five-per-word, challenge cat doubts that word, and challenge alone doubts all.\n"
        "unseen lists the tiles that you cannot see, and moves lists the game so far.\n" + LEGEND
    )

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._seated: int | None = None
        """Whose rack is on the screen."""

    def begin(self, rules: Scrabble, view: View, seating: Seating) -> None:
        if view.first_draw and not view.history and view.seat == seating.here[0]:
            self.console.say(tell_news(rules, view, seating.names))

    def take_turn(self, rules: Scrabble, view: View, seating: Seating, dice: Dice) -> Move:
        def understand(answer: str) -> Move | str:
            if answer.lower() == "unseen":
                return rules.tiles.spell(tell_unseen(view), brackets=True)
            if answer.lower() == "moves":
                told = "\n".join(tell_turn(turn, seating.names) for turn in view.history)
                return rules.tiles.spell(told) or "No move has been made."
            move = rules.read_move(answer, view)
            if view.must_answer and move == Pass():
                raise IllegalMove(MUST_ANSWER)
            rules.check(view, move)
            return move

        if view.seat != self._seated:
            self._seat(rules, view, seating)
        self.console.say(draw(rules, view, seating.names))
        if view.scoreless >= MAX_SCORELESS - rules.seats:
            self.console.say(f"Scoreless turns: {view.scoreless}. {MAX_SCORELESS} end the game.")
        if words := [rules.tiles.spell(word) for word in nameable(rules.options.challenge, view)]:
            self.console.say(
                f"The last play made {listed(words, 'and')}. To challenge only some words, "
                f"name them, as in: challenge {words[-1]}"
            )
        choices = "accept or challenge" if view.must_answer else "play or challenge"
        question = f"{printable(seating.names[view.seat])} to "
        question += choices if view.can_challenge else "play"
        while isinstance(answer := self.console.ask(question, understand), str):
            self.console.say(answer)
        return answer

    def tell_move(self, rules: Scrabble, view: View, seating: Seating) -> None:
        self.console.say(tell_news(rules, view, seating.names))

    def finish(
        self, rules: Scrabble, view: View, seating: Seating, reason: EndReason | None
    ) -> None:
        self.console.say(draw(rules, view, seating.names, secrets=False))
        if reason is EndReason.SCORELESS_TURNS:
            self.console.say(f"Game over: {MAX_SCORELESS} turns in a row were scoreless.")
        elif reason is EndReason.WENT_OUT:
            name = printable(seating.names[view.rack_sizes.index(0)])
            self.console.say(f"Game over: {name} went out.")

    def _seat(self, rules: Scrabble, view: View, seating: Seating) -> None:
        """Clear another's rack away, and say what this person may have missed."""
        if len(seating.here) > 1:
            self.console.hand_over(seating.names[view.seat])
        if self._seated is None or len(view.history) < rules.seats:
            self.console.say("Play across like 8d word, or down like d8 word.\n" + LEGEND)
            if rules.tiles.widest > 1:
                self.console.say("A tile in brackets is one tile. You may type it without them.")
        if self._seated is None and (news := news_of_list(rules)):
            self.console.say(news)
        for turn in view.history[1 - rules.seats :]:
            self.console.say(f"Before you: {rules.tiles.spell(tell_turn(turn, seating.names))}")
        self._seated = view.seat
