"""What a form for a new game asks, in any front end."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tilenook.core.errors import BadInput
from tilenook.core.settings import Meaning, Setting, Settings, form_defaults
from tilenook.game_spec import AnySpec
from tilenook.session.plan import HUMAN

_OPPONENTS = (
    Meaning("random", "Random", "A bot that moves without thinking."),
    Meaning("easy", "Easy", "A bot that plays like a beginner."),
    Meaning("medium", "Medium", "A bot that plays like a sound casual player."),
    Meaning("greedy", "Greedy", "A bot that always takes the most points, and never plans."),
    Meaning("hard", "Hard", "A bot that plays like an expert."),
    Meaning("best", "Best", "The strongest bot. It takes a moment to think ahead."),
    Meaning(HUMAN, "A person", "Someone beside you. You pass the screen to each other."),
)


def applicable(settings: Sequence[Setting], values: Settings) -> list[Setting]:
    """Those that mean something, given the values so far."""
    chosen = {(setting.name, values.get(setting.name, setting.default)) for setting in settings}
    return [s for s in settings if chosen.issuperset(s.only_with) and chosen.isdisjoint(s.not_with)]


def resets(settings: Sequence[Setting]) -> dict[str, set[str]]:
    """For a setting, those that mean something else once it changes, and so lose their values."""
    names, found = Counter(each.name for each in settings), defaultdict(set)
    for setting in (each for each in settings if names[each.name] > 1):
        for name, _ in setting.only_with:
            found[name].add(setting.name)
    return dict(found)


def opening_values(spec: AnySpec, remembered: Settings) -> dict[str, str]:
    """The last choices, but for any that an older form left over from other rules."""
    values = form_defaults(spec.settings)
    if remembered:  # Release 1 kept only what was changed from the commands' defaults.
        values = {name: v for name, v in values.items() if name not in resets(spec.settings)}
    values |= remembered
    if doubtful := set().union(*resets(spec.settings).values()):
        in_force = (s.name for s in applicable(spec.settings, values) if s.name in values)
        try:
            spec.configure({name: values[name] for name in in_force})
        except BadInput:
            return {name: value for name, value in values.items() if name not in doubtful}
    return values


def opponent_fields(spec: AnySpec, values: Settings, usual: str) -> list[Setting]:
    seats = spec.setup.seats(values)
    return [
        Setting(
            "Opponent" if seats == 2 else f"Player {seat}",
            "A bot, from random up to best, or a human who shares this screen.",
            seat_field(seat),
            usual,
            (*spec.bots, HUMAN),
            meanings=_OPPONENTS,
        )
        for seat in range(2, seats + 1)
    ]


def seat_field(seat: int) -> str:
    return f"player {seat}"
