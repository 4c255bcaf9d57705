"""Scrabble on the analysis board: whole positions in and out as CGP, and setting the racks."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.core.language import _, language
from tilenook.core.settings import Settings
from tilenook.games.scrabble import added_lists, cgp_options, notation, rulings, setup
from tilenook.games.scrabble.board import BINGO, EMPTY, Play, on_board, tiles_on, with_tiles
from tilenook.games.scrabble.coach import outlook  # noqa: F401  An insight holds its remarks.
from tilenook.games.scrabble.events import Rack
from tilenook.games.scrabble.options import SHIPPED
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, Item, State, off_board
from tilenook.games.scrabble.text import format_tiles
from tilenook.games.scrabble.tiles import BLANK, ENGLISH, TILE_SETS, in_order, shared, without

_OFF = "-"


def board_rules(rules: Scrabble) -> Scrabble:
    options = replace(rules.options, position=None, challenge="void", clock="none", first="1")
    return Scrabble(options, rules.lexicon)


def board_state(state: State) -> State:
    over = state.over or 0 in state.rack_sizes or state.scoreless >= MAX_SCORELESS
    return State(
        *(state.board, state.racks, state.rack_sizes, state.scores),
        mover=state.mover,
        scoreless=state.scoreless,
        over=over,
        history=state.history,
        adjustments=state.adjustments,
    )


def read_state(text: str, rules: Scrabble | None) -> tuple[Scrabble, State]:
    # The board has no challenges, whatever the game had.
    named = {name: value for name, value in setup.named_in(text).items() if name != "challenge"}
    if rules is None:
        rules = setup.build(setup.configure(setup.for_language(named, language())))
    elif not _are_in_use(named, rules):
        rules = _with_named(named, rules)
    chosen = ["challenge", "board"] if rules.options.board else ["challenge"]
    cgp_options.check_followed(text, rules.tiles, chosen)
    if not text:
        return rules, rules.start()
    players = len(notation.read_position(text, rules.tiles).racks)
    options = replace(rules.options, players=players)
    start = Scrabble(replace(options, position=text), rules.lexicon).start()
    return Scrabble(options, rules.lexicon), start


def write_state(rules: Scrabble, state: State, word_list: str = "") -> str:
    """The word list and the tiles are named, unless they are files."""
    parts = [notation.write_position(_position_of(state), rules.tiles)]
    if rules.tiles != ENGLISH and rules.tiles in TILE_SETS.values() and not word_list:
        parts.append(f"ld {rules.tiles.name};")
    if rules.options.bingo != BINGO:
        parts.append(f"bb {rules.options.bingo};")
    if added_lists.is_name(word_list := word_list or rules.options.lexicon):
        parts.append(f"lex {word_list};")
    return " ".join(parts)


def word_lists(rules: Scrabble) -> list[str]:
    return list(dict.fromkeys([rules.lexicon.name, *SHIPPED, *added_lists.names()]))


def hands(rules: Scrabble, state: State) -> list[str]:
    return [rules.tiles.spell(rack, brackets=True) for rack in state.racks]


def with_hands(rules: Scrabble, state: State, hands: Sequence[str]) -> State:
    """A rack that is left as it was gives up any tile that another needs."""
    tiles, left = rules.tiles, off_board(state.board, rules.tiles)
    with tiles.spelling_errors():
        racks = [notation.read_rack(hand, tiles) for hand in hands]
        changed = {seat: rack for seat, rack in enumerate(racks) if rack != state.racks[seat]}
        for tile in without("".join(changed.values()), left):
            told = (
                _("There is only {count} {tile} off the board.")
                if tile in left
                else _("There is no {tile} off the board.")
            )
            raise BadInput(
                told.format(count=left.count(tile), tile=_("blank") if tile == "?" else tile)
            )
    if all(racks) and in_order("".join(racks)) == in_order(left):
        state = replace(state, rack_sizes=tuple(map(len, racks)))
    for seat, rack in changed.items():
        if len(rack) > (size := state.rack_sizes[seat]):
            message = _(
                "The bag is empty, and that player has {size}. "
                "To change that, share all the tiles that are left between the racks."
            )
            raise BadInput(message.format(size=format_tiles(size)))
        state = rulings.tell_rack(state, Rack(seat, rack), tiles)
    return replace(state, racks=tuple(changed.get(s, rack) for s, rack in enumerate(state.racks)))


def with_scores(state: State, scores: Sequence[int]) -> State:
    return replace(state, scores=tuple(scores))


def with_pieces(rules: Scrabble, state: State, text: str) -> State:
    """A rack gives up any tile that the board needs."""
    tiles, (place, __, word) = rules.tiles, text.strip().partition(" ")
    word = tiles.read(tiles.fold("".join(word.split())), join=True)
    if not (word and re.fullmatch(r"\d+[A-Za-z]|[A-Za-z]\d+", place)):
        raise BadInput(_("Type a square and then the tiles, as in 8D WORD."))
    start = notation.read_move(f"{place} {EMPTY}")
    assert isinstance(start, Play)
    play = notation.with_usual_case(replace(start, word=word), tiles)
    if not all(map(on_board, play.squares)):
        raise BadInput(_("The word runs off the board."))
    if BLANK in word:
        raise BadInput(_("Type a blank as its letter, in the other case."))
    with tiles.spelling_errors():
        tiles.check_known(play.word.replace(_OFF, "").replace(EMPTY, ""))
        laid = {square: tile.replace(_OFF, EMPTY) for square, tile in play.placement.items()}
        board = with_tiles(state.board, laid)
        for tile in without(tiles_on(board), tiles.bag):
            told, name = (
                _("The set has only {count} {tile}."),
                _("blank") if tile == BLANK else tile,
            )
            raise BadInput(told.format(count=tiles.bag.count(tile), tile=name))
    left, racks = off_board(board, tiles), []
    for rack in _position_of(state).racks:
        racks.append(shared(rack, left))
        left = without(left, rack)
    made = rules.state_of(replace(_position_of(state), board=board, racks=tuple(racks)))
    if made.over:
        raise BadInput(_("That would leave a player no tile."))
    back = -state.mover
    held, sizes = _from(made.racks, back), _from(made.rack_sizes, back)
    return replace(made, racks=held, rack_sizes=sizes, scores=state.scores, mover=state.mover)


def _position_of(state: State) -> notation.Position:
    racks, scores = _from(state.racks, state.mover), _from(state.scores, state.mover)
    return notation.Position(state.board, racks, scores, state.scoreless)


def _from(by_seat: tuple[Item, ...], first: int) -> tuple[Item, ...]:
    return by_seat[first:] + by_seat[:first]


def _with_named(named: Settings, rules: Scrabble) -> Scrabble:
    """A list and its tiles go together. The board, and whatever else is not named, stay."""
    fresh, options = setup.configure({"lexicon": "modern", **named}), rules.options
    bingo = fresh.bingo if "bingo" in named else options.bingo
    words = {key: value for key, value in named.items() if key != "bingo"}
    chosen = options if _are_in_use(words, rules) else fresh
    return setup.build(replace(chosen, board=options.board, bingo=bingo))


def _are_in_use(named: Settings, rules: Scrabble) -> bool:
    used = {
        "lexicon": rules.options.lexicon,
        "tiles": rules.tiles.name,
        "bingo": str(rules.options.bingo),
    }
    return all(used.get(key, "").lower() == value.lower() for key, value in named.items())
