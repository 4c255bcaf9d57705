import subprocess
import sys

import numpy as np
import pytest

from tests.games.scrabble.engine.support import rules_and_engine
from tilenook.core.engine import no_progress
from tilenook.games.scrabble.engine import wordmap
from tilenook.games.scrabble.engine.lookup import BACK, FRONT

WORDS = {"AB", "CAB", "ABA", "ABACA"}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(wordmap, "cache_folder", lambda: tmp_path)
    return tmp_path / "words"


def load(words=lambda: WORDS, digest="1", progress=no_progress):
    return wordmap.word_map(digest, "ABC", words, progress)


def test_a_word_knows_its_hooks():
    words = load().words
    (ab,) = words[(words["length"] == 2)]
    assert (ab["hooks"][FRONT], ab["hooks"][BACK]) == (0b100, 0b001)


def test_it_is_built_once_for_each_list():
    built = load()
    kept = load(lambda: pytest.fail("built again"))
    assert all(map(np.array_equal, built, kept))
    assert kept.words.dtype.isalignedstruct
    assert len(load(lambda: {"AB"}, digest="2").words) == 4


@pytest.mark.parametrize(
    "damage", [lambda data: data[:300], lambda data: data[:250] + b"x" + data[251:]]
)
def test_a_damaged_map_is_built_again(cache, damage):
    built = load()
    (path,) = cache.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert all(map(np.array_equal, built, load()))
    assert path.read_bytes()[250] == whole[250] and path.stat().st_size == len(whole)


def test_building_can_be_cancelled(cache):
    def cancel(activity, share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(progress=cancel)
    assert not cache.exists()


SECOND_PROCESS = """
from tilenook import catalog
from tilenook.games.scrabble.engine import alphabeta, cross_checks, playout, rollouts
catalog.make_engine(catalog.make_rules("scrabble", {})).warm_up()
kernels = alphabeta.search, cross_checks.check_whole_board, playout.list_plays, rollouts.roll_out
print([(len(each.stats.cache_hits), len(each.stats.cache_misses)) for each in kernels])
"""


def test_a_second_process_compiles_nothing(monkeypatch):
    monkeypatch.undo()
    rules_and_engine()[1].warm_up()
    done = subprocess.run([sys.executable, "-c", SECOND_PROCESS], capture_output=True, text=True)
    assert done.stdout.strip() == str([(1, 0)] * 4), done.stderr
