"""What a form for a new game asks, in any front end."""

from collections.abc import Sequence

from tilenook.core.settings import Setting, Settings
from tilenook.game_spec import AnySpec
from tilenook.session.plan import HUMAN


def applicable(settings: Sequence[Setting], values: Settings) -> list[Setting]:
    """Those that mean something, given the values so far."""
    chosen = {(setting.name, values.get(setting.name, setting.default)) for setting in settings}
    return [s for s in settings if chosen.issuperset(s.only_with) and chosen.isdisjoint(s.not_with)]


def opponent_fields(spec: AnySpec, values: Settings, usual: str) -> list[Setting]:
    seats = spec.seats(values)
    return [
        Setting(
            "Opponent" if seats == 2 else f"Player {seat}",
            "A bot, from random up to best, or a human who shares this screen.",
            seat_field(seat),
            usual,
            (*spec.bots, HUMAN),
        )
        for seat in range(2, seats + 1)
    ]


def seat_field(seat: int) -> str:
    return f"player {seat}"
