"""Scrabble drawn as plain lines. What is not given the rules leaves its tiles to be spelled."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.core.text import counted, listed, minutes_and_seconds, printable
from tilenook.games.scrabble import cgp_options, notation
from tilenook.games.scrabble.board import (
    COLUMNS,
    EMPTY,
    PREMIUMS,
    Board,
    Exchange,
    Move,
    Pass,
    Play,
    fit,
)
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, Adjustment, Turn, View
from tilenook.games.scrabble.tiles import BLANK, ENGLISH, RACK_SIZE, TileSet

LEGEND = "Premiums: ' double letter, \" triple letter, - double word, = triple word."


def draw(rules: Scrabble, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
    scores = zip(map(printable, names), view.scores, strict=True)
    lines = [
        *draw_board(view.board, rules.tiles, rules.layout.premiums),
        "Scores: " + ", ".join(f"{name} {score}" for name, score in scores),
        f"Bag: {counted(view.bag, 'tile')}",
    ]
    if view.clocks:
        left = zip(map(printable, names), view.clocks, strict=True)
        lines.append("Time: " + ", ".join(f"{n} {minutes_and_seconds(t / 1000)}" for n, t in left))
    lines += tell_final_adjustments(view, names, rules.tiles)
    if secrets and view.turn is not None:
        tiles = (f"{rules.tiles.spell(tile)}{rules.tiles.value(tile)}" for tile in view.rack)
        lines.append(f"Rack: {rules.tiles.spell(view.rack, brackets=True)}  ({' '.join(tiles)})")
    return "\n".join(lines)


def draw_board(
    board: Board, tiles: TileSet = ENGLISH, layout: Sequence[str] = PREMIUMS
) -> list[str]:
    def spread(marks: Iterable[str]) -> str:
        return " ".join(tiles.spell(mark).ljust(tiles.widest) for mark in marks).rstrip()

    lines = ["   " + spread(COLUMNS)]
    for number, (row, premiums) in enumerate(zip(board, layout, strict=True), 1):
        marks = (mark if tile == EMPTY else tile for tile, mark in zip(row, premiums, strict=True))
        lines.append(f"{number:>2} {spread(marks)}")
    return lines


def tell_turn(turn: Turn, names: Sequence[str]) -> str:
    """A move in a sentence that anyone may hear."""
    name = printable(names[turn.seat])
    if turn.exchanged:
        return f"{name} exchanged {counted(turn.exchanged, 'tile')}."
    if not turn.squares:
        return f"{name} lost the turn." if turn.lost else f"{name} passed."
    place, word = turn.move.split()[0], spelled(turn)
    others = f", making {listed(turn.words[1:], 'and')}," if turn.words[1:] else ""
    bingo = " Bingo!" if len(turn.squares) == RACK_SIZE else ""
    ending = " It was challenged off." if turn.withdrawn else bingo
    return f"{name} played {place} {word}{others} for {counted(turn.score, 'point')}.{ending}"


def tell_news(rules: Scrabble, view: View, names: Sequence[str]) -> str:
    """What happened last, in sentences that anyone may hear."""
    if not view.history:
        return rules.tiles.spell(_tell_first_draw(view, names))
    last = view.history[-1]
    play = view.history[-2] if last.lost else last
    if not play.answer:
        return rules.tiles.spell(tell_turn(last, names))
    player, next_player = (printable(names[(play.seat + n) % len(names)]) for n in (0, 1))
    words = rules.tiles.spell(listed(play.challenged or list(dict.fromkeys(play.words)), "and"))
    if play.answer == "accept":
        return f"{next_player} accepted {words}."
    if play.withdrawn:
        return f"{next_player} challenged {words}, and was right. The play comes off the board."
    told = [f"{next_player} challenged {words}, but the play is good."]
    if set() < set(play.challenged) < set(play.words):  # The other words were not looked up.
        told = [f"{next_player} challenged {words}, and was wrong."]
    if last.lost:
        told.append(f"{next_player} loses the turn.")
    if play.bonus:
        told.append(f"{player} gains {play.bonus}.")
    return " ".join(told)


def tell_recent(rules: Scrabble, view: View, names: Sequence[str]) -> str:
    """The news, after any ruling just before it. A bot's move follows one too soon to read it."""
    earlier, news = view.history[:-1], tell_news(rules, view, names)
    was_ruled = earlier and (earlier[-1].lost or earlier[-1].answer == "challenge")
    last = view.history[-1] if was_ruled else None
    if not last or last.seat == view.seat or last.lost or last.answer:
        return news
    return f"{tell_news(rules, replace(view, history=earlier), names)} {news}"


