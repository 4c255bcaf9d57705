"""Scrabble drawn as plain lines. What is not given the rules leaves its tiles to be spelled."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _, ngettext
from tilenook.core.remarks import Phrase
from tilenook.core.text import (
    format_points,
    listed,
    minutes_and_seconds,
    printable,
    sentences,
)
from tilenook.games.scrabble import added_lists, cgp_options, notation
from tilenook.games.scrabble.board import (
    COLUMNS,
    EMPTY,
    PREMIUMS,
    Accept,
    Board,
    Challenge,
    Exchange,
    Move,
    Pass,
    Play,
    fit,
)
from tilenook.games.scrabble.coach.remarks import Challenged, Exchanged
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, Adjustment, Turn, View
from tilenook.games.scrabble.tiles import BLANK, ENGLISH, RACK_SIZE, TileSet

LEGEND = N_("Premiums: ' double letter, \" triple letter, - double word, = triple word.")


_GAINS = {
    "tiles": N_("{name} gains {points} for the tiles left, {tiles}."),
    "doubled": N_("{name} gains {points} for the tiles left, {tiles}, which count double."),
    "challenge": N_("{name} gains {points} for a challenge that failed."),
    "time": N_("{name} gains {points} for going over time."),
    "miscount": N_("{name} gains {points} for a total that was added up wrongly."),
}
_LOSSES = {
    "tiles": N_("{name} loses {points} for the tiles left, {tiles}."),
    "challenge": N_("{name} loses {points} for a challenge that failed."),
    "time": N_("{name} loses {points} for going over time."),
    "miscount": N_("{name} loses {points} for a total that was added up wrongly."),
}


def draw(rules: Scrabble, view: View, names: Sequence[str], *, secrets: bool = True) -> str:
    scores = zip(map(printable, names), view.scores, strict=True)
    lines = [
        *draw_board(view.board, rules.tiles, rules.layout.premiums),
        _("Scores: {scores}").format(scores=", ".join(f"{name} {score}" for name, score in scores)),
        _("Bag: {bag}").format(bag=format_tiles(view.bag)),
    ]
    if view.clocks:
        left = zip(map(printable, names), view.clocks, strict=True)
        times = ", ".join(f"{name} {minutes_and_seconds(time / 1000)}" for name, time in left)
        lines.append(_("Time: {times}").format(times=times))
    lines += format_final_adjustments(view, names, rules.tiles)
    if secrets and view.turn is not None:
        tiles = (f"{rules.tiles.spell(tile)}{rules.tiles.value(tile)}" for tile in view.rack)
        rack = rules.tiles.spell(view.rack, brackets=True)
        lines.append(_("Rack: {rack}  ({values})").format(rack=rack, values=" ".join(tiles)))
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


def format_tiles(count: int) -> str:
    return ngettext("{n} tile", "{n} tiles", count).format(n=count)


def format_turn(turn: Turn, names: Sequence[str]) -> str:
    """A move in a sentence that anyone may hear."""
    name = printable(names[turn.seat])
    if turn.exchanged:
        message = _("{name} exchanged {exchanged}.")
        return message.format(name=name, exchanged=format_tiles(turn.exchanged))
    if not turn.squares:
        return (
            _("{name} lost the turn.").format(name=name)
            if turn.lost
            else _("{name} passed.").format(name=name)
        )
    told = _("{name} played {place} {word} for {points}.")
    if others := turn.words[1:] and listed(turn.words[1:], "and"):
        told = _("{name} played {place} {word}, making {others}, for {points}.")
    place, points = turn.move.split()[0], format_points(turn.score)
    told = told.format(name=name, place=place, word=spelled(turn), others=others, points=points)
    if turn.withdrawn:
        return sentences(told, _("It was challenged off."))
    return sentences(told, _("Bingo!") if len(turn.squares) == RACK_SIZE else "")


def format_news(rules: Scrabble, view: View, names: Sequence[str]) -> str:
    """What happened last, in sentences that anyone may hear."""
    if not view.history:
        return rules.tiles.spell(_format_first_draw(view, names))
    last = view.history[-1]
    play = view.history[-2] if last.lost else last
    if not play.answer:
        return rules.tiles.spell(format_turn(last, names))
    player, next_player = (printable(names[(play.seat + n) % len(names)]) for n in (0, 1))
    words = rules.tiles.spell(listed(play.challenged or list(dict.fromkeys(play.words)), "and"))
    if play.answer == "accept":
        return _("{next_player} accepted {words}.").format(next_player=next_player, words=words)
    if play.withdrawn:
        return _(
            "{next_player} challenged {words}, and was right. The play comes off the board."
        ).format(next_player=next_player, words=words)
    message = _("{next_player} challenged {words}, but the play is good.")
    told = [message.format(next_player=next_player, words=words)]
    if set() < set(play.challenged) < set(play.words):  # The other words were not looked up.
        message = _("{next_player} challenged {words}, and was wrong.")
        told = [message.format(next_player=next_player, words=words)]
    if last.lost:
        told.append(_("{next_player} loses the turn.").format(next_player=next_player))
    if play.bonus:
        told.append(_("{player} gains {bonus}.").format(player=player, bonus=play.bonus))
    return " ".join(told)


def format_recent(rules: Scrabble, view: View, names: Sequence[str]) -> str:
    """The news, after any ruling just before it. A bot's move follows one too soon to read it."""
    earlier, news = view.history[:-1], format_news(rules, view, names)
    was_ruled = earlier and (earlier[-1].lost or earlier[-1].answer == "challenge")
    last = view.history[-1] if was_ruled else None
    if not last or last.seat == view.seat or last.lost or last.answer:
        return news
    return f"{format_news(rules, replace(view, history=earlier), names)} {news}"


