"""An import keeps its file's lines, so that an export adds nothing to them and loses nothing."""

import re
from typing import NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.record import RESIGN, Record
from tilenook.games.scrabble.gcg.replay import Replay
from tilenook.games.scrabble.gcg.syntax import (
    ACCEPTED_NOTE,
    LIST_NOTE,
    OPTION_NOTE,
    OUT_OF_TIME_NOTE,
    RESIGNED_NOTE,
    THINKING_NOTE,
    GcgFile,
    parse_gcg,
)
from tilenook.games.scrabble.named_list import ORIGINAL_TAG
from tilenook.games.scrabble.rules import Scrabble
from tilenook.reading import Decoded

# The writer says these afresh.
_RESTATED = re.compile(
    "(?i)#(character-encoding|resigned)( .*)?|#note "
    f"({LIST_NOTE.format('.+')}|{RESIGNED_NOTE.format('.')}"
    f"|{OPTION_NOTE.format('.+', '.+')}|{OUT_OF_TIME_NOTE}"
    f"|{THINKING_NOTE.format('.+')}|{ACCEPTED_NOTE})"
)
_LAST_RACK = re.compile(r"(?i)#(rack[1-4]|incomplete)\b")


class Original(NamedTuple):
    file: GcgFile
    lines: list[str]
    """Those that still hold, now that the game may have been played on or taken back."""
    events: int
    """How many of the record's events they cover."""
    ended: set[int]
    """The seats whose end points are among them."""
    is_unchanged: bool


def find_original(rules: Scrabble, record: Record) -> Original | None:
    try:
        file = parse_gcg(Decoded(record.header.tags.get(ORIGINAL_TAG, ""), "utf_8"))
        if len(file.names) != rules.seats:
            return None
        replay = Replay(rules, file)
        told = replay.run()
    except BadInput:
        return None
    same = [(a.seat, a.text) == (b.seat, b.text) for a, b in zip(told, record.events, strict=False)]
    events = [*same, False].index(False)
    has_moved = any(e.is_move for e in record.events[events:])
    is_unchanged = events == len(told) and not has_moved
    kept = file.entries[: sum(mark <= events for mark in replay.marks)]
    if file.resigned is not None and replay.state.clocks and not replay.state.over:
        # The last penalties hold only for as long as the resignation does.
        is_unchanged &= any(event.text == RESIGN for event in record.events[events:])
        kept = kept if is_unchanged else kept[: replay.last_penalties]
    end = file.entries[len(kept)].line if len(kept) < len(file.entries) else max(file.lines) + 1
    last = kept[-1].line if kept else 0
    lines = [
        line
        for number, line in file.lines.items()
        if number < end
        and not _RESTATED.fullmatch(line)
        and (is_unchanged or number < last or not _LAST_RACK.match(line))
    ]
    ended = {entry.seat for entry in kept if entry.line in replay.end_lines}
    return Original(file, lines, events, ended, is_unchanged)
