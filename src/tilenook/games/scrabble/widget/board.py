"""The keys and clicks of Scrabble, and what is shown for them."""

from contextlib import suppress
from typing import Any
from weakref import WeakSet

from textual import events
from textual.geometry import Size

from tilenook.core.engine import Hint
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.text import sentences
from tilenook.drawing import board
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import CellStyle, highlighted
from tilenook.drawing.keys import ARROWS, key, legend
from tilenook.games.scrabble.board import (
    EMPTY,
    Accept,
    Challenge,
    Move,
    Pass,
    Play,
    Square,
    fit,
    tile_at,
)
from tilenook.games.scrabble.definitions import format_meanings, words_of
from tilenook.games.scrabble.drafting.move_draft import MoveDraft
from tilenook.games.scrabble.notation import place_of
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.text import format_near_end, format_recent, news_of_list
from tilenook.games.scrabble.tiles import MIDDLE_DOT, RACK_SIZE
from tilenook.games.scrabble.twos import two_letter_words
from tilenook.games.scrabble.widget import cell_styles
from tilenook.games.scrabble.widget.painter import Painter, cell_size
from tilenook.games.scrabble.widget.panel import Panel, paint_twos

_RACK_KEYS = [
    key("-", "exchange", help=N_("Exchange tiles")),
    key(".", "pass", help=N_("Pass")),
    key("/", "shuffle", help=N_("Shuffle the rack")),
    key("comma", "sort", help=N_("Sort the rack, or put the typed tiles first")),
    key("#", "twos", help=N_("Show or hide the two-letter words, unless there are challenges")),
]
_UNDER_THE_RACK = N_("exchange"), N_("pass"), N_("shuffle"), N_("sort"), N_("twos")
"""Those keys are shown there by their actions' names, so the catalogue must have them."""
_NO_WORD = "exchange", "pass"
_told_of_list = WeakSet[Scrabble]()
"""Each seat has a board, and only the first to move tells the news."""