def format_near_end(view: View) -> str:
    """A warning, if the last play or a few more scoreless turns could end the game."""
    if view.must_answer:
        return _("It ends the game if it stands.")
    is_near = view.scoreless >= MAX_SCORELESS - len(view.scores)
    return (
        _("Scoreless turns: {scoreless} of {most}.").format(
            scoreless=view.scoreless, most=MAX_SCORELESS
        )
        if is_near
        else ""
    )


def format_play_score(rules: Scrabble, view: View, play: Play) -> str:
    """What a play that is being laid would make."""
    scored = rules.preview(view, play)
    words = rules.tiles.spell(listed(scored.words, "and"))
    told = _("{words} for {points}.").format(words=words, points=format_points(scored.score))
    return sentences(told, _("Bingo!") if len(play.tiles) == RACK_SIZE else "")


def _format_first_draw(view: View, names: Sequence[str]) -> str:
    if not view.first_draw or view.turn is None:
        return ""
    tiles = (_("a blank") if tile == BLANK else tile for tile in view.first_draw)
    drawn = [
        _("{name} drew {tile}").format(name=printable(name), tile=tile)
        for name, tile in zip(names, tiles, strict=True)
    ]
    message = _("{draws}, so {name} starts.")
    return message.format(draws=listed(drawn, "and"), name=printable(names[view.turn]))


def spelled(turn: Turn) -> str:
    """A play's main word, with the blanks that it laid in lower case."""
    pairs = zip(turn.move.split()[1], turn.words[0], strict=True)
    return "".join(letter if tile == EMPTY else tile for tile, letter in pairs)


def move_phrase(rules: Scrabble, view: View, move: Move) -> Phrase:
    """A move for a person, with the tiles that it plays through spelled out."""
    if isinstance(move, Exchange):
        return Exchanged(rules.tiles.spell(move.tiles, brackets=True) or str(move.unknown)).phrase
    if isinstance(move, Challenge) and move.words:
        return Challenged(rules.tiles.spell(" ".join(move.words))).phrase
    if not isinstance(move, Play):
        return {Pass: N_("pass"), Accept: N_("accept"), Challenge: N_("challenge")}[type(move)]
    words = rules.preview(view, move).words
    text = notation.write_move(fit(view.board, move))
    return rules.tiles.spell(f"{text.split()[0]} {spelled(Turn(view.seat, text, words=words))}")


def news_of_list(rules: Scrabble) -> str:
    """What to know of the words before playing, with any that a position asked for in vain."""
    unused = cgp_options.unused(rules.options.position or "", rules)
    try:
        notice = rules.lexicon.notice
        return sentences("" if notice and _was_told_when_added(rules) else notice, *unused)
    except BadInput as error:
        return str(error)


def format_final_adjustments(view: View, names: Sequence[str], tiles: TileSet) -> list[str]:
    """A sentence for each, once the game is over. A resigned game has only those for overtime."""
    return [
        tiles.spell(_format_adjustment(each, view, names, tiles), brackets=True)
        for each in view.adjustments
        if view.turn is None or (view.clocks and each.reason == "time")
    ]


def _format_adjustment(
    adjustment: Adjustment, view: View, names: Sequence[str], tiles: TileSet
) -> str:
    is_doubled = adjustment.points == 2 * tiles.value(adjustment.tiles) > 0
    told = _LOSSES[adjustment.reason]
    if view.is_gain(adjustment):
        told = _GAINS["doubled" if is_doubled else adjustment.reason]
    name = printable(names[adjustment.seat])
    return _(told).format(name=name, points=abs(adjustment.points), tiles=adjustment.tiles)


def format_unseen(view: View) -> str:
    groups = ("".join(run) for _, run in groupby(view.unseen))
    return _("Unseen ({count}): {items}").format(count=len(view.unseen), items=" ".join(groups))


def _was_told_when_added(rules: Scrabble) -> bool:
    added = added_lists.find(rules.options.lexicon)
    return bool(added and added.digest == rules.options.lexicon_hash and added.tiles == rules.tiles)
