"""The positions by which each habit of Battleship is first taught, under classic rules."""

from typing import NamedTuple

from tilenook.core.language import N_
from tilenook.games.battleship.coach import habits


class Example(NamedTuple):
    position: str
    """The map's rows."""
    answers: str
    task: str
    moral: str


LESSONS = {
    habits.FINISH.code: (
        Example(
            ".......... .......... ...H...... .......... .......M.. "
            ".......... .M...M.... .......... ...M...M.. ..........",
            "C5 C3 B4 D4",
            N_(
                "You hit a ship at C4, and then searched elsewhere. The rest of that ship lies "
                "next to the hit. Go after it."
            ),
            N_("A shot beside a hit is far likelier to hit than one in open water."),
        ),
        Example(
            ".......... .H2....... .......... ......H... .......... "
            "..M....... .......... M...M..... .......M.. ..M..M....",
            "D6 D8 C7 E7",
            N_(
                "The 2 marks the shot that sank a ship of two cells. Which hit is left over? "
                "Follow it up."
            ),
            N_("A ship is sunk only when you are told so. Until then, stay with it."),
        ),
        Example(
            ".......... .......... ..HHH4.... .....H.... .......... "
            ".......... .M......M. .......... M..M....M. ......M...",
            "E6 D5 D7",
            N_(
                "You sank a ship of four cells, but there are five hits here. Follow up the one "
                "that is left over."
            ),
            N_("Ships may touch. After each sinking, count your hits against the ship's length."),
        ),
    ),
    habits.FOLLOW.code: (
        Example(
            ".......... .......... .......... ...HH..... .......... "
            ".......... .M......M. .......... M..M....M. ......M...",
            "D6 D3",
            N_("Ships are straight. You have two hits side by side. Where does that ship go on?"),
            N_("Two hits give you the ship's direction, so shoot at an end of the line."),
        ),
        Example(
            ".......... .......... ....M..... ....H..... ....H..... "
            "....H..... .M......M. .......... M.......M. .M....M...",
            "G5",
            N_("You followed this ship up to a miss, and it is still afloat. What now?"),
            N_("When one end of the line is a miss, go back to the other end."),
        ),
        Example(
            "....M..... ....H..... .......... ....M..... .......... "
            ".......... .M......M. .......... M..M....M. ......M...",
            "B6 B4",
            N_(
                "One hit gives no direction. Picture each ship lying over it, and shoot on a side "
                "where most of them fit."
            ),
            N_("Only the smallest ship fits down here, but every ship fits across."),
        ),
    ),
    habits.FIT.code: (
        Example(
            ".M.M..3HH. M.MM...MMM 2HMMMM.M.. .MH..MMM.M ..H.....M. "
            "..HM.MMM.. MM4....MM. ..M.MH.MM. M.M..3.M.M M..MMHMM..",
            "E6",
            N_(
                "Only the ship of five cells is left, so a shorter gap cannot hide it. Find the "
                "one stretch of water that is long enough."
            ),
            N_("A shot anywhere outside that stretch was sure to miss."),
        ),
        Example(
            "M..MM2..MM ...MMHM..M ..HM.MM.MM MMH.M.M..M MM3.M.M..M "
            "..MM.....M MM....M..M MM.MMM.M.M ..M.MM.MMM MMM..MM.MM",
            "F8",
            N_(
                "The ship of two cells is sunk, so every gap of one or two cells is empty. Shoot "
                "where a longer ship can lie."
            ),
            N_("Before each shot, count the free cells through it, across and down."),
        ),
    ),
    habits.PATTERN.code: (
        Example(
            ".......... .......... ..M.M..... ...M.M.... ..M.M..... "
            "...M...... .......... .......... .......... ..........",
            "F6",
            N_(
                "Every ship covers at least two cells, so you need try only every other one, like "
                "one colour of a chessboard. Carry the pattern on."
            ),
            N_("A shot beside a miss mostly looks for ships that the miss has ruled out."),
        ),
        Example(
            "H2........ .......... ..M..M.... ...M..M... .M..M..... "
            "..M....... ...M...... .......... .......... ..........",
            "F6",
            N_(
                "The ship of two cells is sunk, so the smallest now has three. Keep two cells "
                "clear of your misses, across and down."
            ),
            N_("Each time that the smallest ship sinks, you can space your shots wider."),
        ),
    ),
    habits.OPEN_WATER.code: (
        Example(
            ".......... .......... .......... .......... .......... "
            ".......... .......... .......... .......... ..........",
            "E5",
            N_(
                "A ship can lie over a corner in only two ways, but over other cells in many more. "
                "Take your first shot where ships have most room."
            ),
            N_("A cell in the middle is more than twice as likely to hit as a corner is."),
        ),
        Example(
            "M.M.M.M..M .M.M.M..M. M.M.M..M.. .M.M...... M.M....... "
            ".M.M...... M.M....... .M.M...... M.M.M..... .M.M..M...",
            "G7",
            N_(
                "Your misses have cut much of the map into small gaps. Shoot into the widest water "
                "that is left."
            ),
            N_("Most of the places that are left for a ship run through the middle of wide water."),
        ),
    ),
}