class Board(board.Board[Scrabble, View, Move]):
    guide = N_("Letters type tiles here, so leave with Esc and undo with Ctrl-Z.")
    marks_overlap = True
    BINDINGS = [
        key("enter", "confirm", N_("confirm")),
        key("enter", "play", N_("play"), N_("Play the word")),
        key("enter", "submit"),
        key(
            "!",
            "challenge",
            N_("challenge it"),
            N_("In a game with challenges, challenge the last play"),
        ),
        key(
            "+",
            "accept",
            N_("accept it"),
            N_("Accept the last play. Making your own move accepts it too"),
        ),
        legend(
            "a-z",
            "begin",
            N_("type"),
            N_("Lay a tile. A blank stands in for a letter that you lack"),
        ),
        legend("Shift+a-z", "begin", help=N_("Lay a blank, even though you hold the letter")),
        legend("1-7", "begin", help=N_("Lay the tile at that place on the rack")),
        # The same keys choose the words of a challenge, and seven tiles can make eight.
        *(key(str(place + 1), f"pick({place})") for place in range(RACK_SIZE + 1)),
        legend("←↑→↓", "begin", N_("move"), N_("Move the cursor, with any word typed. Or click")),
        *(key(name, f"step{step}") for name, step in ARROWS.items()),
        key("space", "turn_down", N_("go down"), N_("Turn the cursor, with any word typed")),
        key("space", "turn_across", N_("go across")),
        key("backspace,delete", "take_back", N_("take back"), N_("Take a letter back")),
        key("escape", "clear", help=N_("Take all the letters back")),
        *_RACK_KEYS,
        key(
            "=", "define", help=N_("Tell what the words under the cursor mean, or the last play's")
        ),
        key("pageup", "scroll(5)", help=N_("Scroll the moves. PgDn scrolls back")),
        key("pagedown", "scroll(-5)"),
    ]
    not_in_puzzles = "challenge", "accept", "scroll(5)", *_NO_WORD

    def __init__(self, rules: Scrabble, view: View, *others: Any, **options: Any) -> None:
        super().__init__(rules, view, *others, **options)
        self._draft = MoveDraft(rules, view)
        self._panel = Panel(self.names, rules.tiles)
        self._picked: Play | None = None
        self._twos: tuple[str, ...] = ()
        """The two-letter words, while they are shown."""
        self._news = ""
        """What there is to say of the word list, until a move is begun."""

    def show(self, view: View, active: bool) -> None:
        if view != self.view:
            self._panel.scrolled = 0
            self._draft.follow(view)
        if active and not self.in_review and self.rules not in _told_of_list:
            _told_of_list.add(self.rules)
            self._news = news_of_list(self.rules)
        super().show(view, active)

    def draft(self) -> str:
        return self._draft.write() if self._in_play else ""

    def restore_draft(self, text: str) -> None:
        self._draft.restore(text)

    def show_hint(self, hint: Hint) -> None:
        self._draft.take_up(self.rules.read_move(hint.move))
        super().show_hint(hint)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        draft, no_word = self._draft, self._draft.exchanging or bool(self._draft.ready)
        can_answer = self.active and self.view.can_challenge and not draft.busy
        return action in ("scroll", "define") or (
            self._in_play
            and {
                "confirm": no_word,
                "play": draft.busy,
                "challenge": can_answer,
                "accept": can_answer,
                "begin": not (draft.busy or can_answer),
                "turn_down": draft.word.across and not no_word,
                "turn_across": not no_word,
                "take_back": draft.busy,
                "clear": draft.busy,
                **dict.fromkeys(_NO_WORD, not self.puzzle_panel),
                "shuffle": not draft.exchanging,
                "sort": not draft.exchanging,
            }.get(action, True)
        )

    def type_character(self, character: str) -> bool:
        if typed := self._in_play and (character.isalpha() or character == MIDDLE_DOT):
            self._draft.type(character)
        return typed

    def action_submit(self) -> None:
        if not self.active:
            self.page.say(_("It is not your turn yet."))
        elif not self._draft.busy and self.view.must_answer:
            self._draft.take_up(Accept())
        elif not self._draft.busy:
            self.page.say(
                _("Type a word first.")
                if self.puzzle_panel
                else _("Type a word first. To pass, press the full stop.")
            )
        elif self.page.play(self._draft.move()):
            self._draft.clear()

    action_play = action_confirm = action_submit

    def action_pick(self, place: int) -> None:
        self._draft.pick(place)

    def action_step(self, down: int, right: int) -> None:
        (row, column), across, __ = self._draft.word
        self._draft.aim((row + down, column + right), across)

    def action_turn_down(self) -> None:
        self._draft.aim(self._draft.word.start, not self._draft.word.across)

    action_turn_across = action_turn_down

    def action_take_back(self) -> None:
        self._draft.take_back()

    def action_clear(self) -> None:
        self._draft.clear()

    def action_exchange(self) -> None:
        self._draft.clear() if self._draft.exchanging else self._draft.begin_exchange()

    def action_pass(self) -> None:
        self._draft.take_up(Accept() if self.view.must_answer else Pass())

    def action_challenge(self) -> None:
        self._draft.take_up(Challenge())

    def action_accept(self) -> None:
        self.page.play(Accept())

    def action_shuffle(self) -> None:
        self._draft.rack.shuffle()

    def action_sort(self) -> None:
        self._draft.rack.arrange(self._draft.laid.tiles)

    def action_twos(self) -> None:
        self._twos = () if self._twos else two_letter_words(self.rules)
        self.redraw()

    def action_define(self) -> None:
        """With challenges, only a word that stands on the board is told freely."""
        told = "" if self.hint else format_meanings(self.rules, self.view, self._draft.word.start)
        self.page.say(told) if told and self.rules.has_challenges else self.page.offer_words(told)

    def action_scroll(self, rows: int) -> None:
        self._panel.scrolled += rows
        self.redraw()

    def paste(self, text: str) -> None:
        """A move in notation, or a bare word. It waits for Enter."""
        if self._in_play and text.replace(MIDDLE_DOT, "").isalpha():
            self._draft.type(self.rules.tiles.lower(text))
        elif self._in_play:
            self._draft.take_up(self.rules.read_move(text, self.view))

    def caption(self) -> str:
        view, draft = self.view, self._draft
        if self._in_play and draft.busy:
            self._news = ""
            only_old_tiles = draft.word.typed and not draft.laid.placement
            return _("Type on, to add tiles of your own.") if only_old_tiles else draft.describe()
        if self._news:
            return self._news
        told = format_recent(self.rules, view, self.names)
        if not view.history:
            opening = _("Type a word, and press Enter. The arrow keys move it and Space turns it.")
            if any(square != EMPTY for row in view.board for square in row):
                opening = _("Move to where your word begins, and type it. Space turns it.")
            return sentences(told, opening if self.active else "")
        return sentences(told, format_near_end(view) if self.active else "")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_scroll(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_scroll(-1)

    def scale(self, room: Size) -> int:
        return cell_size(room).height

    def paint(self, canvas: Canvas) -> None:
        painter, view, theme = Painter(canvas), self.view, self.theme
        tiles, width = self.rules.tiles, painter.square_width
        layout, self._panel.clocks = self.rules.layout, self.clocks
        squares = cell_styles.board_styles(
            view, tiles, layout, theme, width, chequered=not painter.large
        )
        squares |= cell_styles.pointed_styles(self.pointed, squares, theme)
        marked, played = self.played or self.better, self.played is not None
        squares |= cell_styles.marked_styles(marked, tiles, theme, width, played=played)
        cursor = self._paint_draft(painter, squares) if self._in_play else None
        painter.paint_board(squares, cursor, self._click_square)
        self._paint_rack(painter)
        if not (self._in_play or self.side or self.take_place):
            painter.paint_legend(cell_styles.legend(marked, tiles, theme, played=played))
        elif self._in_play and not self._draft.exchanging:
            keys = {
                each.key_display or "": _(each.action)
                for each in _RACK_KEYS
                if not (self.puzzle_panel and each.action in _NO_WORD)
                and not (self.rules.has_challenges and each.action == "twos")
            }
            painter.paint_keys(
                keys, self.page.services.send_key, high=self.in_review and not self.side
            )
        if self._twos and self._in_play:
            paint_twos(canvas, painter.panel, self._twos)
        elif self.puzzle_panel:
            self.puzzle_panel(canvas, painter.panel)
        else:
            self._panel.paint(
                canvas, painter.panel, view, None if self.finished else view.turn, self.side
            )

    @property
    def _in_play(self) -> bool:
        """A word can be got ready while another player thinks."""
        waiting = not (self.finished or self.in_review or self.view.turn is None)
        return self.active or waiting

    def _click_square(self, square: Square) -> None:
        """A second click turns the cursor."""
        start, across, __ = self._draft.word
        if self.take_place:
            first = Play(*square, True, "")
            self._picked = Play(*square, self._picked != first, "")
            self.take_place(place_of(self._picked))
            return
        if self._in_play:
            with suppress(BadInput):
                self._draft.aim(square, across != (square == start))
            self.page.update()
        if tile_at(self.view.board, square) and not self._draft.busy:
            self.page.say(format_meanings(self.rules, self.view, square))
        elif not self._in_play and square in self._marked_squares():
            self.page.offer_words(words_of(self.rules, self.view, self.played or self.better))

    def _marked_squares(self) -> list[Square]:
        marked = self.played or self.better
        return list(fit(self.view.board, marked).placement) if isinstance(marked, Play) else []

    def _paint_draft(self, painter: Painter, squares: dict[Square, CellStyle]) -> Square:
        draft, theme = self._draft, self.theme
        placement, cursor, __ = draft.laid
        if placement:
            score, fault = draft.appraise()
            # With challenges, nothing may seem to say that a word is good.
            unchecked = self.rules.has_challenges and not fault
            colour = theme.bad if fault else theme.accent if unchecked else theme.good
            squares |= cell_styles.draft_styles(
                placement, self.rules.tiles, theme.text if fault else colour, painter.square_width
            )
            points = "" if score is None else f" {score}"
            sign = "✗" if fault else "✓" if theme.unicode else "OK"
            painter.paint_score(
                points.strip() if unchecked else f"{sign}{points}", highlighted(colour, theme)
            )
        if cursor in squares and not (draft.exchanging or draft.ready):
            arrow = "▶" if draft.word.across else "▼"
            tile = self.rules.tiles.spell(tile_at(self.view.board, cursor))
            squares[cursor] = CellStyle(
                f" {tile}{arrow}" if tile else arrow, highlighted(theme.accent, theme)
            )
        return cursor

    def _paint_rack(self, painter: Painter) -> None:
        draft, theme, view, tiles = self._draft, self.theme, self.view, self.rules.tiles
        chosen = draft.swapping if self._in_play else None
        away = draft.rack.places_of(draft.laid.tiles) if self._in_play else []
        gap = cell_styles.square_style(EMPTY, theme)
        rack = [
            gap._replace(text=cell_styles.tile_text(tile, tiles, painter.tile_width))
            if place in away or place in (chosen or ())
            else cell_styles.tile_style(tile, tiles, theme, painter.tile_width)
            for place, tile in enumerate(draft.rack.tiles)
        ]
        unknown = [gap._replace(text="·")] * (view.rack_sizes[view.seat] - len(rack))
        painter.paint_rack(rack + unknown, chosen, self._click_tile)

    def _click_tile(self, place: int) -> None:
        if self._in_play:
            self.page.services.send_key(f"{place + 1}")
