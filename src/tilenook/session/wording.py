"""A session's notices and its result, in the sentences that every front end uses."""

from tilenook import catalog
from tilenook.core.rules import EndReason
from tilenook.core.text import listed
from tilenook.session.base import Session
from tilenook.session.updates import Absence, AbsenceChanged, Notice, SavingChanged, StoreNotice
from tilenook.store.database import LOCK_SECONDS

LAST_TRY = f"Trying to save the game, for up to {LOCK_SECONDS} seconds. Ctrl-C gives up."

_ABSENCES = {
    "invited": "Invite: {detail}",
    "not joined": "Waiting for {names} to join.",
    "left": "Waiting for {names} to join again.",
    "awaiting record": "Waiting to give {names} the record.",
    "reviewing": "{names} can review the game while this stays open.",
    "host": "The host is away. Still trying...",
    "host with move": "The host is away. Still trying, with your move...",
    "rejected": "{detail}",
}


def tell_absence(absence: Absence) -> str:
    """The sentence is short enough for a title bar."""
    names = listed(absence.names or [""], "and")
    return _ABSENCES[absence.kind].format(names=names, detail=absence.detail)


def tell_notice(notice: Notice, session: Session) -> str:
    """The sentence, or nothing if the notice is not worth telling."""
    match notice:
        case SavingChanged(trouble):
            return _tell_trouble(trouble) if trouble else "All is well again."
        case StoreNotice(told):
            return told
        case AbsenceChanged(absence) if absence:
            return tell_absence(absence)
    return "" if session.outcome.finished else f"{listed(session.names, 'and')} are connected."


def tell_daily(session: Session) -> str:
    """What a daily game is called, in a title bar. Any other game has no such name."""
    if not session.daily:
        return ""
    return f"Daily game of {session.daily}{', again' * session.is_repeat}"


def tell_resigning(session: Session) -> str:
    """What one who is about to resign may not expect."""
    if session.rules.seats <= 2:
        return ""
    return "Resigning ends the game for everyone, and whoever leads among the others wins."


def tell_result(session: Session, *, for_programs: bool = False) -> str:
    """How a finished game ended. A program reads a number without its commas."""
    names, outcome = session.names, session.outcome
    winners = [names[seat] for seat in outcome.winners]
    if len(names) == 1:
        score = format(outcome.scores[0], "" if for_programs else ",")
        return f"{'You won' if winners else 'Game over'}. Final score: {score}."
    cause = "" if session.resigned is None else f"{names[session.resigned]} resigned. "
    if outcome.reason is EndReason.OUT_OF_TIME and (clocks := session.clocks()):
        cause = f"{names[clocks.seconds.index(min(clocks.seconds))]} ran out of time. "
    if len(winners) == 1:
        return f"{cause}{winners[0]} wins!"
    return f"{cause}A draw between {listed(winners or names, 'and')}."


def tell_parting(session: Session) -> str:
    """How the game stands, for one who leaves it, with any notice that is still untold."""
    outcome = session.outcome
    sentences = [update.notice for update in session.updates() if isinstance(update, StoreNotice)]
    if outcome.finished:
        sentences.append(tell_result(session))
    if session.rules.seats > 1:
        scores = catalog.spec(session.rules.name).scoring.format_scores(
            session.names, outcome.scores
        )
        sentences.append(f"Scores: {scores}.")
    elif not outcome.finished:
        sentences.append(f"Score: {outcome.scores[0]}.")
    if session.trouble:
        sentences.append(_tell_trouble(session.trouble))
    elif session.game_id:
        sentences.append(f"The game is saved, as number {session.game_id}.")
    elif session.way_back and not outcome.finished:
        sentences.append(session.way_back)
    return " ".join(sentences)


def _tell_trouble(trouble: str) -> str:
    return f"This game is not being saved. {trouble}"
