"""How each option is offered as a flag and on a form, and how its text is read."""

from collections import Counter

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting, Shape
from tilenook.core.text import is_number, quoted, whole_number
from tilenook.games.battleship.pieces import BITMAPS, upright

MAX_PIECES = 64
MAX_SHIPS, MAX_SHIP_LENGTH = 12, 9
MAX_SALVO = 100
_COURSE, _CLASSIC = (("rules", "course"),), (("rules", "classic"),)


def check_counts(pieces: tuple[int, ...]) -> None:
    if len(pieces) != len(BITMAPS) or min(pieces) < 0:
        raise BadInput(_("The pieces are five counts, of I, P, T, X and Z, like 1,1,1,1,1."))


def check_ship_count(count: int) -> None:
    if not 1 <= count <= MAX_SHIPS:
        message = _("A fleet has from 1 to {most} ships, not {count}.")
        raise BadInput(message.format(most=MAX_SHIPS, count=count))


def _read_pieces(text: str) -> tuple[int, ...]:
    counts = text.replace(",", " ").split()
    return tuple(whole_number(n, N_("A count of pieces"), 0, MAX_PIECES) for n in counts)


def _read_ships(text: str) -> tuple[int, ...]:
    check_ship_count(len(words := text.replace(",", " ").split()))
    lengths = (whole_number(word, N_("A ship's length"), 1, MAX_SHIP_LENGTH) for word in words)
    return tuple(sorted(lengths, reverse=True))


def _read_salvo(text: str) -> int | str:
    if is_number(text):
        return int(text)
    if text.strip().lower() != "ships":
        message = _("The salvo must be a whole number or ships, not {text}.")
        raise BadInput(message.format(text=quoted(text.strip())))
    return "ships"


def _draw_pieces(text: str) -> tuple[Shape, ...]:
    check_counts(counts := _read_pieces(text))
    kinds = zip(BITMAPS, counts, strict=True)
    return tuple(Shape(upright(kind), f"{kind} ×{count}") for kind, count in kinds if count)


def _draw_ships(text: str) -> tuple[Shape, ...]:
    counts = Counter(_read_ships(text)).items()
    return tuple(Shape(upright(str(length)), f"×{count}") for length, count in counts)


def _size(side: int, sentence: str) -> Meaning:
    return Meaning(str(side), f"{side}×{side}", sentence)


