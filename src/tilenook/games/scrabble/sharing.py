"""Scrabble across a network: a host's own word list stays at home, and a guest checks its views."""

from typing import Any

from tilenook.games.scrabble import added_lists, board, challenges
from tilenook.games.scrabble.lexicon import Lexicon, Words
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import Turn, View
from tilenook.games.scrabble.tiles import RACK_SIZE, without

_HOSTS_LIST = "the host's words"
_HOW_TO_READ = "skip_capitalised", "column"


class _AnyWord(Lexicon):
    """Stands in for a list that only the host has, and leaves the judging of words to the host."""

    def __contains__(self, word: str) -> bool:
        return True


def shared_options(options: dict[str, Any]) -> dict[str, Any]:
    """A list's name is told, so that a guest who has it too can review with it. No path is."""
    told = {name: value for name, value in options.items() if name not in _HOW_TO_READ}
    return told if _is_named(options) else told | {"lexicon": _HOSTS_LIST}


def guest_rules(rules: Scrabble) -> Scrabble:
    words = _AnyWord(_HOSTS_LIST, "", rules.tiles, lambda: Words(frozenset(), 0), shipped=False)
    return rules if rules.lexicon.shipped else Scrabble(rules.options, words)


def is_possible(rules: Scrabble, view: View, moves: int) -> bool:
    seats, bag = range(rules.seats), rules.tiles.bag
    return (
        [len(row) for row in view.board] == [board.SIZE] * board.SIZE
        and set("".join(view.board).upper()) <= {board.EMPTY, *rules.tiles.letters}
        and len(view.unseen) <= len(bag)
        and not without(board.tiles_on(view.board) + view.rack + view.unseen, bag)
        and len(view.scores) == len(view.rack_sizes) == rules.seats
        and all(0 <= size <= RACK_SIZE for size in (len(view.rack), *view.rack_sizes))
        and 0 <= view.bag <= len(view.unseen)
        and len(view.shown or seats) == rules.seats
        and not without("".join(view.shown or ()), view.unseen)
        and all(len(t) <= n for t, n in zip(view.shown or (), view.rack_sizes, strict=False))
        and view.turn in (None, *seats)
        and challenges.moves_made(view) == moves
        and (not view.can_challenge or bool(view.history and view.history[-1].squares))
        and len(view.clocks) == rules.seats * bool(rules.options.allowance)
        and len(view.first_draw) in (0, rules.seats)
        and not (view.history and view.history[0].lost)
        and all(turn.seat in seats and _is_whole(turn) for turn in view.history)
        and all(adjustment.seat in seats for adjustment in view.adjustments)
    )


def _is_whole(turn: Turn) -> bool:
    """A play has a place and a word, as long as the main word that it made."""
    lengths = [len(part) for part in turn.move.split()[1:]]
    return not turn.squares or (
        all(map(board.on_board, turn.squares))
        and bool(turn.words)
        and lengths == [len(turn.words[0])]
    )


def _is_named(options: dict[str, Any]) -> bool:
    source = options.get("lexicon")
    return isinstance(source, str) and added_lists.is_name(source)
