"""The form before a new game. It opens on the flags that were given, or else the last choices."""

from collections.abc import Sequence

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.settings import Setting
from tilenook.table.local import LocalTable
from tilenook.table.plan import HUMAN, Plan, new_match
from tilenook.tui.form import Form


class Setup(Form):
    def __init__(self, plan: Plan) -> None:
        super().__init__({})
        self._plan = plan
        self._entry = catalog.entry(plan.game)
        self.heading = f"New game of {self._entry.title}"
        # Flags give the same game here as in line mode.
        exact = plan.seed is not None or plan.settings
        remembered = {} if exact else self.shell.store.preferences.get(plan.game)
        opponents = {_seat_name(seat): kind.lower() for seat, kind in enumerate(plan.opponents, 2)}
        self.values = remembered | plan.settings | opponents
        if len(plan.opponents) > 1:
            self.values["players"] = plan.settings.get("players", str(len(plan.opponents) + 1))

    def fields(self) -> Sequence[Setting]:
        return [*self._opponents(), *self._settings()]

    def accept(self) -> None:
        shell = self.shell
        hidden = {s.name for s in self._entry.settings if not s.on_form}
        settings = {name: value for name, value in self._plan.settings.items() if name in hidden}
        settings |= {s.name: self.values[s.name] for s in self._settings() if s.name in self.values}
        plan = replace(
            self._plan,
            settings=settings,
            opponents=tuple(map(self.value, self._opponents())),
            names=self._plan.names or shell.names,
        )
        table = LocalTable(shell.store, new_match(plan))
        remembered = {name: value for name, value in self.values.items() if name not in hidden}
        shell.store.preferences.set(plan.game, remembered)
        shell.sit(table, instead=True)

    def handle(self, key: str) -> None:
        if key in ("?", "f1"):
            self.shell.show_help(self._plan.game)
        else:
            super().handle(key)

    def _settings(self) -> list[Setting]:
        return self.offered(self._entry.settings)

    def _opponents(self) -> list[Setting]:
        if not self._entry.opponent or self.values.get("solo") == "yes":
            return []
        seats = {"3": 3, "4": 4}.get(self.values.get("players", "").strip(), 2)
        return [
            Setting(
                _seat_name(seat),
                "Opponent" if seats == 2 else f"Player {seat}",
                "A bot, from random up to best, or a human at this terminal.",
                self._plan.opponents[-1] if self._plan.opponents else "medium",
                (*self._entry.bots, HUMAN),
            )
            for seat in range(2, seats + 1)
        ]


def _seat_name(seat: int) -> str:
    return f"player {seat}"
