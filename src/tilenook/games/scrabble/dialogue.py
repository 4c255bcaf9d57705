"""Scrabble in line mode."""

from tilenook.core import dialogue
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Seating
from tilenook.core.text import printable
from tilenook.games.scrabble.board import Move
from tilenook.games.scrabble.rules import MOST_SCORELESS, Scrabble, View
from tilenook.games.scrabble.text import LEGEND, draw, news_of_list, tell_turn, tell_unseen


class Dialogue(dialogue.Dialogue[Scrabble, View, Move]):
    help = (
        "8d word plays across from row 8, column D, and d8 word plays down. Type the whole word.\n"
        "A blank stands in for a letter that you lack. To choose its place, type 8D WoRD.\n"
        "-abc exchanges those tiles, and - passes.\n"
        "unseen lists the tiles that you cannot see, and moves lists the game so far.\n" + LEGEND
    )

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._seated: int | None = None
        """Whose rack is on the screen."""

    def take_turn(self, game: Scrabble, view: View, seating: Seating, dice: Dice) -> Move:
        def understand(answer: str) -> Move | str:
            if answer.lower() == "unseen":
                return tell_unseen(view)
            if answer.lower() == "moves":
                told = "\n".join(tell_turn(turn, seating.names) for turn in view.history)
                return told or "No move has been made."
            move = game.read_move(answer, view)
            game.check(view, move)
            return move

        if view.seat != self._seated:
            self._seat(game, view, seating)
        self.console.say(draw(game, view, seating.names))
        if view.scoreless >= MOST_SCORELESS - game.seats:
            self.console.say(f"Scoreless turns: {view.scoreless}. {MOST_SCORELESS} end the game.")
        question = f"{printable(seating.names[view.seat])} to play"
        while isinstance(answer := self.console.ask(question, understand), str):
            self.console.say(answer)
        return answer

    def report(self, game: Scrabble, view: View, seating: Seating) -> None:
        self.console.say(tell_turn(view.history[-1], seating.names))

    def finish(self, game: Scrabble, view: View, seating: Seating) -> None:
        self.console.say(draw(game, view, seating.names, secrets=False))
        if view.scoreless >= MOST_SCORELESS:
            self.console.say(f"Game over: {MOST_SCORELESS} turns in a row were scoreless.")
        elif 0 in view.rack_sizes:
            name = printable(seating.names[view.rack_sizes.index(0)])
            self.console.say(f"Game over: {name} went out.")

    def _seat(self, game: Scrabble, view: View, seating: Seating) -> None:
        """Clear another's rack away, and say what this person may have missed."""
        if len(seating.here) > 1:
            self.console.hand_over(seating.names[view.seat])
        if self._seated is None or len(view.history) < game.seats:
            self.console.say("Play across like 8d word, or down like d8 word.\n" + LEGEND)
        if self._seated is None and (news := news_of_list(game)):
            self.console.say(news)
        for turn in view.history[1 - game.seats :]:
            self.console.say(f"Before you: {tell_turn(turn, seating.names)}")
        self._seated = view.seat
