"""The daily puzzle: find the everyday play that scores most.

A change to how a board or a rack is dealt or accepted, or to the common and everyday words,
changes every day's puzzle, past days' too.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove
from tilenook.core.language import N_, _
from tilenook.core.puzzle import AnswerStep, Try
from tilenook.core.rules import AnyRules
from tilenook.core.text import format_points, listed, sentences
from tilenook.games.scrabble import notation, setup, text, wordlists
from tilenook.games.scrabble.board import (
    BINGO,
    CENTRE,
    COLUMNS,
    EMPTY_BOARD,
    PREMIUMS,
    SQUARES,
    Board,
    Move,
    Play,
    Scored,
    fit,
    score_play,
    square_name,
    step,
    tile_at,
    with_tiles,
)
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.lexicon import Lexicon, Words
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.state import View, off_board
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, in_order, without

MIN_LEAD = 3
"""The points by which the answer beats every other everyday play."""
_WORDS_ON_BOARD = 6
_MIN_SCORE, _MIN_TILES = 20, 4
_VOWELS = "AEIOU"
_UNSUITABLE = {
    "english": (
        "ABORTION|ANAL$|ANUS|COCAINE|CONDOM|CRIPPL|EROTIC|FECES|FETISH|GENITAL|GENOCID|GHETTO|"
        "HARLOT|HEROIN$|HORNY|INCEST|KINKY|LYNCH|MOLEST|MORON|NIPPLE|NUDE|ORGASM|ORGIES|ORGY|"
        "PENIS|PERVERT|PUSS|QUEER|RACIS|RECTUM|SEMEN|SEX|SLAVE|SPERM|SUICID|TESTICLE|URINE|"
        "VAGINA"
    ),
    "romanian": (
        "ANAL$|ANUS|AVORT|COCAIN|EROTI|FECAL|GENITAL|GENOCID|GHETO|HEROIN|IDIO[TA]|INCEST|"
        "LABA$|LINSA|NAZIS|NUD(E|A|UL)?$|ORGASM|ORGI[AEI]|PENIS|PERVERS|PORN(O|OGRAF.*)$|"
        "PROSTITU|RASIS|RECT(UL)?$|SCLAV|SEX|SINUCI|SPERM|SUG[AEI]?$|SUICID|TAMPIT|TESTICUL|"
        "URIN|VAGIN|VIOL(A|AT.*|UL.*|URI.*)?$"
    ),
    "portuguese": (
        "ABORT|ANAL$|ANUS|COCAIN|EROTI|ESCRAV|ESPERMA|ESTUPR|FETICH|FEZES|GENITA|GENOCID|"
        "GOZ[AEO]|GUETO|IDIOT|INCEST|LINCH|MAMILO|MOLEST|NAZI|NUA?S?$|ORGASM|ORGIA|PENIS|"
        "PERVER|PORNO|PROSTITU|RABOS?$|RACIS|SAFAD|SEMEN$|SEX(?!T)|SUICID|TESTICUL|TETAS?$|"
        "TRANS(A[MRS]?|OU|E?I)$|URIN|VAGIN|VEAD"
    ),
}
"""How words begin that may be played, but that a family should not be set as the day's puzzle."""
_PREMIUMS = {
    "'": N_("{tile} on a double letter"),
    '"': N_("{tile} on a triple letter"),
    "-": N_("{tile} on a double word"),
    "=": N_("{tile} on a triple word"),
}


