"""The bridge between the rules' views and moves and the kernels' records."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tilenook.core.engine import Progress
from tilenook.games.scrabble import board as plain
from tilenook.games.scrabble.board import SIZE, Exchange, Move, Pass, Play
from tilenook.games.scrabble.engine.cross_checks import check_whole_board
from tilenook.games.scrabble.engine.dtypes import (
    ANY_LETTER,
    EMPTY,
    HIGHEST,
    PLAY,
    POINT,
    RACK,
    UNKNOWN,
    WORKSPACE,
    KernelRecord,
    Workspace,
)
from tilenook.games.scrabble.engine.leaves import estimate_leaves, learned_leaves, use_leaves
from tilenook.games.scrabble.engine.playout import list_plays
from tilenook.games.scrabble.engine.wordmap import KEYS, word_map
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import BLANK, TileSet, in_order, without
from tilenook.kernels import reporting

Plays = NDArray[np.void]


def tile_order(tiles: TileSet) -> str:
    """The tiles as kernels number them."""
    return "".join(sorted(tiles.letters, key=lambda letter: -tiles.values[letter])) + BLANK


class KernelPosition:
    """A workspace for one game's rules, and the view that is set out on its first level."""

    def __init__(
        self,
        rules: Scrabble,
        progress: Progress,
        *,
        learned: bool = True,
        lexicon: Lexicon | None = None,
    ) -> None:
        """With a `lexicon`, only its words are played."""
        self.rules, words = rules, lexicon or rules.lexicon
        self.order = order = tile_order(rules.tiles)
        self.lexicon = word_map(words.hash, order[:-1], lambda: words.words, progress)
        self.array = np.zeros(1, WORKSPACE)
        self.workspace: Workspace = self.array[0]
        self._numbers = {tile: number for number, tile in enumerate(order)}
        self._rack, self.progress = "", progress
        self.survey: NDArray[np.void] | None = None
        """What the evaluation has found out about the word list."""
        zeros, bag = (0,) * rules.seats, rules.tiles.bag
        self.new_game = View(plain.EMPTY_BOARD, "", zeros, 0, 0, len(bag), zeros, bag)
        workspace, kinds = self.workspace, len(order)
        workspace["blank"], workspace["keys"] = kinds - 1, KEYS
        workspace["bingo"] = rules.layout.bingo
        workspace["least_to_exchange"] = rules.tiles.least_to_exchange
        premiums, middle = rules.layout.premiums, SIZE // 2
        workspace["lopsided"] = premiums[middle] != "".join(row[middle] for row in premiums)
        workspace["values"][:kinds] = [rules.tiles.value(tile) for tile in order]
        workspace["bag_order"][:kinds] = [in_order(order).index(tile) for tile in order]
        for field, times in ("letter_bonus", plain.LETTER_TIMES), ("word_bonus", plain.WORD_TIMES):
            rows = [[times.get(square, 1) for square in row] for row in rules.layout.premiums]
            workspace[field][:, :SIZE] = _both_ways(np.array(rows))
        estimate_leaves(workspace, rules.tiles, order)
        if learned and (leaves := learned_leaves(rules)) is not None:
            use_leaves(workspace, leaves)
        with reporting(progress, check_whole_board, list_plays):
            self.load(self.new_game)
            self._list(True, 0)

    def load(self, view: View) -> None:
        """The other racks are filled from the unseen tiles, and the rest go in the bag."""
        self.view = view
        self._set_board(view.board)
        state, seats = self.workspace["states"][0], len(view.scores)
        state["seats"], state["turn"], state["scoreless"] = seats, view.seat, view.scoreless
        state["scores"][:seats], state["seed"], state["viewer"] = view.scores, UNKNOWN, view.seat
        unseen = self.numbered(view.unseen)
        for seat, size in enumerate(view.rack_sizes):
            if seat != view.seat:
                state["racks"][seat, :size], state["sizes"][seat] = sorted(unseen[:size]), size
                del unseen[:size]
        state["bag"][: len(unseen)], state["in_bag"] = unseen, len(unseen)
        self.hold(view.rack)
        self.workspace["shown_sizes"] = 0
        for seat, rack in enumerate(view.shown or ()):
            self.workspace["shown"][seat, : len(rack)] = sorted(self.numbered(rack))
            self.workspace["shown_sizes"][seat] = len(rack)

    @property
    def most_to_exchange(self) -> int:
        return self.rules.tiles.most_to_exchange(self.view.bag)

    def put_in_bag(self, tiles: str) -> None:
        """With two players, make these the tiles in the bag, and give the rest to the other."""
        state, other = self.workspace["states"][0], 1 - self.view.seat
        rack = sorted(self.numbered(without(self.view.unseen, tiles)))
        state["bag"][: len(tiles)], state["racks"][other, : len(rack)] = self.numbered(tiles), rack

    def load_new_game(self) -> None:
        """An empty board, empty racks and the full bag in the rules' order."""
        if self.view is not self.new_game:
            self.load(self.new_game)

    def hold(self, rack: str) -> None:
        """Give the mover these tiles."""
        state, numbers = self.workspace["states"][0], sorted(self.numbered(rack))
        self._rack = "".join(self.order[number] for number in numbers)
        state["racks"][self.view.seat, : len(rack)] = numbers
        state["sizes"][self.view.seat] = len(rack)

    def numbered(self, tiles: str) -> list[int]:
        return [self._numbers[tile] for tile in tiles]

    def best(self, *, by_leave: bool = True) -> KernelRecord:
        """The move of highest static value, or of highest score."""
        end = self._list(by_leave, 0)
        play = self.workspace["plays"][end - 1].copy()
        if play["length"] or 0 < int(play["used"]).bit_count() <= self.most_to_exchange:
            return play
        # A kernel counts the unknown part of a rack as in the bag, so may have wished to exchange.
        return next(iter(self.placements(by_leave=by_leave)), self.idle(""))

    def placements(self, *, by_leave: bool = True) -> Plays:
        """All of them, up to MAX_PLAYS, best first."""
        end = self._list(by_leave, HIGHEST)
        return by_value(self.workspace["plays"][1:end])

    def exchanges(self) -> Plays:
        subsets = self._subsets()[1:]
        subsets = subsets[subsets["size"] <= self.most_to_exchange]
        plays = np.zeros(len(subsets), PLAY)
        plays["value"], plays["used"] = subsets["value"], subsets["used"]
        return plays

    def idle(self, tiles: str) -> KernelRecord:
        """An exchange, or with no tiles a pass."""
        play: KernelRecord = np.zeros(1, PLAY)[0]
        for tile in set(tiles):
            play["used"] |= (1 << tiles.count(tile)) - 1 << self._rack.index(tile)
        subsets = self._subsets()
        if tiles or not self.view.bag or not self._rack:
            play["value"] = subsets["value"][subsets["used"] == play["used"]][0]
        else:  # No table has full racks, so keeping all is taken to be like keeping all but one.
            play["value"] = subsets["value"][subsets["size"] == 1].mean()
        return play

    def play_of(self, move: Move) -> KernelRecord:
        """The record of a move in its standard form, even if its words are not in the list."""
        if not isinstance(move, Play):
            return self.idle(move.tiles if isinstance(move, Exchange) else "")
        play, board = self.idle(move.tiles), self.view.board
        line, start = (move.row, move.column) if move.across else (SIZE + move.column, move.row)
        scored = self.rules.score(board, move)
        play["line"], play["start"], play["length"] = line, start, len(move.word)
        play["blanks"] = sum(tile.islower() << at for at, tile in enumerate(move.word, start))
        play["score"], play["word"] = scored.score, UNKNOWN
        play["value"] += POINT * scored.score
        self.workspace["foreign"][: len(move.word)] = self.numbered(scored.words[0])
        return play

    def move_of(self, play: KernelRecord) -> Move:
        _, _, word, blanks, line, start, length, used = play.item()
        if not length:
            return Exchange(self.tiles_of(used)) if used else Pass()
        letters = (
            self.workspace["foreign"] if word == UNKNOWN else self.lexicon.words["letters"][word]
        )
        squares = self._lines[line]
        written = ""
        for square, letter in enumerate(letters[:length].tolist(), start):
            tile = self.order[letter].lower() if blanks >> square & 1 else self.order[letter]
            written += tile if squares[square] == plain.EMPTY else plain.EMPTY
        if line < SIZE:
            return Play(line, start, True, written)
        return Play(start, line - SIZE, False, written)

    def word_of(self, play: KernelRecord) -> str:
        letters = self.lexicon.words["letters"][play["word"], : play["length"]]
        return "".join([self.order[letter] for letter in letters.tolist()])

    def tiles_of(self, used: int) -> str:
        return _tiles_at(self._rack, used)

    def _list(self, by_leave: bool, margin: int) -> int:
        self.workspace["longest"] = RACK
        return list_plays(self.array, self.lexicon, 0, by_leave, margin, 0)

    def _subsets(self) -> NDArray[np.void]:
        """The rack's, each with what playing it is worth. Of like tiles, the first are used."""
        self._list(True, 0)
        subsets: NDArray[np.void] = self.workspace["subsets"][: self.workspace["whole"] + 1]
        return subsets

    def _set_board(self, rows: plain.Board) -> None:
        self._lines = [*rows, *map("".join, zip(*rows, strict=True))]
        squares, values = "".join(rows), self.rules.tiles.values
        letters = np.array([self._numbers.get(tile.upper(), EMPTY) for tile in squares])
        points = np.array([values.get(tile, 0) for tile in squares])
        board = self.workspace["boards"][0]
        board["letters"] = EMPTY
        board["letters"][:, :SIZE] = _both_ways(letters.reshape(SIZE, SIZE))
        board["points"][:, :SIZE] = _both_ways(points.reshape(SIZE, SIZE))
        board["crossing"], board["block"], board["home"] = ANY_LETTER, UNKNOWN, UNKNOWN
        board["tiles"] = len(squares) - squares.count(plain.EMPTY)
        check_whole_board(self.array, self.lexicon)


def by_value(plays: Plays) -> Plays:
    """A sorted copy. Equals keep their order, so the first is the one that kernels would play."""
    return plays.take(np.argsort(-plays["value"], kind="stable"))


def _both_ways(squares: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.vstack([squares, squares.T])


@lru_cache(maxsize=256)
def _tiles_at(rack: str, used: int) -> str:
    """Thousands of plays share a few leaves."""
    return in_order("".join(tile for at, tile in enumerate(rack) if used >> at & 1))
