"""The keys and clicks of Scrabble, and what is shown for them."""

from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakSet

from textual import events

from tilenook.core.engine import Hint
from tilenook.core.errors import BadInput
from tilenook.drawing import board
from tilenook.drawing.board import Host, Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import STEPS, Face, glaring
from tilenook.games.scrabble.board import EMPTY, Move, Pass, Square, tile_at
from tilenook.games.scrabble.rules import MOST_SCORELESS, Scrabble, View
from tilenook.games.scrabble.text import news_of_list, tell_turn
from tilenook.games.scrabble.widget import faces
from tilenook.games.scrabble.widget.hand import Hand
from tilenook.games.scrabble.widget.panel import Panel
from tilenook.games.scrabble.widget.scene import Scene

_RACK_KEYS = {"-": "exchange", ".": "pass", "/": "shuffle", ",": "sort"}
_PAGES = {"pageup": 5, "pagedown": -5}
_told_of_list = WeakSet[Scrabble]()
"""Each seat has a board, and only the first to move tells the news."""


class Board(board.Board[Scrabble, View, Move]):
    guide = (
        "Make a word across or down that joins the tiles on the board; the first covers the star. "
        "2L and 3L multiply a new letter, 2W and 3W the word, and using all seven tiles adds 50. "
        f"The game ends when a player goes out, or after {MOST_SCORELESS} scoreless turns. "
        "Letters type tiles here, so leave with Esc and undo with Ctrl-Z."
    )
    all_keys = (
        Key("← ↑ → ↓ Space", "Move and turn the cursor, with any word typed. Or click"),
        Key("a-z, 1-7", "Lay a tile. A blank stands in for a letter that you lack"),
        Key("Shift+letter", "Lay a blank, even though you hold the letter"),
        Key("Enter", "Play. Backspace takes a letter back, and Esc all of them"),
        Key("-  .", "Exchange tiles; pass"),
        Key("/  ,", "Shuffle the rack; sort it, or put the typed tiles first"),
        Key("PgUp PgDn", "Scroll the moves"),
    )

    def __init__(self, game: Scrabble, view: View, names: Sequence[str], host: Host) -> None:
        super().__init__(game, view, names, host)
        self._hand = Hand(game, view)
        self._panel = Panel(names)
        self._news = ""
        """Of the word list, until the first key."""

    def show(self, view: View, active: bool) -> None:
        if view != self.view:
            self._panel.scrolled = 0
            self._hand.follow(view)
        if active and not self.in_review and self.game not in _told_of_list:
            _told_of_list.add(self.game)
            self._news = news_of_list(self.game)
        super().show(view, active)

    def show_hint(self, hint: Hint) -> None:
        self._hand.take_up(self.game.read_move(hint.move))
        super().show_hint(hint)

    def press(self, key: str) -> bool:
        self._news = ""
        if key in _PAGES:
            self._panel.scrolled += _PAGES[key]
            return True
        try:
            return self._in_play and self._act(key)
        except BadInput as error:
            self.host.say(str(error))
            return True

    def paste(self, text: str) -> None:
        """A move in notation, or a bare word. It waits for Enter."""
        if not self._in_play:
            return
        try:
            if text.isalpha():
                self._hand.type(text.lower())
            else:
                self._hand.take_up(self.game.read_move(text, self.view))
        except BadInput as error:
            self.host.say(str(error))

    def caption(self) -> str:
        view, hand = self.view, self._hand
        if self._in_play and hand.busy:
            only_old_tiles = hand.draft.typed and not hand.laid.placement
            return "Type on, to add tiles of your own." if only_old_tiles else hand.describe()
        if self._news:
            return self._news
        if not view.history:
            opening = "Type a word, and press Enter. The arrow keys move it and Space turns it."
            return opening if self.active else ""
        told = tell_turn(view.history[-1], self.names)
        if self.active and view.scoreless >= MOST_SCORELESS - self.game.seats:
            return f"{told} Scoreless turns: {view.scoreless} of {MOST_SCORELESS}."
        return told

    def keys(self) -> Sequence[Key]:
        hand = self._hand
        if not self._in_play:
            return ()
        turn = Key("Space", "down" if hand.draft.across else "across", "space")
        if hand.exchanging or hand.passing:
            return Key("Enter", "confirm", "enter"), Key("Bksp", "take back", "backspace")
        if hand.busy:
            return Key("Enter", "play", "enter"), turn, Key("Bksp", "take back", "backspace")
        return Key("a-z", "type"), Key("←↑→↓", "move"), turn

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._panel.scrolled += 1
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._panel.scrolled -= 1
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        scene, view, look = Scene(canvas), self.view, self.look
        squares = faces.board_faces(view, self.game.tiles, look, chequered=not scene.large)
        better = None if self.better == self.played else self.better
        squares |= faces.marked_faces(self.played, better, look)
        cursor = self._paint_draft(scene, squares) if self._in_play else None
        scene.paint_board(squares, cursor, self._click_square)
        self._paint_rack(scene)
        if not self._in_play:
            scene.paint_legend(faces.legend(self.played, better, look))
        elif not self._hand.exchanging:
            scene.paint_keys(_RACK_KEYS, self.host.press)
        self._panel.paint(canvas, scene.panel, view, None if self.finished else view.turn)

    @property
    def _in_play(self) -> bool:
        """A word can be got ready while another player thinks."""
        waiting = not (self.finished or self.in_review or self.view.turn is None)
        return self.active or waiting

    def _act(self, key: str) -> bool:
        hand = self._hand
        start, across, _ = hand.draft
        if key in STEPS:
            hand.aim((start[0] + STEPS[key][0], start[1] + STEPS[key][1]), across)
        elif key == "space":
            hand.aim(start, not across)
        elif key == "enter":
            self._submit()
        elif key in ("backspace", "delete"):
            hand.take_back()
        elif (key == "escape" and hand.busy) or (key == "-" and hand.exchanging):
            hand.clear()
        elif key == "-":
            hand.begin_exchange()
        elif key == ".":
            hand.take_up(Pass())
        elif key in ("/", ",") and not hand.exchanging:
            hand.rack.shuffle() if key == "/" else hand.rack.arrange(hand.laid.tiles)
        elif len(key) == 1 and key in "1234567":
            hand.pick(int(key) - 1)
        elif len(key) == 1 and key.isalpha():
            hand.type(key)
        else:
            return False
        return True

    def _submit(self) -> None:
        if not self.active:
            self.host.say("It is not your turn yet.")
        elif not self._hand.busy:
            self.host.say("Type a word first. To pass, press the full stop.")
        elif self.host.play(self._hand.move()):
            self._hand.clear()

    def _click_square(self, square: Square) -> None:
        """A second click turns the cursor."""
        start, across, _ = self._hand.draft
        if self._in_play:
            with suppress(BadInput):
                self._hand.aim(square, across != (square == start))
            self.host.update()

    def _paint_draft(self, scene: Scene, squares: dict[Square, Face]) -> Square:
        hand, look = self._hand, self.look
        placement, cursor, _ = hand.laid
        if placement:
            score, fault = hand.appraise()
            colour = look.bad if fault else look.good
            squares |= faces.draft_faces(placement, self.game.tiles, look.text if fault else colour)
            points = "" if score is None else f" {score}"
            sign = "✗" if fault else "✓" if look.unicode else "OK"
            scene.paint_score(f"{sign}{points}", glaring(colour, look))
        if cursor in squares and not (hand.exchanging or hand.passing):
            arrow = "▶" if hand.draft.across else "▼"
            tile = tile_at(self.view.board, cursor)
            squares[cursor] = Face(f" {tile}{arrow}" if tile else arrow, glaring(look.accent, look))
        return cursor

    def _paint_rack(self, scene: Scene) -> None:
        hand, look, view, tiles = self._hand, self.look, self.view, self.game.tiles
        chosen = hand.swapping if self._in_play else None
        away = hand.rack.places_of(hand.laid.tiles) if self._in_play else []
        gap = faces.square_face(EMPTY, look)
        rack = [
            gap._replace(text=faces.tile_text(tile, tiles))
            if place in away or place in (chosen or ())
            else faces.tile_face(tile, tiles, look)
            for place, tile in enumerate(hand.rack.tiles)
        ]
        unknown = [gap._replace(text="·")] * (view.rack_sizes[view.seat] - len(rack))
        scene.paint_rack(rack + unknown, chosen, self._click_tile)

    def _click_tile(self, place: int) -> None:
        if self._in_play:
            self.host.press(f"{place + 1}")
