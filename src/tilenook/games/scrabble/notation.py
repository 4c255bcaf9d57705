"""Moves and positions (CGP) as text."""

import re
import unicodedata
from itertools import combinations, product

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.errors import BadInput, UnreadableMove
from tilenook.core.language import N_, _
from tilenook.core.text import quoted, whole_number
from tilenook.games.scrabble.board import (
    COLUMNS,
    EMPTY,
    SIZE,
    Accept,
    Board,
    Challenge,
    Exchange,
    Layout,
    Move,
    Pass,
    Play,
    fit,
    score_play,
    tiles_on,
)
from tilenook.games.scrabble.options import MAX_PLAYERS, MIN_PLAYERS
from tilenook.games.scrabble.tiles import BLANK, ENGLISH, RACK_SIZE, TileSet, in_order, without

MAX_POINTS = 10**9

_PLAY = re.compile(r"(?:([0-9]{1,2})([A-Za-z])|([A-Za-z])([0-9]{1,2})) (\S+)")
_EXCHANGE = re.compile(r"(?:-|(?:EXCHANGE|SWAP) )(.+)")


def place_of(play: Play) -> str:
    row, column = play.row + 1, COLUMNS[play.column]
    return f"{row}{column}" if play.across else f"{column}{row}"


def write_move(move: Move) -> str:
    if isinstance(move, Play):
        return f"{place_of(move)} {move.word}"
    if isinstance(move, Challenge | Accept):
        return " ".join(["challenge", *move.words]) if isinstance(move, Challenge) else "accept"
    return f"-{move.tiles or move.unknown}" if isinstance(move, Exchange) else "-"


