"""The daily puzzle: sink the last two ships in par, the fewest shots that are sure to do it.

The ships have no fixed place. Each shot has the worst outcome that agrees with all before it, so
luck cannot help, and one try does not give the next away. A change to how a map is dealt or
accepted changes every day's puzzle, past days' too.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _, ngettext
from tilenook.core.puzzle import AnswerStep, Try
from tilenook.core.rules import AnyRules
from tilenook.core.text import listed, sentences
from tilenook.games.battleship import notation, text
from tilenook.games.battleship.coach.units import pack_heat
from tilenook.games.battleship.options import configure
from tilenook.games.battleship.pieces import HIT, MISS, Cell, Fire, Move, Shot, title
from tilenook.games.battleship.puzzle_solver import Knowledge, Solver, each_cell, places_of
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View

_MAX_MISSES = 3
_SIZE, _FLEET = 10, (5, 4, 3, 3, 2)
_LEFT_EDGE = sum(1 << _SIZE * row for row in range(_SIZE))
_AFLOAT = (5, 3), (4, 3), (5, 4)
_PLACES = range(9, 17)
"""How many places the two ships have between them: few enough for a person to find them all."""
_CELLS_FOR_EACH_SOUND_SHOT = 3


class Puzzle:
    def __init__(self, dice: Dice) -> None:
        self._options = configure({"rules": "classic", "solo": "yes"})
        self.rules: AnyRules = Battleship(self._options)
        self._afloat, self._solver = dice.choice(_AFLOAT), Solver()
        water, self._start = _find(self._afloat, self._solver, dice)
        self._shots = _shots_around(water, self._afloat, dice)
        self.misses = self._solver.misses_needed(self._start, _MAX_MISSES)
        self.par = sum(self._afloat) + self.misses
        self.position = notation.write_position(self._view(()).attack_map)

    @property
    def goal(self) -> str:
        ship = _("the {ship} ({length} cells)")
        ships = listed((ship.format(ship=title(str(n)), length=n) for n in self._afloat), "and")
        return _(
            "Sink {ships} in {par} shots, which is par: only {misses} may miss. There are no lucky "
            "hits: a shot that could go either way goes the worse way for you."
        ).format(ships=ships, par=self.par, misses=self.misses)

    @property
    def typing_help(self) -> str:
        return _(
            "Give a cell like B7. M is a miss, H a hit, and a digit the shot that sank a ship."
        )

    def follow(self, moves: Sequence[Move]) -> Try[View]:
        known, spare, shots, slip = self._start, self.misses, list[Shot](), None
        for move in moves:
            if not isinstance(move, Fire):
                raise IllegalMove(_("There is nothing to place. Choose a cell to shoot at."))
            self.rules.check(self._view(shots), move)
            cell = _bit(move.cells[0])
            if not slip and not self._solver.is_sound(known, cell, spare):
                slip = len(shots), self._nudges(known, spare, shots, cell)
            mark, known = self._solver.worst_outcome(known, cell, spare)
            shots.append(Shot(move.cells[0], mark))
            spare -= mark == MISS
        if not known.possible:
            return Try(self._view(shots, is_over=True), _("You sank them both in par."), "solved")
        if slip and spare < 0:
            status, is_close = _("That was one miss too many."), slip[0] >= 2
            return Try(self._view(shots), status, "close" if is_close else "missed", slip[1])
        told = ngettext("You have {n} miss to spare.", "You have {n} misses to spare.", spare)
        return Try(
            self._view(shots), told.format(n=spare) if spare else _("You have no miss to spare.")
        )

    def answer(self) -> str:
        names = map(self._name, self._solver.sound_shots(self._start, self.misses))
        return _(
            "Shoot where a ship's possible places overlap, so that even a miss rules out many. "
            "To be sure of par, begin at {choices}."
        ).format(choices=listed(names))

    def steps(self) -> list[AnswerStep[View, Move]]:
        known, spare, shots, steps = (
            self._start,
            self.misses,
            list[Shot](),
            list[AnswerStep[View, Move]](),
        )
        while known.possible:
            cell, is_guess = self._best_shot(known, spare), not known.sure
            mark, after = self._solver.worst_outcome(known, cell, spare)
            if is_guess:
                told = sentences(
                    self._format_places(known),
                    _("{cell} is on {count} of those.").format(
                        cell=self._name(cell), count=_places_through(known, cell)
                    ),
                    _("Suppose that it misses.") if mark == MISS else _("Suppose that it hits."),
                )
                steps.append(
                    AnswerStep(self._view(shots), Fire((_cell(cell),)), told, _heat(known))
                )
            elif not (steps and steps[-1].move is None):
                cells = listed(map(self._name, known.sure), "and")
                told = ngettext(
                    "Now {cells} must be a hit.", "Now {cells} must be hits.", len(known.sure)
                )
                told = told.format(cells=cells)
                steps.append(AnswerStep(self._view(shots), None, told, _heat(known)))
            shots.append(Shot(_cell(cell), mark))
            known, spare = after, spare - (mark == MISS)
        ending = _("That sinks both ships in {count} shots.").format(count=len(shots))
        return [*steps, AnswerStep(self._view(shots, is_over=True), None, ending)]

    def draw(self, view: View) -> str:
        return text.draw_map(self._options, view.attack_map)

    def _view(self, shots: Sequence[Shot], *, is_over: bool = False) -> View:
        return View(
            self._options,
            phase="over" if is_over else "shooting",
            turn=None if is_over else 0,
            shots=(*self._shots, *shots),
            last_shots=tuple(shots[-1:]),
        )

    def _best_shot(self, known: Knowledge, spare: int) -> int:
        cells = known.sure[:1] or self._solver.sound_shots(known, spare)
        return max(cells, key=known.count_hits)

    def _nudges(
        self, known: Knowledge, spare: int, shots: list[Shot], cell: int
    ) -> tuple[str, str]:
        start = ngettext(
            "Your first shot was right.", "Your first {n} shots were right.", len(shots)
        )
        fault = (
            _("{cell} ruled out too little.")
            if cell in known.possible
            else _("{cell} had no room for a ship.")
        )
        told = sentences(
            start.format(n=len(shots)) if shots else "", fault.format(cell=self._name(cell))
        )
        message = _("{cell} would have been right.")
        right = message.format(cell=self._name(self._best_shot(known, spare)))
        return sentences(
            told, _("Look again at the start."), self._format_places(self._start)
        ), sentences(told, right)

    def _format_places(self, known: Knowledge) -> str:
        told = (
            ngettext(
                "The {ship} fits in {n} place.", "The {ship} fits in {n} places.", len(places)
            ).format(ship=title(str(length)), n=len(places))
            for length, places in zip(self._afloat, places_of(known.layouts), strict=True)
            if any(place & ~known.hits for place in places)
        )
        return sentences(*told)

    def _name(self, cell: int) -> str:
        return notation.write_cell(_cell(cell), self._options)


def _find(afloat: tuple[int, int], solver: Solver, dice: Dice) -> tuple[int, Knowledge]:
    """Open water in which par takes thought, and the ways that the ships can lie in it."""
    while True:
        water = _deal_water(afloat, dice)
        places = [[place for place in _places(n) if place & water == place] for n in afloat]
        if sum(map(len, places)) not in _PLACES:
            continue
        known = Knowledge(tuple((a, b) for a, b in product(*places) if not a & b))
        if (
            known.layouts
            and not known.sure
            and not any(_beside(first) & second for first, second in known.layouts)
            and 2 <= (misses := solver.misses_needed(known, _MAX_MISSES)) <= _MAX_MISSES
            and len(solver.sound_shots(known, misses)) * _CELLS_FOR_EACH_SOUND_SHOT
            <= len(known.possible)
        ):
            return water, known


def _deal_water(afloat: tuple[int, int], dice: Dice) -> int:
    """Three patches apart. Each is a line of cells, and most have another line across them."""
    water, lengths = 0, range(min(afloat), max(afloat) + 2)
    for __ in range(3):
        taken = _beside(water)
        patch = _free_place(dice.choice(lengths), taken, dice)
        lines = (each for each in _places(dice.choice(lengths)) if not each & taken)
        crossing = [each for each in lines if (each & patch).bit_count() == 1]
        water |= patch | (dice.choice(crossing) if crossing and dice.below(4) else 0)
    return water


def _shots_around(water: int, afloat: tuple[int, int], dice: Dice) -> tuple[Shot, ...]:
    """The other ships sunk, and a miss on every other cell, so that the water stands out."""
    ships = [0]
    while not all(ships):
        ships = []
        for length in (Counter(_FLEET) - Counter(afloat)).elements():
            ships.append(_free_place(length, water | _beside(sum(ships)), dice))
    shots = list[Shot]()
    for *first, last in map(each_cell, ships):
        shots += [
            *(Shot(_cell(cell), HIT) for cell in first),
            Shot(_cell(last), f"{len(first) + 1}"),
        ]
    rest = each_cell((1 << _SIZE**2) - 1 & ~water & ~sum(ships))
    # A board's cursor starts at the last shot, so that is the nearest to the middle.
    misses = sorted(map(_cell, rest), key=lambda cell: -sum(abs(2 * n + 1 - _SIZE) for n in cell))
    return *shots, *(Shot(cell, MISS) for cell in misses)


def _free_place(length: int, taken: int, dice: Dice) -> int:
    """No cells at all, if there is no room."""
    return dice.choice([place for place in _places(length) if not place & taken] or [0])


@cache
def _places(length: int) -> list[int]:
    starts = list(product(range(_SIZE), range(_SIZE - length + 1)))
    across = [sum(_bit((lane, at + n)) for n in range(length)) for lane, at in starts]
    return across + [sum(_bit((at + n, lane)) for n in range(length)) for lane, at in starts]


def _beside(cells: int) -> int:
    """The cells, with those that share a side with one."""
    sideways = (cells & ~_LEFT_EDGE) >> 1 | cells << 1 & ~_LEFT_EDGE
    return cells | sideways | cells << _SIZE | cells >> _SIZE


def _places_through(known: Knowledge, cell: int) -> int:
    return sum(bool(place & cell) for places in places_of(known.layouts) for place in places)


def _heat(known: Knowledge) -> bytes:
    untried = (1 << at & ~known.hits for at in range(_SIZE**2))
    return pack_heat(known.count_hits(cell) / len(known.layouts) for cell in untried)


def _bit(cell: Cell) -> int:
    return 1 << cell[0] * _SIZE + cell[1]


def _cell(bit: int) -> Cell:
    return divmod(bit.bit_length() - 1, _SIZE)
