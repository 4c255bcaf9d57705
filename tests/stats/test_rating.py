import pytest
from msgspec.structs import replace

from tests.coach.support import Corner, Scripted, fault
from tests.stats.support import duel, keep, slid
from tilenook import catalog
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.core.record import Player
from tilenook.games.scrabble.board import Pass
from tilenook.games.twenty48.coach.habits import CORNER, HABITS
from tilenook.session.plan import Plan, new_match
from tilenook.stats.end_card import standing_rows
from tilenook.stats.habits import habit_trends
from tilenook.stats.overview import ladders, overview
from tilenook.stats.rating import rate_duels, rate_scores
from tilenook.stats.wording import format_rating
from tilenook.store import Store
from tilenook.store.history import Duel, History
from tilenook.store.reviews import Assessment

CLASSIC = ladders("battleship")[0]


@pytest.mark.parametrize("game", ["2048", "scrabble", "battleship"])
def test_a_ladder_names_real_rules_and_bots_from_the_weakest_up(game):
    spec = catalog.spec(game)
    assert min(len(ladder.bots) for ladder in ladders(game)) >= 2
    for ladder in ladders(game):
        assert catalog.make_rules(game, ladder.settings).variant in ladder.variants
        assert sorted(ladder.bots, key=ladder.bots.get) == list(ladder.bots)
        assert tuple(ladder.bots) == spec.bots[: None if spec.setup.opponent else len(ladder.bots)]


def test_a_rating_follows_the_odds_and_grows_surer():
    def rated(times):
        return rate_duels(CLASSIC, [Duel("easy", result) for result in (1, 1, 1, 0)] * times)

    few, many = rated(1), rated(12)
    assert many.value == pytest.approx(CLASSIC.bots["easy"] + 191, abs=10)  # Three to one.
    assert few.high - few.low > 3 * (many.high - many.low)
    assert "too few to be" in format_rating(rated(2)) and "too few" not in format_rating(many)
    assert many.next_bot == "medium"
    assert many.match == 1500
    assert rate_duels(CLASSIC, [Duel("best", 1)] * 50).next_bot == "best"
    assert rate_duels(CLASSIC, [Duel("random", 0)] * 50).next_bot == "random"


def test_alone_the_mean_score_is_set_among_the_bots():
    ladder = ladders("2048")[0]
    rating = rate_scores(ladder, [2000, 3000, 4000], "points")
    assert (rating.value, rating.low, rating.high, rating.next_bot) == (3000, 516, 5484, "easy")
    assert "one game" in format_rating(rate_scores(ladder, [30_000], "points"))


def test_only_unhelped_games_against_one_real_bot_are_rated():
    store = Store()
    store.games.delete(keep(store, duel("hard", won=False)))
    for _ in range(4):
        store.games.delete(keep(store, duel("1100", won=True)))
    keep(store, duel("best", won=True), "hint")
    keep(store, duel("human", won=True, names=("Ana", "Best bot")))
    last = keep(store, duel("easy", won=True))
    duels = [each for _, each in History(store, "battleship").duels(CLASSIC.variants, 9)]
    assert duels == [Duel("easy", 1), *[Duel("1100", 1)] * 4, Duel("hard", 0)]
    change = rate_duels(CLASSIC, duels).value - rate_duels(CLASSIC, duels[1:]).value
    assert f"up {change}." in standing_rows(store, "battleship", last, [0])[-1].value


def test_one_win_gives_no_rating_and_no_leap():
    last = keep(store := Store(), duel("medium", won=True))
    row = standing_rows(store, "battleship", last, [0])[-1]
    assert "A rating takes 5 games" in row.value
    assert 1500 < overview(store, "battleship").ratings[0].match < 1700


def test_a_draw_is_half_a_win():
    store = Store()
    position = "/".join(["15"] * 15) + " AEINRST/AEILRST 0/0 5"
    match = new_match(Plan("scrabble", {"position": position}))
    match.header = replace(match.header, players=(Player("Ana"), Player("Hard bot", "hard")))
    match.help.clear()
    match.play(Pass())
    keep(store, match)
    assert History(store, "scrabble").duels([match.rules.variant], 9) == [(1, Duel("hard", 0.5))]


@pytest.mark.parametrize(
    ("oldest_first", "trend"),
    [
        ([9, 8, 9, 2, 1, 2], "fading"),
        ([1, 0, 1, 7, 8, 6], "growing"),
        ([9, 1, 5, 1, 7, 2], "unclear"),
        ([3, 3, 3, 3, 3, 3], "unclear"),
        ([9, 9, 9, 0, 0], "too early"),
    ],
)
def test_a_habit_changes_only_beyond_luck(oldest_first, trend):
    games = [Assessment(50, 70, {CORNER.code: count}) for count in reversed(oldest_first)]
    assert [(each.habit, each.trend) for each in habit_trends(HABITS, games)] == [("corner", trend)]


def test_a_short_game_weighs_only_as_much_as_its_moves():
    games = [Assessment(50, 1, {CORNER.code: 1}), Assessment(50, 9, {})]
    assert [each.lately for each in habit_trends(HABITS, games)] == [10]


def test_habits_come_from_unhelped_reviews_and_allow_for_a_games_length():
    store = Store()
    games = [(10, 5, ()), (20, 10, ()), (10, 5, ()), *[(20, 1, ())] * 3, (10, 10, ("undo",))]
    for seed, (moves, slips, helps) in enumerate(games):
        match = slid(seed, moves)
        review = judge(match, Scripted(*[fault(20, Corner())] * slips))
        save_review(store, keep(store, match, *helps), match, review)
    (habit,) = (found := overview(store, "2048")).habits
    assert (found.reviewed, habit.before, habit.lately, habit.trend) == (6, 50, 5, "fading")
