"""The rules of Scrabble."""

import zlib
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import _, ngettext
from tilenook.core.record import TimeTaken
from tilenook.core.rules import EndReason, Outcome
from tilenook.core.settings import variant_words
from tilenook.core.text import listed, printable, quoted, sentences
from tilenook.games.scrabble import (
    cgp_options,
    challenges,
    clocks,
    events,
    first_turn,
    notation,
    rulings,
)
from tilenook.games.scrabble.board import (
    EMPTY,
    EMPTY_BOARD,
    Accept,
    Board,
    Challenge,
    Exchange,
    Layout,
    Move,
    Pass,
    Play,
    Scored,
    fit,
    score_play,
    tiles_on,
    with_tiles,
)
from tilenook.games.scrabble.layouts import premiums_of
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.notation import Position
from tilenook.games.scrabble.options import DRAW, PER_WORD, Options
from tilenook.games.scrabble.state import (
    MAX_SCORELESS,
    Adjustment,
    State,
    Turn,
    View,
    ended,
    is_last_turn,
    off_board,
    tiles_shown,
    with_item,
)
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, TileSet, in_order, shared, without


class Scrabble:
    name = "scrabble"
    view_type = View

    def __init__(self, options: Options, lexicon: Lexicon) -> None:
        self.options = options
        self.lexicon = lexicon
        self.tiles = options.tiles
        self.seats = options.players
        self.rule_set: str = options.rules
        parts = f"{self.seats} players", lexicon.name, f"{self.tiles.name} tiles"
        board = [f"board {zlib.crc32(options.board.encode()) % 2**16:04x}"] * bool(options.board)
        self.variant = printable(", ".join([*parts, *variant_words(options), *board]))
        self.layout = Layout(premiums_of(options.board), options.bingo)
        self.has_challenges = options.challenge != "void"
        self._shown_options = (
            options if options.position is None else replace(options, position=None)
        )

    def start(self) -> State:
        if self.options.position is None:
            state = self.state_of(Position(EMPTY_BOARD, ("",) * self.seats, (0,) * self.seats, 0))
            first = self.options.first
            return state if first == DRAW else replace(state, mover=int(first) - 1)
        position = notation.read_position(self.options.position, self.tiles)
        if len(position.racks) != self.seats:
            message = _("The position is for {count} players, not {seats}.")
            raise BadInput(message.format(count=len(position.racks), seats=self.seats))
        return self.state_of(position)

    def roll(self, state: State, dice: Dice) -> str | None:
        event = self._due(state, dice)
        return None if event is None else events.write_event(event, self.tiles)

    def apply_chance(self, state: State, event: str) -> State:
        match parsed := events.read_event(event, self.seats, self.tiles):
            case events.Draw(seat, tiles):
                return self._draw(state, seat, tiles)
            case events.FirstDraw():
                return first_turn.begin(state, parsed, self.tiles)
            case TimeTaken():
                return clocks.take_time(state, parsed)
            case events.Stands():
                return self._settled(challenges.stand(state, parsed))
            case events.Withdrawal() if state.last_play != "closed":
                return self._settled(challenges.withdraw(state, parsed, self.tiles))
            case events.Rack():
                return rulings.tell_rack(state, parsed, self.tiles)
            case events.Withdrawal():
                return self._settled(rulings.withdraw(state, parsed))
            case events.Recount():
                return rulings.recount(state, parsed)
            case events.GoingOn():
                return rulings.go_on(state)
            case Adjustment():
                return rulings.award(state, parsed)
            case events.Ending():
                return rulings.end(state, parsed, self.tiles)

    def penalties(self, state: State) -> list[str]:
        return [events.write_event(each, self.tiles) for each in clocks.penalties(state)]

    def turn(self, state: State) -> int | None:
        return None if state.over else state.mover

    def view(self, state: State, seat: int) -> View:
        history = tuple(
            replace(turn, move=f"-{turn.exchanged}")
            if turn.exchanged and turn.seat != seat
            else turn
            for turn in state.history
        )
        view = View(
            board=state.board,
            rack=state.racks[seat],
            scores=state.scores,
            seat=seat,
            turn=self.turn(state),
            bag=self._bag_size(state),
            rack_sizes=state.rack_sizes,
            unseen=without(self.tiles.bag, tiles_on(state.board) + state.racks[seat]),
            scoreless=state.scoreless,
            history=history,
            adjustments=state.adjustments,
            can_challenge=state.last_play == "open",
            clocks=state.clocks,
            first_draw=state.first_draw,
        )
        return _with_shown(view, state) if any(turn.withdrawn for turn in history) else view

    def with_options(self, view: View) -> View:
        return replace(view, options=self._shown_options)

    def sample_state(self, view: View, dice: Dice) -> State:
        known = with_item(view.shown or ("",) * len(view.scores), view.seat, view.rack)
        unseen, racks = list(view.unplaced), []
        for seat, held in enumerate(known):
            size = challenges.tiles_held(view, seat)
            drawn = "".join(dice.take(unseen, size - len(held)))
            racks.append(in_order(held + drawn))
        mover = (view.history[-1].seat + 1) % self.seats if view.history else 0
        state = State(
            *(view.board, tuple(racks), view.rack_sizes, view.scores),
            mover=mover if view.turn is None else view.turn,
            scoreless=view.scoreless,
            over=view.turn is None,
            history=view.history,
            adjustments=view.adjustments,
            clocks=view.clocks,
            first_draw=view.first_draw,
        )
        return challenges.left_open(state) if view.can_challenge else state

    def score(self, board: Board, play: Play) -> Scored:
        """Of a play that is in its standard form."""
        return score_play(board, play, self.tiles, self.layout)

    def words_of(self, view: View, move: Move | None) -> tuple[str, ...]:
        return self.preview(view, move).words if isinstance(move, Play) else ()

    def preview(self, view: View, play: Play) -> Scored:
        """A play's words and score, or IllegalMove if it does not fit. No word is looked up."""
        return self.score(view.board, self._fit(view.board, play))

    def check(self, view: View, move: Move) -> None:
        if view.turn is None:
            raise IllegalMove(_("The game is over."))
        if isinstance(move, Challenge | Accept):
            if not view.can_challenge:
                void = "" if self.has_challenges else _("This game has no challenges.")
                raise IllegalMove(sentences(_(challenges.NOTHING_OPEN), void))
            if isinstance(move, Challenge):
                self._check_challenge(view.history[-1], move)
        elif view.must_answer and not isinstance(move, Pass):
            raise IllegalMove(_(challenges.MUST_ANSWER))
        elif isinstance(move, Exchange):
            if not move.tiles or move.unknown:
                raise IllegalMove(_("Name the tiles to exchange, as in -ABC."))
            _check_held(move.tiles, view.rack, self.tiles)
            self.check_bag(view, len(move.tiles))
        elif isinstance(move, Play):
            play = self._from_rack(self._fit(view.board, move), view.rack)
            words = () if self.has_challenges else self.score(view.board, play).words
            if wrong := challenges.unlisted(words, self.lexicon):
                raise IllegalMove(self.lexicon.refusal(wrong))

    def check_bag(self, view: View, count: int) -> None:
        """Raise IllegalMove if the bag is too small for an exchange of this many tiles."""
        if view.bag < (least := self.tiles.least_to_exchange):
            told = ngettext(
                "An exchange needs {n} tile in the bag, and it has {bag}.",
                "An exchange needs {n} tiles in the bag, and it has {bag}.",
                least,
            )
            raise IllegalMove(told.format(n=least, bag=view.bag))
        if view.bag < count:
            message = _("The bag has too few tiles to exchange {count}: it has {bag}.")
            raise IllegalMove(message.format(count=count, bag=view.bag))

    def apply(self, state: State, move: Move) -> State:
        if state.over:
            raise IllegalMove(_("The game is over."))
        if state.last_play == "challenged":
            raise IllegalMove(_("A challenge is waiting for its ruling."))
        if state.last_play == "open" and is_last_turn(state.scoreless, state.rack_sizes):
            if isinstance(move, Play | Exchange):
                raise IllegalMove(_(challenges.MUST_ANSWER))
            move = Accept() if isinstance(move, Pass) else move
        if isinstance(move, Challenge | Accept):
            return self._settled(challenges.answer(state, move))
        state = replace(state, before_play=None, set_aside="", last_play="closed")
        if isinstance(move, Play):
            state, turn = self._play(state, move)
        elif isinstance(move, Exchange):
            state, turn = self._exchange(state, move)
        else:
            turn = Turn(state.mover, notation.write_move(move))
        state = replace(
            state,
            mover=(state.mover + 1) % len(state.racks),
            # After a play of no points, `events.GoingOn` restarts the count.
            scoreless=0 if turn.score else state.scoreless + 1,
            history=(*state.history, turn),
            last_play="open" if turn.squares and self.has_challenges else "closed",
        )
        if allowance := self.options.allowance:
            state = clocks.with_increment(state, turn.seat, allowance[1])
        return self._settled(state)

    def outcome(self, state: State) -> Outcome:
        scores = state.scores
        if not state.over:
            return Outcome(scores, False, (), scores)
        reason = end_reason(state.scoreless, state.rack_sizes)
        if clocks.out_of_time(state.clocks) is not None:
            reason = EndReason.OUT_OF_TIME
        return Outcome(scores, True, leaders(scores, state.clocks), scores, 0, reason)

    def read_move(self, text: str, view: View | None = None) -> Move:
        if view is None:
            return notation.read_move(text, self.tiles)
        with self.tiles.spelling_errors():
            if self.tiles.widest == 1:
                return self._read_typed(text, view, join=False)
            return self._read_either_way(text, view)

    def write_move(self, move: Move) -> str:
        return self.tiles.spell(notation.write_move(move), brackets=True)

    def read_position(self, text: str) -> View:
        state = self.state_of(notation.read_position(text, self.tiles))
        view, others = self.view(state, 0), state.racks[1:]
        are_known = any(others) and "oru" not in cgp_options.read(text)
        return replace(view, shown=("", *others)) if are_known else view

    def write_position(self, state: State) -> str:
        order = [(state.mover + n) % self.seats for n in range(self.seats)]
        racks = tuple(state.racks[seat] if state.over else "" for seat in order)
        scores = tuple(state.scores[seat] for seat in order)
        position = Position(state.board, racks, scores, state.scoreless)
        return notation.write_position(position, self.tiles)

    def _read_either_way(self, text: str, view: View) -> Move:
        """A typed CH may be one tile or two, so take a reading that is legal."""
        # In a word it is nearly always one tile. In an exchange, notation means two.
        is_word = isinstance(notation.read_move(self.tiles.fold(text), self.tiles), Play)
        for join in is_word, not is_word:
            with suppress(BadInput):
                self.check(view, move := self._read_typed(text, view, join=join))
                return move
        return self._read_typed(text, view, join=is_word)

    def _read_typed(self, text: str, view: View, *, join: bool) -> Move:
        return notation.read_typed_move(
            text, view.board, view.rack, self.tiles, self.layout, join=join
        )

    def _check_challenge(self, play: Turn, move: Challenge) -> None:
        if move.words and self.options.challenge != PER_WORD:
            raise IllegalMove(_("In this game a challenge is of the whole play, so name no word."))
        with self.tiles.spelling_errors():
            words = challenges.doubted(play, move)
        # If the list has gone, it must fail before the move.
        challenges.unlisted(words, self.lexicon)

    def _due(self, state: State, dice: Dice) -> events.ChanceEvent | None:
        """The first rack that is short draws, a tile at a time, from the sorted bag."""
        if rulings.can_go_on(state):
            return events.GoingOn()
        if state.last_play == "challenged":
            return challenges.ruling(state, self.options.challenge, self.lexicon)
        for seat in _short_racks(state):
            bag, count = (
                list(self._drawable(state)),
                state.rack_sizes[seat] - len(state.racks[seat]),
            )
            drawn = "".join(dice.take(bag, count))
            return events.Draw(seat, in_order(drawn))
        if self.options.first == DRAW and not (state.first_draw or state.history):
            return first_turn.draw(self.tiles, self.seats, dice)
        return None

    def _draw(self, state: State, seat: int, tiles: str) -> State:
        rack = in_order(state.racks[seat] + tiles)
        if len(rack) != state.rack_sizes[seat] or without(tiles, self._drawable(state)):
            raise BadInput(_("Those tiles cannot be drawn now."))
        state = replace(state, racks=with_item(state.racks, seat, rack))
        # An exchange that accepts a play is followed by two draws.
        if not (self.has_challenges and _short_racks(state)):
            state = replace(state, set_aside="")
        return self._settled(state) if state.over else state

    def _fit(self, board: Board, play: Play) -> Play:
        try:
            return fit(board, play)
        except IllegalMove as error:
            raise IllegalMove(self.tiles.spell(str(error))) from None

    def state_of(self, position: Position) -> State:
        """Where tiles are too few to fill every rack, those given as empty have the first claim."""
        sizes = [len(rack) for rack in position.racks]
        spare = len(off_board(position.board, self.tiles)) - sum(sizes)
        seats = list(reversed(range(len(sizes))))
        unstated = [seat for seat in seats if not sizes[seat]]
        for seat in unstated * RACK_SIZE + sorted(seats * RACK_SIZE, reverse=True):
            if spare and sizes[seat] < RACK_SIZE:
                sizes[seat] += 1
                spare -= 1
        over = 0 in sizes or position.scoreless >= MAX_SCORELESS
        board, racks, scores = position.board, position.racks, position.scores
        state = State(board, racks, tuple(sizes), scores, scoreless=position.scoreless, over=over)
        allowance = self.options.allowance
        return replace(state, clocks=(allowance[0],) * len(racks)) if allowance else state

    def _bag_size(self, state: State) -> int:
        return len(self.tiles.bag) - len(tiles_on(state.board)) - sum(state.rack_sizes)

    def _drawable(self, state: State) -> str:
        return without(off_board(state.board, self.tiles), "".join(state.racks) + state.set_aside)

    def _from_rack(self, play: Play, rack: str) -> Play:
        alphabet = self.tiles.letters + self.tiles.letters.lower() + EMPTY
        for letter in play.word:
            if letter not in alphabet:
                message = _("There is no {letter} in this game's tiles.")
                raise IllegalMove(message.format(letter=quoted(letter.upper())))
        _check_held(play.tiles, rack, self.tiles, playing=True)
        return play

    def _play(self, state: State, move: Play) -> tuple[State, Turn]:
        seat = state.mover
        play = self._from_rack(self._fit(state.board, move), state.racks[seat])
        scored = self.score(state.board, play)
        size = min(RACK_SIZE, state.rack_sizes[seat] - len(play.tiles) + self._bag_size(state))
        after = replace(
            state,
            board=with_tiles(state.board, play.placement),
            racks=with_item(state.racks, seat, without(state.racks[seat], play.tiles)),
            rack_sizes=with_item(state.rack_sizes, seat, size),
            scores=with_item(state.scores, seat, state.scores[seat] + scored.score),
            before_play=state,
        )
        text = notation.write_move(play)
        return after, Turn(seat, text, scored.score, tuple(play.placement), scored.words)

    def _exchange(self, state: State, move: Exchange) -> tuple[State, Turn]:
        seat, count = state.mover, len(move.tiles) or move.unknown
        _check_held(move.tiles, state.racks[seat], self.tiles)
        if count > self._bag_size(state):
            message = _("The bag has too few tiles to exchange {count}.")
            raise IllegalMove(message.format(count=count))
        kept = without(state.racks[seat], move.tiles) if move.tiles else ""
        after = replace(state, racks=with_item(state.racks, seat, kept), set_aside=move.tiles)
        return after, Turn(seat, notation.write_move(move), exchanged=count)

    def _settled(self, state: State) -> State:
        """End the game if the last turn did. A draw that is still due has the racks recounted."""
        if state.last_play != "closed" or not is_last_turn(state.scoreless, state.rack_sizes):
            return state
        if clocks.out_of_time(state.clocks) is not None:
            return state
        state = state if state.over else clocks.with_penalties(state)
        racks, last = state.racks, (state.mover - 1) % len(state.racks)
        ends = [
            Adjustment(seat, -self.tiles.value(rack), "tiles", rack)
            for seat, rack in enumerate(racks)
            if rack
        ]
        if not state.rack_sizes[last]:
            left = off_board(state.board, self.tiles)
            if len(racks) == 2:
                ends = [Adjustment(last, 2 * self.tiles.value(left), "tiles", left)]
            else:
                ends.insert(0, Adjustment(last, self.tiles.value(left), "tiles", left))
        return ended(state, ends)


