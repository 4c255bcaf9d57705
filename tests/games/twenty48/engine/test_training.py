import numpy as np
import pytest

from tilenook.core.engine import no_progress
from tilenook.core.errors import BadInput, TilenookError
from tilenook.games.twenty48.engine import human_levels, packing, training
from tilenook.games.twenty48.engine.human_rater import HumanRater

RECIPE = training.RECIPES[0]._replace(drilled=range(190, 200), drilled_moves=500)


@pytest.fixture
def small_pack(tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "cache_folder", lambda: tmp_path / "cache")
    weights, experience = np.zeros((2, 512), np.float32)
    weights[[3, 70, 500]] = 100, -7, 7
    experience[[3, 70, 500]] = 1e12, 1e12, 1
    source = tmp_path / "small.pack"
    source.write_bytes(packing.pack(packing.rounded(weights, experience, 1e3, no_progress)))
    return source


def kept(source):
    starts, weights = packing.load_network(source, no_progress, 512)
    steps = np.concatenate([weights[start : start + 64] for start in starts])
    return {int(at): int(steps[at]) for at in np.flatnonzero(steps)}


def test_a_pack_keeps_common_weights_and_drops_rare_small_ones(small_pack):
    assert kept(small_pack) == {3: 100, 70: -7}


@pytest.mark.parametrize("damage", [lambda data: data[:99], lambda data: data[:-1] + b"\1"])
def test_a_damaged_cache_is_rebuilt(small_pack, tmp_path, damage):
    kept(small_pack)
    (cached,) = (tmp_path / "cache").rglob("*.tables")
    cached.write_bytes(damage(cached.read_bytes()))
    assert kept(small_pack) == {3: 100, 70: -7}


def test_blocks_of_zeros_take_no_room(small_pack):
    assert len(packing.load_network(small_pack, no_progress, 512).weights) == 3 * 64


def test_a_damaged_pack_is_refused(small_pack):
    small_pack.write_bytes(small_pack.read_bytes()[:-9])
    with pytest.raises(TilenookError, match="damaged"):
        kept(small_pack)


def test_training_learns(tmp_path, monkeypatch):
    monkeypatch.setattr("tilenook.checkpoints.Trainer._save", lambda *_: None)  # It is a gigabyte.
    trainer, reports = training.NetworkTrainer(RECIPE, tmp_path / "checkpoint.npz", 1), []
    trainer.run(200, lambda told, _: reports.append(told))
    first, last = (int(progress.split()[-1].replace(",", "")) for progress in reports)
    assert last > first > 3000  # Random moves make about 1,100.


def test_training_resumes_from_its_checkpoint(tmp_path):
    """Every trainer keeps its tables alike, and the coach's are the smallest."""
    arguments = RECIPE.options, "beginner", tmp_path / "checkpoint.npz", 1
    (begun := training.HumanTrainer(*arguments)).run(200, no_progress)
    resumed = training.HumanTrainer(*arguments)
    assert resumed.games == 200
    assert resumed.weights.any()
    assert np.array_equal(resumed.weights, begun.weights)
    assert np.array_equal(resumed.errors, begun.errors)


def test_the_coachs_networks_are_trained_packed_and_used(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(training, "RECIPES", training.RECIPES[:1])
    monkeypatch.setattr(human_levels, "LEVELS", {"beginner": human_levels.LEVELS["beginner"]})
    options, board = RECIPE.options, ((64, 32, 4, 2), (8, 4, 2, 0), (2, 0, 0, 0), (0, 0, 0, 0))
    shipped = HumanRater(options).rate(board, "beginner")
    assert len(list(training.train_coach(300, 1, no_progress, tmp_path))) == 1
    monkeypatch.setenv(packing.WEIGHTS_VARIABLE, str(tmp_path))
    own = HumanRater(options).rate(board, "beginner")
    assert own != shipped
    assert 1000 < own["right"] < 10_000


def test_the_survival_network_is_trained_packed_and_used(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(packing, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr("tilenook.checkpoints.Trainer._save", lambda *_: None)  # It is a gigabyte.
    monkeypatch.setenv(packing.WEIGHTS_VARIABLE, str(tmp_path))
    assert not packing.load_survival(no_progress).size
    reports = []
    training.train_survival(300, 1, lambda told, _: reports.append(told), tmp_path)
    first, _, last = (int(told.split()[-1].replace(",", "")) for told in reports if "mean" in told)
    assert last > 1.5 * first
    assert packing.load_survival(no_progress).any()


@pytest.mark.parametrize("kind", ["i1", "<i2"])
def test_weights_come_out_of_a_pack_as_they_went_in(kind, tmp_path):
    limits = np.iinfo(kind)
    steps = np.array([0, limits.min, -1, 0, 1, limits.max, 0, 0], kind)
    (path := tmp_path / "steps.pack").write_bytes(packing.pack(steps))
    assert packing.unpack(path, 8, kind).tolist() == steps.tolist()


def test_a_damaged_checkpoint_is_left_for_its_owner(tmp_path):
    checkpoint = tmp_path / "checkpoint.npz"
    checkpoint.write_text("half")
    with pytest.raises(BadInput, match="damaged"):
        training.NetworkTrainer(RECIPE, checkpoint, 1)
    assert checkpoint.read_text() == "half"
