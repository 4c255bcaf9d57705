"""Each entry becomes a line of GCG, and is held to the rules just as an imported file's is."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tilenook.core.errors import BadInput, without_tip
from tilenook.core.language import N_, _
from tilenook.core.record import Record
from tilenook.core.scoresheet import Line, Reading, SheetEntry, Shortcut
from tilenook.core.text import format_points, printable, quoted, sentences, whole_number
from tilenook.games.scrabble import challenges, notation
from tilenook.games.scrabble.board import Exchange, Pass, Play
from tilenook.games.scrabble.gcg.reader import record_of
from tilenook.games.scrabble.gcg.replay import Replay
from tilenook.games.scrabble.gcg.syntax import (
    LIST_NOTE,
    LOST_TURN_NOTE,
    OPTION_NOTE,
    WITHDRAWAL,
    EventLine,
    GcgFile,
    parse_gcg,
)
from tilenook.games.scrabble.gcg.writer import nicknames
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.scoresheet import plays
from tilenook.games.scrabble.state import off_board
from tilenook.games.scrabble.text import format_turn, spelled
from tilenook.games.scrabble.tiles import in_order, without
from tilenook.reading import Decoded

_CHALLENGE, _TIME = "(challenge)", "(time)"
_MINUTE_OVER, _MAX_POINTS = 10, 99_999


def read(rules: Scrabble, names: tuple[str, ...], entries: tuple[SheetEntry, ...]) -> Reading:
    return _Tally(rules, names).read(entries)


def record(
    rules: Scrabble, names: tuple[str, ...], entries: tuple[SheetEntry, ...], title: str
) -> Record:
    tally = _Tally(rules, names)
    if fault := tally.read(entries).fault:
        raise BadInput(fault)
    if tally.replay.is_mostly_miscounted:
        raise BadInput(
            _("Over half of the scores differ from the board's. Check the tiles and the board.")
        )
    notes = (
        LIST_NOTE.format(rules.lexicon.name),
        OPTION_NOTE.format("challenge", rules.options.challenge),
    )
    lines = [f"#title {title}"] * bool(title) + tally.gcg + [f"#note {note}" for note in notes]
    return record_of(rules, _parsed(lines))


def _parsed(lines: list[str]) -> GcgFile:
    return parse_gcg(Decoded("\n".join(map(printable, lines)), "utf_8"))


def _number(text: str, what: str) -> int | None:
    return whole_number(text, what, -_MAX_POINTS, _MAX_POINTS) if text.strip() else None


class _Tally:
    def __init__(self, rules: Scrabble, names: tuple[str, ...]) -> None:
        self._rules, self._names, self._nicks = rules, names, nicknames(names)
        players = enumerate(zip(self._nicks, names, strict=True), 1)
        self.gcg = [f"#player{number} {nick} {name}" for number, (nick, name) in players]
        self.replay = Replay(rules, _parsed(self.gcg))
        self._warnings: list[str] = []
        """Of the entry that is being read."""

    def read(self, entries: tuple[SheetEntry, ...]) -> Reading:
        lines, fault, rules, replay = [], "", self._rules, self.replay
        for entry in entries:
            state = replay.state
            try:
                with rules.tiles.spelling_errors():
                    lines.append(self._add(entry))
            except BadInput as error:
                fault, replay.state = without_tip(error), state
                break
        turn = None if replay.has_ended else replay.state.mover
        view = rules.view(replay.state, replay.state.mover)
        return Reading(
            tuple(lines), fault, view, tuple(replay.totals), turn, *self._next(), self._shortcuts()
        )

    def _add(self, entry: SheetEntry) -> Line:
        self._warnings = []
        text = " ".join(self._rules.tiles.fold(entry.move).split())
        rack = notation.read_rack(entry.rack, self._rules.tiles)
        score, total = _number(entry.score, N_("The score")), _number(entry.total, N_("The total"))
        if not text:
            raise BadInput(_("Type the move first."))
        if text == WITHDRAWAL:
            event, line = self._withdrawal(score)
        elif text.lower() == _CHALLENGE:
            event, line = self._failed_challenge(rack, score)
        elif text.startswith((_TIME, _TIME.title())):  # In capitals it is four tiles.
            event, line = self._time_penalty(text[len(_TIME) :].strip(), score)
        elif found := re.fullmatch(r"\(([^()]*)\)", text):
            event, line = self._tiles_left(found[1], score)
        else:
            event, line = self._turn(text, rack, score)
        if total not in (None, line.total):
            told = _("The total comes to {right}, not {total}.")
            self._warnings.append(told.format(right=line.total, total=total))
        event.total = line.total if total is None else total
        self.replay.take(event)
        nick = self._nicks[event.seat]
        self.gcg.append(f">{nick}: {event.rack} {event.action} {event.points:+} {event.total}")
        notes = LOST_TURN_NOTE * event.is_lost_turn, entry.note.strip()
        self.gcg += [f"#note {note}" for note in notes if note]
        spell = self._rules.tiles.spell
        if event.is_turn and not line.told:
            turn = self.replay.state.history[-1]
            name = f"{turn.move.split()[0]} {spelled(turn)}" if turn.squares else line.name
            line = line._replace(name=name, told=format_turn(turn, self._names))
        return line._replace(
            entry=replace(entry, move=line.entry.move or text),
            rack=spell(rack, brackets=True),
            name=spell(line.name),
            total=event.total,
            told=spell(line.told),
            warnings=tuple(map(spell, self._warnings)),
        )

    def _line(
        self, seat: int, rack: str, action: str, points: int, name: str = "", told: str = ""
    ) -> tuple[EventLine, Line]:
        """In `told`, the {name} and the {points} are filled in."""
        rack, action = (self._rules.tiles.spell(each, brackets=True) for each in (rack, action))
        total = self.replay.totals[seat] + points
        told = told.format(name=self._names[seat], points=format_points(abs(points)))
        event = EventLine(0, seat, rack, action, points, total)
        return event, Line(SheetEntry(), seat, "", name, points, total, told)

    def _turn(self, text: str, rack: str, score: int | None) -> tuple[EventLine, Line]:
        rules, state = self._rules, self.replay.state
        # PASS is a word too.
        is_bare = not re.search(r"^-|[\d\s]", text) and bool(text.lower() != "pass" or score)
        is_play = is_bare or bool(re.match(r"[A-Za-z]?\d", text))
        move = notation.read_move(f"8H {text}" if is_bare else text, rules.tiles, join=is_play)
        if isinstance(move, Play):
            move = notation.with_usual_case(move, rules.tiles)
            if is_bare:
                move = plays.locate(rules, state.board, move.word, rack, score)
                text = f"{notation.place_of(move)} {text}"
            event, line = self._play(move, rack, score)
            return event, line._replace(entry=SheetEntry(move=text))
        if not isinstance(move, Exchange | Pass):
            raise BadInput(_("Type -- if the play came off, and (challenge) if it stood."))
        if score:
            raise BadInput(_("A pass or an exchange scores nothing."))
        used, action = move.tiles if isinstance(move, Exchange) else "", notation.write_move(move)
        rack = self._whole_rack(rack, used)
        if isinstance(move, Exchange):
            name = _("exchange {tiles}").format(tiles=action[1:])
            return self._line(state.mover, rack, action, 0, name)
        return self._line(state.mover, rack, action, 0, _("pass"), _("{name} passed."))

    def _play(self, typed: Play, rack: str, score: int | None) -> tuple[EventLine, Line]:
        rules, board = self._rules, self.replay.state.board
        play = plays.with_blanks(rules, board, typed, rack, score)
        scored, rack = rules.score(board, play), self._whole_rack(rack, play.tiles)
        if score is not None and score != scored.score:
            told = _("On the board it scores {right}, not {score}.")
            self._warnings.append(told.format(right=scored.score, score=score))
            if plays.may_lack_blank(rules, board, play, score):
                self._warnings.append(_("If a tile was a blank, type it in the other case."))
        with suppress(BadInput):  # A game can be entered even if its list has gone.
            if wrong := challenges.unlisted(scored.words, rules.lexicon):
                self._warnings.append(rules.lexicon.refusal(wrong))
        points, action = scored.score if score is None else score, notation.write_move(play)
        event, line = self._line(self.replay.state.mover, rack, action, points)
        return event, line._replace(laid=event.action)

    def _whole_rack(self, rack: str, used: str) -> str:
        """What was typed of a rack, with the tiles that the move shows were on it."""
        state = self.replay.state
        size = state.rack_sizes[state.mover]
        if self.replay.has_ended:
            return rack
        if len(rack) > size or without(rack, off_board(state.board, self._rules.tiles)):
            told = _("The tiles that are left cannot make the rack {rack}, so it is left out.")
            self._warnings.append(told.format(rack=rack))
            return in_order(used)
        lacking = without(used, rack)
        if rack and len(rack + lacking) > size:
            told = _("The move needs {lacking}, which is not on the rack {rack}.")
            raise BadInput(told.format(lacking=lacking, rack=rack))
        if len(rack) == size and (kept := without(state.racks[state.mover], rack)):
            told = _("The rack lacks {tiles}, which the player kept from their last turn.")
            self._warnings.append(told.format(tiles=kept))
        return in_order(rack + lacking)

    def _withdrawal(self, score: int | None) -> tuple[EventLine, Line]:
        state = self.replay.state
        if not state.before_play:
            raise BadInput(_("Only a play that was just made can be challenged off."))
        last = state.history[-1]
        if score and abs(score) != last.score:
            told = _("The play scored {points}, so that is what comes off.")
            raise BadInput(told.format(points=format_points(last.score)))
        rack, told = state.before_play.racks[last.seat], _("{name}'s play is challenged off.")
        return self._line(last.seat, rack, WITHDRAWAL, -last.score, _("challenged off"), told)

    def _failed_challenge(self, rack: str, score: int | None) -> tuple[EventLine, Line]:
        state, rule = self.replay.state, self._rules.options.challenge
        if not state.before_play:
            raise BadInput(_("Only a play that was just made can be challenged."))
        if rule == "double" and not score:
            rack, told = (
                self._whole_rack(rack, ""),
                _("{name} challenged in vain, and loses the turn."),
            )
            event, line = self._line(state.mover, rack, "-", 0, _("turn lost"), told)
            return replace(event, is_lost_turn=not self.replay.has_ended), line
        last = state.history[-1]
        points = challenges.bonus(rule, last.words[:1]) if score is None else score
        told = _("{name} gains {points} for a challenge that failed.")
        rack = rack or state.racks[last.seat]
        return self._line(last.seat, rack, _CHALLENGE, points, _("challenge"), told)

    def _time_penalty(self, who: str, score: int | None) -> tuple[EventLine, Line]:
        seats = [
            seat
            for seat, name in enumerate(self._names)
            if who.casefold() in (f"{seat + 1}", name.casefold())
        ]
        if len(seats) != 1:
            told = _("Say who went over time, as in (time) 1 for {name}.")
            raise BadInput(told.format(name=quoted(self._names[0])))
        (seat,), points = seats, -abs(_MINUTE_OVER if score is None else score)
        rack, told = self.replay.state.racks[seat], _("{name} loses {points} for going over time.")
        event, line = self._line(seat, rack, _TIME, points, _("time"), told)
        return event, line._replace(entry=SheetEntry(move=f"{_TIME} {seat + 1}"))

    def _tiles_left(self, text: str, score: int | None) -> tuple[EventLine, Line]:
        rules, state = self._rules, self.replay.state
        tiles, seat = (
            rules.tiles.read(rules.tiles.upper(text.replace(" ", ""))),
            self._next_to_end(),
        )
        if seat is None:
            raise BadInput(_("The tiles that were left have been counted already."))
        if not tiles:
            raise BadInput(_("Type the tiles that were left between the brackets."))
        rules.tiles.check_known(tiles := in_order(tiles))
        value, went_out = rules.tiles.value(tiles), not state.rack_sizes[seat]
        left = off_board(state.board, rules.tiles)
        if without(tiles, left) or (went_out and tiles != left):
            told = _("The tiles that are not on the board are {tiles}.")
            self._warnings.append(told.format(tiles=left))
        if score is not None and abs(score) not in (value, value * (1 + went_out)):
            told = _("Those tiles are worth {points}.")
            self._warnings.append(told.format(points=format_points(value)))
        usual = value * (2 if went_out and rules.seats == 2 else 1)
        points, action = usual if score is None else abs(score), f"({tiles})"
        if went_out:
            name, told = _("out: {tiles}"), _("{name} gains {points} for the tiles left.")
            return self._line(seat, "", action, points, name.format(tiles=tiles), told)
        name, told = _("left: {tiles}"), _("{name} loses {points} for the tiles left.")
        return self._line(seat, tiles, action, -points, name.format(tiles=tiles), told)

    def _next_to_end(self) -> int | None:
        """Whoever went out is counted first. Two players settle in one line if it is doubled."""
        state, ends, seats = self.replay.state, self.replay.ends, self._rules.seats
        if seats == 2 and any(
            end.points >= 2 * self._rules.tiles.value(end.tiles)
            for end in ends
            if not state.rack_sizes[end.seat]
        ):
            return None
        order = sorted(
            range(seats), key=lambda at: (state.rack_sizes[at] > 0, (at - state.mover) % seats)
        )
        return next((at for at in order if all(end.seat != at for end in ends)), None)

    def _next(self) -> tuple[str, SheetEntry]:
        """What to ask for, and the answer where the rules know it."""
        state, tiles = self.replay.state, self._rules.tiles
        if not self.replay.has_ended:
            told = _("{name} is to play.").format(name=self._names[state.mover])
            how = _("Type 8D WORD for across, D8 WORD for down, or only the word and its score.")
            return sentences(told, how if len(state.history) < 2 else ""), SheetEntry()
        if (seat := self._next_to_end()) is None:
            return _("The game is over. Add any time penalty, and save it."), SheetEntry()
        is_rest = 0 in state.rack_sizes and (self._rules.seats == 2 or not state.rack_sizes[seat])
        left = off_board(state.board, tiles) if is_rest else state.racks[seat]
        left = left if len(left) >= state.rack_sizes[seat] else ""
        told = _("The game is over. Which tiles were left for {name} to count?")
        due = SheetEntry(move=f"({tiles.spell(left, brackets=True)})")
        return told.format(name=self._names[seat]), due

    def _shortcuts(self) -> tuple[Shortcut, ...]:
        replay = self.replay
        found = [] if replay.has_ended else [Shortcut(_("Pass or exchange"), "-")]
        if replay.state.before_play and not replay.ends:
            found += [
                Shortcut(_("Challenged off"), WITHDRAWAL),
                Shortcut(_("Challenge failed"), _CHALLENGE),
            ]
        for number, name in enumerate(self._names if replay.has_ended else (), 1):
            found.append(
                Shortcut(_("{name} went over time").format(name=name), f"{_TIME} {number}")
            )
        return tuple(found)
