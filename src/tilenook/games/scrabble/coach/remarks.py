"""What hints, praise and cards say. Their words and tiles are spelled as people read them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tilenook.core.language import N_, _, ngettext
from tilenook.core.remarks import Phrase, Remark, say
from tilenook.core.text import format_points, listed, sentences
from tilenook.games.scrabble.lexicon import format_unlisted
from tilenook.games.scrabble.tiles import BLANK

_SUBJECTS = {"play": "{name}", "exchange": N_("exchanging {name}"), "pass": N_("passing")}
_OUTCOMES = {
    ("play", True): N_("{name} scores {score} and keeps {kept}."),
    ("play", False): N_("{name} scores {score} and keeps nothing."),
    ("exchange", True): N_("Exchanging {name} keeps {kept}."),
    ("exchange", False): N_("Exchanging {name} keeps nothing."),
    ("pass", True): N_("Passing keeps {kept}."),
    ("pass", False): N_("Passing keeps nothing."),
}
_ORDERS = {
    ("play", True): N_("Play {name} for {points}, keeping {kept}."),
    ("play", False): N_("Play {name} for {points}."),
    ("exchange", True): N_("Exchange {name}, keeping {kept}."),
    ("exchange", False): N_("Exchange {name}."),
    ("pass", True): N_("Pass."),
    ("pass", False): N_("Pass."),
}
_ACCOUNTS = {
    ("less", "tiles"): N_(
        "Of the gap of {gain}, the tiles that were kept win back about {points}."
    ),
    ("less", "board"): N_("Of the gap of {gain}, the board that is left wins back about {points}."),
    ("less", "ending"): N_("Of the gap of {gain}, the last turns win back about {points}."),
    ("more", "tiles"): N_("The rest of the cost, {points}, is what better tiles bring later."),
    ("more", "board"): N_("The rest of the cost, {points}, is what a better board brings later."),
    ("more", "ending"): N_("The rest of the cost, {points}, is what the last turns would bring."),
    ("later", "tiles"): N_("The better tiles would bring about {points} on later turns."),
    ("later", "board"): N_("The better board would bring about {points} on later turns."),
    ("later", "ending"): N_("The better move would gain about {points} in the last turns."),
}
_MERITS = {
    "out": (N_("You can use your last tiles, and end the game."), N_("It uses your last tiles.")),
    "bingo": (N_("You can play all seven tiles."), N_("Using all seven tiles earns the bonus.")),
    "exchange": (
        N_("Would new tiles be worth more than a score? Think of which you would keep."),
        N_("No play scores enough to make up for the tiles that it would leave you."),
    ),
    "pass": (N_("This may be a turn on which to lay no tile."), ""),
    "=": (
        N_("A triple word square is within reach."),
        N_("It covers the triple word at {detail}."),
    ),
    "-": (
        N_("A double word square is within reach."),
        N_("It covers the double word at {detail}."),
    ),
    '"': (
        N_("One of your tiles can score well on a triple letter square."),
        N_("It covers the triple letter at {detail}."),
    ),
    "'": (
        N_("One of your tiles can score well on a double letter square."),
        N_("It covers the double letter at {detail}."),
    ),
    "leave": (
        N_("The highest score is not the best move here. Think of the tiles that you would keep."),
        N_("{detail} scores {score}, but keeps worse tiles."),
    ),
    "words": (
        N_("Look for a play that makes several words at once."),
        N_("Its tiles count in each word."),
    ),
    "plain": (
        N_("No big score is open. Look for a fair one that keeps a good mix of tiles."),
        N_("It is the best balance of points now and prospects later."),
    ),
}
"""For each thing that a move may be good for, the idea that leads to it and then its reason."""
_ENDINGS = {
    (1, True): N_("With best play, {move} wins by {lead}."),
    (1, False): N_("With best play, {move} wins by about {lead}."),
    (-1, True): N_("With best play, {move} loses by {lead}."),
    (-1, False): N_("With best play, {move} loses by about {lead}."),
    (0, True): N_("With best play, {move} draws."),
    (0, False): N_("With best play, {move} about draws."),
}
_PRAISES = {
    (False, False): N_("{name} scored {score}."),
    (False, True): N_("{name} scored {score}, and the coach found nothing better."),
    (True, False): N_("{name} scored {score}, with all seven tiles."),
    (True, True): N_(
        "{name} scored {score}, with all seven tiles, and the coach found nothing better."
    ),
}


class Outline(Struct, frozen=True, array_like=True):
    """As much of a move as the coach's sentences need."""

    action: Literal["play", "exchange", "pass"]
    name: str
    """A play's place and word, or the tiles that are exchanged."""
    score: int
    leave: str
    """With spaces between the tiles, so that it does not read as a word."""
    percent: int
    """The chance of winning after it."""
    spread: int
    """In the endgame, the final lead."""
    exact: bool
    laid: int = 0

    @property
    def kept(self) -> str:
        return " ".join(_("blank") if tile == BLANK else tile for tile in self.leave.split())

    @property
    def subject(self) -> str:
        return _(_SUBJECTS[self.action]).format(name=self.name)

    def outcome(self) -> str:
        told = _(_OUTCOMES[self.action, bool(self.leave)])
        return told.format(name=self.name, score=self.score, kept=self.kept)

    def ending(self) -> str:
        told = _(_ENDINGS[(self.spread > 0) - (self.spread < 0), self.exact])
        return told.format(move=self.subject, lead=abs(self.spread))


