"""A GCG file, as a player would have it on paper."""

from pathlib import Path

from tilenook.core.scoresheet import SheetEntry
from tilenook.games.scrabble import notation
from tilenook.games.scrabble.board import EMPTY_BOARD, fit, tile_at, with_tiles
from tilenook.games.scrabble.gcg.syntax import parse_gcg
from tilenook.games.scrabble.tiles import in_order
from tilenook.reading import decode

OWN_GAME = Path(__file__).parents[1] / "games/scrabble/gcg/every-kind-of-line.gcg"


def lines_of(data):
    """Each line's seat, its action with every letter spelled out, and its total."""
    boards, found = [EMPTY_BOARD], []
    for line in parse_gcg(decode(data)).entries:
        action = line.action
        if action == "--":
            boards.pop()
        elif action[0] not in "-(":
            play = fit(boards[-1], notation.read_move(action))
            boards.append(with_tiles(boards[-1], play.placement))
            word = "".join(tile_at(boards[-1], square) for square in play.squares)
            action = f"{notation.place_of(play)} {word}"
        elif action not in ("(time)", "(challenge)"):
            action = (
                f"({in_order(action[1:-1])})" if action[0] == "(" else f"-{in_order(action[1:])}"
            )
        found.append((line.seat, action, line.total))
    return found


def on_paper(data):
    """The players' names, and what is typed for each line."""
    file = parse_gcg(decode(data))
    return file.names, [
        SheetEntry(
            line.rack,
            f"{action} {seat + 1}" if line.is_time_penalty else action,
            f"{abs(line.points)}",
            f"{total}",
            " ".join(line.notes)[:1000],
        )
        for line, (seat, action, total) in zip(file.entries, lines_of(data), strict=True)
    ]
