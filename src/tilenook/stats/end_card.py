"""What is said at the end of a game, in parts that take different times to find."""

from collections.abc import Sequence
from contextlib import suppress

from tilenook import catalog
from tilenook.coach import wording as coach_wording
from tilenook.coach.review import Review
from tilenook.core.errors import TilenookError
from tilenook.core.language import N_, _, format_number
from tilenook.core.match import AnyMatch
from tilenook.core.names import level_name, shown_name
from tilenook.core.record import Record
from tilenook.core.rules import Outcome
from tilenook.core.text import sentences
from tilenook.session.base import Session
from tilenook.session.engine_client import BackgroundEngine
from tilenook.session.engine_jobs import PlayOut
from tilenook.stats import wording
from tilenook.stats.overview import ladders, latest_rating
from tilenook.stats.wording import Row
from tilenook.store import Store
from tilenook.store.counting import REASONS
from tilenook.store.database import StoreFailed
from tilenook.store.history import SCORE, Best, History

ACCURACY, _BOTS = N_("Accuracy"), N_("The bots")
_DAILY_BOTS = "easy", "medium", "hard", "best"


def format_totals(session: Session) -> str:
    """The scores, or what the win took. The result's own sentence has a lone player's score."""
    scoring, outcome = catalog.spec(session.rules.name).scoring, session.outcome
    if not scoring.fewer_is_better:
        return scoring.format_scores(session.names, outcome.scores) if session.names[1:] else ""
    if not outcome.winners or session.resigned is not None:
        return ""
    return _("It took {shots}.").format(
        shots=scoring.format_metric(outcome.metric[outcome.winners[0]])
    )


def standing_rows(store: Store, game: str, game_id: int | None, seats: Sequence[int]) -> list[Row]:
    """The records beaten and the new rating. They are the store's owner's, and no guest's."""
    rows: list[Row] = []
    with suppress(StoreFailed):
        history = History(store, game)
        for seat in seats if game_id else ():
            if not (found := history.entry(game_id or 0, seat)):
                if store.scores.has(game_id or 0) and seat in store.games.seats_here(game_id or 0):
                    rows.append(
                        Row(_("Not counted"), _("This game keeps the score of its first ending."))
                    )
                continue
            score_id, score = found
            if score.help:
                reasons = (_(REASONS[mark]) for mark in score.help)
                rows.append(Row(_("Not counted"), sentences(*reasons, _("So it sets no record."))))
                continue
            own = history.feats_in(game_id or 0, seat)
            if score.won or not catalog.spec(game).scoring.fewer_is_better:
                own.insert(0, Best(score.variant, SCORE, score.score))
            who = f"{shown_name(score.player)}: " if seats[1:] else ""
            others = history.bests(score.variant, game_id or 0)
            rows += [
                Row(_("New record"), who + each, tone="good") for each in _beaten(game, own, others)
            ]
            rows += _rating_rows(store, game, score.variant, score_id)
    return list(dict.fromkeys(rows))


def review_rows(match: AnyMatch, review: Review, seats: Sequence[int]) -> list[Row]:
    """The accuracy, and the top lesson. Where people share a screen, each gets only its title."""
    rules, marks, lessons = match.rules, [], []
    for seat in seats:
        player = review.players[seat]
        who = f"{match.names[seat]}: " if seats[1:] else ""
        if player.accuracy is not None and coach_wording.units_of(rules).has_accuracy:
            marks.append(who + _("{accuracy:.1f} out of 100").format(accuracy=player.accuracy))
        for lesson in player.lessons[:1]:
            more = "" if who else coach_wording.lesson_sentences(rules, review, lesson)
            lessons.append(
                Row(_("Top lesson"), f"{who}{coach_wording.lesson_title(rules, lesson)}.", more)
            )
    if marks and not lessons:
        lessons = [Row(_("Top lesson"), coach_wording.no_lesson(review, seats[0]))]
    return [Row(_(ACCURACY), "; ".join(marks) or _("Too few moves could be graded.")), *lessons]


def bots_jobs(match: AnyMatch) -> list[PlayOut]:
    """For a daily game, each bot in the player's seat."""
    if not match.header.daily:
        return []
    spec = catalog.spec(match.rules.name)
    measures, seat = spec.scoring.measures(), coach_wording.people(match)[0]
    start = measures.start_for_bots(match.record()) if measures else Record(header=match.header)
    return [PlayOut(start, seat, bot) for bot in _DAILY_BOTS if bot in spec.bots]


def bots_row(match: AnyMatch, jobs: Sequence[PlayOut], outcomes: Sequence[Outcome]) -> Row:
    spec, pairs = catalog.spec(match.rules.name), zip(jobs, outcomes, strict=True)
    scores = ", ".join(
        f"{level_name(job.bot)} {format_number(end.metric[job.seat])}" for job, end in pairs
    )
    seat, own = jobs[0].seat, match.outcome
    note = _("Their points in your place, in the same game.")
    yours = _("You scored {n:,}.")
    if spec.scoring.fewer_is_better:
        note = _("Their shots in your place, in the same game.")
        yours = _("You took {n:,}.") if seat in own.winners else ""
    return Row(_(_BOTS), f"{scores}.", sentences(note, yours.format(n=own.metric[seat])))


def bots_playing() -> Row:
    return Row(_(_BOTS), "", _("They are playing the same game..."))


async def ask_bots(engine: BackgroundEngine, match: AnyMatch, jobs: Sequence[PlayOut]) -> Row:
    try:
        return bots_row(match, jobs, [await engine.ask(match.rules, job) for job in jobs])
    except TilenookError as error:
        return no_bots(str(error))


def no_bots(reason: str) -> Row:
    return Row(_(_BOTS), _("They could not play this game."), reason)


def no_review(reason: str) -> Row:
    return Row(_(ACCURACY), _("The game could not be reviewed."), reason)


def _beaten(game: str, own: list[Best], others: list[Best]) -> list[str]:
    """A first game beats nothing."""
    told, by_code = [], {best.code: best for best in own}
    for old in others:
        sign = -1 if old.code == SCORE and catalog.spec(game).scoring.fewer_is_better else 1
        if (new := by_code.get(old.code)) and sign * new.value > sign * old.value:
            value, before = wording.record_value(new), wording.record_value(old)
            title, text = wording.record_title(game, new.code), _("{title}: {new}, beating {old}.")
            told.append(text.format(title=title, new=value, old=before))
    return told


def _rating_rows(store: Store, game: str, variant: str, score_id: int) -> list[Row]:
    """Only the game that changed a rating last can tell of it."""
    for ladder in ladders(game):
        now = variant in ladder.variants and latest_rating(store, game, ladder)
        if now and now[0] == score_id and catalog.spec(game).setup.opponent:
            rating, before = now[1], latest_rating(store, game, ladder, skip=1)
            if rating.games < wording.GAMES_TO_RATE:
                return [
                    Row(_("Rating"), wording.format_rating(rating), wording.format_next_bot(rating))
                ]
            before = before if rating.games > wording.GAMES_TO_RATE else None
            change = rating.value - before[1].value if before else 0
            told = _("About {rating:,}.")
            if change:
                told = (
                    _("About {rating:,}, up {n}.")
                    if change > 0
                    else _("About {rating:,}, down {n}.")
                )
            unsure = _("It is still a rough guess.") if rating.games < wording.FEW_GAMES else ""
            told = sentences(told.format(rating=rating.value, n=abs(change)), unsure)
            return [Row(_("Rating"), told, wording.format_next_bot(rating))]
    return []
