"""The course program's two files: resume.txt, a game, and punctaj.txt, the score history."""

from tilenook.core.errors import BadInput, located
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import numbered_lines, whole_number
from tilenook.games.twenty48.notation import read_row, write_board
from tilenook.games.twenty48.options import MAX_SCORE, Options
from tilenook.games.twenty48.rules import View

SIZE = 4
MAX_SCORES = 1_000_000


def read_resume(text: str) -> Options:
    lines = list(numbered_lines(text))
    rows = []
    for number, line in lines[:SIZE]:
        with located(number):
            rows.append(read_row(line.split(), SIZE))
    if len(lines) != SIZE + 1:
        number = lines[SIZE + 1][0] if len(lines) > SIZE else lines[-1][0] if lines else 1
        told = ngettext(
            "A saved game is {size} rows and then the score, but this has {n:,} line.",
            "A saved game is {size} rows and then the score, but this has {n:,} lines.",
            len(lines),
        )
        raise BadInput(told.format(size=SIZE, n=len(lines)), line=number)
    return Options(position=write_board(tuple(rows)), score=_read_score(*lines[SIZE]))


def write_resume(view: View) -> str:
    if len(view.board) != SIZE:
        message = _("resume.txt holds only a {size}x{size} board.")
        raise BadInput(message.format(size=SIZE), tip=_("Use --format record."))
    rows = ("".join(f"{tile} " for tile in row) for row in view.board)
    return "\n".join([*rows, str(view.score)])


def read_scores(text: str) -> list[int]:
    scores = []
    for number, line in numbered_lines(text):
        scores.append(_read_score(number, line))
        if len(scores) > MAX_SCORES:
            raise BadInput(_("The limit is {most:,} scores.").format(most=MAX_SCORES), line=number)
    return scores


def _read_score(number: int, line: str) -> int:
    with located(number):
        return whole_number(line, N_("A score"), 0, MAX_SCORE)
