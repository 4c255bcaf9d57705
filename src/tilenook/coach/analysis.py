"""An analysis board, apart from any screen: where it stands, what was tried, and the ranking."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tilenook import catalog
from tilenook.coach import wording
from tilenook.core.advice import Candidate, Comparison
from tilenook.core.chance import Dice, seed_from
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import N_, _, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.remarks import Phrase, say
from tilenook.core.rules import AnyRules, after_chance
from tilenook.core.text import printable, sentence_case, sentences, whole_number, within

MAX_CHANGES = 100
_MAX_TRIED, _MAX_EARLIER, _MAX_LINES = 3, 10, 20
_MAX_SCORE = 99_999
_STANDINGS = {
    (True, True): N_("{move} is number {place:,} of {count:,}, {loss} behind {best}."),
    (True, False): N_("{move} is number {place:,} of {count:,}, level with {best}."),
    (False, True): N_("{move} is {loss} behind {best}."),
    (False, False): N_("{move} is level with {best}."),
}
"""By whether a move's place is known, and whether it is behind the best."""


class Change(Struct, frozen=True, omit_defaults=True):
    """A move, new hands and scores, or pieces. With none, the short hands are filled by chance."""

    move: str = ""
    called: Phrase = ""
    hands: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()
    pieces: str = ""


class Bookmark(Struct, frozen=True, omit_defaults=True):
    """All that is needed to set the board out again."""

    at: int = 0
    """How many of the record's moves have been made."""
    position: str = ""
    """One that was pasted, in place of the record's."""
    changes: tuple[Change, ...] = ()
    tried: tuple[str, ...] = ()
    earlier: tuple["Bookmark", ...] = ()
    """Those that were left by pasting a position."""

    def leads_to(self, other: "Bookmark") -> bool:
        """Whether the other is this place, or some steps on from it."""
        start = other.at, other.position, other.changes[: len(self.changes)]
        return start == (self.at, self.position, self.changes)


class RankedMove(NamedTuple):
    candidate: Candidate
    place: int | None
    label: str
    """Whether it was "played" in the game, or "tried" here."""


class Sight(NamedTuple):
    view: Any
    scores: Sequence[int]
    turn: int | None


def movers_view(rules: AnyRules, state: Any) -> Any:
    return rules.view(state, rules.turn(state) or 0)


def record_warnings(match: AnyMatch, view: Any) -> list[str]:
    spec, header = catalog.spec(match.rules.name), match.header
    partial = spec.setup.position_warnings(match.rules, view, "")
    return [*spec.coach.review_warnings(header, 0), *header.warnings, *partial]


