"""How each option is offered as a flag and on a form, and how its text is read."""

from collections import Counter

from tilenook.core.errors import BadInput
from tilenook.core.settings import Meaning, Setting, Shape
from tilenook.core.text import is_number, quoted, whole_number
from tilenook.games.battleship.pieces import BITMAPS, upright

MAX_PIECES = 64
MAX_SHIPS, MAX_SHIP_LENGTH = 12, 9
MAX_SALVO = 100
_COURSE, _CLASSIC = (("rules", "course"),), (("rules", "classic"),)


def check_counts(pieces: tuple[int, ...]) -> None:
    if len(pieces) != len(BITMAPS) or min(pieces) < 0:
        raise BadInput("The pieces are five counts, of I, P, T, X and Z, like 1,1,1,1,1.")


def check_ship_count(count: int) -> None:
    if not 1 <= count <= MAX_SHIPS:
        raise BadInput(f"A fleet has from 1 to {MAX_SHIPS} ships, not {count}.")


def _read_pieces(text: str) -> tuple[int, ...]:
    counts = text.replace(",", " ").split()
    return tuple(whole_number(n, "A count of pieces", 0, MAX_PIECES) for n in counts)


def _read_ships(text: str) -> tuple[int, ...]:
    check_ship_count(len(words := text.replace(",", " ").split()))
    lengths = (whole_number(word, "A ship's length", 1, MAX_SHIP_LENGTH) for word in words)
    return tuple(sorted(lengths, reverse=True))


def _read_salvo(text: str) -> int | str:
    if is_number(text):
        return int(text)
    if text.strip().lower() != "ships":
        raise BadInput(f"The salvo must be a whole number or ships, not {quoted(text.strip())}.")
    return "ships"


def _draw_pieces(text: str) -> tuple[Shape, ...]:
    check_counts(counts := _read_pieces(text))
    kinds = zip(BITMAPS, counts, strict=True)
    return tuple(Shape(upright(kind), f"{kind} ×{count}") for kind, count in kinds if count)


def _draw_ships(text: str) -> tuple[Shape, ...]:
    counts = Counter(_read_ships(text)).items()
    return tuple(Shape(upright(str(length)), f"×{count}") for length, count in counts)


def _size(side: int, remark: str) -> Meaning:
    return Meaning(str(side), f"{side}×{side}", f"Each map is {side} cells by {side}. {remark}")


