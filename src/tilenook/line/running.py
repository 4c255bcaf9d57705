"""Line mode from start to finish: setup, a game, and perhaps another."""

from contextlib import suppress

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.chance import Dice, seed_from
from tilenook.core.language import _
from tilenook.line.console import Console, Leave
from tilenook.line.game_loop import GameLoop
from tilenook.line.inline_engine import ProgressBar
from tilenook.session.base import Session
from tilenook.session.local import LocalSession
from tilenook.session.plan import Plan, in_own_language, new_match
from tilenook.session.referee import Referee
from tilenook.store import Store


def play(
    console: Console, store: Store, plan: Plan, bar: ProgressBar, session: Session | None = None
) -> None:
    """Start at `session`, if there is one. Any other game follows the plan."""
    spec, plan = catalog.spec(plan.game), in_own_language(plan)
    seed = catalog.new_seed() if plan.seed is None else plan.seed
    console.say(_("{game}. Type help for the commands.").format(game=_(spec.title)))
    with suppress(Leave):
        while True:
            dialogue = spec.dialogue(console)
            console.commands = {
                "help": lambda: console.say(_("Answer the question, or type quit."))
            }
            if session is None:
                settings = dialogue.set_up(plan.settings, Dice(seed_from("setup", seed)))
                match = new_match(replace(plan, settings=dict(settings)), seed, store=store)
                session = LocalSession(Referee(store, match))
            GameLoop(console, dialogue, session, bar).play()
            if not (session.offers_help and dialogue.again()):
                return
            session, seed = None, seed_from("again", seed)