def read_move(text: str, tiles: TileSet = ENGLISH, *, join: bool = False) -> Move:
    """A move just as it is written, where lower case always means a blank."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if text.upper() in ("-", "PASS"):
        return Pass()
    if text.upper() == "ACCEPT":
        return Accept()
    if (words := tiles.upper(text).replace(",", " ").split())[:1] == ["CHALLENGE"]:
        return Challenge(tuple(dict.fromkeys(tiles.read(word, join=join) for word in words[1:])))
    if found := _EXCHANGE.fullmatch(tiles.upper(text)):
        given = tiles.read(found[1], join=join).replace(" ", "")
        if re.fullmatch("[1-7]", given):
            return Exchange("", int(given))
        if all(tile == BLANK or tile.isalpha() for tile in given):
            return Exchange(in_order(given))
        _check_brackets(given, tiles)
    elif found := _PLAY.fullmatch(text):
        row, column = int(found[1] or found[4]) - 1, (found[2] or found[3]).upper()
        if not 0 <= row < SIZE or column not in COLUMNS:
            message = _("{split} is off the board: rows run from 1 to 15, columns from A to O.")
            raise UnreadableMove(message.format(split=text.split()[0]))
        word = re.sub("[()]", "", tiles.read(found[5], join=join))
        _check_brackets(word, tiles)
        if word and all(tile == EMPTY or tile.isalpha() for tile in word):
            return Play(row, COLUMNS.index(column), bool(found[1]), word)
    message = _(
        "{text} is no move. Type 8D WORD to play across, D8 WORD to play down, -ABC to "
        "exchange or - to pass."
    )
    raise UnreadableMove(message.format(text=quoted(text)))


def _check_brackets(word: str, tiles: TileSet) -> None:
    for tile in re.findall(r"\[[^][]{2,3}\]", word):
        message = _("{tile} is not one of the {name} tiles.")
        raise UnreadableMove(message.format(tile=quoted(tile), name=quoted(tiles.name)))


def read_typed_move(
    text: str, board: Board, rack: str, tiles: TileSet, layout: Layout, *, join: bool
) -> Move:
    """What a person means: all in lower case, a word takes a blank only for want of the letter."""
    text = tiles.fold(text)
    move = read_move(text, tiles, join=join)
    if not isinstance(move, Play):
        return move
    play = fit(board, move)
    # `8D .s` is also how a bot or a hint writes a play of one blank.
    is_notation = not text.islower() and play == move and not without(play.tiles, rack)
    if is_notation or not move.word.islower():
        return play
    plays = blank_choices(replace(play, word=play.word.upper()), rack)
    return max(plays, key=lambda each: score_play(board, each, tiles, layout).score)


def with_usual_case(play: Play, tiles: TileSet) -> Play:
    """For a word that is typed with no rack to go by: its blanks are in whichever case is rarer."""
    has_too_many = sum(map(str.islower, play.word)) > tiles.counts.get(BLANK, 0)
    return replace(play, word=play.word.swapcase()) if has_too_many or play.word.islower() else play


def blank_choices(play: Play, rack: str) -> list[Play]:
    """Each way to put a blank for the letters that the rack lacks. Without enough, the play."""
    lacking = without(play.tiles, rack)
    if len(lacking) > without(rack, play.tiles).count(BLANK):
        return [play]
    choices = (
        combinations([at for at, tile in enumerate(play.word) if tile == letter], count)
        for letter, count in {letter: lacking.count(letter) for letter in lacking}.items()
    )
    plays = []
    for choice in product(*choices):
        blanks = {at for places in choice for at in places}
        word = (tile.lower() if at in blanks else tile for at, tile in enumerate(play.word))
        plays.append(replace(play, word="".join(word)))
    return plays


def read_rack(text: str, tiles: TileSet) -> str:
    rack = tiles.read(tiles.upper(tiles.fold("".join(text.split()))))
    tiles.check_known(rack)
    if len(rack) > RACK_SIZE:
        message = _("The rack {rack} has more than {rack_size} tiles.")
        raise BadInput(message.format(rack=quoted(rack), rack_size=RACK_SIZE))
    return in_order(rack)


class Position(Struct, frozen=True):
    """The player to move comes first. A rack may be partial."""

    board: Board
    racks: tuple[str, ...]
    scores: tuple[int, ...]
    scoreless: int


def write_position(position: Position, tiles: TileSet = ENGLISH) -> str:
    board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(position.board))
    scores = "/".join(map(str, position.scores))
    text = f"{board} {'/'.join(position.racks)} {scores} {position.scoreless}"
    return tiles.spell(text, brackets=True)


def read_position(text: str, tiles: TileSet) -> Position:
    """`cgp_options.py` reads what may follow the four fields."""
    with tiles.spelling_errors():
        return _read_position(text, tiles)


def _read_position(text: str, tiles: TileSet) -> Position:
    fields = unicodedata.normalize("NFC", text).split(maxsplit=4)
    if len(fields) < 4:
        message = _(
            "A position is a board, racks, scores and scoreless turns, like "
            "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 AEINRST/ 0/10 0, not {text}."
        )
        raise BadInput(message.format(text=quoted(text)))
    rows, racks = tiles.read(fields[0]).split("/"), tiles.read(tiles.upper(fields[1])).split("/")
    scores = fields[2].split("/")
    tiles.check_known("".join(re.findall(r"\[[^][]{2,3}\]", "".join(rows + racks))))
    if len(rows) != SIZE:
        message = _("A board has {size} rows joined by /, but this one has {count}.")
        raise BadInput(message.format(size=SIZE, count=len(rows)))
    if not MIN_PLAYERS <= len(racks) == len(scores) <= MAX_PLAYERS:
        raise BadInput(_("A position needs a rack and a score for each of 2 to 4 players, with /."))
    if len(longest := max(racks, key=len)) > RACK_SIZE:
        message = _("The rack {rack} has more than {rack_size} tiles.")
        raise BadInput(message.format(rack=quoted(longest), rack_size=RACK_SIZE))
    board = tuple(_read_row(row, number, tiles) for number, row in enumerate(rows, 1))
    tiles.check_known("".join(racks))
    for tile in without(tiles_on(board) + "".join(racks), tiles.bag):
        message = _("The position has too many of {tile}: the set has {count}.")
        raise BadInput(message.format(tile=tile, count=tiles.bag.count(tile)))
    return Position(
        board,
        tuple(map(in_order, racks)),
        tuple(whole_number(score, N_("A score"), -MAX_POINTS, MAX_POINTS) for score in scores),
        whole_number(fields[3].partition(";")[0], N_("The number of scoreless turns"), 0, 6),
    )


def _read_row(text: str, number: int, tiles: TileSet) -> str:
    if not re.fullmatch(r"(?:[0-9]{1,2}+(?![0-9])|[^\W\d_]){1,30}", text):
        message = _("Row {number}, {text}, must be {size} squares: letters and gaps.")
        raise BadInput(message.format(number=number, text=quoted(text), size=SIZE))
    row = re.sub("[0-9]+", lambda gap: EMPTY * int(gap[0]), text)
    if len(row) != SIZE:
        message = _("Row {number}, {text}, has {count} squares, not {size}.")
        raise BadInput(message.format(number=number, text=quoted(text), count=len(row), size=SIZE))
    tiles.check_known(row.replace(EMPTY, ""))
    return row
