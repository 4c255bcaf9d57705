"""What hints, praise and cards say. Their words and tiles are spelled as people read them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tilenook.core.language import N_, _
from tilenook.core.remarks import Phrase, Remark, say
from tilenook.core.text import format_points, sentences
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
_OUTLOOKS = {
    "open": N_("It wins about {percent}% of games from here."),
    "last": N_("It ends the game, and wins about {percent}% of the time."),
}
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
            return self.fill(_("It also makes {word} ({meaning})."))
        return self.fill(_("{word} ({meaning})."))


class PlayThis(Remark, frozen=True):
    move: Outline
    stage: Literal["open", "last", "endgame"]
    meaning: Phrase

    def sentence(self) -> str:
        move, percent = self.move, self.move.percent
        order = _(_ORDERS[move.action, bool(move.leave)])
        order = order.format(name=move.name, points=format_points(move.score), kept=move.kept)
        if self.stage == "endgame":
            return sentences(order, move.ending(), say(self.meaning))
        percent = min(99, max(1, percent)) if self.stage == "open" else percent
        return sentences(order, _(_OUTLOOKS[self.stage]).format(percent=percent), say(self.meaning))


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
