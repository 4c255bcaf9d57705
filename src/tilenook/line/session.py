"""Line mode from start to finish: setup, a game, and perhaps another."""

from contextlib import suppress

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.chance import Dice, seed_from
from tilenook.line.console import Console, Leave
from tilenook.line.sitting import Progress, Sitting
from tilenook.store import Store
from tilenook.table.local import LocalTable
from tilenook.table.plan import Plan, new_match
from tilenook.table.protocol import Table


def play(
    console: Console, store: Store, plan: Plan, progress: Progress, table: Table | None = None
) -> None:
    """Start at `table`, if there is one. Any other game follows the plan."""
    entry = catalog.entry(plan.game)
    seed = catalog.new_seed() if plan.seed is None else plan.seed
    console.say(f"{entry.title}. Type help for the commands.")
    with suppress(Leave):
        while True:
            dialogue = entry.dialogue(console)
            console.commands = {"help": lambda: console.say("Answer the question, or type quit.")}
            if table is None:
                settings = dialogue.set_up(plan.settings, Dice(seed_from("setup", seed)))
                match = new_match(replace(plan, settings=dict(settings), seed=seed))
                table = LocalTable(store, match)
            Sitting(console, dialogue, table, progress).play()
            if not (table.offers_help and dialogue.again()):
                return
            table, seed = None, seed_from("again", seed)
