"""What hints, praise and lessons say."""

from tilenook.core.language import N_, _, ngettext
from tilenook.core.remarks import Phrase, Remark, read_phrase, say
from tilenook.core.text import listed, sentence_case, sentences
from tilenook.games.twenty48.board import Cell, Move
from tilenook.games.twenty48.coach.reasons import Difference
from tilenook.games.twenty48.text import name_move

_COMMANDS = {
    Move.LEFT: N_("Move left."),
    Move.UP: N_("Move up."),
    Move.RIGHT: N_("Move right."),
    Move.DOWN: N_("Move down."),
}


class LookAtTiles(Remark, frozen=True):
    """A hint's place."""

    tiles: tuple[int, ...]
    """Largest first."""
    cell: Cell
    """Where the first is."""

    def sentence(self) -> str:
        if self.tiles[1:]:
            told = _("Watch where these tiles will land: {tiles}.")
            return told.format(tiles=listed(map(str, self.tiles), "and"))
        told = _("Watch where the {tile} in row {row}, column {column} will land.")
        return told.format(tile=self.tiles[0], row=self.cell[0] + 1, column=self.cell[1] + 1)


class SlideThere(Remark, frozen=True):
    """A hint's move."""

    move: Move
    why: Phrase
    as_good: tuple[Move, ...] = ()
    outlook: Phrase = ""

    def sentence(self) -> str:
        also = _("Moving {moves} is about as good.") if self.as_good else ""
        moves = listed(map(name_move, self.as_good)) if self.as_good else ""
        told = _(_COMMANDS[self.move]), say(self.why), also.format(moves=moves), say(self.outlook)
        return sentences(*told)


class SolvedChance(Remark, frozen=True):
    move: Move
    chance: float

    def sentence(self) -> str:
        told = _(
            "After moving {move}, perfect play makes another 1024 "
            "at least {chance:.1%} of the time."
        )
        return told.format(move=name_move(self.move), chance=self.chance)


class OutOfCorner(Remark, frozen=True):
    out: int
    moves: int

    def sentence(self) -> str:
        told = ngettext(
            "Your largest tile was out of a corner for {out:,} of {moves:,} move.",
            "Your largest tile was out of a corner for {out:,} of {moves:,} moves.",
            self.moves,
        )
        return self.fill(told)


class WellSeen(Remark, frozen=True):
    """Praise for a move, where the `other` looked as good. With no reason, it won the game."""

    move: Move
    other: Move
    why: Phrase = ""

    def sentence(self) -> str:
        move, other = name_move(self.move), name_move(self.other)
        if not isinstance(why := read_phrase(self.why), Difference):
            return sentence_case(_("{move} made 2048.").format(move=move))
        told = _("You moved {move}, though {other} would have scored as much or more.")
        return sentences(told.format(move=move, other=other), why.sentence())
