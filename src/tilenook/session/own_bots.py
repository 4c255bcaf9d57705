"""The owner's own bots, which are code.

Only this program's command line adds one. A form or a record holds no more than a label, which
finds nothing unless the command line has named that bot.
"""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.session.engine_jobs import Answer
from tilenook.store import Store


class NamedBot(NamedTuple):
    as_typed: str
    """What followed `--vs`, for the command that resumes the game."""
    ask: Callable[[AnyMatch], Future[str]]
    """Asks for the move of the seat whose turn it is."""


NAMED: dict[str, NamedBot] = {}
"""By label."""


def is_own(bot: str) -> bool:
    """Whether it is meant as a user's own, though it may be badly named."""
    return ":" in bot or bot.endswith(".py")


def ask(label: str, match: AnyMatch, store: Store, *, in_background: bool) -> Answer:
    if label in NAMED and store.is_owners:
        answer = NAMED[label].ask(match)
    else:
        told = _("This game's bot is a program. Only --resume with --vs, in a terminal, starts it.")
        (answer := Future[str]()).set_exception(BadInput(told))
    if in_background:
        import asyncio  # Line mode starts a tenth sooner without it.

        return asyncio.wrap_future(answer)
    wait([answer])
    return answer
