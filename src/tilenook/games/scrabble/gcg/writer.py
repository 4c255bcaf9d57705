"""Writing a record as a GCG file."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from tilenook.core.errors import BadInput
from tilenook.core.record import RESIGN, Record
from tilenook.core.text import printable
from tilenook.games.scrabble import events, setup
from tilenook.games.scrabble.board import EMPTY_BOARD
from tilenook.games.scrabble.gcg.syntax import TAGS
from tilenook.games.scrabble.options import Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import Adjustment
from tilenook.games.scrabble.tiles import ENGLISH


def write_gcg(record: Record) -> str:
    """Text that is to be saved as UTF-8. It shows every rack."""
    if record.header.game != Scrabble.name:
        raise BadInput("Only a game of Scrabble can be written as GCG.")
    rules = setup.build(msgspec.convert(record.header.options, Options))
    start = rules.start()
    if start.board != EMPTY_BOARD or any(start.scores) or start.scoreless:
        raise BadInput("GCG cannot hold a game that began from a position. Use --format record.")
    names = [player.name for player in record.header.players]
    nicks = _nicknames(names)
    tags = {"lexicon": rules.lexicon.name, **record.header.tags}
    if rules.tiles != ENGLISH:
        tags["tile-distribution"] = rules.tiles.name
    lines = [
        "#character-encoding UTF-8",
        *(f"#player{seat + 1} {nicks[seat]} {name}" for seat, name in enumerate(names)),
        *(f"#{name} {tags[name]}" for name in (*TAGS, "note") if name in tags),
        *_event_lines(rules, record, nicks),
    ]
    return "".join(printable(line) + "\n" for line in lines)


def _nicknames(names: Sequence[str]) -> list[str]:
    nicks: list[str] = []
    for name in names:
        nick = re.sub(r"[\s:]+", "_", printable(name).strip()) or "player"
        while nick in nicks:
            nick += str(len(nicks) + 1)
        nicks.append(nick)
    return nicks


def _event_lines(rules: Scrabble, record: Record, nicks: Sequence[str]) -> Iterator[str]:
    totals = [0] * rules.seats

    def line(seat: int, rack: str, action: str, points: int) -> str:
        totals[seat] += points
        return f">{nicks[seat]}: {rack} {action} {points:+} {totals[seat]}"

    state, late = rules.start(), []
    for event in record.events:
        before = state
        if event.seat is None:
            state = rules.apply_chance(state, event.text)
            match parsed := events.read_event(event.text, rules.seats):
                case events.Withdrawal(seat):
                    yield line(seat, state.racks[seat], "--", -state.history[-1].score)
                case Adjustment(reason="time") if state.over:
                    late.append(parsed)
                case Adjustment(seat, points, reason):
                    yield line(seat, state.racks[seat], f"({reason})", points)
        elif event.text == RESIGN:
            yield f"#resigned {nicks[event.seat]}"
        else:
            state = rules.apply(state, rules.read_move(event.text))
            turn = state.history[-1]
            yield line(turn.seat, before.racks[turn.seat], turn.move, turn.score)
        if event.note:
            yield f"#note {event.note}"
    for end in state.adjustments:
        if end.reason == "tiles":
            rack = end.tiles if state.rack_sizes[end.seat] else ""
            yield line(end.seat, rack, f"({end.tiles})", end.points)
    for fine in late:
        yield line(fine.seat, state.racks[fine.seat], "(time)", fine.points)
    if not state.over:
        yield from (f"#rack{seat + 1} {rack}" for seat, rack in enumerate(state.racks) if rack)
