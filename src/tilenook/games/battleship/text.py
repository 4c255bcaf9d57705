"""Battleship drawn as plain lines."""

from collections.abc import Sequence

from tilenook.core.text import counted, listed
from tilenook.games.battleship.notation import name_cell, write_cell
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS, Shot, shape, title
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View, fleet_rows, hits, map_rows


def draw(rules: Battleship, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
    """Both attack maps and, with `secrets` or once the game is over, the fleets that are known."""
    shots = {view.seat: view.shots, 1 - view.seat: view.incoming}
    parts = [draw_attack(view.options, names[seat], shots[seat]) for seat in range(rules.seats)]
    if view.fleet and (secrets or view.phase == "over"):
        parts.append(draw_own(view, names[view.seat]))
    if view.enemy_fleet:
        parts.append(draw_enemy(view, names))
    return "\n\n".join(parts)


def draw_attack(options: Options, name: str, shots: Sequence[Shot]) -> str:
    tally = f"{counted(len(shots), 'shot')}, {hits(shots)} of {options.hit_points} cells hit"
    return f"Attack map of {name} ({tally})\n{draw_map(options, map_rows(options.size, shots))}"


def draw_own(view: View, name: str) -> str:
    return f"Map of {name}\n{draw_map(view.options, view.own_map)}"


def draw_enemy(view: View, names: Sequence[str]) -> str:
    heading = "The hidden fleet" if view.options.solo else f"Map of {names[1 - view.seat]}"
    return f"{heading}\n{draw_map(view.options, fleet_rows(view.size, view.enemy_fleet))}"


def draw_map(options: Options, rows: Sequence[str]) -> str:
    """Rows under their column numbers. Classic rows carry their letter too."""
    classic = options.rules == "classic"
    labels = [f"{n + 1:>2}" + f" {chr(ord('A') + n)}" * classic for n in range(len(rows))]
    heading = " " * len(labels[0]) + "".join(f"{n + 1:>3}" for n in range(len(rows)))
    lines = (f"{label}  {'  '.join(row)}" for label, row in zip(labels, rows, strict=True))
    return "\n".join([heading, *lines])


def draw_piece(kind: str) -> str:
    """A piece before it is turned, with @ on the cell that it is placed by."""
    cells = shape(kind, 0)
    rows, columns = (range(min(line), max(line) + 1) for line in zip(*cells, strict=True))
    marks = dict.fromkeys(cells, "#") | {(0, 0): "@"}
    return "\n".join("  " + " ".join(marks.get((r, c), ".") for c in columns) for r in rows)


def tell_shot(shot: Shot, options: Options) -> str:
    """A shot and its result: "3 4: hit a T piece"."""
    if shot.mark in SHIPS:
        result = f"hit, and sank a {title(shot.mark)} ({counted(int(shot.mark), 'cell')})"
    else:
        result = "miss" if shot.mark == MISS else _deed(shot.mark)
    return f"{write_cell(shot.cell, options)}: {result}"


def tell_last_round(view: View, names: Sequence[str]) -> str:
    """This seat's last shots, and the answer to them if it has come."""
    if view.enemy_fleet and view.phase != "over":  # A resignation came after them.
        return ""
    own, other, options = view.last_turn, view.last_incoming_turn, view.options
    told = [f"You {_tell_salvo(own, options)}."] if own else []
    if other and view.mover != view.seat:
        told.append(f"{names[1 - view.seat]} {_tell_salvo(other, options)}.")
    if view.mover == view.turn == view.seat and own and not options.solo:
        told = [f"You {_tell_salvo(view.last_shots, options)}. Shoot again."]
    return " ".join(told)


def _tell_salvo(shots: Sequence[Shot], options: Options) -> str:
    if len(shots) == 1:
        return f"{_deed(shots[0].mark)} at {name_cell(shots[0].cell, options)}"
    sunk = [f"a {SHIPS[mark]}" for _, mark in shots if mark in SHIPS]
    sinkings = f", sinking {listed(sunk, 'and')}" if sunk else ""
    return f"made {counted(hits(shots), 'hit')} in {len(shots)} shots{sinkings}"


def _deed(mark: str) -> str:
    if mark in (MISS, HIT):
        return "missed" if mark == MISS else "hit"
    return f"{'sank' if mark in SHIPS else 'hit'} {'an' if mark in 'IX' else 'a'} {title(mark)}"
