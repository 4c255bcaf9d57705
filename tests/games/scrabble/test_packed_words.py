from itertools import product

from tilenook.games.scrabble.packed_words import PackedWords


def test_it_answers_as_a_set_does():
    every = ["".join(each) for size in range(6) for each in product("ABÇⰀ", repeat=size)]
    words = every[5::3]
    packed = PackedWords([*reversed(words), *words])
    assert (list(packed), len(packed)) == (sorted(words), len(words))
    assert packed & set(every) == frozenset(every) & packed == frozenset(words)
    assert " ".join(sorted(words)[:2]) not in packed
    assert PackedWords([]) & set(every) == frozenset()
