"""A move in the making: a word being typed, tiles chosen for an exchange, or a pass."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, json

from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _
from tilenook.core.text import listed, quoted, sentences
from tilenook.games.scrabble import challenges
from tilenook.games.scrabble.board import (
    Accept,
    Challenge,
    Exchange,
    Move,
    Pass,
    Play,
    Square,
    on_board,
    play_of,
)
from tilenook.games.scrabble.drafting.rack_order import RackOrder
from tilenook.games.scrabble.drafting.typed_word import Laid, TypedWord
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.text import format_play_score, format_tiles
from tilenook.games.scrabble.tiles import BLANK, in_order, without


class _Progress(NamedTuple):
    """All that a letter can change."""

    word: TypedWord
    swapping: tuple[int, ...] | None
    naming_blank: bool


class _Begun(NamedTuple):
    """Keys that may be the start of a tile of several letters."""

    keys: str
    before: _Progress
    after: _Progress


class MoveDraft:
    """What it refuses raises IllegalMove and changes nothing."""

    def __init__(self, rules: Scrabble, view: View) -> None:
        self._rules, self._view = rules, view
        self.rack = RackOrder(view.rack)
        self.word = TypedWord()
        self.swapping: list[int] | None = None
        """During an exchange, the places on the rack that are chosen."""
        self.ready: Pass | Challenge | Accept | None = None
        """A move with no tiles, which waits to be confirmed."""
        self.naming_blank = False
        self._begun: _Begun | None = None

    @property
    def laid(self) -> Laid:
        return self.word.lay(self._view.board, self._view.rack)

    @property
    def busy(self) -> bool:
        return bool(self.word.typed or self.ready or self.naming_blank) or self.exchanging

    @property
    def exchanging(self) -> bool:
        return self.swapping is not None

    def follow(self, view: View) -> None:
        """A word typed while waiting outlasts the others' moves."""
        old, self._view = self._view, view
        is_stale = len(view.history) < len(old.history) or self.ready not in (None, Pass())
        if view.rack != old.rack or is_stale or not self.laid.fits:
            self.clear()
        self.rack.refill(view.rack)

    def write(self) -> str:
        """The rack's order and the typed word, if there is anything to keep."""
        word = self.word if self.word.typed else None
        is_new = word or self.rack.tiles != self._view.rack
        return json.encode((self.rack.tiles, word)).decode() if is_new else ""

    def restore(self, text: str) -> None:
        with suppress(DecodeError):
            self.rack.tiles, word = json.decode(text, type=tuple[str, TypedWord | None])
            is_same_rack = sorted(self.rack.tiles) == sorted(self._view.rack)
            self.rack.refill(self._view.rack)
            if word and is_same_rack and word.lay(self._view.board, self._view.rack).fits:
                self.word = word

    def clear(self) -> None:
        self.word, self._begun = self.word._replace(typed=""), None
        self.swapping, self.ready, self.naming_blank = None, None, False

    def move(self) -> Move:
        if self.swapping is not None:
            if not self.swapping:
                raise IllegalMove(_("Choose the tiles to exchange first."))
            return Exchange(in_order("".join(self.rack.tiles[place] for place in self.swapping)))
        if self._nameable and self.ready == Challenge():
            raise IllegalMove(_("Choose the words to challenge first, by their numbers."))
        return self.ready or play_of(self._view.board, self.laid.placement)

    def take_up(self, move: Move) -> None:
        """Get this move ready, as if it had been typed."""
        if isinstance(move, Challenge | Accept):
            self._rules.check(self._view, move)
        self.clear()
        if isinstance(move, Play):
            self.word = TypedWord.of(move, self._view.board)
        elif isinstance(move, Exchange):
            self.swapping = self.rack.places_of(move.tiles)
        else:
            self.ready = move

    def begin_exchange(self) -> None:
        self._rules.check_bag(self._view, 1)
        self.take_up(Exchange(self.laid.tiles))

    def type(self, key: str) -> None:
        """A C and then an H become CH where there is such a tile, and so does a C for want of C."""
        for letter in self._rules.tiles.fold(key):
            begun, now = self._begun, self._progress
            if begun and begun.after == now and self._type_tile(begun.keys + letter, begun.before):
                continue
            if not self._type_tile(letter, now):
                self._use(self._rules.tiles.read(letter))

    def pick(self, place: int) -> None:
        """Use the tile at this place on the rack or, in a challenge, choose the word."""
        if isinstance(self.ready, Challenge) and (words := self._nameable):
            chosen = set(self.ready.words) ^ set(words[place : place + 1])
            self.ready = Challenge(tuple(word for word in words if word in chosen))
            return
        if place >= len(self.rack.tiles):
            return
        tile = self.rack.tiles[place]
        if self.swapping is not None:
            (self.swapping.remove if place in self.swapping else self.swapping.append)(place)
        elif tile not in without(self._view.rack, self.laid.tiles):
            raise IllegalMove(_("That tile is already on the board."))
        elif tile == BLANK:
            self.naming_blank = True
        else:
            self._add(self.word.tiles_from(self._view.board, self.laid.cursor) + tile.lower())

    def take_back(self) -> None:
        if self.swapping:
            self.swapping.pop()
        elif self.word.typed and not self.naming_blank:
            self.word = self.word._replace(typed=self.word.typed[:-1])
        else:
            self.clear()

    def aim(self, start: Square, across: bool) -> None:
        """Move the cursor, with all that has been typed."""
        word = self.word._replace(start=start, across=across)
        if on_board(start):
            self._check_fits(word)
            self.word = word

    def describe(self) -> str:
        """What Enter would do, or why it would not."""
        if self.naming_blank:
            return _("Type the letter that the blank stands for.")
        if self.swapping is not None:
            if len(self.swapping) > self._view.bag:
                message = _("The bag has only {bag}, so choose fewer.")
                return message.format(bag=format_tiles(self._view.bag))
            chosen = format_tiles(len(self.swapping))
            ending = (
                _("Enter exchanges {chosen}.").format(chosen=chosen)
                if self.swapping
                else _("Esc cancels.")
            )
            return sentences(_("Choose tiles by their letters or numbers."), ending)
        if isinstance(self.ready, Challenge) and self._nameable:
            return self._rules.tiles.spell(self._describe_naming(self.ready.words))
        if isinstance(self.ready, Challenge | Accept):
            question = (
                _("Challenge {words}?")
                if isinstance(self.ready, Challenge)
                else _("Accept {words}?")
            )
            doubted = self._rules.tiles.spell(listed(self._view.history[-1].words, "and"))
            return sentences(question.format(words=doubted), _("Enter confirms, and Esc cancels."))
        if self.ready:
            last = self._view.scoreless == MAX_SCORELESS - 1
            question = _("Pass, and so end the game?") if last else _("Pass this turn?")
            return sentences(question, _("Enter confirms, and Esc cancels."))
        if fault := self.appraise()[1]:
            return fault
        return format_play_score(
            self._rules, self._view, play_of(self._view.board, self.laid.placement)
        )

    def appraise(self) -> tuple[int | None, str]:
        """The typed word's score, if it lies properly, and what is wrong with it, if anything."""
        score = None
        try:
            play = play_of(self._view.board, self.laid.placement)
            score = self._rules.preview(self._view, play).score
            self._rules.check(self._view, play)
        except BadInput as error:
            return score, str(error)
        return score, ""

    @property
    def _nameable(self) -> tuple[str, ...]:
        return challenges.nameable(self._rules.options.challenge, self._view)

    def _describe_naming(self, chosen: tuple[str, ...]) -> str:
        words = ", ".join(f"{number} {word}" for number, word in enumerate(self._nameable, 1))
        ending = (
            _("Enter challenges {choices}.").format(choices=listed(chosen, "and"))
            if chosen
            else _("Esc cancels.")
        )
        return sentences(_("Choose words by their numbers: {words}.").format(words=words), ending)

    @property
    def _progress(self) -> _Progress:
        chosen = None if self.swapping is None else tuple(self.swapping)
        return _Progress(self.word, chosen, self.naming_blank)

    def _go_back_to(self, progress: _Progress) -> None:
        self.word, chosen, self.naming_blank = progress
        self.swapping = None if chosen is None else list(chosen)

    def _type_tile(self, keys: str, before: _Progress) -> bool:
        """Use a tile whose spelling begins so, the shortest first, in place of the earlier keys."""
        tiles, now = self._rules.tiles, self._progress
        fitting = (
            tile for tile in tiles.letters if tiles.spell(tile).startswith(tiles.upper(keys))
        )
        for tile in sorted(fitting, key=lambda tile: len(tiles.spell(tile))):
            self._go_back_to(before)
            with suppress(IllegalMove):
                self._use(tile if keys[0].isupper() else tile.lower())
                self._begun = _Begun(keys, before, self._progress)
                return True
        self._go_back_to(now)
        return False

    def _use(self, letter: str) -> None:
        if letter.upper() not in self._rules.tiles.counts:
            message = _("There is no {letter} in this game's tiles.")
            raise IllegalMove(message.format(letter=quoted(letter.upper())))
        if self.swapping is None:
            self._add(letter.upper() if self.naming_blank else letter)
        else:
            self._choose(letter.upper(), self.swapping)

    def _add(self, letters: str) -> None:
        word, rack = self.word._replace(typed=self.word.typed + letters), self._view.rack
        lacking = without(self._check_fits(word).tiles, rack)
        for tile in without(lacking, without(self.laid.tiles, rack)):
            told = _("You have no other {tile}.") if tile in rack else _("You have no {tile}.")
            raise IllegalMove(told.format(tile=self._rules.tiles.spell(tile)))
        self.word, self.ready, self.naming_blank = word, None, False

    def _choose(self, tile: str, chosen: list[int]) -> None:
        """One more of this letter or, once they are all chosen, none."""
        places = [place for place, held in enumerate(self.rack.tiles) if held == tile]
        if not places:
            raise IllegalMove(_("You have no {tile}.").format(tile=self._rules.tiles.spell(tile)))
        free = [place for place in places if place not in chosen]
        self.swapping = chosen + free[:1] if free else [n for n in chosen if n not in places]

    def _check_fits(self, word: TypedWord) -> Laid:
        laid = word.lay(self._view.board, self._view.rack)
        if not laid.fits:
            raise IllegalMove(_("The word would run off the board."))
        return laid
