"""Writing a record as a GCG file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.record import RESIGN, Event, Record, TimeTaken
from tilenook.core.text import printable
from tilenook.games.scrabble import added_lists, clocks, events, setup
from tilenook.games.scrabble.board import EMPTY_BOARD, Challenge
from tilenook.games.scrabble.gcg.original import Original, find_original
from tilenook.games.scrabble.gcg.syntax import (
    ACCEPTED_NOTE,
    CHALLENGED_NOTE,
    LIST_NOTE,
    LOST_TURN_NOTE,
    NOTED_OPTIONS,
    OPTION_NOTE,
    OUT_OF_TIME_NOTE,
    RESIGNED_NOTE,
    THINKING_NOTE,
    TIME_NOTE,
    WITHDRAWAL,
)
from tilenook.games.scrabble.options import SHIPPED, Options
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import Adjustment, State
from tilenook.games.scrabble.tiles import ENGLISH


@dataclass
class _Line:
    seat: int
    rack: str
    action: str
    points: int
    is_new: bool
    """False if the imported file has it already."""
    miscount: int = 0
    note: str = ""
    milliseconds: int = 0
    is_lost_turn: bool = False
    challenged: tuple[str, ...] = ()


def write_gcg(record: Record) -> str:
    """Text that is to be saved as UTF-8. It shows every rack."""
    if record.header.game != Scrabble.name:
        raise BadInput(_("Only a game of Scrabble can be written as GCG."))
    rules = setup.build(msgspec.convert(record.header.options, Options))
    start = rules.start()
    if start.board != EMPTY_BOARD or any(start.scores) or start.scoreless:
        raise BadInput(
            _("GCG cannot hold a game that began from a position."), tip=_("Use --format record.")
        )
    original, names = find_original(rules, record), [each.name for each in record.header.players]
    nicks = original.file.nicks if original else nicknames(names)
    numbers = original.file.numbers if original else range(1, rules.seats + 1)
    is_old_import = not rules.options.position and _is_untouched_import(record.events)
    is_untouched = original.is_unchanged if original else is_old_import
    lexicon = record.header.tags.get("lexicon", "" if is_untouched else rules.lexicon.name)
    opening = original.lines if original else list(_opening(record, nicks))
    is_named = added_lists.is_name(lexicon) or f"#lexicon {lexicon}" in opening
    is_public = is_named and lexicon.lower() not in SHIPPED
    told, state, thinking = _lines(rules, record, original)
    lines = [
        "#character-encoding UTF-8",
        *_with_pragmas(opening, lexicon if is_public else "", rules),
        *_written(told, rules, nicks),
    ]
    if lexicon and not is_public:
        lines.append(f"#note {LIST_NOTE.format(lexicon)}")
    # The rule that an import is judged by may be a guess, which its file did not state.
    stated = original.file.options if original and is_untouched else NOTED_OPTIONS
    for name in NOTED_OPTIONS:
        value = getattr(rules.options, name)
        if value != getattr(Options(), name) and (name in stated or name != "challenge"):
            lines.append(f"#note {OPTION_NOTE.format(name, value)}")
    if clocks.out_of_time(state.clocks) is not None:
        lines.append(f"#note {OUT_OF_TIME_NOTE}")
    if thinking and not state.over:
        lines.append(f"#note {THINKING_NOTE.format(f'{thinking / 1000:.3f}')}")
    if state.history and state.history[-1].answer == "accept" and not state.over:
        lines.append(f"#note {ACCEPTED_NOTE}")
    if record.events and (last := record.events[-1]).text == RESIGN:
        lines.append(f"#note {RESIGNED_NOTE.format(numbers[last.seat or 0])}")
    if not state.over and not (original and is_untouched):
        # The tiles that were drawn to fill an import's racks are no part of its game.
        racks = _told_racks(rules, record) if is_untouched else state.racks
        spelled = (rules.tiles.spell(rack, brackets=True) for rack in racks)
        lines += [f"#rack{n} {rack}" for n, rack in zip(numbers, spelled, strict=True) if rack]
    return "".join(printable(line) + "\n" for line in lines)


def nicknames(names: Sequence[str]) -> list[str]:
    nicks: list[str] = []
    for name in names:
        nick = re.sub(r"[\s:]+", "_", printable(name).strip()) or "player"
        while nick in nicks:
            nick += str(len(nicks) + 1)
        nicks.append(nick)
    return nicks


def _opening(record: Record, nicks: Sequence[str]) -> Iterator[str]:
    for seat, player in enumerate(record.header.players):
        yield f"#player{seat + 1} {nicks[seat]} {player.name}"
    tags = record.header.tags
    yield from (
        f"#{tag} {tags[tag]}" for tag in ("title", "description", "id", "note") if tag in tags
    )


def _with_pragmas(lines: Sequence[str], lexicon: str, rules: Scrabble) -> list[str]:
    """The lines, saying which tiles the scores need, and naming only a list that others know."""
    lines = list(lines)
    wanted = {"lexicon": lexicon}
    if rules.tiles != ENGLISH:
        wanted["tile-distribution"] = rules.tiles.name
    for name, value in wanted.items():
        old = [line for line in lines if line.lower().split()[:1] == [f"#{name}"]]
        if [line.lower() for line in old] != [f"#{name} {value}".lower()]:
            lines = [f"#{name} {value}"] * bool(value) + [line for line in lines if line not in old]
    return lines


def _is_untouched_import(told: Sequence[Event]) -> bool:
    """For release 1's, which did not keep their files: an import tells racks, and play draws."""
    draws = (n for n, event in enumerate(told) if event.seat is None and " draws " in event.text)
    first = next(draws, len(told))
    is_import = any(event.seat is None for event in told[:first])
    return is_import and all(event.seat is None or event.text == RESIGN for event in told[first:])


