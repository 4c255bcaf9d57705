"""What commands open: the store, as the right person, and the full-screen app."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from tilenook.cli.language import choose_language
from tilenook.core.text import printable
from tilenook.languages import system_languages

if TYPE_CHECKING:
    from tilenook.store import Store

_STORE = "tilenook.store"


def load_app() -> Callable[..., None]:
    """The full-screen app's `run_app`. Searching its modules for garbage would delay it."""
    gc.disable()
    from tilenook.tui.running import run_app

    gc.freeze()
    gc.enable()
    return run_app


def act_as(name: str) -> None:
    """Have `open_store` give this person's."""
    store = open_store()
    click.get_current_context().meta[_STORE] = store.as_person(store.people.find(name).id)


def open_store() -> "Store":
    from tilenook.store import Store
    from tilenook.store.unsaved import rescue_unsaved

    def tell_notice() -> None:
        if notice := store.take_notice():
            click.echo(printable(notice), err=True)

    context = click.get_current_context().find_root()
    is_new = _STORE not in context.meta
    store: Store = context.meta.setdefault(_STORE, Store()) if is_new else context.meta[_STORE]
    if is_new:
        context.call_on_close(rescue_unsaved)
        context.call_on_close(store.database.close)
        context.call_on_close(tell_notice)
    store.use_own_locale(system_languages())
    choose_language()
    return store
