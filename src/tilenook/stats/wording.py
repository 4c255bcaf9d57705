"""A player's progress in words, for the app, the command and the browser alike."""

from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from tilenook import catalog
from tilenook.core.language import N_, _, format_number, ngettext
from tilenook.core.names import bot_name, level_name, shown_name
from tilenook.core.text import format_game_count, listed, sentences
from tilenook.stats.habits import MIN_GAMES, HabitTrend
from tilenook.stats.overview import Overview, ladders
from tilenook.stats.rating import Rating
from tilenook.store.dates import local_time
from tilenook.store.history import SCORE, Best

FEW_GAMES = 10
GAMES_TO_RATE = 5
"""With fewer, a player is told only the range in which their rating lies."""
YOU = N_("You")
_TRENDS = {
    "fading": (N_("Fading"), "good"),
    "growing": (N_("Growing"), "bad"),
    "unclear": (N_("No clear change"), ""),
    "too early": ("", ""),
}


class Row(NamedTuple):
    label: str
    value: str
    note: str = ""
    tone: str = ""


class Section(Struct, frozen=True):
    title: str
    text: str = ""
    ladder: list[tuple[str, str]] = []
    """The bots and the player with their ratings, the weakest first."""
    rows: list[Row] = []


def format_games(overview: Overview) -> str:
    if not overview.games:
        return _("Finish a game without hints or undo, and your progress will show here.")
    based = ngettext(
        "These figures come from {n:,} result.",
        "These figures come from {n:,} results.",
        overview.games,
    )
    helped = _("That leaves out {n:,} marked * in Scores.") if overview.helped else ""
    return sentences(based.format(n=overview.games), helped.format(n=overview.helped))


def sections(overview: Overview) -> list[Section]:
    """What was played last comes first, and other rules after the habits."""
    if not overview.games:
        return _streaks(overview)
    ratings = [_rating_section(rating) for rating in overview.ratings] or _unrated(overview.game)
    name = catalog.spec(overview.game).scoring.name_variant
    records = [
        Section(
            _("Records: {variant}").format(variant=name(variant)),
            rows=[_record_row(overview.game, best) for best in bests],
        )
        for variant, bests in groupby(overview.records, lambda best: best.variant)
    ]
    habits = *_since_lessons(overview), *_habits(overview)
    first = *ratings[:1], *records[:1], *_streaks(overview), *habits
    return [*first, *ratings[1:], *records[1:]]


def record_title(game: str, code: str) -> str:
    spec = catalog.spec(game)
    if code != SCORE and (measures := spec.scoring.measures()):
        return _(measures.FEATS[code])
    return _(spec.scoring.best_title)


def record_value(best: Best) -> str:
    return (
        _("{detail} for {value:,}").format(detail=best.detail, value=best.value)
        if best.detail
        else format_number(best.value)
    )


def format_rating(rating: Rating) -> str:
    if rating.low is None:
        told = _("You scored {value:,} in your one game, which is too few to judge by.")
        return told.format(value=rating.value)
    if rating.unit == "Elo" and rating.games < GAMES_TO_RATE:
        told = _("So far it may be anywhere from {low:,} to {high:,}. A rating takes {n} games.")
        return told.format(low=rating.low, high=rating.high, n=GAMES_TO_RATE)
    if rating.unit == "Elo":
        level = _("Your rating is about {value:,}, from {games}.")
    else:
        level = _("You average {value:,} {unit} over your last {games}.")
    if rating.games < FEW_GAMES:
        spread = _(
            "That is too few to be sure: your true level may be anywhere between {low:,} and "
            "{high:,}."
        )
    else:
        spread = _("Your true level is very likely between {low:,} and {high:,}.")
    level = level.format(
        value=rating.value, unit=_(rating.unit), games=format_game_count(rating.games)
    )
    return sentences(level, spread.format(low=rating.low, high=rating.high))


def format_next_bot(rating: Rating) -> str:
    if rating.match is not None:
        message = _("For an even game, choose Your match, which is now a bot rated {strength:,}.")
        return message.format(strength=rating.match)
    if rating.next_bot is None:
        return _("That is above every bot that is listed.")
    message = _("The next to overtake is the {name}, which averages {strength:,}.")
    return message.format(name=bot_name(rating.next_bot), strength=rating.bots[rating.next_bot])


def _rating_section(rating: Rating) -> Section:
    places = [(level_name(bot), value) for bot, value in rating.bots.items()]
    if rating.unit != "Elo" or rating.games >= GAMES_TO_RATE:
        places.append((_(YOU), rating.value))
    ladder = [
        (name, format_number(value)) for name, value in sorted(places, key=lambda place: place[1])
    ]
    return Section(
        _("Rating: {rules}").format(rules=_(rating.rules)),
        f"{format_rating(rating)} {format_next_bot(rating)}",
        ladder,
    )


def _streaks(overview: Overview) -> list[Section]:
    rows = [
        Row(label, ngettext("{n:,} day", "{n:,} days", days).format(n=days))
        for label, days in zip((_("Streak"), _("Longest streak")), overview.streaks, strict=True)
    ]
    return [Section(_("This game's daily puzzle"), rows=rows)] if any(overview.streaks) else []


def _unrated(game: str) -> list[Section]:
    if not (titles := [_(ladder.title) for ladder in ladders(game)]):
        return []
    if catalog.spec(game).setup.opponent:
        text = _("To get a rating, finish a game against a bot without help.")
    else:
        text = _("To get a rating, finish a game without help.")
    needs = _("It needs the usual options, with {rules}.").format(rules=listed(titles))
    return [Section(_("Rating"), sentences(text, needs))]


def _record_row(game: str, best: Best) -> Row:
    facts = shown_name(best.player), local_time(best.played, with_hour=False)
    note = ", ".join(filter(None, facts)) or _("imported")
    return Row(record_title(game, best.code), record_value(best), note)


def _habits(overview: Overview) -> list[Section]:
    message = ngettext("{n:,} reviewed game", "{n:,} reviewed games", overview.reviewed)
    games = message.format(n=overview.reviewed)
    if not overview.reviewed:
        text = _("Review a game, and the habits that the coach names will be followed here.")
    elif not overview.habits:
        text = _("The coach named no habit in your {games}.").format(games=games)
    elif overview.reviewed < MIN_GAMES:
        text = _(
            "This is how often you made each slip in 100 moves, over {games}. "
            "A change can show after {least} games."
        ).format(games=games, least=MIN_GAMES)
    else:
        text = _(
            "This is how often you made each slip in 100 moves: in the older half of your last "
            "{games}, then in the newer."
        ).format(games=games)
    rows = [_habit_row(each) for each in overview.habits if each.games_since_lesson is None]
    return [Section(_("Habits"), text, rows=rows)] if rows or not overview.habits else []


def _since_lessons(overview: Overview) -> list[Section]:
    rows = [_habit_row(each) for each in overview.habits if each.games_since_lesson is not None]
    text = _(
        "This is how often you made each slip in 100 moves: before you took its lesson, then "
        "since. A change can show with {least} reviewed games on each side."
    )
    title = _("Since your lessons")
    return [Section(title, text.format(least=MIN_GAMES // 2), rows=rows)] if rows else []


def _habit_row(habit: HabitTrend) -> Row:
    verdict, tone = _TRENDS[habit.trend]
    told = format_number(habit.lately, ".1f")
    if habit.before is not None:
        told = _("{before:.1f} then {lately:.1f}").format(before=habit.before, lately=habit.lately)
    return Row(_(habit.title), told, _(verdict), tone)