class Exchanged(Remark, frozen=True):
    message = N_("exchange {tiles}")
    tiles: str


class Challenged(Remark, frozen=True):
    message = N_("challenge {words}")
    words: str


class Defined(Remark, frozen=True):
    word: str
    meaning: str
    is_cross_word: bool

    def sentence(self) -> str:
        if self.is_cross_word:
            told = (
                _("It also makes {word}, which means: {meaning}.")
                if self.meaning
                else _("It also makes {word}.")
            )
        else:
            told = (
                _("{word} means: {meaning}.") if self.meaning else _("{word} is a word to learn.")
            )
        return self.fill(told)


class Several(Remark, frozen=True):
    phrases: tuple[Phrase, ...]

    def sentence(self) -> str:
        return sentences(*map(say, self.phrases))


class Account(Remark, frozen=True):
    """Why a loss is not just the gap between two scores."""

    gain: int
    loss: int
    cause: Literal["tiles", "board", "ending"]
    percents: tuple[int, int] | None = None
    """The chances of winning after the better move and the played one, if they are to be told."""

    def sentence(self) -> str:
        if self.gain == self.loss or abs(self.gain - self.loss) == 1:
            return ""
        kind = "later" if self.gain <= 0 else "less" if self.loss < self.gain else "more"
        if self.percents and kind != "less":
            told = _(
                "This late in the game, the cost also counts the chance of winning, which fell "
                "from {better}% to {played}%."
            )
            return told.format(better=self.percents[0], played=self.percents[1])
        rest = format_points(abs(self.loss - self.gain))
        return self.fill(_(_ACCOUNTS[kind, self.cause]), points=rest)


class Merit(Remark, frozen=True):
    """What a move is good for."""

    kind: str
    detail: str = ""
    score: int = 0

    @property
    def idea(self) -> str:
        return _MERITS[self.kind][0]

    def sentence(self) -> str:
        return self.fill(_(_MERITS[self.kind][1]))


class LookHere(Remark, frozen=True):
    across: bool
    line: str
    count: int

    def sentence(self) -> str:
        if self.across:
            told = ngettext(
                "Lay {count} tile across, in row {line}.",
                "Lay {count} tiles across, in row {line}.",
                self.count,
            )
        else:
            told = ngettext(
                "Lay {count} tile down column {line}.",
                "Lay {count} tiles down column {line}.",
                self.count,
            )
        return self.fill(told)


class MoveOutcome(Remark, frozen=True):
    move: Outline

    def sentence(self) -> str:
        return self.move.outcome()


class Makes(Remark, frozen=True):
    words: tuple[str, ...]

    def sentence(self) -> str:
        return _("It makes {words}, and each scores.").format(words=listed(self.words, "and"))


class WouldOpen(Remark, frozen=True):
    move: Outline
    square: str

    def sentence(self) -> str:
        told = _("{name} scores {score}, but opens a way to the triple word at {square}.")
        return self.fill(told, name=self.move.name, score=self.move.score)


class Unsure(Remark, frozen=True):
    move: Outline

    def sentence(self) -> str:
        told = _("{name} would score {score}, if it is good.")
        return self.fill(told, name=self.move.name, score=self.move.score)


class PlayThis(Remark, frozen=True):
    move: Outline
    stage: Literal["open", "last", "endgame"]
    reason: Phrase

    def sentence(self) -> str:
        move, outlook = self.move, ""
        order = _(_ORDERS[move.action, bool(move.leave)])
        order = order.format(name=move.name, points=format_points(move.score), kept=move.kept)
        if self.stage == "endgame":
            outlook = move.ending()
        elif self.stage == "last":
            told = _("It ends the game, and wins about {percent}% of the time.")
            outlook = told.format(percent=move.percent)
        return sentences(order, outlook, say(self.reason))


class WellPlayed(Remark, frozen=True):
    name: str
    score: int
    is_bingo: bool
    is_best: bool

    def sentence(self) -> str:
        return self.fill(_(_PRAISES[self.is_bingo, self.is_best]))


class Unlisted(Remark, frozen=True):
    words: Sequence[str]

    def sentence(self) -> str:
        return format_unlisted(self.words)


class ChallengeThis(Unlisted, frozen=True):
    def sentence(self) -> str:
        return _("Challenge: {reason}").format(reason=format_unlisted(self.words))


class WellChallenged(Unlisted, frozen=True):
    points: int

    def sentence(self) -> str:
        told = _("The challenge took back {points}.").format(points=format_points(self.points))
        return sentences(format_unlisted(self.words), told)


class IsItAWord(Remark, frozen=True):
    message = N_("Is {word} a word?")
    word: str


class WordMeans(Remark, frozen=True):
    word: str
    meaning: str

    def sentence(self) -> str:
        return self.fill(_("{word}: {meaning}.") if self.meaning else _("{word} is a word."))


class NotAWord(Remark, frozen=True):
    message = N_("{word} is not a word.")
    word: str