RULES = Setting(
    N_("Rules"),
    N_(
        "course: five shapes on a large map, and a hit names the shape. "
        "classic: straight ships, and a sinking names the ship."
    ),
    meanings=(
        Meaning(
            "classic",
            N_("Classic"),
            N_(
                "The game that everyone knows. Ships are straight, and you are told when you sink "
                "one."
            ),
        ),
        Meaning(
            "course",
            N_("Five shapes"),
            N_(
                "A long game on a large map. Ships are shaped like letters, and each hit tells you "
                "which shape it struck. These rules come from a university course."
            ),
        ),
    ),
    subject=N_("The rules"),
    form_default="classic",
)
COURSE_SIZE = Setting(
    N_("Map"),
    N_(
        "Cells a side: from 20 to 40 under course rules. Under classic rules it is from 6 to 20, "
        "and 10 unless you say."
    ),
    meanings=(
        _size(20, N_("Each map is 20 cells by 20. It is the smallest for five shapes.")),
        _size(25, N_("Each map is 25 cells by 25. Try several shots a turn.")),
        _size(30, N_("Each map is 30 cells by 30. Try several shots a turn.")),
        _size(35, N_("Each map is 35 cells by 35. Try five shots a turn or more.")),
        _size(
            40, N_("Each map is 40 cells by 40. A game takes over 300 shots, so try ten a turn.")
        ),
    ),
    metavar="N",
    subject=N_("The size"),
    only_with=_COURSE,
)
CLASSIC_SIZE = Setting(
    N_("Map"),
    N_("How many cells each side of the map has, from 6 to 20."),
    default="10",
    meanings=(
        _size(6, N_("Each map is 6 cells by 6. It suits a small fleet and young players.")),
        _size(8, N_("Each map is 8 cells by 8. The game is quick.")),
        _size(10, N_("Each map is 10 cells by 10. This is the usual size.")),
        _size(12, N_("Each map is 12 cells by 12. There is more room to hide.")),
        _size(15, N_("Each map is 15 cells by 15. It suits a large fleet.")),
    ),
    metavar="N",
    subject=N_("The size"),
    only_with=_CLASSIC,
)
PIECES = Setting(
    N_("Fleet"),
    N_(
        "How many ships of each shape, I, P, T, X and Z, under course rules: "
        "at most one for every 25 cells."
    ),
    meanings=(
        Meaning("1,1,1,1,1", N_("One of each shape"), N_("Each player hides these five ships.")),
        Meaning("2,2,2,2,2", N_("Two of each shape"), N_("Each player hides these ten ships.")),
        Meaning(
            "3,3,3,3,3", N_("Three of each shape"), N_("Each player hides these fifteen ships.")
        ),
    ),
    metavar="I,P,T,X,Z",
    only_with=_COURSE,
    read=_read_pieces,
    draw=_draw_pieces,
)
SHIPS = Setting(
    N_("Fleet"),
    N_("The length of each ship under classic rules: up to 12 ships, of 1 to 9 cells."),
    meanings=(
        Meaning(
            "5,4,3,3,2",
            N_("Five ships"),
            N_("The usual fleet. For one of your own, type the ships' lengths, such as 4,4,2."),
        ),
        Meaning("4,3,2", N_("Three ships"), N_("A small fleet, for a small map.")),
        Meaning(
            "5,4,3,2,2,1,1", N_("Seven ships"), N_("Two submarines of one cell are hard to find.")
        ),
        Meaning(
            "4,3,3,2,2,2,1,1,1,1",
            N_("Ten ships"),
            N_("The fleet of the pencil and paper game. It is best if ships may not touch."),
        ),
    ),
    metavar="LENGTHS",
    only_with=_CLASSIC,
    read=_read_ships,
    draw=_draw_ships,
)
FIRST = Setting(
    N_("First shot"),
    N_("The player who shoots first."),
    meanings=(
        Meaning(
            "1", N_("Player 1"), N_("The first player shoots first. Against a bot, that is you.")
        ),
        Meaning("2", N_("Player 2"), N_("The second player, or the bot, shoots first.")),
    ),
    subject=N_("The first attacker"),
    limits=(1, 2),
    is_rare=True,
)
SETUP = Setting(
    N_("Placing ships"),
    N_("manual: the players place their fleets. random: the program does."),
    meanings=(
        Meaning("manual", N_("By hand"), N_("You choose where your ships hide.")),
        Meaning(
            "random",
            N_("At random"),
            N_("Both fleets are placed for you, and shooting starts at once."),
        ),
    ),
    subject=N_("The setup"),
    is_rare=True,
)
MAP = Setting(
    N_("Map storage"),
    N_("For programming students: how the maps are kept. The game is the same either way."),
    meanings=(Meaning("quadtree", N_("Quadtree")), Meaning("matrix", N_("Matrix"))),
    subject=N_("The map"),
    not_in=("form",),
)
_SALVOS = (
    Meaning("1", N_("One"), N_("You take turns to fire one shot.")),
    Meaning("3", N_("Three"), N_("You choose three cells, and only then learn what they hit.")),
    Meaning("5", N_("Five"), N_("You choose five cells, and only then learn what they hit.")),
    Meaning("10", N_("Ten"), N_("You choose ten cells, and only then learn what they hit.")),
)
COURSE_SALVO = Setting(
    N_("Shots a turn"),
    N_(
        "Shots a turn, up to 100. Under classic rules, ships gives one for each of your ships "
        "afloat."
    ),
    meanings=_SALVOS,
    metavar="N|ships",
    only_with=_COURSE,
    read=_read_salvo,
    variant="salvo {}",
)
CLASSIC_SALVO = Setting(
    N_("Shots a turn"),
    N_("How many cells you choose before you learn what they hit, up to 100."),
    meanings=(
        *_SALVOS[:3],
        Meaning(
            "ships",
            N_("One for each ship"),
            N_(
                "You fire a shot for each of your own ships that is still afloat, "
                "so every ship that you lose costs you a shot a turn."
            ),
        ),
    ),
    metavar="N",
    only_with=_CLASSIC,
    read=_read_salvo,
)
AGAIN_ON_HIT = Setting(
    N_("After a hit"),
    N_("Whoever hits shoots again. It does not go with salvos."),
    meanings=(
        Meaning("no", N_("The turn passes"), N_("You take turns, whether you hit or miss.")),
        Meaning("yes", N_("Shoot again"), N_("You go on shooting until you miss.")),
    ),
    only_with=(("salvo", "1"),),
    subject=N_("Again on hit"),
    variant="again-on-hit",
)
NO_TOUCH = Setting(
    N_("Ships"),
    N_("Ships may not touch, even at corners."),
    meanings=(
        Meaning("no", N_("May touch"), N_("Ships may lie side by side.")),
        Meaning(
            "yes",
            N_("May not touch"),
            N_("Ships may not touch, even at corners, so the water round a sunk ship is empty."),
        ),
    ),
    subject=N_("No touching"),
    variant="no-touch",
)
SOLO = Setting(
    N_("Solo"),
    N_("Shoot alone at a random fleet."),
    meanings=(
        Meaning("no", N_("No"), N_("Two fleets shoot at each other.")),
        Meaning("yes", N_("Yes"), N_("You shoot alone at a random fleet.")),
    ),
    not_in=("form", "host"),
    variant="solo",
)
SHOOT_ON = Setting(
    N_("Shoot on"),
    N_("The loser shoots on until both fleets are sunk."),
    meanings=(
        Meaning("no", N_("No"), N_("The game ends when one fleet is sunk.")),
        Meaning("yes", N_("Yes"), N_("The loser shoots on until both fleets are sunk.")),
    ),
    not_in=("form", "arena"),
)
