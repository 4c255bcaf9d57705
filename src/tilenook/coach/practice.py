"""Positions to try again: a mistake as an exercise, or any position as a new game."""

import hashlib
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import Struct, json
from msgspec.structs import replace

from tilenook import catalog
from tilenook.coach.review import FAULTS, GradedMove, Review
from tilenook.coach.wording import only_person
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.core.match import AnyMatch, Match
from tilenook.core.record import CHOSEN_SEED_TAG, RESIGN, STAND_IN_TAG, Header, Player, Record
from tilenook.core.text import is_number

_MAX_FOR_A_PLAYER = 10
_INHERITED = "inherited-moves"
_STAND_IN = "medium"


class Exercise(Struct, frozen=True, tag=True):
    """An exercise needs nothing else of its game, which may since have been undone or played on."""

    game: str
    options: dict[str, Any]
    names: tuple[str, ...]
    view: Any
    """The mover's view, as plain data."""
    graded: GradedMove
    level: str
    """The kind of player that it was judged for."""
    is_own: bool = False
    """Whether the mover was the only person in the game."""

    @property
    def key(self) -> str:
        return hashlib.sha256(
            json.encode((self.options, self.view, self.level), order="sorted")
        ).hexdigest()


def exercises_from(
    match: AnyMatch, review: Review, seats: Collection[int], after: int = 0
) -> list[Exercise]:
    """Each seat's worst faults `after` some moves, the costliest first."""
    header = match.header
    names = tuple(player.name for player in header.players)
    later = replace(review, moves=review.moves[after:])
    worst = (each for seat in seats for each in later.worst(_MAX_FOR_A_PLAYER, [seat]))
    chosen = {v.number: v for each in worst if (v := _turn_to_try(review, each))}
    exercises = [
        Exercise(
            header.game,
            header.options,
            names,
            msgspec.to_builtins(step.before),
            graded,
            review.level,
            only_person(match) == graded.seat,
        )
        for step in match.steps()
        if (graded := chosen.get(step.number))
    ]
    return sorted(exercises, key=lambda each: -each.graded.cost)


def _turn_to_try(review: Review, finding: GradedMove) -> GradedMove | None:
    """The first of its turns that is a fault by itself, or the game's own move might solve it."""
    turns = (
        m for m in review.moves[finding.number - 1 :] if finding.number in (m.number, m.part_of)
    )
    return next((each for each in turns if each.cost >= FAULTS["inaccuracy"]), None)


def play_on(match: AnyMatch, moves: int, people: Collection[int], name: str = "") -> AnyMatch:
    """A new game from the position after some moves, with fresh chance and marked as helped.

    These seats are people's, and bots take the rest. `name` is for one who takes over from a bot.
    """
    old = match.header

    def player(seat: int, was: Player) -> Player:
        if seat in people:
            return Player(name or f"Player {seat + 1}") if was.bot else was
        return (
            was
            if catalog.is_bot(old.game, was.bot or "")
            else Player(f"{was.name} (bot)", _STAND_IN)
        )

    players = tuple(player(seat, was) for seat, was in enumerate(old.players))
    kept = old.tags.keys() - {CHOSEN_SEED_TAG, STAND_IN_TAG}
    tags = {**{name: old.tags[name] for name in sorted(kept)}, _INHERITED: str(moves)}
    header = Header(old.game, old.options, catalog.new_seed(), players, tags=tags)
    events = tuple(event for event in match.record(moves).events if event.text != RESIGN)
    branch = Match(match.rules, Record(header=header, help=("position",), events=events))
    branch.roll()
    if branch.turn is None:
        raise IllegalMove(_("The game is over here. Step back to play on from an earlier move."))
    return branch


def inherited_moves(match: AnyMatch) -> int:
    """How many of its moves came from the game that it was played on from."""
    count = match.header.tags.get(_INHERITED, "")
    return max(int(count), 0) if is_number(count) else 0
