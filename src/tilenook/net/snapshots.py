"""How a terminal makes sure of what a host tells it."""

from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.record import CHOSEN_SEED_TAG, Header, Player
from tilenook.core.rules import AnyRules
from tilenook.net.protocol import Snapshot, converted, network_of
from tilenook.session.hosting import check_networked

_MAX_SECONDS = 10**7


def guest_rules(snapshot: Snapshot) -> AnyRules:
    """The host's rules, built without opening any file that the host names."""
    spec = catalog.spec(snapshot.game)
    rules = catalog.restore_rules(spec.name, catalog.without_paths(spec.name, snapshot.options))
    check_networked(spec, rules.seats)
    own: AnyRules = network_of(spec.name).guest_rules(rules)
    return own


def checked(rules: AnyRules, snapshot: Snapshot, before: Snapshot) -> Snapshot:
    """The snapshot with its view ready to show, once it is clear that a front end can show both."""
    if any(
        getattr(snapshot, name) != getattr(before, name) for name in ("game", "options", "seat")
    ):
        raise BadInput(_("Its position is from another game."))
    outcome, view = snapshot.outcome, converted(snapshot.view, rules.view_type)
    named = {snapshot.seat, snapshot.turn, snapshot.resigned, *outcome.winners}
    named |= {each.seat for each in snapshot.messages}
    clocks = snapshot.clocks.seconds if snapshot.clocks else (0,) * rules.seats
    if not (
        named <= {None, *range(rules.seats)}
        and set(map(len, (snapshot.names, outcome.scores, outcome.metric, clocks))) == {rules.seats}
        and outcome.finished == (snapshot.turn is None) == (snapshot.record is not None)
        and view.seat == snapshot.seat
        and max(map(abs, clocks)) < _MAX_SECONDS
        and (outcome.finished or view.turn == snapshot.turn)
        and network_of(rules.name).is_possible(rules, view, snapshot.moves)
    ):
        raise BadInput(_("Its position is impossible."))
    return replace(snapshot, view=view)


def finished_match(snapshot: Snapshot) -> AnyMatch | None:
    """The finished game as a guest keeps it, if it replays to what the host says."""
    if snapshot.record is None:
        return None
    told = snapshot.record.header
    players = (Player(name, remote=s != snapshot.seat) for s, name in enumerate(snapshot.names))
    options = catalog.without_paths(snapshot.game, told.options)
    tags = {CHOSEN_SEED_TAG: "yes"} if CHOSEN_SEED_TAG in told.tags else {}
    header = Header(snapshot.game, options, told.seed, tuple(players), tags=tags)
    match = catalog.open_match(replace(snapshot.record, header=header))
    if match.outcome != snapshot.outcome:
        raise BadInput(_("Its record is not of this game."))
    return match
