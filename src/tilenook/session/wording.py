"""A session's notices and its result, in the sentences that every front end uses."""

from tilenook import catalog
from tilenook.core.language import N_, _
from tilenook.core.names import shown_name
from tilenook.core.rules import EndReason
from tilenook.core.text import listed, sentences
from tilenook.session.base import Session
from tilenook.session.updates import Absence, Notice, SavingChanged
from tilenook.store.database import LOCK_SECONDS

_ABSENCES = {
    "invited": N_("Invite: {detail}"),
    "not joined": N_("Waiting for {names} to join."),
    "left": N_("Waiting for {names} to join again."),
    "awaiting record": N_("Waiting to give {names} the record."),
    "reviewing": N_("{names} can review the game while this stays open."),
    "host": N_("The host is away. Still trying..."),
    "host with move": N_("The host is away. Still trying, with your move..."),
    "rejected": "{detail}",
}


def format_last_try() -> str:
    told = _("Trying to save the game, for up to {seconds} seconds. Ctrl-C gives up.")
    return told.format(seconds=LOCK_SECONDS)


def format_absence(absence: Absence | None) -> str:
    """The sentence is short enough for a title bar."""
    if absence is None:
        return ""
    names = listed(map(shown_name, absence.names or [""]), "and")
    return _(_ABSENCES[absence.kind]).format(names=names, detail=absence.detail)


def format_save_error(error: str) -> str:
    return sentences(_("This game is not being saved."), error)


def format_notice(notice: Notice, session: Session) -> str:
    """The sentence, or nothing if the notice is not worth telling."""
    if isinstance(notice, SavingChanged):
        return format_save_error(notice.error) if notice.error else _("All is well again.")
    if notice.absence or session.outcome.finished:
        return format_absence(notice.absence)
    return _("{names} are connected.").format(names=listed(session.names, "and"))


def format_message(name: str, text: str) -> str:
    return _("{name} writes: {text}").format(name=name, text=text)


def format_comments(session: Session) -> str:
    if session.is_commenting:
        return _("The coach will comment on each of your moves. This game counts as helped.")
    return _("The coach will make no more comments.")


def format_daily(session: Session) -> str:
    """What a daily game is called, in a title bar. Any other game has no such name."""
    title = _("Daily game of {date}, again") if session.is_repeat else _("Daily game of {date}")
    return title.format(date=session.daily) if session.daily else ""


def format_resigning(session: Session) -> str:
    """What one who is about to resign may not expect."""
    if session.rules.seats <= 2:
        return ""
    return _("Resigning ends the game for everyone, and whoever leads among the others wins.")


def format_result(session: Session, *, for_programs: bool = False) -> str:
    """How a finished game ended. A program reads a number without its commas."""
    names, outcome, cause = session.names, session.outcome, ""
    winners = [names[seat] for seat in outcome.winners]
    if len(names) == 1:
        score = format(outcome.scores[0], "" if for_programs else ",")
        told = _("You won.") if winners else _("Game over.")
        return sentences(told, _("Final score: {score}.").format(score=score))
    if session.resigned is not None:
        cause = _("{name} resigned.").format(name=names[session.resigned])
    if outcome.reason is EndReason.OUT_OF_TIME and (clocks := session.clocks()):
        late = names[clocks.seconds.index(min(clocks.seconds))]
        cause = _("{name} ran out of time.").format(name=late)
    told = _("{names} wins!") if len(winners) == 1 else _("A draw between {names}.")
    return sentences(cause, told.format(names=listed(winners or names, "and")))


def format_parting(session: Session) -> str:
    """How the game stands, for one who leaves it, with any notice that is still untold."""
    outcome, scoring = session.outcome, catalog.spec(session.rules.name).scoring
    told = [session.store.take_notice(), format_result(session) if outcome.finished else ""]
    if session.rules.seats > 1:
        scores = scoring.format_scores(session.names, outcome.scores)
        told.append(_("Scores: {scores}.").format(scores=scores))
    elif not outcome.finished:
        told.append(_("Score: {score}.").format(score=outcome.scores[0]))
    if session.save_error:
        told.append(format_save_error(session.save_error))
    elif session.game_id:
        told.append(_("The game is saved, as number {id}.").format(id=session.game_id))
    elif not outcome.finished:
        told.append(_("To go on, join again with the same invitation."))
    return sentences(*told)
