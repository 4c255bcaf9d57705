import numpy as np
import pytest

from tests.games.scrabble.engine.support import rules_and_engine
from tests.games.scrabble.support import start, write
from tilenook.core.engine import no_progress
from tilenook.core.errors import BadInput
from tilenook.games.scrabble.engine import evaluation_training, leaves, training
from tilenook.games.scrabble.engine.position import tile_order
from tilenook.games.scrabble.tiles import ENGLISH, ROMANIAN


def worth(values, kept, tiles=ENGLISH):
    numbers = sorted(map(tile_order(tiles).index, kept))
    return values[sum(leaves.RANK_STEPS[at, tile] for at, tile in enumerate(numbers))] / 8


def test_the_shipped_leaves_know_what_players_know():
    standard, enable = (
        leaves.learned_leaves(rules_and_engine(lexicon=name)[0]) for name in ("standard", "enable")
    )
    kept = ["AEINST", "?", "S", "", "V", "UU", "IIIUU"]
    assert sorted(kept, key=lambda tiles: -worth(enable, tiles)) == kept
    assert worth(standard, "QI") > worth(enable, "QI") + 5


@pytest.mark.parametrize(
    ("name", "kept"),
    [("romanian", ["AEIRT", "?", "", "UUU"]), ("portuguese", ["AERS", "?", "", "Q"])],
)
def test_other_languages_have_their_own_leaves(name, kept, tmp_path, monkeypatch):
    monkeypatch.setenv(leaves.LEAVES_VARIABLE, str(tmp_path))  # As trained by an earlier release.
    rules = start(lexicon=name).rules
    values = leaves.learned_leaves(rules)
    assert sorted(kept, key=lambda tiles: -worth(values, tiles, rules.tiles)) == kept


def test_a_users_list_borrows_the_leaves_of_its_tiles_but_english_words_do_not(tmp_path):
    own = start(lexicon=write(tmp_path, "ro.txt", "casa"), tiles="romanian").rules
    assert worth(leaves.learned_leaves(own), "?", ROMANIAN) > 10
    assert leaves.learned_leaves(start(lexicon="modern", tiles="romanian").rules) is None


def test_damaged_leaves_are_named(tmp_path, monkeypatch):
    (tmp_path / "leaves-standard.npz").write_bytes(b"PK\3\4 and no more")
    rules, _ = rules_and_engine()
    monkeypatch.setenv(leaves.LEAVES_VARIABLE, str(tmp_path))
    with pytest.raises(BadInput, match=r"leaves-standard\.npz is missing or damaged"):
        leaves.learned_leaves(rules)


def made_once(make):
    made = []

    def first_made(*arguments):
        if not made:
            made.append(make(*arguments))
        return made[0]

    return first_made


def test_training_resumes_and_gives_the_same_weights_on_any_number_of_cores(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "TRAINED", ("standard",))
    monkeypatch.setattr(training, "_SWEEPS", 1)
    monkeypatch.setattr(training, "AllRacks", made_once(training.AllRacks))
    monkeypatch.setattr(evaluation_training, "_LISTS", ("modern", "everyday"))

    def train(games, jobs, name):
        monkeypatch.setattr(training, "cache_folder", lambda: tmp_path / name)
        monkeypatch.setattr(evaluation_training, "cache_folder", lambda: tmp_path / name)
        said = training.train(games, jobs, no_progress, None)
        assert f"({games} games) to {tmp_path / name / 'training'}" in said
        folder = tmp_path / name / "training"
        with (
            np.load(folder / "leaves-standard.npz") as kept,
            np.load(folder / "evaluation.npz") as net,
        ):
            return kept["leaves"], net["arr_0"]

    begun, resumed, unbroken = train(2, 1, "one"), train(5, 1, "one"), train(5, 2, "two")
    assert all(map(np.array_equal, resumed, unbroken))
    assert not any(map(np.array_equal, begun, resumed))


def test_the_modern_list_borrows_the_standard_leaves():
    modern, standard = (rules_and_engine(lexicon=name)[0] for name in ("modern", "standard"))
    assert np.array_equal(leaves.learned_leaves(modern), leaves.learned_leaves(standard))