RULES = Setting(
    "Rules",
    "course: five shapes on a large map, and a hit names the shape. "
    "classic: straight ships, and a sinking names the ship.",
    meanings=(
        Meaning(
            "classic",
            "Classic",
            "The game that everyone knows. Ships are straight, and you are told when you sink one.",
        ),
        Meaning(
            "course",
            "Five shapes",
            "A long game on a large map. Ships are shaped like letters, and each hit tells you "
            "which shape it struck. These rules come from a university course.",
        ),
    ),
    form_default="classic",
)
COURSE_SIZE = Setting(
    "Map",
    "Cells a side: from 20 to 40 under course rules. Under classic rules it is from 6 to 20, "
    "and 10 unless you say.",
    meanings=(
        _size(20, "It is the smallest for five shapes."),
        _size(25, "Try several shots a turn."),
        _size(30, "Try several shots a turn."),
        _size(35, "Try five shots a turn or more."),
        _size(40, "A game takes over 300 shots, so try ten a turn."),
    ),
    metavar="N",
    only_with=_COURSE,
)
CLASSIC_SIZE = Setting(
    "Map",
    "How many cells each side of the map has, from 6 to 20.",
    default="10",
    meanings=(
        _size(6, "It suits a small fleet and young players."),
        _size(8, "The game is quick."),
        _size(10, "This is the usual size."),
        _size(12, "There is more room to hide."),
        _size(15, "It suits a large fleet."),
    ),
    metavar="N",
    only_with=_CLASSIC,
)
PIECES = Setting(
    "Fleet",
    "How many ships of each shape, I, P, T, X and Z, under course rules: "
    "at most one for every 25 cells.",
    meanings=(
        Meaning("1,1,1,1,1", "One of each shape", "Each player hides these five ships."),
        Meaning("2,2,2,2,2", "Two of each shape", "Each player hides these ten ships."),
        Meaning("3,3,3,3,3", "Three of each shape", "Each player hides these fifteen ships."),
    ),
    metavar="I,P,T,X,Z",
    only_with=_COURSE,
    read=_read_pieces,
    draw=_draw_pieces,
)
SHIPS = Setting(
    "Fleet",
    "The length of each ship under classic rules: up to 12 ships, of 1 to 9 cells.",
    meanings=(
        Meaning(
            "5,4,3,3,2",
            "Five ships",
            "The usual fleet. For one of your own, type the ships' lengths, such as 4,4,2.",
        ),
        Meaning("4,3,2", "Three ships", "A small fleet, for a small map."),
        Meaning("5,4,3,2,2,1,1", "Seven ships", "Two submarines of one cell are hard to find."),
        Meaning(
            "4,3,3,2,2,2,1,1,1,1",
            "Ten ships",
            "The fleet of the pencil and paper game. It is best if ships may not touch.",
        ),
    ),
    metavar="LENGTHS",
    only_with=_CLASSIC,
    read=_read_ships,
    draw=_draw_ships,
)
FIRST = Setting(
    "First shot",
    "The player who shoots first.",
    meanings=(
        Meaning("1", "Player 1", "The first player shoots first. Against a bot, that is you."),
        Meaning("2", "Player 2", "The second player, or the bot, shoots first."),
    ),
    subject="The first attacker",
    limits=(1, 2),
    is_rare=True,
)
SETUP = Setting(
    "Placing ships",
    "manual: the players place their fleets. random: the program does.",
    meanings=(
        Meaning("manual", "By hand", "You choose where your ships hide."),
        Meaning(
            "random", "At random", "Both fleets are placed for you, and shooting starts at once."
        ),
    ),
    is_rare=True,
)
MAP = Setting(
    "Map storage",
    "For programming students: how the maps are kept. The game is the same either way.",
    not_in=("form",),
)
_SALVOS = (
    Meaning("1", "One", "You take turns to fire one shot."),
    *(
        Meaning(n, word, f"You choose {word.lower()} cells, and only then learn what they hit.")
        for n, word in (("3", "Three"), ("5", "Five"), ("10", "Ten"))
    ),
)
COURSE_SALVO = Setting(
    "Shots a turn",
    "Shots a turn, up to 100. Under classic rules, ships gives one for each of your ships afloat.",
    meanings=_SALVOS,
    metavar="N|ships",
    only_with=_COURSE,
    read=_read_salvo,
    variant="salvo {}",
)
CLASSIC_SALVO = Setting(
    "Shots a turn",
    "How many cells you choose before you learn what they hit, up to 100.",
    meanings=(
        *_SALVOS[:3],
        Meaning(
            "ships",
            "One for each ship",
            "You fire a shot for each of your own ships that is still afloat, "
            "so every ship that you lose costs you a shot a turn.",
        ),
    ),
    metavar="N",
    only_with=_CLASSIC,
    read=_read_salvo,
)
AGAIN_ON_HIT = Setting(
    "After a hit",
    "Whoever hits shoots again. It does not go with salvos.",
    meanings=(
        Meaning("no", "The turn passes", "You take turns, whether you hit or miss."),
        Meaning("yes", "Shoot again", "You go on shooting until you miss."),
    ),
    only_with=(("salvo", "1"),),
    subject="Again on hit",
    variant="again-on-hit",
)
NO_TOUCH = Setting(
    "Ships",
    "Ships may not touch, even at corners.",
    meanings=(
        Meaning("no", "May touch", "Ships may lie side by side."),
        Meaning(
            "yes",
            "May not touch",
            "Ships may not touch, even at corners, so the water round a sunk ship is empty.",
        ),
    ),
    subject="No touching",
    variant="no-touch",
)
SOLO = Setting(
    "Solo",
    "Shoot alone at a random fleet.",
    meanings=(
        Meaning("no", "No", "Two fleets shoot at each other."),
        Meaning("yes", "Yes", "You shoot alone at a random fleet."),
    ),
    not_in=("form", "host"),
    variant="solo",
)
SHOOT_ON = Setting(
    "Shoot on",
    "The loser shoots on until both fleets are sunk.",
    meanings=(
        Meaning("no", "No", "The game ends when one fleet is sunk."),
        Meaning("yes", "Yes", "The loser shoots on until both fleets are sunk."),
    ),
    not_in=("form", "arena"),
)
