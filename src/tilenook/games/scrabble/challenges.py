"""Challenges. The ruling is an event of its own, so that a record replays without its list."""

from collections.abc import Sequence

from msgspec.structs import replace

from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import N_, _
from tilenook.core.text import listed, quoted
from tilenook.games.scrabble import rulings
from tilenook.games.scrabble.board import EMPTY, Accept, Challenge, with_tiles
from tilenook.games.scrabble.events import Rack, Stands, Withdrawal
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.options import PER_WORD
from tilenook.games.scrabble.state import (
    Adjustment,
    State,
    Turn,
    View,
    is_last_turn,
    turns_since_play,
    with_item,
)
from tilenook.games.scrabble.tiles import RACK_SIZE, TileSet, as_held, in_order

NOTHING_OPEN = N_("There is no play to challenge or accept.")
MUST_ANSWER = N_("The last play ends the game if it stands, so accept it or challenge it.")


def unlisted(words: Sequence[str], lexicon: Lexicon) -> list[str]:
    return [word for word in dict.fromkeys(words) if word not in lexicon]


def doubted(play: Turn, move: Challenge) -> tuple[str, ...]:
    """The words of a play that a challenge doubts, or IllegalMove if it names another."""
    made = tuple(dict.fromkeys(play.words))
    for word in (word for word in move.words if word not in made):
        message = _("The last play made {choices}, not {word}.")
        raise IllegalMove(message.format(choices=listed(made, "and"), word=quoted(word)))
    return move.words or made


def nameable(rule: str, view: View) -> tuple[str, ...]:
    """The words that a challenger has to choose among, if there is such a choice."""
    made = doubted(view.history[-1], Challenge()) if view.can_challenge else ()
    return made if rule == PER_WORD and len(made) > 1 else ()


def challenge_of(rule: str, words: Sequence[str]) -> Challenge:
    """The move that doubts these words, which names them only where the rule asks for that."""
    return Challenge(tuple(dict.fromkeys(words)) if rule == PER_WORD else ())


def bonus(rule: str, words: Sequence[str]) -> int:
    """What a wrong challenge of these words gives away."""
    return {"five": 5, "ten": 10, PER_WORD: 5 * len(words)}.get(rule, 0)


def answer(state: State, move: Challenge | Accept) -> State:
    if state.last_play != "open":
        raise IllegalMove(_(NOTHING_OPEN))
    *earlier, last = state.history
    if isinstance(move, Challenge):
        history = (*earlier, replace(last, answer="challenge", challenged=doubted(last, move)))
        return replace(state, history=history, last_play="challenged")
    history = (*earlier, replace(last, answer="accept"))
    return replace(state, history=history, last_play="closed", before_play=None)


def ruling(state: State, rule: str, lexicon: Lexicon) -> Withdrawal | Stands:
    play = state.history[-1]
    if unlisted(play.challenged, lexicon):
        return Withdrawal(play.seat)
    has_a_turn_to_lose = not is_last_turn(state.scoreless, state.rack_sizes)
    return Stands(bonus(rule, play.challenged), rule == "double" and has_a_turn_to_lose)


def withdraw(state: State, withdrawal: Withdrawal, tiles: TileSet) -> State:
    """What the others drew since the play, and the time that was taken, stay as they are."""
    back = rulings.withdraw(state, withdrawal)
    rack = Rack(withdrawal.seat, back.racks[withdrawal.seat])
    return rulings.tell_rack(replace(back, racks=state.racks, clocks=state.clocks), rack, tiles)


def stand(state: State, ruled: Stands) -> State:
    if state.last_play != "challenged":
        raise BadInput(_("No play has been challenged."))
    history = (*state.history[:-1], replace(state.history[-1], bonus=ruled.points))
    state = replace(state, history=history, last_play="closed", before_play=None)
    if ruled.points:
        state = rulings.award(state, Adjustment(state.history[-1].seat, ruled.points, "challenge"))
    if not ruled.loses_turn:
        return state
    history = (*state.history, Turn(state.mover, "-", lost=True))
    mover = (state.mover + 1) % len(state.racks)
    return replace(state, history=history, mover=mover, scoreless=state.scoreless + 1)


def tiles_held(view: View, seat: int) -> int:
    """Fewer than the rack's size, while the seat's play is open."""
    size, last = view.rack_sizes[seat], view.history[-1:]
    is_waiting = view.can_challenge and last[0].seat == seat
    return min(size, RACK_SIZE - len(last[0].squares)) if is_waiting else size


def left_open(state: State) -> State:
    """For a state that was made from a view: its last play, open and ready to be taken back."""
    *earlier, last = state.history
    laid = as_held("".join(state.board[row][column] for row, column in last.squares))
    kept = state.racks[last.seat]
    since = turns_since_play(earlier)
    before = replace(
        state,
        board=with_tiles(state.board, dict.fromkeys(last.squares, EMPTY)),
        racks=with_item(state.racks, last.seat, in_order(kept + laid)),
        rack_sizes=with_item(state.rack_sizes, last.seat, len(kept + laid)),
        scores=with_item(state.scores, last.seat, state.scores[last.seat] - last.score),
        mover=last.seat,
        scoreless=len(earlier) if since is None else since,
        history=tuple(earlier),
    )
    return replace(state, last_play="open", before_play=before)


def moves_made(view: View) -> int:
    """A challenge or an acceptance is a move, and a turn that a challenge lost is none."""
    return sum(1 + bool(turn.answer) - turn.lost for turn in view.history)
