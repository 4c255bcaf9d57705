"""All that is known of a player's progress in one of the games."""

from msgspec import Struct

from tilenook import catalog
from tilenook.coach.learning import standings
from tilenook.coach.levels import chosen_level
from tilenook.core.elo import MAX_DUELS
from tilenook.core.measures import Ladder
from tilenook.stats.habits import MAX_GAMES, HabitTrend, habit_trends
from tilenook.stats.rating import MAX_SCORES, Rating, rate_duels, rate_scores
from tilenook.store import Store
from tilenook.store.history import Best, History
from tilenook.store.puzzles import Streaks


class Overview(Struct, frozen=True):
    game: str
    games: int
    """The scores that count."""
    helped: int
    """Those that do not."""
    records: list[Best]
    """Those of the variant that was played last come first."""
    ratings: list[Rating]
    """The one that changed last comes first."""
    reviewed: int
    """How many games the habits are from."""
    habits: list[HabitTrend]
    streaks: Streaks
    """Of this game's daily puzzle."""


def overview(store: Store, game: str) -> Overview:
    spec, history = catalog.spec(game), History(store, game)
    totals = [each for each in store.scores.totals() if each.game == game]
    helped = sum(each.helped for each in totals)
    rated = filter(None, (latest_rating(store, game, ladder) for ladder in ladders(game)))
    assessments = history.assessments(chosen_level(store), MAX_GAMES)
    since = {
        habit: sum(game_id > standing.learned_after for game_id, __ in assessments)
        for habit, standing in standings(store, game).items()
        if standing.learned_after is not None
    }
    return Overview(
        game=game,
        games=sum(each.count for each in totals) - helped,
        helped=helped,
        records=[best for each in totals for best in history.bests(each.variant) if best.value],
        ratings=[rating for _, rating in sorted(rated, key=lambda pair: -pair[0])],
        reviewed=len(assessments),
        habits=habit_trends(spec.coach.habits, [each for __, each in assessments], since),
        streaks=store.puzzles.streaks(game),
    )


def ladders(game: str) -> tuple[Ladder, ...]:
    measures = catalog.spec(game).scoring.measures()
    return measures.LADDERS if measures else ()


def latest_rating(
    store: Store, game: str, ladder: Ladder, skip: int = 0
) -> tuple[int, Rating] | None:
    """The id of the last score that counts, and the rating: now, or `skip` games ago."""
    spec, history = catalog.spec(game), History(store, game)
    if spec.setup.opponent:
        duels = history.duels(ladder.variants, MAX_DUELS + skip)[skip:]
        return (duels[0][0], rate_duels(ladder, [duel for _, duel in duels])) if duels else None
    if scores := history.scores(ladder.variants, MAX_SCORES + skip)[skip:]:
        return scores[0][0], rate_scores(
            ladder, [score for _, score in scores], spec.scoring.metric
        )
    return None


def game_played_last(store: Store) -> str:
    query = "SELECT game FROM scores WHERE person = ? ORDER BY id DESC LIMIT 1"
    found = store.database.select(lambda game: catalog.spec(game).name, query, store.person)
    return next(iter(found or catalog.GAMES))
