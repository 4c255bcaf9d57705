"""Battleship in line mode."""

from functools import partial

from tilenook.core import dialogue
from tilenook.core.chance import Dice
from tilenook.core.dialogue import Console, Seating
from tilenook.core.errors import IllegalMove
from tilenook.core.language import N_, _
from tilenook.core.rules import EndReason
from tilenook.core.settings import Settings
from tilenook.games.battleship import notation, questions, text
from tilenook.games.battleship.pieces import Cell, Fire, Move, Piece, Place, Shot, title
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.side import check_aim, check_count, check_on_map
from tilenook.games.battleship.view import View

_AGAIN = {N_("again"): True, N_("quit"): False}


class Dialogue(dialogue.Dialogue[Battleship, View, Move]):
    help = N_(
        "Give a cell as its row and column, like 2 7, or under classic rules B7.\n"
        "While placing, random places the rest of your fleet. While shooting, map shows it."
    )

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._on_screen: int | None = None
        """The seat whose own map can still be read on the screen."""
        self._drawn: dict[int, tuple[Shot, ...] | None] = {}
        """The shots on the attack map that each seat saw last. None while it is being asked."""

    def set_up(self, settings: Settings, dice: Dice) -> Settings:
        return questions.set_up(self.console, settings, dice)

    def begin(self, rules: Battleship, view: View, seating: Seating) -> None:
        placed = view.fleet and view.phase == "shooting"
        if placed and (view.mover is None or len(seating.here) == 1):
            self._show_own(view, seating)

    def take_turn(self, rules: Battleship, view: View, seating: Seating, dice: Dice) -> Move:
        if view.phase == "placing":
            return self._place(rules, view, seating, dice)
        self._hide_own(view, seating)
        if view.shots != self._drawn.get(view.seat, ()):  # After resuming, undo or `board`.
            self._show_attack(view, seating)
        self._drawn[view.seat] = None
        return self._fire(rules, view, seating)

    def tell_move(self, rules: Battleship, view: View, seating: Seating) -> None:
        mine = view.mover == view.seat
        name = seating.names[view.mover or 0]
        if shots := view.last_shots if mine else view.last_incoming:
            for shot in shots:
                self.console.say(text.format_shot(name, shot, rules.options))
            if mine and view.seat in seating.here:
                self._show_attack(view, seating)
        elif mine and view.seat in seating.here:
            self.console.say(_("Placed."))
            if not view.to_place:
                self._show_own(view, seating)
        elif view.phase != "placing" or view.turn != view.mover:
            self.console.say(_("{name} has placed a fleet.").format(name=name))

    def finish(
        self, rules: Battleship, view: View, seating: Seating, reason: EndReason | None
    ) -> None:
        self._on_screen = None
        if view.winner is None:
            if view.enemy_fleet:
                self.console.say(text.draw_enemy(view, seating.names))
            return
        if len(seating.here) > 1:
            self.console.say(text.draw_own(view, seating.names[view.seat]))
        if len(seating.here) > 1 or view.enemy_hit_points:
            self.console.say(text.draw_enemy(view, seating.names))
        shots = view.shots if view.winner == view.seat else view.incoming
        told = _("{name} sank the whole fleet in {shots}.")
        name = seating.names[view.winner]
        self.console.say(told.format(name=name, shots=text.format_shots(len(shots))))

    def again(self) -> bool:
        options = questions.YES_OR_NO | _AGAIN
        return questions.ask_option(self.console, _("Play again? (yes/no)"), options)

    def _place(self, rules: Battleship, view: View, seating: Seating, dice: Dice) -> Place:
        def read_cell(answer: str) -> Cell | None:
            if answer.lower() in ("random", "r", _("random").lower()):
                return None
            check_on_map(cell := notation.read_cell(answer, rules.options), rules.options)
            return cell

        kind, classic = view.to_place[0], rules.rule_set == "classic"
        self._show_own(view, seating)
        told = _("{name}, place your {ship} ({number} of {count}):").format(
            name=seating.names[view.seat],
            ship=title(kind),
            number=len(view.fleet) + 1,
            count=len(rules.options.fleet),
        )
        self.console.say(f"{told}\n{text.draw_piece(kind)}")
        if classic:
            where, how = (
                _("Its top or left end, like B7, or random"),
                _("Direction (across or down)"),
            )
        else:
            where = _("Row and column of its centre, or random")
            how = _("Rotation (0, 90, 180, 270 or 360)")
        while cell := self.console.ask(where, read_cell):
            rotation = self.console.ask(how, partial(notation.read_rotation, options=rules.options))
            move = Place((Piece(kind, cell, rotation),))
            try:
                rules.check(view, move)
            except IllegalMove as error:
                self.console.say(str(error))
            else:
                return move
        return view.random_placement(dice)

    def _fire(self, rules: Battleship, view: View, seating: Seating) -> Fire:
        def read_cells(answer: str) -> tuple[Cell, ...] | None:
            if answer.lower() == "map" and view.fleet:
                return None
            salvo = cells + notation.read_cells(answer, rules.options)
            check_aim(view, salvo)
            if len(salvo) > view.shots_due:
                check_count(salvo, view.shots_due)
            return salvo

        cells: tuple[Cell, ...] = ()
        while len(cells) < view.shots_due:
            question = _("{name}, your shot (row and column)")
            if view.shots_due > 1:
                question = _("{name}, your shot {number} of {count} (row and column)")
            question = question.format(
                name=seating.names[view.seat], number=len(cells) + 1, count=view.shots_due
            )
            if salvo := self.console.ask(question, read_cells):
                cells = salvo
            else:
                self._show_own(view, seating)
                self._hide_own(view, seating)
        return Fire(cells)

    def _show_attack(self, view: View, seating: Seating) -> None:
        self.console.say(text.draw_attack(view.options, seating.names[view.seat], view.shots))
        self._drawn[view.seat] = view.shots

    def _show_own(self, view: View, seating: Seating) -> None:
        anyone_may_be_looking = self._on_screen is not None or view.mover is not None
        if self._on_screen != view.seat and anyone_may_be_looking and len(seating.here) > 1:
            self.console.hand_over(seating.names[view.seat])
        self.console.say(text.draw_own(view, seating.names[view.seat]))
        self._on_screen = view.seat

    def _hide_own(self, view: View, seating: Seating) -> None:
        if self._on_screen is not None and len(seating.here) > 1:
            self.console.hand_over(seating.names[view.seat])
        self._on_screen = None
