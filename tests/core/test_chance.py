from collections import Counter

from tilenook.core.chance import Dice, draw, player_seed, seed_from


def test_draws_are_the_published_splitmix64_less_a_bit():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [draw(0, number) for number in range(3)] == [bits >> 1 for bits in published]


def test_named_seeds_are_pinned():
    # The first eight bytes of the SHA-256 of "abc".
    assert seed_from("abc") == 0xBA7816BF8F01CFEA >> 1


def test_each_seat_has_a_stream_of_its_own():
    assert len({5, player_seed(5, 0), player_seed(5, 1), player_seed(6, 0)}) == 4


def test_dice_are_fair():
    dice = Dice(1)
    counts = Counter(dice.below(6) for _ in range(6000))
    assert sorted(counts) == list(range(6))
    assert all(900 < count < 1100 for count in counts.values())
