"""All that a page at a game is told. A guest's has only what its own seat may know."""

from contextlib import suppress
from functools import lru_cache

from tilenook import catalog
from tilenook.net.hosting import seat_in_rematch
from tilenook.net.qr_code import qr_image
from tilenook.net.referee import Referee
from tilenook.session.base import Session
from tilenook.session.wording import tell_absence, tell_daily, tell_resigning, tell_result
from tilenook.stats.end_card import tell_effort
from tilenook.store.database import StoreFailed
from tilenook.web.seat import SeatSession
from tilenook.web.site import Visitor

_qr_image = lru_cache(maxsize=256)(qr_image)


def play_state(visitor: Visitor, session: Session, seat: int | None, position: object) -> object:
    spec, outcome, turn = catalog.spec(session.rules.name), session.outcome, session.turn
    trouble = session.trouble and (session.trouble if visitor.is_owner else "Tell the host.")
    state = {
        "game": spec.name,
        "title": spec.title,
        # It may name a file.
        "variant": spec.scoring.name_variant(session.rules.variant) if visitor.is_owner else "",
        "guide": spec.guide(session.rules),
        "names": session.names,
        "scores": outcome.scores,
        "scoreUnit": spec.scoring.unit,
        "clocks": session.clocks(),
        "seat": seat,
        "turn": turn,
        "position": position,
        "active": seat is not None and seat == turn and session.awaits_move,
        "passTo": turn if turn in session.here and turn != seat else None,
        "result": tell_result(session) if outcome.finished else None,
        "effort": tell_effort(session) if outcome.finished else "",
        "resigning": tell_resigning(session),
        "daily": tell_daily(session),
        "offersHelp": session.offers_help,
        "hinting": session.hinting,
        "autoplay": session.autoplay,
        "activity": session.activity,
        "absence": tell_absence(session.absence) if session.absence else "",
        "trouble": f"This game is not being saved. {trouble}" if trouble else "",
        "best": _best_score(visitor, session),
        "hosted": None,
    }
    if isinstance(session, SeatSession):
        state["hosted"] = _hosted(visitor, session.referee)
    return state


def _best_score(visitor: Visitor, session: Session) -> int | None:
    with suppress(StoreFailed):
        if (
            session.rules.seats == 1
            and not catalog.spec(session.rules.name).scoring.fewer_is_better
        ):
            return visitor.site.store.scores.best(session.rules.name, session.rules.variant)
    return None


def _hosted(visitor: Visitor, referee: Referee) -> object:
    site, hosting, names = visitor.site, referee.hosting, referee.saved.match.header.players
    invitations = {seat: site.invitation(code) for seat, code in hosting.codes.items()}
    return {
        "canRematch": site.has_owner,
        "rematch": _rematch_path(visitor, referee),
        "network": site.network_choice if visitor.is_owner else None,
        "invitations": [
            {
                "name": names[seat].name,
                "joined": seat in hosting.joined,
                "link": invitation.link,
                "command": invitation.command,
                "qr": _qr_image(invitation.link),
            }
            for seat, invitation in invitations.items()
            if visitor.is_owner
        ],
    }


def _rematch_path(visitor: Visitor, referee: Referee) -> str | None:
    game_id = referee.hosting.rematch
    if game_id is None or (hosting := visitor.site.store.friends.hosting(game_id)) is None:
        return None
    if visitor.seat is None:
        return f"/game/{game_id}"
    return f"/{hosting.codes[seat_in_rematch(visitor.seat, referee.saved.match.rules.seats)]}"