def _told_racks(rules: Scrabble, record: Record) -> list[str]:
    """Those that are told after the last move. What a play left over is known from its line."""
    racks = [""] * rules.seats
    for event in record.events:
        if event.seat is not None and event.text != RESIGN:
            racks[event.seat] = ""
        elif event.seat is None:
            parsed = events.read_event(event.text, rules.seats, rules.tiles)
            if isinstance(parsed, events.Rack):
                racks[parsed.seat] = parsed.tiles
    return racks


def _lines(
    rules: Scrabble, record: Record, original: Original | None
) -> tuple[list[_Line], State, int]:
    """The lines, the last state, and the milliseconds that its mover has taken so far."""
    state, lines = rules.start(), list[_Line]()
    taken, late = [0] * rules.seats, list[_Line]()
    named: tuple[str, ...] = ()
    for index, event in enumerate(record.events):
        before, is_new, made = state, not original or index >= original.events, list[_Line]()
        if event.seat is None:
            state = rules.apply_chance(state, event.text)
            match events.read_event(event.text, rules.seats, rules.tiles):
                case events.Withdrawal(seat):
                    points = -state.history[-1].score
                    made = [_Line(seat, state.racks[seat], WITHDRAWAL, points, is_new)]
                case events.Stands(points, False):
                    seat = state.history[-1].seat
                    made = [_Line(seat, state.racks[seat], "(challenge)", points, is_new)]
                case TimeTaken(seat, milliseconds):
                    taken[seat] += milliseconds
                case events.Recount(_, score):
                    lines[-1].points = score
                case Adjustment(seat, points, "miscount"):
                    for line in [line for line in lines if line.seat == seat][-1:]:
                        line.miscount += points
                case Adjustment(seat, points, reason) if not (state.clocks and reason == "time"):
                    line = _Line(seat, state.racks[seat], f"({reason})", points, is_new)
                    (late if reason == "time" and state.over else lines).append(line)
            for line in made:
                line.challenged = named
        elif event.text != RESIGN:
            state = rules.apply(state, move := rules.read_move(event.text))
            named = move.words if isinstance(move, Challenge) else ()
        for turn in state.history[len(before.history) :]:
            line = _Line(turn.seat, before.racks[turn.seat], turn.move, turn.score, is_new)
            line.milliseconds, line.is_lost_turn, taken[turn.seat] = taken[turn.seat], turn.lost, 0
            made.append(line)
        lines += made
        if event.note and lines and is_new:
            lines[-1].note = f"{lines[-1].note} {event.note}".strip()
    for end in state.adjustments:
        if end.reason == "tiles":
            rack = end.tiles if state.rack_sizes[end.seat] else ""
            is_new = not original or end.seat not in original.ended
            lines.append(_Line(end.seat, rack, f"({end.tiles})", end.points, is_new))
    for seat in range(len(state.clocks)):
        times = (each for each in state.adjustments if (each.seat, each.reason) == (seat, "time"))
        if points := sum(each.points for each in times):
            is_new = not (
                original
                and original.is_unchanged
                and (original.events == len(record.events) or original.file.resigned is not None)
            )
            late.append(_Line(seat, state.racks[seat], "(time)", points, is_new))
    return lines + late, state, taken[state.mover]


def _written(lines: Sequence[_Line], rules: Scrabble, nicks: Sequence[str]) -> Iterator[str]:
    """The new lines, whose totals go on from all the old ones."""
    totals = [0] * rules.seats
    for line in sorted(lines, key=lambda line: line.is_new):
        totals[line.seat] += line.points + line.miscount
        if line.is_new:
            move = rules.tiles.spell(f"{line.rack} {line.action}", brackets=True)
            yield f">{nicks[line.seat]}: {move} {line.points:+} {totals[line.seat]}"
            if line.milliseconds:
                yield f"#note {TIME_NOTE.format(f'{line.milliseconds / 1000:.3f}')}"
            if line.is_lost_turn:
                yield f"#note {LOST_TURN_NOTE}"
            if words := rules.tiles.spell(" ".join(line.challenged), brackets=True):
                yield f"#note {CHALLENGED_NOTE.format(words)}"
            if line.note:
                yield f"#note {line.note}"
