import random
from math import log10
from statistics import fmean, stdev

import pytest

from tilenook.arena.statistics import Sample, elo, student


def sample_of(rounds):
    sample = Sample()
    for values in rounds:
        sample.add(values)
    return sample


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (5, 2.571), (6, 2.447), (30, 2.042), (10**6, 1.960)]
)
def test_students_t(freedom, tabled):
    assert student(freedom) == pytest.approx(tabled, abs=0.001)


def test_a_pair_is_the_unit():
    pairs = [[400, 300], [500, 220], [350, 390], [410, 280]]
    means = list(map(fmean, pairs))
    sample = sample_of(pairs)
    assert sample.mean == fmean(means)
    assert sample.half_width == pytest.approx(3.1824 * stdev(means) / 2)


def test_too_few_games_give_no_figures():
    assert sample_of([[]]).mean is None
    assert sample_of([[1, 0]]).half_width is None
    assert sample_of([[1, 0]]).share_interval(1) == (0, 1)


def test_independent_games_get_wilsons_interval():
    sample = sample_of([[1]] * 810 + [[0]] * 190)
    assert sample.share_interval(1) == pytest.approx((0.7845, 0.8331), abs=0.0002)


def test_a_clean_sweep_is_not_certainty():
    low, high = sample_of([[1, 1]] * 10).share_interval(1)
    assert 0.6 < low < 0.75
    assert high == 1


@pytest.mark.parametrize("likeness", [0, 0.9])
def test_intervals_cover_the_truth_however_alike_a_pairs_games_are(likeness):
    chance = random.Random(1)

    def pair():
        first = chance.random() < 0.7
        return [first, first if chance.random() < likeness else chance.random() < 0.7]

    intervals = [sample_of(pair() for _ in range(40)).share_interval(1) for _ in range(1000)]
    assert 0.935 < fmean(low <= 0.7 <= high for low, high in intervals) < 0.975


def test_elo_of_two():
    first, second = elo({(0, 1): 75, (1, 0): 25}, 2)
    assert first == pytest.approx(-second)
    assert first - second == pytest.approx(400 * log10(75.5 / 25.5))


def test_elo_recovers_ratings_from_a_round_robin():
    true = [-300, 50, 250]
    wins = {
        (a, b): 10**6 / (1 + 10 ** ((true[b] - true[a]) / 400))
        for a in range(3)
        for b in range(3)
        if a != b
    }
    assert elo(wins, 3) == pytest.approx(true, abs=0.1)
