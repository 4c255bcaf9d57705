"""A player's progress in words, for the app, the command and the browser alike."""

from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from tilenook import catalog
from tilenook.core.text import counted, listed
from tilenook.stats.habits import MIN_GAMES, HabitTrend
from tilenook.stats.overview import Overview, ladders
from tilenook.stats.rating import Rating, chance_of_winning
from tilenook.store.dates import local_time
from tilenook.store.history import SCORE, Best

FEW_GAMES = 10
YOU = "You"
_TRENDS = {
    "fading": ("Fading", "good"),
    "growing": ("Growing", "bad"),
    "unclear": ("No clear change", ""),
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


def bot_name(bot: str) -> str:
    return f"{bot.title()} bot"


def tell_games(overview: Overview) -> str:
    helped = f" That leaves out {overview.helped:,} marked * in Scores."
    based = f"These figures come from {counted(overview.games, 'result')}."
    if not overview.games:
        return "Finish a game without hints or undo, and your progress will show here."
    return f"{based}{helped * bool(overview.helped)}"


def sections(overview: Overview) -> list[Section]:
    """What was played last comes first, and other rules after the habits."""
    if not overview.games:
        return _streaks(overview)
    ratings = [_rating_section(rating) for rating in overview.ratings] or _unrated(overview.game)
    name = catalog.spec(overview.game).scoring.name_variant
    records = [
        Section(
            f"Records: {name(variant)}", rows=[_record_row(overview.game, best) for best in bests]
        )
        for variant, bests in groupby(overview.records, lambda best: best.variant)
    ]
    first = *ratings[:1], *records[:1], *_streaks(overview), _habits(overview)
    return [*first, *ratings[1:], *records[1:]]


def record_title(game: str, code: str) -> str:
    spec = catalog.spec(game)
    if code != SCORE and (measures := spec.scoring.measures()):
        return measures.FEATS[code]
    return f"Fewest {spec.scoring.metric}" if spec.scoring.fewer_is_better else "Best score"


def record_value(best: Best) -> str:
    return f"{best.detail} for {best.value:,}" if best.detail else f"{best.value:,}"


def tell_rating(rating: Rating) -> str:
    games, is_elo = counted(rating.games, "game"), rating.unit == "Elo"
    if rating.low is None:
        return f"You scored {rating.value:,} in your one game, which is too few to judge by."
    told = (
        f"Your rating is about {rating.value:,}, from {games}."
        if is_elo
        else f"You average {rating.value:,} {rating.unit} over your last {games}."
    )
    between = f"between {rating.low:,} and {rating.high:,}"
    if rating.games < FEW_GAMES:
        return f"{told} That is too few to be sure: your true level may be anywhere {between}."
    return f"{told} Your true level is very likely {between}."


def tell_next(rating: Rating) -> str:
    if rating.next_bot is None:
        return "That is above every bot that is listed."
    name, strength = bot_name(rating.next_bot), rating.bots[rating.next_bot]
    if rating.unit != "Elo":
        return f"The next to overtake is the {name}, which averages {strength:,}."
    if rating.games < FEW_GAMES:
        return f"For your next new game, try the {name}, rated {strength:,}."
    wins = round(10 * chance_of_winning(rating.value, strength))
    share = (
        f"about {wins} games in 10" if 1 < wins < 10 else "nearly always" if wins > 1 else "seldom"
    )
    return f"For your next new game, choose the {name}, rated {strength:,}. You would win {share}."


def _rating_section(rating: Rating) -> Section:
    places = [*((bot.title(), value) for bot, value in rating.bots.items()), (YOU, rating.value)]
    ladder = [(name, f"{value:,}") for name, value in sorted(places, key=lambda place: place[1])]
    return Section(f"Rating: {rating.rules}", f"{tell_rating(rating)} {tell_next(rating)}", ladder)


def _streaks(overview: Overview) -> list[Section]:
    current, longest = overview.streaks
    rows = [Row("Streak", counted(current, "day")), Row("Longest streak", counted(longest, "day"))]
    return [Section("This game's daily puzzle", rows=rows)] * bool(longest)


def _unrated(game: str) -> list[Section]:
    if not (titles := [ladder.title for ladder in ladders(game)]):
        return []
    against = " against a bot" if catalog.spec(game).setup.opponent else ""
    text = (
        f"To get a rating, finish a game{against} without help. "
        f"It needs the usual options, with {listed(titles)}."
    )
    return [Section("Rating", text)]


def _record_row(game: str, best: Best) -> Row:
    note = ", ".join(filter(None, (best.player, local_time(best.played)[:10]))) or "imported"
    return Row(record_title(game, best.code), record_value(best), note)


def _habits(overview: Overview) -> Section:
    games = counted(overview.reviewed, "reviewed game")
    if not overview.reviewed:
        text = "Review a game, and the habits that the coach names will be followed here."
    elif not overview.habits:
        text = f"The coach named no habit in your {games}."
    elif overview.reviewed < MIN_GAMES:
        text = (
            f"This is how often you made each slip in 100 moves, over {games}. "
            f"A change can show after {MIN_GAMES} games."
        )
    else:
        text = (
            "This is how often you made each slip in 100 moves: "
            f"in the older half of your last {games}, then in the newer."
        )
    return Section("Habits", text, rows=[_habit_row(each) for each in overview.habits])


def _habit_row(habit: HabitTrend) -> Row:
    verdict, tone = _TRENDS[habit.trend]
    before = "" if habit.before is None else f"{habit.before:.1f} then "
    return Row(habit.title, f"{before}{habit.lately:.1f}", verdict, tone)