class Puzzle:
    def __init__(self, dice: Dice, language: str) -> None:
        """Everyone has the list that ships for the language's code, whatever they have added."""
        name = setup.LISTS_BY_CODE.get(language, "modern")
        rules, words = setup.build(wordlists.shipped_options(name)), _vocabulary(name)
        self.rules: AnyRules = rules
        self._tiles, self._lexicon = rules.tiles, rules.lexicon
        board = _deal_board(words, dice)
        rack, (self.best, self._second) = _find_rack(board, words, dice)
        self.position = notation.write_position(notation.Position(board, (rack, ""), (0, 0), 0))
        if name != "modern":
            self.position += f" ld {name}; lex {name};"
        self._view: View = self.rules.read_position(self.position)
        self.target = self._scored(self.best).score

    @property
    def goal(self) -> str:
        told = _("Find a play that scores {points} or more. You need only everyday words.")
        return told.format(points=format_points(self.target))

    @property
    def typing_help(self) -> str:
        told = _(
            "8d word plays across from row 8, column D, and d8 word plays down. "
            "Type the whole word."
        )
        return f"{told}\n{_(text.LEGEND)}"

    def follow(self, moves: Sequence[Move]) -> Try[View]:
        if not moves:
            return Try(self._view, "")
        if not isinstance(play := moves[0], Play):
            raise IllegalMove(_("This puzzle asks for a word, so you cannot pass or exchange."))
        self.rules.check(self._view, play)
        state = self.rules.sample_state(self._view, Dice(0))
        after = self.rules.view(self.rules.apply(state, play), 0)
        view = replace(after, rack_sizes=(len(after.rack), RACK_SIZE))
        word, score = after.history[-1].words[0], after.history[-1].score
        status = _("{word} scores {score}.").format(word=word, score=format_points(score))
        if score >= self.target:
            return Try(view, status, "solved")
        return Try(
            view, status, "close" if 3 * score >= 2 * self.target else "missed", self._nudges
        )

    def answer(self) -> str:
        word = self._scored(self.best).words[0]
        meaning = define(word, self._lexicon)
        told = _("The best everyday play is {play}.").format(play=self._describe(self.best))
        return f"{told} {word}: {meaning.rstrip('.')}." if meaning else told

    def steps(self) -> list[AnswerStep[View, Move]]:
        second = _("The next best is {play}.").format(play=self._describe(self._second))
        return [
            AnswerStep(self._view, self.best, self._count_up(self.best)),
            AnswerStep(self._view, self._second, second),
        ]

    def draw(self, view: View) -> str:
        tiles = " ".join(f"{tile}{self._tiles.value(tile)}" for tile in view.rack)
        message = _("Rack: {rack}  ({values})")
        return "\n".join(
            [
                *text.draw_board(view.board, self._tiles),
                message.format(rack=view.rack, values=tiles),
            ]
        )

    @property
    def _nudges(self) -> tuple[str, str]:
        best, word = self.best, self._scored(self.best).words[0]
        if best.across:
            first = _("The best word has {length} letters, and runs along row {row}.")
        else:
            first = _("The best word has {length} letters, and runs down column {column}.")
        first = first.format(length=len(word), row=best.row + 1, column=COLUMNS[best.column])
        start = _("It begins with {letter}, on {square}.")
        return first, sentences(
            first, start.format(letter=word[0], square=square_name(best.squares[0]))
        )

    def _scored(self, play: Play) -> Scored:
        return score_play(self._view.board, play, self._tiles)

    def _describe(self, play: Play) -> str:
        scored, square = self._scored(play), square_name(play.squares[0])
        told = (
            _("{word}, across from {square}, for {score}")
            if play.across
            else _("{word}, down from {square}, for {score}")
        )
        return told.format(word=scored.words[0], square=square, score=scored.score)

    def _count_up(self, play: Play) -> str:
        scored = self._scored(play)
        premiums = [
            _(_PREMIUMS[PREMIUMS[row][column]]).format(tile=tile)
            for (row, column), tile in play.placement.items()
            if PREMIUMS[row][column] in _PREMIUMS
        ]
        main = (
            _("{word} scores {score}, with {premiums}.")
            if premiums
            else _("{word} scores {score}.")
        )
        (word, score), *others = zip(scored.words, scored.points, strict=True)
        told = [main.format(word=word, score=score, premiums=premiums and listed(premiums, "and"))]
        told += [
            _("Crossing it, {word} scores {score}.").format(word=w, score=n) for w, n in others
        ]
        if len(play.tiles) == RACK_SIZE:
            told.append(_("Using all seven tiles adds {bonus}.").format(bonus=BINGO))
        return sentences(*told)


class _Vocabulary(NamedTuple):
    everyday: Lexicon
    unsuitable: re.Pattern[str]
    familiar: frozenset[str]
    for_board: list[str]


@cache
def _vocabulary(name: str) -> _Vocabulary:
    whole = wordlists.open_lexicon(wordlists.shipped_options(name))
    everyday, language = wordlists.everyday_vocabulary(whole), wordlists.language_of(whole)
    unsuitable = re.compile(_UNSUITABLE[language])
    common = everyday & wordlists.everyday_words(whole, "common")
    familiar = frozenset(word for word in common if not unsuitable.match(word))
    # Plurals would leave no word to add an S to, and many comparatives look odd.
    endings = ("S", "ER", "EST") if language == "english" else ("S",)
    for_board = sorted(w for w in familiar if 4 <= len(w) <= 6 and not w.endswith(endings))
    lexicon = Lexicon(name, "", whole.tiles, lambda: Words(everyday, 0), shipped=True)
    return _Vocabulary(lexicon, unsuitable, familiar, for_board)


def _deal_board(words: _Vocabulary, dice: Dice) -> Board:
    """Each word is laid through a tile that is there, which is quicker than finding every play."""
    board, laid, tiles = EMPTY_BOARD, set[str](), words.everyday.tiles
    while len(laid) < _WORDS_ON_BOARD:
        word = dice.choice(words.for_board)
        at, across = dice.below(len(word)), bool(dice.below(2))
        meeting = [s for s in SQUARES if tile_at(board, s) == word[at]] if laid else [CENTRE]
        if word in laid or not meeting:
            continue
        with suppress(IllegalMove):
            play = fit(board, Play(*step(dice.choice(meeting), across, -at), across, word))
            is_alone = score_play(board, play, tiles).words == (word,)
            has_tiles = not without(play.tiles, off_board(board, tiles))
            if is_alone and has_tiles and len(play.tiles) >= len(word) - 1:
                board = with_tiles(board, play.placement)
                laid.add(word)
    return board


def _find_rack(board: Board, words: _Vocabulary, dice: Dice) -> tuple[str, list[Play]]:
    """A rack with a clear answer, and its two best plays."""
    tiles = words.everyday.tiles
    while True:
        bag = list(off_board(board, tiles).replace(BLANK, ""))
        rack = in_order("".join(dice.take(bag, RACK_SIZE)))
        if len(set(rack)) < RACK_SIZE - 1 or sum(tile in _VOWELS for tile in rack) not in (2, 3):
            continue
        scored = {p: score_play(board, p, tiles) for p in legal_plays(board, rack, words.everyday)}
        top = sorted(scored, key=lambda play: -scored[play].score)[:2]
        if (
            len(top) == 2
            and scored[top[0]].score >= max(_MIN_SCORE, scored[top[1]].score + MIN_LEAD)
            and len(top[0].tiles) >= _MIN_TILES
            and scored[top[0]].words[0] in words.familiar
            and not any(words.unsuitable.match(word) for play in top for word in scored[play].words)
        ):
            return rack, top
