"""Scrabble on the analysis board: whole positions in and out as CGP, and setting the racks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tilenook.core.advice import Comparison
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.settings import Settings
from tilenook.core.text import quoted
from tilenook.games.scrabble import added_lists, cgp_options, notation, rulings, setup
from tilenook.games.scrabble.board import BINGO, Move
from tilenook.games.scrabble.events import Rack
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, State, View, off_board
from tilenook.games.scrabble.text import format_tiles
from tilenook.games.scrabble.tiles import ENGLISH, RACK_SIZE, TILE_SETS, TileSet, in_order, without

if TYPE_CHECKING:
    from tilenook.games.scrabble.engine.engine import Engine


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
        rules = setup.build(setup.configure({"lexicon": "modern", **named}))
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


def write_state(rules: Scrabble, state: State) -> str:
    """The word list and the tiles are named, unless they are files."""
    order = [(state.mover + n) % rules.seats for n in range(rules.seats)]
    racks, scores = tuple(state.racks[s] for s in order), tuple(state.scores[s] for s in order)
    position = notation.Position(state.board, racks, scores, state.scoreless)
    parts = [notation.write_position(position, rules.tiles)]
    if rules.tiles != ENGLISH and rules.tiles in TILE_SETS.values():
        parts.append(f"ld {rules.tiles.name};")
    if rules.options.bingo != BINGO:
        parts.append(f"bb {rules.options.bingo};")
    if added_lists.is_name(rules.options.lexicon):
        parts.append(f"lex {rules.options.lexicon};")
    return " ".join(parts)


def hands(rules: Scrabble, state: State) -> list[str]:
    return [rules.tiles.spell(rack, brackets=True) for rack in state.racks]


def with_hands(rules: Scrabble, state: State, hands: Sequence[str]) -> State:
    """A rack that is left as it was gives up any tile that another needs."""
    tiles, left = rules.tiles, off_board(state.board, rules.tiles)
    with tiles.spelling_errors():
        racks = [_read_rack(hand, tiles) for hand in hands]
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


def compare(engine: "Engine", view: View, tried: Sequence[Move]) -> Comparison:
    return engine.compare(view, tried)


def _read_rack(text: str, tiles: TileSet) -> str:
    rack = tiles.read(tiles.upper(tiles.fold("".join(text.split()))))
    tiles.check_known(rack)
    if len(rack) > RACK_SIZE:
        message = _("The rack {rack} has more than {rack_size} tiles.")
        raise BadInput(message.format(rack=quoted(rack), rack_size=RACK_SIZE))
    return in_order(rack)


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
