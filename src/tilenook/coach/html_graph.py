"""The evaluation through a game, as SVG."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10

from tilenook.catalog import Units
from tilenook.coach.review import Review, Verdict
from tilenook.drawing.svg import label, picture, safe, tag

_WIDTH, _HEIGHT = 900, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 880, 16, 240
_MOST_POINTS = 800


def graph(review: Review, units: Units, findings: Sequence[Verdict]) -> str:
    """A line for each seat, and a numbered dot that leads to each finding."""
    moves = len(review.verdicts)
    highest = units.highest or max(1, *(verdict.evaluation for verdict in review.verdicts))
    step = _round_step(highest / 5)
    highest = step * ceil(highest / step)

    def x_of(number: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (number - 1) / max(moves - 1, 1)

    def y_of(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * max(value, 0) / highest

    def parts() -> Iterator[str]:
        for value in range(0, highest + 1, step):
            y = y_of(value)
            yield tag("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, class_="grid")
            yield tag("text", f"{value:,}", x=_LEFT - 10, y=y + 4, class_="scale")
        leap = _round_step(moves / 10)
        for number in range(leap, moves + 1, leap):
            yield label(x_of(number), _BOTTOM + 18, f"{number:,}", 12, "currentColor")
        for seat in range(len(review.accounts)):
            own = [verdict for verdict in review.verdicts if verdict.seat == seat]
            kept = {*own[:: len(own) // _MOST_POINTS + 1], *own[-1:], *findings}
            points = (f"{x_of(v.number):.1f},{y_of(v.evaluation):.1f}" for v in own if v in kept)
            yield tag("polyline", points=" ".join(points), class_=f"line seat{seat}")
        for rank, verdict in reversed(list(enumerate(findings, 1))):
            x, y = x_of(verdict.number), y_of(verdict.evaluation)
            title = tag("title", safe(f"Move {verdict.number}: {verdict.grade}"))
            dot = tag("circle", cx=x, cy=y, r=9, class_=verdict.grade)
            yield tag("a", title + dot + label(x, y, rank, 11, "#fff"), href=f"#m{verdict.number}")

    return picture(_WIDTH, _HEIGHT, parts(), f"{units.evaluation}, by move")


def _round_step(least: float) -> int:
    """1, 2 or 5 times a power of ten."""
    power = int(10 ** floor(log10(max(least, 1))))
    return next(step for step in (power, 2 * power, 5 * power, 10 * power) if step >= least)
