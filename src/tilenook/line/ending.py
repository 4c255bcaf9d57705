"""What line mode adds to a finished game's result."""

from collections.abc import Iterator

from tilenook.core.errors import TilenookError
from tilenook.session.base import Session
from tilenook.session.engine_jobs import JobRunner
from tilenook.session.local import LocalSession
from tilenook.stats import end_card
from tilenook.stats.wording import Row


def closing_lines(session: Session, engine: JobRunner, *, at_terminal: bool) -> Iterator[str]:
    """Programs read the dialogue through a pipe, so only a terminal is told of records."""
    if at_terminal and not session.save_error:
        rows = end_card.standing_rows(
            session.store, session.rules.name, session.game_id, session.here
        )
        yield from map(_line, rows)
    if isinstance(session, LocalSession) and (jobs := end_card.bots_jobs(session.match)):
        try:
            outcomes = [engine.submit(session.rules, job).result() for job in jobs]
            yield _line(end_card.bots_row(session.match, jobs, outcomes))
        except TilenookError as error:
            yield _line(end_card.no_bots(str(error)))


def _line(row: Row) -> str:
    return f"{row.label}: {row.value} {row.note}".strip()
