"""The learned evaluation: a small network's guess at what simulating each move would find."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.dtypes import POINT, RACK
from tilenook.games.scrabble.engine.inputs import INPUTS, describe_moves, new_survey
from tilenook.games.scrabble.engine.leaves import read_trained, trained_file
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.winning import Numbers, chance_of_lead, lead_scale
from tilenook.kernels import reporting

Floats = NDArray[np.float32]
Network = list[Floats]
"""Each layer's weights, whose last row is its bias."""

EVALUATION_FILE = "evaluation.npz"
REPLY, NEXT_TURN, SAFETY = range(3)
"""The outputs: the other player's next turn, the mover's beyond its leave, and what the chance of
winning gains beyond those points. Late in the game the first two run to its end."""
SIGNS = np.array([-1, 1, 1], np.float32)
UNIT = 5
"""Of the outputs, in points."""
LAYERS = (102, 96), (97, 32), (33, 3)

_ROOTS = np.ones(INPUTS.itemsize // 4, np.float32)
"""The power to which each input is raised, which tames the few boards that are wide open."""
_ROOTS.view(INPUTS)["gains"], _ROOTS.view(INPUTS)["peaks"] = 1 / 2, 1 / 4


def evaluate(position: KernelPosition, plays: Plays) -> Numbers:
    """For each play, its outputs in points, less the first play's. It knows only games of two."""
    state = position.workspace["states"][0]
    if state["seats"] != 2 or not state["in_bag"] or len(plays) == 1:
        return np.zeros((len(plays), len(SIGNS)))
    lead = state["scores"][state["turn"]] - state["scores"][1 - state["turn"]]
    rows = describe(position, plays)[None]
    inputs = network_inputs(rows, np.array([state["in_bag"]]), np.array([lead]))[0]
    outputs = layer_values(_network(trained_file(EVALUATION_FILE)), inputs)[-1]
    # Rounded, so that the last bits of another processor's sums seldom change a choice.
    return np.asarray(np.round(UNIT * POINT * (outputs - outputs[0])) / POINT, np.float64)


def learned_values(position: KernelPosition, plays: Plays) -> Numbers:
    return np.asarray(plays["value"] / POINT + evaluate(position, plays) @ SIGNS)


def describe(position: KernelPosition, plays: Plays) -> NDArray[np.void]:
    if position.survey is None:
        position.survey = new_survey(position.lexicon)
    rows = np.zeros(len(plays), INPUTS)
    with reporting(position.progress, describe_moves):
        describe_moves(position.array, position.lexicon, position.survey, plays, rows)
    return rows


def network_inputs(rows: NDArray[np.void], bag: NDArray[np.int64], lead: Numbers) -> Floats:
    """The rows have an axis for positions and one for moves; `bag` and `lead` have the first."""
    bag, lead = bag[:, None], lead[:, None]
    left = np.maximum(0, bag - rows["laid"])
    ahead = lead + rows["score"] + rows["kept_worth"] * (left > 0)
    standing = [
        np.sqrt(bag),
        np.sqrt(left),
        bag <= RACK,
        bag <= 2 * RACK,
        *(left == count for count in range(RACK + 1)),
        np.minimum(RACK, rows["kept"] + bag),
        chance_of_lead(ahead, left),
        np.clip(ahead / lead_scale(left), -4, 4),
    ]
    described = rows[..., None].view(np.float32) ** _ROOTS
    columns = np.stack(np.broadcast_arrays(*standing), axis=-1, dtype=np.float32)
    return np.concatenate([described, columns], axis=-1)


def layer_values(network: Network, inputs: Floats) -> list[Floats]:
    """The inputs, each hidden layer, and last the outputs."""
    values = [inputs]
    for weights in network:
        sums = values[-1] @ weights[:-1] + weights[-1]
        values.append(sums if weights is network[-1] else np.maximum(sums, 0))
    return values


@cache
def _network(path: Path) -> Network:
    return read_trained(path, {f"arr_{at}": shape for at, shape in enumerate(LAYERS)}, np.float32)
