"""The keys of Battleship, and its help."""

from tilenook.drawing.board import Key
from tilenook.drawing.cells import STEPS

STRIDES = {
    **STEPS,
    **dict(zip("adws", STEPS.values(), strict=True)),
    **dict(zip("hlkj", STEPS.values(), strict=True)),
    **{f"shift+{key}": (5 * down, 5 * right) for key, (down, right) in STEPS.items()},
    "home": (0, -10),
    "end": (0, 10),
    "pageup": (-10, 0),
    "pagedown": (10, 0),
}
GUIDE = (
    "Hide your fleet, then take turns to shoot at the other. Whoever first hits every cell of "
    "it wins. Under course rules a hit names the shape that it struck; under classic rules "
    "only a sinking names the ship. A hint shows how likely each cell is to be a hit."
)
ALL_KEYS = (
    Key("← ↑ → ↓", "Move. So do w a s d, h j k l and the mouse. Shift moves by 5"),
    Key("Enter", "Place a piece, start, or fire"),
    Key("r", "Rotate the piece. So does a right click"),
    Key("x", "Place the rest at random; again, for a new layout"),
    Key("Space", "Pick up a piece; choose or drop a cell of a salvo"),
    Key("Backspace", "Take back the last piece, or the salvo's last cell"),
    Key("m", "Swap the maps, to look over your own"),
)
