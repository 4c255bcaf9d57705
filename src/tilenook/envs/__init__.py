"""Learning environments. Importing this registers Gymnasium's; PettingZoo's are its modules."""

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
