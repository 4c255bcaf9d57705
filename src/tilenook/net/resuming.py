"""Going on with any saved game."""

from tilenook.store import Store
from tilenook.table import plan as plans
from tilenook.table.protocol import Table


def resume(store: Store, game_id: int) -> Table:
    """A game that was hosted is hosted again, for as long as a guest has a reason to come."""
    table = plans.resume(store, game_id)
    if table.offers_help:
        return table
    hosting = store.friends.hosting(game_id)
    if table.outcome.finished and not (hosting and hosting.owed):
        return table
    from tilenook.net.host import host_again

    return host_again(store, game_id)
