"""The form before a new game. It opens on the flags that were given, or else the last choices."""

from collections.abc import Sequence

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.settings import Setting
from tilenook.session.local import LocalSession
from tilenook.session.new_game_form import opening_values, opponent_fields, seat_field
from tilenook.session.plan import Plan, new_match
from tilenook.tui.form import Form
from tilenook.tui.page import HelpTopic
from tilenook.tui.playing import game_help


class Setup(Form):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._spec = catalog.spec(plan.game)
        self.heading = f"New game of {self._spec.title}"
        # Flags give the same game here as in line mode.
        exact = plan.seed is not None or plan.settings
        usual = opening_values(self._spec, self.services.store.preferences.get(plan.game))
        opponents = {seat_field(seat): kind.lower() for seat, kind in enumerate(plan.opponents, 2)}
        self.values = ({} if exact else usual) | plan.settings | opponents
        if len(plan.opponents) > 1:
            self.values |= self._spec.setup.with_seats(plan.settings, len(plan.opponents) + 1)

    def fields(self) -> Sequence[Setting]:
        return [*self._opponents(), *self.offered(self._spec.settings)]

    def action_accept(self) -> None:
        services = self.services
        hidden = {s.name for s in self._spec.settings if "form" in s.not_in}
        in_force = hidden | {s.name for s in self.offered(self._spec.settings)}
        flags = self._plan.settings.items()
        settings = {k: v for k, v in flags if k in in_force and self.values.get(k) == v}
        settings |= self.chosen(self._spec.settings)
        plan = replace(
            self._plan,
            settings=settings,
            opponents=tuple(map(self.value, self._opponents())),
            names=self._plan.names or services.names,
        )
        session = LocalSession(services.store, new_match(plan))
        remembered = {name: value for name, value in self.values.items() if name not in hidden}
        services.store.preferences.remember(plan.game, remembered)
        services.play(session, instead=True)

    def help_topic(self) -> HelpTopic:
        try:
            rules = catalog.make_rules(self._plan.game, self.chosen(self._spec.settings))
        except BadInput:
            rules = None
        return game_help(self._plan.game, rules)

    def _opponents(self) -> list[Setting]:
        usual = (
            self._plan.opponents[-1]
            if self._plan.opponents
            else catalog.nearest_bot(self._spec.name, "medium")
        )
        return opponent_fields(self._spec, self.values, usual)
