"""2048 drawn as plain lines."""

from collections.abc import Sequence

from tilenook.games.twenty48.board import largest
from tilenook.games.twenty48.rules import Twenty48, View


def draw(rules: Twenty48, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
    width = max(4, len(str(largest(view.board))))
    rows = (" ".join(f"{tile or '.':>{width}}" for tile in row) for row in view.board)
    gained = f" (+{view.gained})" if view.gained else ""
    return "\n".join([*rows, f"Score: {view.score}{gained}"])
