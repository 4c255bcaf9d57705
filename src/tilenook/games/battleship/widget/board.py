"""The keys and clicks of Battleship, and what is said for them."""

from collections.abc import Sequence

from textual import events

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.errors import BadInput
from tilenook.core.text import counted
from tilenook.drawing import board
from tilenook.drawing.board import Host, Key
from tilenook.drawing.canvas import Canvas
from tilenook.games.battleship.notation import read_cell
from tilenook.games.battleship.pieces import MISS, Cell, Fire, Move, Piece, Place, title
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.side import check_aim
from tilenook.games.battleship.view import View
from tilenook.games.battleship.widget.dock import Dock
from tilenook.games.battleship.widget.keys import ALL_KEYS, GUIDE, STRIDES
from tilenook.games.battleship.widget.pane import Pane, middle
from tilenook.games.battleship.widget.report import last_round
from tilenook.games.battleship.widget.scene import Overlay, Scene


class Board(board.Board[Battleship, View, Move]):
    guide, all_keys = GUIDE, ALL_KEYS

    def __init__(self, game: Battleship, view: View, names: Sequence[str], host: Host) -> None:
        super().__init__(game, view, names, host)
        self._scene, self._dock = Scene(view, names), Dock(view)
        self._cursor = view.shots[-1].cell if view.shots else middle(view.size)
        self._aimed: list[Cell] = []
        self._chances: dict[Cell, float] = {}
        self._swapped = False
        self._dice: Dice | None = None
        self._follow_shots(view)

    def show(self, view: View, active: bool) -> None:
        old = self.view
        if view.fleet != old.fleet:
            undone = old.fleet[len(view.fleet) :] if active and not self.in_review else ()
            self._dock = Dock(view, undone)
        if (view.shots, view.phase) != (old.shots, old.phase):
            self._aimed, self._swapped = [], False
        if view.last_incoming != old.last_incoming or self.in_review:
            self._follow_shots(view)
        self._chances = {}
        super().show(view, active)
        if self._in_play and self._pane.hides(self._cursor):
            self._pane.follow(self._cursor)

    def show_hint(self, hint: Hint) -> None:
        self._take_up(self.game.read_move(hint.move))
        if not self._placing:
            options = self.game.options
            self._chances = {read_cell(m.move, options): m.value for m in hint.ranking.moves}
        super().show_hint(hint)

    def mark(self, played: Move | None, better: Move | None) -> None:
        for cell in _cells(better)[:1] + _cells(played)[:1]:
            self._pane.follow(cell)
        super().mark(played, better)

    def press(self, key: str) -> bool:
        if self.in_review and not self.active:
            return False
        try:
            if key in STRIDES:
                self._step(*STRIDES[key])
            elif key == "m" and self.view.fleet and not self._placing:
                self._swapped = not self._swapped
                self._pane.follow(self._cursor)
            elif not self._in_play:
                return False
            else:
                return self._place(key) if self._placing else self._shoot(key)
        except BadInput as error:
            self.host.say(str(error))
        return True

    def paste(self, text: str) -> None:
        """A move in notation. It waits for Enter."""
        if self.active:
            try:
                move = self.game.read_move(text, self.view)
                self.game.check(self.view, move)
                self._take_up(move)
            except BadInput as error:
                self.host.say(str(error))

    def caption(self) -> str:
        view, due = self.view, self.view.shots_due
        if self._placing:
            if not self._in_play:
                return "" if view.to_place else "Your fleet is placed."
            if ghost := self._ghost:
                return self._dock.fault(ghost) or f"Place your {title(ghost.kind)}."
            return "Enter starts the battle. To move a piece, go to it and press Space."
        if self._swapped and self._in_play:
            return "This is your own map. Press m to go back to your shots."
        if self._aimed:
            ending = "Enter fires." if len(self._aimed) == due else "Space drops one again."
            return f"{len(self._aimed)} of {counted(due, 'shot')} aimed. {ending}"
        opening = "Aim, and press Enter to fire." if due == 1 else f"Choose {due} cells to fire at."
        return last_round(view, self.names) or (opening if self.active else "")

    def keys(self) -> Sequence[Key]:
        swap = [Key("m", "swap maps", "m")] if self.view.fleet and not self._placing else []
        if not self._in_play or self._swapped:
            return [] if self.in_review else swap
        if self._placing:
            scatter = Key("x", "random", "x")
            if self._ghost:
                return Key("Enter", "place", "enter"), Key("r", "rotate", "r"), scatter
            return Key("Enter", "start", "enter"), Key("Space", "pick up", "space"), scatter
        fires = self.view.shots_due in (1, len(self._aimed))
        return Key("←↑→↓", "aim"), Key("Enter", "fire" if fires else "choose", "enter"), *swap

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._pane.cell_at(event.x, event.y)
        if cell and cell != self._cursor and self._in_play:
            self._cursor = cell
            self.host.update()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Where a terminal does not report hovering, the first click only aims."""
        cell = self._pane.cell_at(event.x, event.y)
        if not (cell and self._in_play):
            return
        if event.button == 3 and self._placing:
            self.host.press("r")
        elif event.button == 1 and cell == self._cursor:
            self.host.press("space")
        self._cursor = cell
        self.host.update()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(-3, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(3, sideways=event.shift or event.ctrl)

    def paint(self, canvas: Canvas) -> None:
        scrolls = not (self.in_review or self._placing) and self.view.size >= canvas.height
        overlay = Overlay(
            self._cursor if self._in_play or scrolls else None,
            self._aimed if self._in_play else (),
            self._chances,
            _cells(self.played),
            [] if self.better == self.played else _cells(self.better),
            self.in_review,
        )
        if self._placing:
            self._scene.paint_placing(canvas, self.view, self._dock, overlay)
        else:
            self._scene.paint_battle(canvas, self.view, overlay, swapped=self._swapped)

    @property
    def _placing(self) -> bool:
        return self.view.phase == "placing"

    @property
    def _in_play(self) -> bool:
        """A fleet or a salvo can be got ready while the other player thinks."""
        has_a_move = self.view.to_place if self._placing else self.view.phase == "shooting"
        return self.active or (bool(has_a_move) and not (self.finished or self.in_review))

    @property
    def _pane(self) -> Pane:
        return self._scene.own if self._placing or self._swapped else self._scene.target

    @property
    def _ghost(self) -> Piece | None:
        return self._dock.ghost(self._cursor) if self._placing else None

    def _step(self, down: int, right: int) -> None:
        row, column = ghost.cell if (ghost := self._ghost) else self._cursor
        last = self.view.size - 1
        self._go_to((min(max(row + down, 0), last), min(max(column + right, 0), last)))

    def _go_to(self, cell: Cell) -> None:
        self._cursor = cell
        self._pane.follow(cell)

    def _scroll(self, cells: int, *, sideways: bool) -> None:
        self._step(*((0, cells) if sideways else (cells, 0)))
        self.host.update()

    def _follow_shots(self, view: View) -> None:
        if view.last_incoming:
            self._scene.own.follow(max(view.last_incoming, key=lambda s: s.mark != MISS).cell)
        if view.shots and self.in_review:
            self._scene.target.follow(view.shots[-1].cell)

    def _place(self, key: str) -> bool:
        dock, ghost = self._dock, self._ghost
        if key in ("enter", "space") and ghost:
            dock.drop(ghost)
        elif key == "enter":
            self._submit(Place(tuple(dock.pieces)))
        elif key in ("space", "r") and not ghost:
            if not (piece := dock.piece_at(self._cursor)):
                raise BadInput("There is no piece here that can be moved.")
            self._hold(piece)
        elif key == "backspace" and dock.pieces:
            self._hold(dock.pieces[-1])
        elif key == "x":
            self._dice = self._dice or self.host.dice()
            dock.scatter(self._dice)
        elif key != "r":
            return False
        if key == "r":
            dock.turn()
        return True

    def _hold(self, piece: Piece) -> None:
        self._dock.hold(piece)
        self._go_to(piece.cell)

    def _shoot(self, key: str) -> bool:
        aimed, cursor, due = self._aimed, self._cursor, self.view.shots_due
        if key in ("escape", "backspace") and aimed:
            self._aimed = [] if key == "escape" else aimed[:-1]
        elif key in ("enter", "space", "escape") and self._swapped:
            self.press("m")
        elif key not in ("enter", "space"):
            return False
        elif key == "enter" and len(aimed) == due:
            self._submit(Fire(tuple(aimed)))
        elif cursor in aimed:
            aimed.remove(cursor)
        elif len(aimed) < due:
            check_aim(self.view, (cursor,))
            self._submit(Fire((cursor,))) if due == 1 else aimed.append(cursor)
        else:
            raise BadInput(f"All {due} shots are aimed. Enter fires, and Space drops one.")
        return True

    def _submit(self, move: Move) -> None:
        if not self.active:
            raise BadInput("It is not your turn yet.")
        self.host.play(move)

    def _take_up(self, move: Move) -> None:
        """Get this move ready, so that Enter makes it."""
        if isinstance(move, Fire):
            self._swapped, self._aimed = False, list(move.cells) if len(move.cells) > 1 else []
            self._go_to(move.cells[0])
        elif len(move.pieces) == 1:
            self._hold(move.pieces[0])
        else:
            self._dock = Dock(self.view, move.pieces)


def _cells(move: Move | None) -> list[Cell]:
    if isinstance(move, Place):
        return [cell for piece in move.pieces for cell in piece.cells]
    return list(move.cells) if move else []
