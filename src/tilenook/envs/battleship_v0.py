"""Battleship for PettingZoo: a duel between fleets that are placed at random."""

from typing import Any

from tilenook.envs.turns import TurnsEnv


def raw_env(render_mode: str | None = None, **options: object) -> TurnsEnv:
    return TurnsEnv("battleship_v0", render_mode, {"setup": "random", **options})


def env(render_mode: str | None = None, **options: object) -> Any:
    return raw_env(render_mode, **options).wrapped()
