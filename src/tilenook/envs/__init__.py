"""Learning environments. Importing this registers them with Gymnasium and PettingZoo."""

from contextlib import suppress

from tilenook.core.errors import MissingExtra

try:
    import gymnasium
except ImportError:
    raise MissingExtra("A learning environment", "rl") from None

gymnasium.register(
    "tilenook/2048-v0",
    entry_point="tilenook.envs.twenty48:make",
    vector_entry_point="tilenook.envs.twenty48:Twenty48VectorEnv",
)
gymnasium.register("tilenook/Battleship-v0", entry_point="tilenook.envs.solo:BattleshipEnv")

with suppress(ImportError):  # Older versions of PettingZoo have no registry.
    from pettingzoo import register

    register("aec", "tilenook/battleship_v0", "tilenook.envs.battleship_v0:env")
    register("aec", "tilenook/scrabble_v0", "tilenook.envs.scrabble_v0:env")