def leaders(scores: Sequence[int], times: tuple[int, ...]) -> tuple[int, ...]:
    seats = [seat for seat in range(len(scores)) if seat != clocks.out_of_time(times)]
    return tuple(seat for seat in seats if scores[seat] == max(scores[each] for each in seats))


def end_reason(scoreless: int, rack_sizes: Sequence[int]) -> EndReason:
    if scoreless >= MAX_SCORELESS:
        return EndReason.SCORELESS_TURNS
    return EndReason.WENT_OUT if 0 in rack_sizes else EndReason.AS_RECORDED


def _with_shown(view: View, state: State) -> View:
    """Where an import or the analysis board says otherwise of a rack, that is believed."""
    left, shown = view.unseen, []
    for seat, rack in enumerate(state.racks):
        size = 0 if seat == view.seat else challenges.tiles_held(view, seat)
        tiles = shared(tiles_shown(view.history, seat), left)
        shown.append(shared(tiles, rack if len(rack) >= size else tiles)[:size])
        left = without(left, shown[-1])
    return replace(view, shown=tuple(shown)) if any(shown) else view


def _short_racks(state: State) -> list[int]:
    """The seats that are due to draw. A play that may yet be taken back earns no tile."""
    waiting = None if state.last_play == "closed" else state.history[-1].seat
    racks = enumerate(zip(state.racks, state.rack_sizes, strict=True))
    return [seat for seat, (rack, size) in racks if len(rack) < size and seat != waiting]


def _check_held(tiles: str, rack: str, tile_set: TileSet, *, playing: bool = False) -> None:
    if not (lacking := without(tiles, rack)):
        return
    names = []
    for tile in dict.fromkeys(lacking):
        name = _("blank") if tile == BLANK else printable(tile_set.spell(tile))
        names.append(
            _("only {tile} {name}").format(tile=rack.count(tile), name=name)
            if tile in rack
            else _("no {name}").format(name=name)
        )
    explain = playing and BLANK in lacking + without(rack, tiles)
    tip = _("A lower-case letter among capitals is a blank.") if explain else ""
    raise IllegalMove(sentences(_("The rack has {tiles}.").format(tiles=listed(names, "and")), tip))
