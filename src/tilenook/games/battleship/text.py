"""Battleship drawn as plain lines."""

from collections.abc import Sequence

from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import listed, sentences
from tilenook.games.battleship.notation import name_cell, write_cell
from tilenook.games.battleship.options import Options
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS, Shot, shape, title
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View, fleet_rows, hits, map_rows

_ONE_OF = {
    "I": N_("an I piece"),
    "P": N_("a P piece"),
    "T": N_("a T piece"),
    "X": N_("an X piece"),
    "Z": N_("a Z piece"),
}
# Each is as its shooter is told it, and then as the other player is.
_SHOTS = {
    MISS: (N_("You missed at {cell}."), N_("{name} missed at {cell}.")),
    HIT: (N_("You hit at {cell}."), N_("{name} hit at {cell}.")),
    "shape": (N_("You hit {ships} at {cell}."), N_("{name} hit {ships} at {cell}.")),
    "sunk": (N_("You sank {ships} at {cell}."), N_("{name} sank {ships} at {cell}.")),
}
_SALVO = N_("You made {hits} in {shots}."), N_("{name} made {hits} in {shots}.")
_SINKING_SALVO = (
    N_("You made {hits} in {shots}, sinking {ships}."),
    N_("{name} made {hits} in {shots}, sinking {ships}."),
)
_SHOT_LINES = {
    MISS: N_("{name} shoots at {cell}: miss."),
    HIT: N_("{name} shoots at {cell}: hit."),
    "shape": N_("{name} shoots at {cell}: hit {ship}."),
    "sunk": N_("{name} shoots at {cell}: hit, and sank {ship} ({cells})."),
}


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
    heading = _("Attack map of {name} ({shots}, {hits} of {cells} cells hit)").format(
        name=name, shots=format_shots(len(shots)), hits=hits(shots), cells=options.hit_points
    )
    return f"{heading}\n{draw_map(options, map_rows(options.size, shots))}"


def draw_own(view: View, name: str) -> str:
    heading = _("Map of {name}").format(name=name)
    return f"{heading}\n{draw_map(view.options, view.own_map)}"


def draw_enemy(view: View, names: Sequence[str]) -> str:
    heading = (
        _("The hidden fleet")
        if view.options.solo
        else _("Map of {name}").format(name=names[1 - view.seat])
    )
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


def format_shot(name: str, shot: Shot, options: Options) -> str:
    """A line of line mode: "Ann shoots at 3 4: hit a T piece."."""
    length = int(shot.mark) if shot.mark in SHIPS else 0
    return _(_SHOT_LINES[_result(shot.mark)]).format(
        name=name,
        cell=write_cell(shot.cell, options),
        ship=_one_of(shot.mark),
        cells=ngettext("{n} cell", "{n} cells", length).format(n=length),
    )


def format_last_round(view: View, names: Sequence[str]) -> str:
    """This seat's last shots, and the answer to them if it has come."""
    if view.enemy_fleet and view.phase != "over":  # A resignation came after them.
        return ""
    own, other, options = view.last_turn, view.last_incoming_turn, view.options
    if view.mover == view.turn == view.seat and own and not options.solo:
        return sentences(_format_salvo(view.last_shots, options), _("Shoot again."))
    told = [_format_salvo(own, options)] if own else []
    if other and view.mover != view.seat:
        told.append(_format_salvo(other, options, names[1 - view.seat]))
    return sentences(*told)


def _format_salvo(shots: Sequence[Shot], options: Options, name: str | None = None) -> str:
    """With no `name`, the shots are the reader's own."""
    marks = [shot.mark for shot in shots if shot.mark in SHIPS or len(shots) == 1]
    told = _SHOTS[_result(marks[0])] if len(shots) == 1 else _SINKING_SALVO if marks else _SALVO
    return _(told[name is not None]).format(
        name=name,
        cell=name_cell(shots[0].cell, options.rules),
        ships=marks and listed(map(_one_of, marks), "and"),
        hits=format_hits(hits(shots)),
        shots=format_shots(len(shots)),
    )


def _result(mark: str) -> str:
    return mark if mark in (MISS, HIT) else "sunk" if mark in SHIPS else "shape"


def _one_of(kind: str) -> str:
    return _("a {ship}").format(ship=title(kind)) if kind in SHIPS else _(_ONE_OF.get(kind, ""))


def format_shots(count: int) -> str:
    return ngettext("{n:,} shot", "{n:,} shots", count).format(n=count)


def format_hits(score: int) -> str:
    return ngettext("{n:,} hit", "{n:,} hits", score).format(n=score)
