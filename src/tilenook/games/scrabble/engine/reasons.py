"""One plain sentence on why a move was better: the largest part of the difference."""

from tilenook.core.text import counted
from tilenook.games.scrabble.board import Exchange, Play, score_play
from tilenook.games.scrabble.engine.dtypes import POINT, RACK, KernelRecord
from tilenook.games.scrabble.engine.endgame import Solution
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.simulation import is_late
from tilenook.games.scrabble.notation import write_move
from tilenook.games.scrabble.tiles import BLANK, without

_NOTICEABLE = 4
"""Points of score, leave or reply that can explain a difference by themselves."""


def named(position: KernelPosition, play: KernelRecord) -> str:
    """A move for a sentence, with the tiles that it plays through spelled out."""
    move = position.move_of(play)
    if not isinstance(move, Play):
        return f"exchanging {move.tiles}" if isinstance(move, Exchange) else "passing"
    word = score_play(position.view.board, move, position.rules.tiles).words[0]
    spelled = "".join(
        new if new.islower() else old for new, old in zip(move.word, word, strict=True)
    )
    return f"{write_move(move).split()[0]} {spelled}"


def leave(position: KernelPosition, play: KernelRecord) -> str:
    return without(position.view.rack, position.tiles_of(play["used"]))


def reason(
    position: KernelPosition, played: KernelRecord, best: KernelRecord, loss: float, opened: float
) -> str:
    """`opened` is how much more the reply is worth after the move that was played."""
    better, score = named(position, best), int(best["score"])
    kept, better_kept = leave(position, played), leave(position, best)
    points = score - int(played["score"])
    worth = (int(best["value"]) - int(played["value"])) / POINT - points
    largest = max(points, worth, opened, _NOTICEABLE, loss / 4)
    instead = f"{better} keeps {better_kept}" if better_kept else f"{better} draws a fresh rack"
    if _is_bingo(best) and not _is_bingo(played):
        return f"It missed the bingo {better}, for {score} points."
    if points == largest:
        return f"It left {points} points behind: {better} scores {score}."
    if worth == largest and better_kept.count(BLANK) > kept.count(BLANK):
        return f"It gave up a blank too cheaply: {instead}."
    if worth == largest and kept:
        return f"{kept} is a poorer leave, by about {worth:.0f} points: {instead}."
    if worth == largest:
        return f"It gave up tiles worth about {worth:.0f} points: {instead}."
    if opened == largest:
        return f"It opened the board: the reply makes about {opened:.0f} more than after {better}."
    if 0 < position.view.bag <= int(played["used"]).bit_count() > int(best["used"]).bit_count():
        return f"It emptied the bag, and {better} does better in the endings that follow."
    if is_late(position.view):
        return f"{better[0].upper()}{better[1:]} does better in the endings that can follow."
    return f"Score, leave and board together favour {better}."


def endgame_reason(position: KernelPosition, played: Solution, best: Solution) -> str:
    better = named(position, best.play)
    if not leave(position, best.play):
        better += " goes out and"
    if not (played.exact and best.exact):
        return f"In the endgame, {better} ends about {best.spread - played.spread} points better."
    thrown = "threw away the endgame" if played.spread <= 0 <= best.spread else None
    opening = thrown or f"gave up {counted(best.spread - played.spread, 'point')} in the endgame"
    return f"It {opening}: {better} {ending(best.spread)}, where this {ending(played.spread)}."


def ending(spread: int) -> str:
    return f"{'wins' if spread > 0 else 'loses'} by {abs(spread)}" if spread else "draws"


def advice(position: KernelPosition, play: KernelRecord, outlook: str) -> str:
    """A hint's sentence."""
    name, kept = named(position, play), leave(position, play)
    action = f"Play {name} for {counted(int(play['score']), 'point')}"
    if not play["length"]:
        action = f"Exchange {position.tiles_of(play['used'])}" if play["used"] else "Pass"
    keeping = f", keeping {kept}" if kept and play["used"] else ""
    return f"{action}{keeping}: {outlook}."


def _is_bingo(play: KernelRecord) -> bool:
    return bool(play["length"]) and int(play["used"]).bit_count() == RACK
