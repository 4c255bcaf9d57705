"""The positions by which each habit of 2048 is first taught."""

from typing import NamedTuple

from tilenook.core.language import N_
from tilenook.games.twenty48.coach import habits


class Example(NamedTuple):
    position: str
    answers: str
    tempting: str
    """The move that someone with the habit would make."""
    task: str
    moral: str


LESSONS = {
    habits.CORNER.code: (
        Example(
            "128,32,2,2/32,16,4,0/16,8,8,0/0,2,0,0",
            "left",
            "down",
            N_(
                "Your largest tile is safest in a corner, where no small tile can get behind it. "
                "Find the move that keeps the 128 there."
            ),
            N_("Down or right would pull the 128 out, and a new tile could take its place."),
        ),
        Example(
            "256,64,16,4/8,4,0,0/2,0,0,0/0,0,0,0",
            "right",
            "down",
            N_("Up and left move nothing here. One of the other two moves still holds the corner."),
            N_("A full row cannot slide along, so the 256 stays. Keep your corner's row full."),
        ),
        Example(
            "0,0,2,8/256,64,32,4/64,32,8,2/4,16,4,4",
            "up",
            "right",
            N_("The 256 has slipped out, but its corner is still empty. Put it back."),
            N_("When you lose your corner, take it back before a new tile lands there."),
        ),
    ),
    habits.MERGES.code: (
        Example(
            "64,64,16,8/32,4,4,2/2,2,8,0/4,0,2,0",
            "left",
            "down",
            N_(
                "Two equal tiles merge when they slide together, and that frees a cell. Merge the "
                "64s into the corner."
            ),
            N_("Down would have parted them. Take a large merge while it is there."),
        ),
        Example(
            "2,8,0,4/8,4,0,0/16,64,4,4/2,4,64,256",
            "right",
            "left",
            N_("The 64s cannot merge yet. Slide so that one stands right above the other."),
            N_("Now down will make a 128 beside the 256. Most large merges must be set up first."),
        ),
        Example(
            "0,8,64,128/2,8,64,2/0,0,2,8/0,0,0,2",
            "up",
            "down",
            N_("One merge can set up the next. Find the move that leaves two 128s side by side."),
            N_("Up and down both merge the 64s, but only up puts the new tile beside its twin."),
        ),
    ),
    habits.ORDER.code: (
        Example(
            "256,8,4,2/32,16,4,0/16,8,2,0/16,0,0,0",
            "up",
            "right",
            N_(
                "Large tiles grow by merging into one another, so they must stay together. Move "
                "without taking the 32 away from the 256."
            ),
            N_(
                "Right would hold the corner too, but slide the 32 away, with room behind it for a "
                "2."
            ),
        ),
        Example(
            "128,32,8,2/0,0,64,8/0,2,16,4/0,0,8,2",
            "left",
            "up",
            N_("Your second largest tile has drifted. Bring it next to the largest."),
            N_("When the 64 doubles, it will now be in place to merge into the corner."),
        ),
        Example(
            "256,8,2,4/128,16,16,2/8,2,4,0/0,0,0,0",
            "left",
            "right",
            N_("Left and right both merge the 16s, and both hold the corner. Only one is safe."),
            N_("A row with a merge in it slides, so right would take the 128 away from the 256."),
        ),
    ),
    habits.WEDGED.code: (
        Example(
            "4,2,0,0/4,8,0,0/4,8,64,2/8,16,32,128",
            "down",
            "right",
            N_(
                "A small tile between large ones has nothing to merge with. Find the move that "
                "does not shut in the 2 above the 128."
            ),
            N_("Right would put an 8 on top of the 2. Now another 2 can still reach it."),
        ),
        Example(
            "0,0,0,4/0,0,2,16/2,128,8,2/512,2,8,2",
            "left",
            "down",
            N_("Down makes two merges. Before you take them, see where the loose 2 would land."),
            N_("Down would wedge that 2 between the 128 and a 16. The merges can wait a move."),
        ),
    ),
    habits.ROOM.code: (
        Example(
            "256,64,32,2/4,128,16,8/2,4,16,0/2,4,2,0",
            "up",
            "right",
            N_(
                "Every move adds a tile, and only a merge takes one away. Two cells are free here. "
                "Find the move that frees most, and hold your corner."
            ),
            N_("Three merges at once leave five cells free. On a crowded board, count them first."),
        ),
        Example(
            "8,2,2,0/32,8,4,4/256,16,2,2/512,64,16,4",
            "left",
            "up",
            N_("Only one cell is free. Make as much room as you can."),
            N_(
                "Left and right both free three more cells, and left keeps your large tiles "
                "together."
            ),
        ),
        Example(
            "0,2,4,2/8,2,8,2/2,4,32,8/4,16,512,1024",
            "down",
            "left",
            N_(
                "With so little room, one new tile can end the game. Find the move that is safe, "
                "and holds your corner."
            ),
            N_("After left, a new 4 in the last free cell would leave you no move at all."),
        ),
    ),
    habits.WIN.code: (
        Example(
            "0,4,0,2/0,0,8,4/8,4,32,2/1024,1024,2,8",
            "left right",
            "down",
            N_("Two 1024s make 2048, and that wins the game. Win it now."),
            N_("Any other move could part them, or let the board fill up first."),
        ),
        Example(
            "0,1024,2,8/4,0,16,8/2,1024,4,2/0,8,32,4",
            "up down",
            "left",
            N_("Equal tiles need not touch. They merge if only empty cells lie between them."),
            N_("For the winning move, the corner no longer matters."),
        ),
    ),
}
