"""Learning the evaluation: some moves of each position of self-play are rolled out on the same
deals, and the network learns how they differ. What they share is mostly luck, and is left out.
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilenook.cache import cache_folder
from tilenook.checkpoints import Trainer
from tilenook.core.engine import Progress
from tilenook.games.scrabble import setup, wordlists
from tilenook.games.scrabble.engine.dtypes import PLAY, POINT, RACK, record
from tilenook.games.scrabble.engine.evaluation import (
    LAYERS,
    SIGNS,
    UNIT,
    Floats,
    Network,
    describe,
    layer_values,
    network_inputs,
)
from tilenook.games.scrabble.engine.inputs import INPUTS
from tilenook.games.scrabble.engine.playout import list_plays, play_on
from tilenook.games.scrabble.engine.position import KernelPosition, Plays, by_value
from tilenook.games.scrabble.engine.rollouts import OURS, THEIRS, roll_out
from tilenook.games.scrabble.engine.winning import (
    ALL_FOR_A_WIN,
    WIN,
    Numbers,
    chance_of_finish,
    chance_of_lead,
    in_points,
    lead_scale,
)

EVALUATION_GAMES = 8_000

_LISTS = *["modern"] * 5, *["everyday"] * 3, "romanian", "portuguese"
"""Games take these in turn."""
_MOVES, _DEALS = 8, 10
_EARLY_SHARE = 0.6
"""Of the positions before the late ones, which are few."""
_LATE_WEIGHT = 0.4
_BATCH_GAMES, _BATCH_POSITIONS, _PASSES = 100, 64, 10
_RATE, _DECAY = 2e-3, 0.2

SAMPLE = record(
    game="i8",
    bag="i8",
    scores=("i8", 2),  # The mover's first.
    rows=(INPUTS, _MOVES),
    results=("f4", (_MOVES, _DEALS, 2)),
)
Samples = NDArray[np.void]


class EvaluationTrainer(Trainer):
    """The result depends neither on the number of jobs nor on interruptions."""

    def __init__(self, jobs: int, progress: Progress) -> None:
        self._jobs, self._progress = jobs, progress
        self._positions = {name: _position(name, progress) for name in dict.fromkeys(_LISTS)}
        self._samples, self.games = [np.zeros(0, SAMPLE)], 0
        super().__init__(cache_folder() / "training" / "scrabble-evaluation.npz")

    def play_batch(self, last: int) -> str:
        games = range(self.games, min(last, self.games + _BATCH_GAMES))

        def play_list(name: str) -> list[Samples]:
            own = (game for game in games if _LISTS[game % len(_LISTS)] == name)
            return [_sample_game(self._positions[name], game) for game in own]

        with ThreadPoolExecutor(self._jobs) as threads:
            played = [each for some in threads.map(play_list, self._positions) for each in some]
        samples = np.concatenate(played)
        self._samples.append(samples[np.argsort(samples["game"], kind="stable")])
        self.games = games.stop
        return f"The evaluation, game {self.games:,}"

    def state(self) -> dict[str, Any]:
        return {"samples": np.concatenate(self._samples), "games": self.games}

    def restore(self, state: Mapping[str, Any]) -> None:
        self._samples, self.games = [state["samples"].astype(SAMPLE)], int(state["games"])

    def network(self) -> Network:
        return fit(np.concatenate(self._samples), self._progress)


def _position(name: str, progress: Progress) -> KernelPosition:
    rules = setup.build(wordlists.shipped_options("modern" if name == "everyday" else name))
    part = wordlists.everyday_part(rules.lexicon, rules.tiles) if name == "everyday" else None
    return KernelPosition(rules, progress, lexicon=part)


def shuffle_and_deal(position: KernelPosition, seed: int) -> None:
    """Start a game of two at the first level, where moves are listed and rolled out."""
    position.load(position.new_game)
    state = position.workspace["states"][0]
    tiles = np.random.default_rng(seed).permutation(state["bag"][: state["in_bag"]])
    racks, bag = tiles[: 2 * RACK].reshape(2, RACK), tiles[2 * RACK :]
    state["racks"][:2, :RACK], state["sizes"][:2] = np.sort(racks), RACK
    state["bag"][: len(bag)], state["in_bag"] = bag, len(bag)
    state["over"], state["draws"], position.workspace["longest"] = False, 0, RACK


def close_moves(position: KernelPosition, count: int, margin: int) -> Plays:
    """The best plays and exchanges of such a game, within so many points of static value."""
    workspace = position.workspace
    end = list_plays(position.array, position.lexicon, 0, True, POINT * margin, 0)
    subsets = workspace["subsets"][1 : workspace["whole"] + 1]
    exchanges = np.zeros(len(subsets), PLAY)
    exchanges["value"], exchanges["used"] = subsets["value"], subsets["used"]
    may_exchange = workspace["states"][0]["in_bag"] >= RACK
    moves = np.concatenate([workspace["plays"][1:end], exchanges[: len(subsets) * may_exchange]])
    least = moves["value"].max() - POINT * margin if len(moves) else 0
    return by_value(moves[moves["value"] >= least])[:count]


def _sample_game(position: KernelPosition, game: int) -> Samples:
    shuffle_and_deal(position, game)
    state, luck = position.workspace["states"][0], np.random.default_rng(game + 10**9)
    samples = []
    while (bag := int(state["in_bag"])) and not state["over"]:
        state["viewer"] = turn = state["turn"]
        moves = close_moves(position, *((40, 40) if bag <= RACK else (24, 22)))
        if len(moves) > 2 and (bag <= 2 * RACK or luck.random() < _EARLY_SHARE):
            if len(moves) > _MOVES:
                odds = 1 / (np.arange(len(moves)) + 2)
                moves = moves[np.sort(luck.choice(len(odds), _MOVES, False, odds / odds.sum()))]
            moves, results = np.resize(moves, _MOVES), np.zeros((_MOVES, _DEALS, 2))
            position.workspace["deal_seed"] = 128 * game + bag
            for play, each in zip(moves, results, strict=True):
                roll_out(position.array, position.lexicon, play, bag <= 2 * RACK, 0, each)
            scores = state["scores"][[turn, 1 - turn]]
            samples.append((game, bag, scores, describe(position, moves), results))
        play_on(position.array, position.lexicon, 0, 0b11, 1)
    return np.array(samples, SAMPLE)


def fit(samples: Samples, progress: Progress) -> Network:
    """By AdamW. Rollouts take no notice of the lead, so each pass imagines a new one."""
    luck, rows, bags = np.random.default_rng(0), samples["rows"], samples["bag"]
    network = [(luck.standard_normal(each) / each[0] ** 0.5).astype(np.float32) for each in LAYERS]
    means, squares = ([np.zeros_like(each) for each in network] for _ in range(2))
    weights = np.where(bags <= 2 * RACK, _LATE_WEIGHT, 1).astype(np.float32)[:, None, None]
    step, batches = 0, max(1, len(samples) // _BATCH_POSITIONS)
    for done in range(_PASSES):
        progress("Fitting the evaluation", done / _PASSES)
        leads = 1.3 * luck.standard_normal(len(samples)) * lead_scale(bags) - 10
        inputs, wanted = network_inputs(rows, bags, leads), targets(samples, leads)
        if not done:
            centre = inputs.mean((0, 1), np.float64).astype(np.float32)
            scale = inputs[::5].std((0, 1), np.float64).astype(np.float32) + 1e-3
        for batch in np.array_split(luck.permutation(len(samples)), batches):
            step += 1
            rate = _RATE * min(step / 100, 1 - step / (_PASSES * batches))
            slopes = _slopes(
                network, (inputs[batch] - centre) / scale, wanted[batch], weights[batch]
            )
            for layer, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                layer -= rate * (mean / (np.sqrt(square) + 1e-8) + _DECAY * layer)
    network[0][:-1] /= scale[:, None]
    network[0][-1] -= centre @ network[0][:-1]
    return network


def targets(samples: Samples, leads: Numbers) -> Floats:
    """What each move's outputs should be, less the mean of its position's."""
    bags, rows, results = samples["bag"][:, None, None], samples["rows"], samples["results"]
    is_late, score = bags <= 2 * RACK, rows["score"][..., None]
    ours_before, theirs_before = samples["scores"].T[..., None, None]
    theirs = results[..., THEIRS] - is_late * theirs_before
    ours = results[..., OURS] - is_late * (ours_before + score)
    after = leads[:, None, None] + score + ours - theirs
    left = np.maximum(0, bags - rows["laid"][..., None] - RACK)
    chances = np.where(is_late, chance_of_finish(after), chance_of_lead(after, left))
    usual = chances.mean((1, 2), keepdims=True)
    # So few finished games say too little of their chance to count for more.
    win = np.where(is_late, WIN, ALL_FOR_A_WIN)
    safety = in_points(after, chances, usual, np.where(is_late, 0, bags), win) - after
    wanted = np.stack([theirs, ours - rows["kept_worth"][..., None], safety], -1).mean(2)
    return np.asarray((wanted - wanted.mean(1, keepdims=True)) / UNIT, np.float32)


def _slopes(network: Network, inputs: Floats, wanted: Floats, weights: Floats) -> Network:
    """Of the squared errors of the outputs and of their signed sum, which is what chooses."""
    *values, outputs = layer_values(network, inputs.reshape(-1, inputs.shape[-1]))
    outputs = outputs.reshape(wanted.shape)
    errors = (outputs - outputs.mean(1, keepdims=True) - wanted) * weights
    errors = (errors + (errors @ SIGNS)[..., None] * SIGNS).reshape(-1, len(SIGNS))
    slopes: Network = []
    for layer, below in zip(network[::-1], values[::-1], strict=True):
        slopes.insert(0, np.vstack([below.T @ errors, errors.sum(0)]) / len(errors))
        if layer is not network[0]:
            errors = errors @ layer[:-1].T * (below > 0)
    return slopes
