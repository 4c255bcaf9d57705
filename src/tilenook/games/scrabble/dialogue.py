"""Scrabble in line mode."""

import textwrap

from tilenook.core import dialogue
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Seating
from tilenook.core.errors import IllegalMove
from tilenook.core.language import N_, _
from tilenook.core.rules import EndReason
from tilenook.core.text import listed, printable
from tilenook.games.scrabble.board import Move, Pass
from tilenook.games.scrabble.challenges import MUST_ANSWER, nameable
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.text import (
    LEGEND,
    draw,
    format_news,
    format_turn,
    format_unseen,
    news_of_list,
)
from tilenook.games.scrabble.twos import two_letter_words


class Dialogue(dialogue.Dialogue[Scrabble, View, Move]):
    help = N_(
        "8d word plays across from row 8, column D, and d8 word plays down. Type the whole word.\n"
        "A blank stands in for a letter that you lack. To choose its place, type 8D WoRD.\n"
        "-abc exchanges those tiles, and - passes.\n"
        "In a game with challenges, challenge doubts the last play and accept lets it stand.\n"
        "Under five-per-word, challenge cat doubts that word, and challenge alone doubts all.\n"
        "unseen lists the tiles that you cannot see, and moves lists the game so far.\n"
        "twos lists the two-letter words.\n"
        "Premiums: ' double letter, \" triple letter, - double word, = triple word."
    )

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._seated: int | None = None
        """Whose rack is on the screen."""

    def begin(self, rules: Scrabble, view: View, seating: Seating) -> None:
        if view.first_draw and not view.history and view.seat == seating.here[0]:
            self.console.say(format_news(rules, view, seating.names))

    def take_turn(self, rules: Scrabble, view: View, seating: Seating, dice: Dice) -> Move:
        def understand(answer: str) -> Move | str:
            if answer.lower() == "unseen":
                return rules.tiles.spell(format_unseen(view), brackets=True)
            if answer.lower() == "twos":
                return textwrap.fill(" ".join(two_letter_words(rules)))
            if answer.lower() == "moves":
                told = "\n".join(format_turn(turn, seating.names) for turn in view.history)
                return rules.tiles.spell(told) or _("No move has been made.")
            move = rules.read_move(answer, view)
            if view.must_answer and move == Pass():
                raise IllegalMove(_(MUST_ANSWER))
            rules.check(view, move)
            return move

        if view.seat != self._seated:
            self._seat(rules, view, seating)
        self.console.say(draw(rules, view, seating.names))
        if view.scoreless >= MAX_SCORELESS - rules.seats:
            message = _("Scoreless turns: {scoreless}. {most} end the game.")
            self.console.say(message.format(scoreless=view.scoreless, most=MAX_SCORELESS))
        if words := [rules.tiles.spell(word) for word in nameable(rules.options.challenge, view)]:
            message = _(
                "The last play made {words}. To challenge only some words, name them, as in: "
                "challenge {word}"
            )
            self.console.say(message.format(words=listed(words, "and"), word=words[-1]))
        question = _("{name} to play or challenge") if view.can_challenge else _("{name} to play")
        if view.must_answer:
            question = _("{name} to accept or challenge")
        question = question.format(name=printable(seating.names[view.seat]))
        while isinstance(answer := self.console.ask(question, understand), str):
            self.console.say(answer)
        return answer

    def tell_move(self, rules: Scrabble, view: View, seating: Seating) -> None:
        self.console.say(format_news(rules, view, seating.names))

    def finish(
        self, rules: Scrabble, view: View, seating: Seating, reason: EndReason | None
    ) -> None:
        self.console.say(draw(rules, view, seating.names, secrets=False))
        if reason is EndReason.SCORELESS_TURNS:
            message = _("Game over: {most} turns in a row were scoreless.")
            self.console.say(message.format(most=MAX_SCORELESS))
        elif reason is EndReason.WENT_OUT:
            name = printable(seating.names[view.rack_sizes.index(0)])
            self.console.say(_("Game over: {name} went out.").format(name=name))

    def _seat(self, rules: Scrabble, view: View, seating: Seating) -> None:
        """Clear another's rack away, and say what this person may have missed."""
        if len(seating.here) > 1:
            self.console.hand_over(seating.names[view.seat])
        if self._seated is None or len(view.history) < rules.seats:
            self.console.say(_("Play across like 8d word, or down like d8 word."))
            self.console.say(_(LEGEND))
            if rules.tiles.widest > 1:
                self.console.say(_("A tile in brackets is one tile. You may type it without them."))
        if self._seated is None and (news := news_of_list(rules)):
            self.console.say(news)
        for turn in view.history[1 - rules.seats :]:
            news = rules.tiles.spell(format_turn(turn, seating.names))
            self.console.say(_("Before you: {news}").format(news=news))
        self._seated = view.seat
