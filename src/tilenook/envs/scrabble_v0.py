"""Scrabble for PettingZoo, for two to four players."""

from typing import Any

from tilenook.envs.turns import TurnsEnv


def raw_env(render_mode: str | None = None, **options: object) -> TurnsEnv:
    return TurnsEnv("scrabble_v0", render_mode, options)


def env(render_mode: str | None = None, **options: object) -> Any:
    return raw_env(render_mode, **options).wrapped()
