"""A place in a game that is being gone through, and whose moves are followed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import copysign
from typing import Any

from tilenook.core.match import AnyMatch
from tilenook.core.rules import Step


class Cursor:
    def __init__(self, match: AnyMatch, followed: int | None) -> None:
        self._match = match
        self._steps = list(match.steps())
        self.at = 0
        """How many moves have been made. The next one is drawn on the position."""
        self.follow(followed)

    @property
    def seats(self) -> Sequence[int]:
        return range(self._match.rules.seats) if self.followed is None else [self.followed]

    @property
    def has_moved(self) -> bool:
        return self.at != self._stops[0]

    @property
    def step(self) -> Step[Any] | None:
        """The move that is made from here. At the end there is none."""
        return self._steps[self.at] if self.at < len(self._steps) else None

    @property
    def seat(self) -> int:
        return self.step.seat if self.step else self.seats[0]

    @property
    def view(self) -> Any:
        return self.step.before if self.step else self._match.view(self.seat)

    def follow(self, seat: int | None) -> None:
        """One seat's moves or, with None, everyone's."""
        self.followed = seat
        own = (at for at, step in enumerate(self._steps) if seat in (None, step.seat))
        self._stops = [*own, len(self._steps)]
        self.go_to(self.at)

    def go_to(self, at: int) -> None:
        """Go to this place, or to the first followed move after it."""
        self.at = self._stops[bisect_left(self._stops, at)]

    def after(self, moves: int) -> int:
        """The place so many followed moves on, or back."""
        place = bisect_left(self._stops, self.at) + moves
        return self._stops[min(max(place, 0), len(self._stops) - 1)]

    def leap(self, share: float) -> int:
        """A share of the followed moves, forwards or back, but never only a few."""
        return int(copysign(max(abs(share) * len(self._stops), 5), share))

    def jump(self, targets: Sequence[int], *, forwards: bool) -> bool:
        """Go to the next of these sorted places, if there is one that way."""
        place = bisect_right(targets, self.at) if forwards else bisect_left(targets, self.at) - 1
        if found := 0 <= place < len(targets):
            self.at = targets[place]
        return found