def tell_near_end(view: View) -> str:
    """A warning, if the last play or a few more scoreless turns could end the game."""
    if view.must_answer:
        return "It ends the game if it stands."
    is_near = view.scoreless >= MAX_SCORELESS - len(view.scores)
    return f"Scoreless turns: {view.scoreless} of {MAX_SCORELESS}." * is_near


def tell_score(rules: Scrabble, view: View, play: Play) -> str:
    """What a play that is being laid would make."""
    scored, bingo = rules.preview(view, play), " Bingo!" * (len(play.tiles) == RACK_SIZE)
    words = rules.tiles.spell(listed(scored.words, "and"))
    return f"{words} for {counted(scored.score, 'point')}.{bingo}"


def _tell_first_draw(view: View, names: Sequence[str]) -> str:
    if not view.first_draw or view.turn is None:
        return ""
    tiles = ("a blank" if tile == BLANK else tile for tile in view.first_draw)
    drawn = [f"{printable(name)} drew {tile}" for name, tile in zip(names, tiles, strict=True)]
    return f"{listed(drawn, 'and')}, so {printable(names[view.turn])} starts."


def spelled(turn: Turn) -> str:
    """A play's main word, with the blanks that it laid in lower case."""
    pairs = zip(turn.move.split()[1], turn.words[0], strict=True)
    return "".join(letter if tile == EMPTY else tile for tile, letter in pairs)


def name_move(rules: Scrabble, view: View, move: Move) -> str:
    """A move for a person, with the tiles that it plays through spelled out."""
    if isinstance(move, Exchange):
        return f"exchange {rules.tiles.spell(move.tiles, brackets=True) or move.unknown}"
    if not isinstance(move, Play):
        return "pass" if isinstance(move, Pass) else rules.tiles.spell(notation.write_move(move))
    words = rules.preview(view, move).words
    text = notation.write_move(fit(view.board, move))
    return rules.tiles.spell(f"{text.split()[0]} {spelled(Turn(view.seat, text, words=words))}")


def news_of_list(rules: Scrabble) -> str:
    """What to know of the words before playing, with any that a position asked for in vain."""
    unused = cgp_options.unused(rules.options.position or "", rules)
    try:
        return " ".join([rules.lexicon.notice, *unused]).strip()
    except BadInput as error:
        return str(error)


def tell_final_adjustments(view: View, names: Sequence[str], tiles: TileSet) -> list[str]:
    """A sentence for each, once the game is over. A resigned game has only those for overtime."""
    return [
        tiles.spell(_tell_adjustment(each, view, names, tiles), brackets=True)
        for each in view.adjustments
        if view.turn is None or (view.clocks and each.reason == "time")
    ]


def _tell_adjustment(
    adjustment: Adjustment, view: View, names: Sequence[str], tiles: TileSet
) -> str:
    is_doubled = adjustment.points == 2 * tiles.value(adjustment.tiles) > 0
    verb = "gains" if view.is_gain(adjustment) else "loses"
    reason = {
        "tiles": f"the tiles left, {adjustment.tiles}" + ", which count double" * is_doubled,
        "challenge": "a challenge that failed",
        "time": "going over time",
        "miscount": "a total that was added up wrongly",
    }[adjustment.reason]
    return f"{printable(names[adjustment.seat])} {verb} {abs(adjustment.points)} for {reason}."


def tell_unseen(view: View) -> str:
    groups = ("".join(run) for _, run in groupby(view.unseen))
    return f"Unseen ({len(view.unseen)}): {' '.join(groups)}"
