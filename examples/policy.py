"""A policy from the Gymnasium environment, entered in the arena.

tilenook arena 2048 examples/policy.py:bot random
"""

import numpy as np

from tilenook import Twenty48View

ACTIONS = "left", "up", "right", "down"


def policy(observation: np.ndarray, action_mask: np.ndarray) -> int:
    """Put a trained model here. This one pulls towards the heavier side and the heavier half."""
    sides = observation[:, :2], observation[:2], observation[:, -2:], observation[-2:]
    return int(
        np.argmax(
            [(side.sum() + 1) * legal for side, legal in zip(sides, action_mask, strict=True)]
        )
    )


def bot(view: Twenty48View) -> str:
    """Show the policy what the environment would, and turn its action into a move."""
    observation = np.log2(np.maximum(view.board, 1)).astype(np.uint8)
    action_mask = np.array([action in view.legal_moves for action in ACTIONS], np.int8)
    return ACTIONS[policy(observation, action_mask)]