class Analysis:
    """What is refused raises BadInput and changes nothing. The record is never changed.

    A front end has the engine compare the `wanted` moves, and gives the answer to `take`.
    """

    def __init__(self, game: str, match: AnyMatch | None = None, at: int = 0) -> None:
        self.spec, self._match = catalog.spec(game), match
        if self.spec.analysis is None:
            raise BadInput(f"{self.spec.title} has no analysis board.")
        self.words, self._analyst = self.spec.analysis, self.spec.analysis.load()
        self._steps = list(match.steps()) if match else []
        if match:
            self._rules = self._analyst.board_rules(match.rules)
            self._states = list(map(self._analyst.board_state, match.states()))
        else:
            self._rules, start = self._analyst.read_state("", None)
            self._states = [start]
        self.lines: tuple[Bookmark, ...] = ()
        """The furthest place of each line that was tried, the latest first."""
        self.go_to(Bookmark(at))

    def go_to(self, place: Bookmark) -> None:
        rules: AnyRules = self._rules
        state = self._states[within(place.at + 1, N_("The turn"), 1, len(self._states)) - 1]
        if place.position:
            rules, state = self._analyst.read_state(place.position, rules)
        if len(place.changes) > MAX_CHANGES:
            told = _("The board keeps at most {count} steps. Go back first.")
            raise BadInput(told.format(count=MAX_CHANGES))
        for number, change in enumerate(place.changes):
            state = self._changed(rules, state, change, number)
        view = movers_view(rules, state)
        tried = tuple(_checked(rules, view, move) for move in place.tried[-_MAX_TRIED:])
        self.place, self.rules, self.view = replace(place, tried=tried), rules, view
        self._state, self._played = state, []
        self._comparison: Comparison | None = None
        self.rows: list[RankedMove] = []
        if self.can_go_forward:
            with suppress(BadInput):  # A record may hold a word that the list lacks.
                self._played = [_checked(rules, view, self._steps[place.at].move)]

    @property
    def can_go_back(self) -> bool:
        return bool(self.place.at or self.place.position or self.place.changes)

    @property
    def can_go_forward(self) -> bool:
        return self._is_on_record and self.place.at < len(self._steps)

    @property
    def next_change(self) -> Change | None:
        """The step that was taken from here in the latest line that goes on."""
        place, steps = self.place, len(self.place.changes)
        longer = (line for line in self.lines if place.leads_to(line) and line.changes[steps:])
        return next((line.changes[steps] for line in longer), None)

    def back(self) -> None:
        """A move that is taken back stays in the list, as one that was tried."""
        place = self.place
        if place.changes:
            tried = tuple(filter(None, [place.changes[-1].move]))
            self.go_to(replace(place, changes=place.changes[:-1], tried=tried))
        elif place.earlier:
            self.go_to(replace(place.earlier[-1], earlier=place.earlier[:-1]))
        else:
            self.go_to(Bookmark(place.at if place.position else max(place.at - 1, 0)))

    def forward(self) -> None:
        """Follow the record or, off it, one's own line."""
        if self.can_go_forward:
            self.go_to(Bookmark(self.place.at + 1))
        elif change := self.next_change:
            self._add(change)

    def attempt(self, move: str) -> None:
        move = _checked(self.rules, self.view, move)
        others = (each for each in self.place.tried if each != move)
        self.go_to(replace(self.place, tried=(*others, move)))

    def play(self, move: str) -> None:
        """The game's own move leads on through the record, with the tiles that were drawn then."""
        listed = (row.candidate.move for row in self.rows if row.label == "played")
        if move in (*self._played, *listed):
            self.forward()
        else:
            move = _checked(self.rules, self.view, move)
            called = self.spec.coach.move_phrase(self.rules, self.view, self.rules.read_move(move))
            self._add(Change(move, called))

    def set_hands(
        self, hands: Sequence[str], scores: Sequence[str] = (), word_list: str = ""
    ) -> None:
        """Another word list begins a position of its own, as pasting does."""
        points = tuple(
            whole_number(each, N_("A score"), -_MAX_SCORE, _MAX_SCORE) for each in scores
        )
        change = Change(hands=tuple(hands), scores=points)
        if word_list in self.word_lists[1:]:
            state = self._changed(self.rules, self._state, change, 0)
            self.paste(self._analyst.write_state(self.rules, state, word_list))
        elif list(hands) != self.hands or points not in ((), tuple(self.scores)):
            self._add(change)

    def place_pieces(self, text: str) -> None:
        self._add(Change(pieces=printable(text).strip() or " "))

    def fill_hands(self) -> None:
        self._add(Change())

    def paste(self, text: str) -> None:
        if not text.strip():
            told = _("Paste a position in {notation} first.")
            raise BadInput(told.format(notation=self.words.notation))
        earlier = *self.place.earlier, replace(self.place, earlier=())
        self.go_to(Bookmark(self.place.at, text.strip(), earlier=earlier[-_MAX_EARLIER:]))
        self._keep_line()

    def name_line(self, line: Bookmark) -> str:
        steps = [
            say(each.called) or each.pieces or "/".join(each.hands) or _("tiles drawn")
            for each in line.changes
        ]
        start = self._name_start(line)
        told = _("{start}: {steps}")
        return told.format(start=start, steps=printable(", ".join(steps) or line.position))

    def look_ahead(self, moves: Sequence[str], *, is_known: bool) -> Sight:
        """The position that these moves would lead to.

        The view is the next player's if their hand `is_known`, and otherwise still the mover's.
        """
        rules, state = self.rules, self.rules.sample_state(self.view, Dice(0))
        for move in moves:
            state = rules.apply(state, rules.read_move(move))
            state = after_chance(rules, state, Dice(0)) if is_known else state
        view = movers_view(rules, state) if is_known else rules.view(state, self.turn or 0)
        return Sight(view, rules.outcome(state).scores, rules.turn(state))

    @property
    def word_lists(self) -> list[str]:
        return self._analyst.word_lists(self.rules)

    @property
    def turn(self) -> int | None:
        return self.rules.turn(self._state)

    @property
    def names(self) -> list[str]:
        if self._match and not self.place.position:
            return list(self._match.names)
        return [_("Player {number}").format(number=seat + 1) for seat in range(self.rules.seats)]

    @property
    def scores(self) -> Sequence[int]:
        return self.rules.outcome(self._state).scores

    @property
    def hands(self) -> list[str]:
        return self._analyst.hands(self.rules, self._state)

    @property
    def has_short_hand(self) -> bool:
        return self.turn is not None and self.rules.roll(self._state, Dice(0)) is not None

    @property
    def text(self) -> str:
        return self._analyst.write_state(self.rules, self._state)

    @property
    def heading(self) -> str:
        place, start = self.place, self._name_start(self.place)
        is_pasted = place.position or not self._match
        if moves := sum(bool(change.move) for change in place.changes):
            told = ngettext(
                "{start}, and {n} move of your own", "{start}, and {n} moves of your own", moves
            )
            return told.format(start=start, n=moves)
        return (
            _("{start}, changed").format(start=start) if place.changes and not is_pasted else start
        )

    @property
    def warnings(self) -> list[str]:
        if self.place.position:
            return self.spec.setup.position_warnings(self.rules, self.view, self.place.position)
        if not (self._match and self._is_on_record):
            return []
        found = record_warnings(self._match, self.view)
        if self.can_go_forward and not self._played:
            step = self._steps[self.place.at]
            name = self.spec.coach.name_move(
                self.rules, step.before, self.rules.read_move(step.move)
            )
            found.append(_("The game's move here ({move}) cannot be ranked.").format(move=name))
        return found

    @property
    def obstacle(self) -> str:
        """Why no move can be ranked, if none can."""
        if self.turn is None:
            return _("The game is over here.")
        if not self.hands[self.turn]:
            return _(self.words.empty_hand).format(name=self.names[self.turn])
        return ""

    @property
    def wanted(self) -> tuple[str, ...]:
        return (*self._played, *self.place.tried)

    def take(self, comparison: Comparison) -> None:
        played, tried = comparison.tried[: len(self._played)], comparison.tried
        self._comparison = comparison
        self.rows = [
            RankedMove(
                each, comparison.places[n], "played" if n in played else "tried" * (n in tried)
            )
            for n, each in enumerate(comparison.candidates)
        ]

    @property
    def first_row(self) -> int:
        """The one to show first: the latest try, or else the game's move, or else the best."""
        return self._comparison.tried[-1] if self._comparison and self.wanted else 0

    def describe(self, row: RankedMove, *, with_facts: bool = False) -> str:
        """Where a move stands among the others, and what its word means."""
        assert self._comparison
        candidate, best, count = row.candidate, self.rows[0].candidate, self._comparison.moves
        name, units = sentence_case(candidate.name), wording.units_of(self.rules)
        if row.label == "played":
            name = _("{move}, the game's move,").format(move=name)
        if candidate is best:
            told = (
                _("{move} is the best of {count:,} moves.")
                if count > 1
                else _("{move} is the only move.")
            )
        else:
            told = _(_STANDINGS[bool(row.place), best.value - candidate.value >= 0.5])
        loss = units.loss(best.value - candidate.value)
        told = told.format(move=name, place=row.place, count=count, loss=loss, best=best.name)
        facts = f"{sentence_case(wording.candidate_facts(candidate, units))}." if with_facts else ""
        return sentences(told, facts, self._margin(row), candidate.note, self._comparison.remark)

    def _margin(self, row: RankedMove) -> str:
        """The best move's is that of its lead over the next."""
        assert self._comparison
        at = self.rows.index(row)
        if len(self._comparison.margins) < 2:
            return ""
        margin = self._comparison.margins[at or 1]
        gap = self.rows[0].candidate.value - self.rows[at or 1].candidate.value
        told = (
            _("The gap is {gap:.1f} ± {margin:.1f}.")
            if at
            else _("It leads by {gap:.1f} ± {margin:.1f}.")
        )
        return sentences(
            told.format(gap=gap, margin=margin), _("That is too close to call.") * (gap < margin)
        )

    def _name_start(self, place: Bookmark) -> str:
        if place.position or not self._match:
            return _("Your position")
        told = (
            _("Move {number} of {count}") if place.at < len(self._steps) else _("The last position")
        )
        return told.format(number=place.at + 1, count=len(self._steps))

    def _keep_line(self) -> None:
        """A line that goes further takes the place of its own beginning."""
        place = replace(self.place, tried=(), earlier=())
        line = next((each for each in self.lines if place.leads_to(each)), place)
        others = (each for each in self.lines if not each.leads_to(line))
        self.lines = (line, *others)[:_MAX_LINES]

    @property
    def _is_on_record(self) -> bool:
        return not (self.place.position or self.place.changes)

    def _add(self, change: Change) -> None:
        self.go_to(replace(self.place, changes=(*self.place.changes, change), tried=()))
        self._keep_line()

    def _changed(self, rules: AnyRules, state: Any, change: Change, number: int) -> Any:
        if rules.turn(state) is None:
            raise IllegalMove(_("The game is over here. Go back first."))
        if change.pieces:
            return self._analyst.with_pieces(rules, state, change.pieces)
        if change.hands:
            if len(change.hands) != rules.seats or len(change.scores) not in (0, rules.seats):
                raise BadInput(_("Give what each player holds."))
            state = self._analyst.with_scores(state, change.scores) if change.scores else state
            return self._analyst.with_hands(rules, state, change.hands)
        if change.move:
            move = _checked(rules, movers_view(rules, state), change.move)
            state = rules.apply(state, rules.read_move(move))
        # The same steps always bring the same tiles.
        dice = Dice(seed_from(f"{number} {rules.write_position(state)}"))
        return after_chance(rules, state, dice)


def _checked(rules: AnyRules, view: Any, text: str) -> str:
    rules.check(view, move := rules.read_move(text))
    return rules.write_move(move)
