"""The best moves of a position, as a table to choose from."""

from collections.abc import Sequence

from msgspec import Struct

from tilenook.coach import wording
from tilenook.coach_part import Units
from tilenook.core.advice import Candidate
from tilenook.core.language import N_, _
from tilenook.screens.base import Command

_LABELS = {"played": N_("played"), "tried": N_("tried"), "expert": N_("to learn"), "": ""}


class Lay(Command, frozen=True):
    """Put a move of the table on the board. In a review, -1 is the move that was played."""

    index: int
    is_repeatable = True


class CandidateRow(Struct, frozen=True):
    cells: tuple[str, ...]
    note: str
    kind: str
    """Whether it was "played" or "tried", or is one for an "expert"."""
    label: str
    place: int
    """Its rank among all the moves, or 0 if that is not known."""


class Candidates(Struct, frozen=True):
    headings: tuple[str, ...]
    spare_columns: tuple[int, ...]
    """In the order in which they are left out where room is short."""
    rows: tuple[CandidateRow, ...]
    laid: int
    key: str
    """What the columns mean."""


def candidate_row(candidate: Candidate, units: Units, kind: str, place: int = 0) -> CandidateRow:
    cells = tuple(wording.candidate_cells(candidate, units))
    return CandidateRow(cells, candidate.note, kind, _(_LABELS[kind]), place)


def candidates_of(units: Units, rows: Sequence[CandidateRow], laid: int) -> Candidates | None:
    columns = list(enumerate(units.columns, 1))
    spare = [at for at, column in columns if column.is_long]
    spare += [at for at, column in columns if not column.is_long][-2:0:-1]
    headings = tuple(wording.candidate_headings(units))
    return Candidates(headings, tuple(spare), tuple(rows), laid, _(units.key)) if rows else None
