"""The keys and clicks of Battleship, and what is said for them."""

from typing import Any

from textual import events
from textual.geometry import Size

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import sentences
from tilenook.drawing import board
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import ARROWS, key, legend
from tilenook.games.battleship.coach.units import unpack_heat
from tilenook.games.battleship.fleet_draft import FleetDraft
from tilenook.games.battleship.notation import read_cell
from tilenook.games.battleship.pieces import MISS, Cell, Fire, Move, Piece, Place, title
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.side import check_aim
from tilenook.games.battleship.text import format_last_round, format_shots
from tilenook.games.battleship.view import View
from tilenook.games.battleship.widget.layout import lay_out
from tilenook.games.battleship.widget.map_window import MapWindow, middle
from tilenook.games.battleship.widget.painter import Overlay, Painter

_LEAPS = zip(("home", "pageup", "end", "pagedown"), ARROWS.values(), strict=True)


class Board(board.Board[Battleship, View, Move]):
    BINDINGS = [
        legend(
            "←↑→↓",
            "aim",
            N_("aim"),
            N_("Move. So do w a s d, h j k l and the mouse. Shift moves by 5"),
        ),
        *(
            key(f"{name},{letter},{other}", f"step{step}")
            for (name, step), letter, other in zip(ARROWS.items(), "awds", "hklj", strict=True)
        ),
        *(key(f"shift+{name}", f"step({5 * r}, {5 * c})") for name, (r, c) in ARROWS.items()),
        *(key(name, f"step({10 * r}, {10 * c})") for name, (r, c) in _LEAPS),
        key("space", "pick_up_instead"),
        key("enter,space", "place", N_("place"), N_("Place a piece. Enter then starts the battle")),
        key("enter", "start", N_("start")),
        key(
            "space",
            "pick_up",
            N_("pick up"),
            N_("Pick up a piece; choose or drop a cell of a salvo"),
        ),
        key("r", "rotate", N_("rotate"), N_("Rotate the piece. So does a right click")),
        key("x", "scatter", N_("random"), N_("Place the rest at random; again, for a new layout")),
        key(
            "backspace", "take_back", help=N_("Take back the last piece, or the salvo's last cell")
        ),
        key("escape", "drop_salvo"),
        key("enter,space,escape", "swap_back"),
        key("enter", "fire", N_("fire"), N_("Fire")),
        key("enter,space", "choose", N_("choose")),
        key("m", "swap", N_("swap maps"), N_("Swap the maps, to look over your own")),
    ]
    not_in_puzzles = "place", "pick_up", "rotate", "scatter", "take_back", "swap"

    def __init__(self, rules: Battleship, view: View, *others: Any, **options: Any) -> None:
        super().__init__(rules, view, *others, **options)
        self._painter, self._draft = Painter(view, self.names), FleetDraft(view)
        self._cursor = view.shots[-1].cell if view.shots else middle(view.size)
        self._aimed: list[Cell] = []
        self._chances: dict[Cell, float] = {}
        self._swapped = False
        self._ready: tuple[Piece, ...] = ()
        """A fleet that was offered before its turn, and is played when that comes."""
        self._dice: Dice | None = None
        self._follow_shots(view)

    def show(self, view: View, active: bool) -> None:
        old = self.view
        if view.fleet != old.fleet:
            undone = old.fleet[len(view.fleet) :] if active and not self.in_review else ()
            self._draft, self._ready = FleetDraft(view, undone), ()
        if (view.shots, view.phase) != (old.shots, old.phase):
            self._aimed, self._swapped = [], False
        if view.last_incoming != old.last_incoming or self.in_review:
            self._follow_shots(view)
        self._chances = {}
        super().show(view, active)
        if self._in_play and self._window.hides(self._cursor):
            self._window.follow(self._cursor)
        if active and self._is_ready:
            self._ready = ()
            self.call_later(self.action_start)

    def draft(self) -> str:
        pieces = tuple(self._draft.pieces)
        return self.rules.write_move(Place(pieces)) if pieces and self._in_play else ""

    def restore_draft(self, text: str) -> None:
        move = self.rules.read_move(text, self.view)
        self.rules.check(self.view, move)
        if isinstance(move, Place):
            self._draft = FleetDraft(self.view, move.pieces)
            self._go_to(self._draft.room_near(self._cursor))

    def show_hint(self, hint: Hint) -> None:
        self._take_up(self.rules.read_move(hint.move))
        if not self._placing:
            options = self.rules.options
            self._chances = {read_cell(m.move, options): m.value for m in hint.ranking.moves}
        super().show_hint(hint)

    def point_at(self, cells: tuple[Cell, ...]) -> None:
        for cell in cells[-1:] + cells[:1]:
            self._window.follow(cell)
        super().point_at(cells)

    def mark(self, played: Move | None, better: Move | None, heat: bytes = b"") -> None:
        for cell in _cells(better)[:1] + _cells(played)[:1]:
            self._window.follow(cell)
        self._chances = unpack_heat(heat)
        super().mark(played, better, heat)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        placing = self._in_play and self._placing
        shooting = self._in_play and not self._placing
        aiming = shooting and not self._swapped
        return {
            "aim": aiming,
            "place": placing and bool(self._preview),
            "pick_up_instead": placing and bool(self._draft.piece_under(self._cursor)),
            "start": placing,
            "pick_up": placing and not self._preview,
            "rotate": placing,
            "scatter": placing,
            "take_back": bool(self._draft.pieces if placing else shooting and self._aimed),
            "drop_salvo": shooting and bool(self._aimed),
            "swap_back": shooting and self._swapped,
            "fire": aiming and self.view.shots_due in (1, len(self._aimed)),
            "choose": aiming,
            "swap": bool(self.view.fleet) and not self._placing,
        }.get(action, True)

    def action_step(self, down: int, right: int) -> None:
        row, column = preview.cell if (preview := self._preview) else self._cursor
        last = self.view.size - 1
        self._go_to((min(max(row + down, 0), last), min(max(column + right, 0), last)))

    def action_place(self) -> None:
        assert self._preview
        self._draft.drop(placed := self._preview)
        self._go_to(self._draft.room_near(placed.cell))

    def action_start(self) -> None:
        fleet = tuple(self._draft.pieces)
        if self.active:
            self.page.play(Place(fleet))
        else:
            self._ready = fleet

    def action_pick_up(self) -> None:
        if not (piece := self._draft.piece_under(self._cursor)):
            raise BadInput(_("There is no piece here that can be moved."))
        self._hold(piece)

    action_pick_up_instead = action_pick_up

    def action_rotate(self) -> None:
        if not self._preview:
            self.action_pick_up()
        self._draft.turn()

    def action_scatter(self) -> None:
        self._dice = self._dice or self.page.dice()
        self._draft.scatter(self._dice)

    def action_take_back(self) -> None:
        self._hold(self._draft.pieces[-1]) if self._placing else self._aimed.pop()

    def action_drop_salvo(self) -> None:
        self._aimed = []

    def action_swap(self) -> None:
        self._swapped = not self._swapped
        self._window.follow(self._cursor)

    action_swap_back = action_swap

    def action_fire(self) -> None:
        self._submit(Fire(tuple(self._aimed))) if self._aimed else self.action_choose()

    def action_choose(self) -> None:
        aimed, cursor, due = self._aimed, self._cursor, self.view.shots_due
        if cursor in aimed:
            aimed.remove(cursor)
        elif len(aimed) < due:
            check_aim(self.view, (cursor,))
            self._submit(Fire((cursor,))) if due == 1 else aimed.append(cursor)
        else:
            message = _("All {due} shots are aimed. Enter fires, and Space drops one.")
            raise BadInput(message.format(due=due))

    def paste(self, text: str) -> None:
        """A move in notation. It waits for Enter."""
        if self.active:
            self.rules.check(self.view, move := self.rules.read_move(text, self.view))
            self._take_up(move)

    def caption(self) -> str:
        view, due = self.view, self.view.shots_due
        if self._placing:
            if not self._in_play:
                return "" if view.to_place else _("Your fleet is placed.")
            if preview := self._preview:
                fault = self._draft.fault(preview)
                if under := self._draft.piece_under(self._cursor):
                    message = _("Space picks up the {ship}.")
                    return sentences(fault, message.format(ship=title(under.kind)))
                return fault or _("Place your {ship}.").format(ship=title(preview.kind))
            if self._is_ready:
                return _("Your fleet is ready.")
            return _("Enter starts the battle. To move a piece, go to it and press Space.")
        if self._swapped and self._in_play:
            return _("This is your own map. Press m to go back to your shots.")
        if self._aimed:
            ending = _("Enter fires.") if len(self._aimed) == due else _("Space drops one again.")
            message = _("{count} of {shots} aimed.")
            aimed = message.format(count=len(self._aimed), shots=format_shots(due))
            return sentences(aimed, ending)
        message = ngettext("Choose {n} cell to fire at.", "Choose {n} cells to fire at.", due)
        opening = _("Aim, and press Enter to fire.") if due == 1 else message.format(n=due)
        news = format_last_round(view, self.names)
        if self.active and (not news or view.options.salvo == "ships"):
            return sentences(news, opening)
        return news

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._window.cell_at(event.x, event.y)
        if cell and cell != self._cursor and self._in_play:
            self._cursor = cell
            self.page.update()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Where a terminal does not report hovering, the first click only aims."""
        cell = self._window.cell_at(event.x, event.y)
        if not (cell and self._in_play):
            return
        if event.button == 3 and self._placing:
            self.page.services.send_key("r")
        elif event.button == 1 and cell == self._cursor:
            self.page.services.send_key("space")
        self._cursor = cell
        self.page.update()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(-3, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(3, sideways=event.shift or event.ctrl)

    def scale(self, room: Size) -> int:
        return lay_out(room, self.view.size, two_maps=False).main.area.area

    def paint(self, canvas: Canvas) -> None:
        scrolls = not (self.in_review or self._placing) and self.view.size >= canvas.height
        overlay = Overlay(
            self._cursor if self._in_play or scrolls else None,
            self._aimed if self._in_play else (),
            self._chances,
            _cells(self.played),
            [] if self.better == self.played else _cells(self.better),
            self.pointed,
            self.in_review,
        )
        if self._placing:
            self._painter.paint_placing(canvas, self.view, self._draft, overlay)
        else:
            self._painter.paint_battle(
                canvas, self.view, overlay, swapped=self._swapped, puzzle_panel=self.puzzle_panel
            )

    @property
    def _placing(self) -> bool:
        return self.view.phase == "placing"

    @property
    def _is_ready(self) -> bool:
        return bool(self._ready) and self._ready == tuple(self._draft.pieces)

    @property
    def _in_play(self) -> bool:
        """A fleet or a salvo can be got ready while the other player thinks."""
        has_a_move = self.view.to_place if self._placing else self.view.phase == "shooting"
        return self.active or (bool(has_a_move) and not (self.finished or self.in_review))

    @property
    def _window(self) -> MapWindow:
        return self._painter.own if self._placing or self._swapped else self._painter.target

    @property
    def _preview(self) -> Piece | None:
        return self._draft.preview(self._cursor) if self._placing else None

    def _go_to(self, cell: Cell) -> None:
        self._cursor = cell
        self._window.follow(cell)

    def _scroll(self, cells: int, *, sideways: bool) -> None:
        self.action_step(*((0, cells) if sideways else (cells, 0)))
        self.page.update()

    def _follow_shots(self, view: View) -> None:
        if view.last_incoming:
            self._painter.own.follow(max(view.last_incoming, key=lambda s: s.mark != MISS).cell)
        if view.shots and self.in_review:
            self._painter.target.follow(view.shots[-1].cell)

    def _hold(self, piece: Piece) -> None:
        self._draft.hold(piece)
        self._go_to(piece.cell)

    def _submit(self, move: Move) -> None:
        if not self.active:
            raise BadInput(_("It is not your turn yet."))
        self.page.play(move)

    def _take_up(self, move: Move) -> None:
        """Get this move ready, so that Enter makes it."""
        if isinstance(move, Fire):
            self._swapped, self._aimed = False, list(move.cells) if len(move.cells) > 1 else []
            self._go_to(move.cells[0])
        elif len(move.pieces) == 1:
            self._hold(move.pieces[0])
        else:
            self._draft = FleetDraft(self.view, move.pieces)


def _cells(move: Move | None) -> list[Cell]:
    if isinstance(move, Place):
        return [cell for piece in move.pieces for cell in piece.cells]
    return list(move.cells) if move else []
