"""Why one Scrabble move is better than another. `comparing.py` finds which reason holds."""

from msgspec import Struct

from tilenook.core.advice import Reason
from tilenook.core.text import counted, listed
from tilenook.games.scrabble.board import PREMIUMS, Exchange, Move, Play, Square, square_name
from tilenook.games.scrabble.coach import habits
from tilenook.games.scrabble.tiles import BLANK, ENGLISH, TileSet


class Choice(Struct, frozen=True):
    """A move, with all that the coach knows of it."""

    move: Move
    name: str
    words: tuple[str, ...]
    score: int
    leave: str
    leave_value: float
    value: float
    """In points. In the endgame, the final spread."""
    win: float
    reply: float = 0
    """How much more the next player can expect after it than after the best move."""
    exact: bool = False
    tiles: TileSet = ENGLISH
    premiums: tuple[str, ...] = PREMIUMS

    @property
    def kept(self) -> str:
        """The leave with spaces, so that it does not read as a word."""
        return " ".join("blank" if tile == BLANK else self.tiles.spell(tile) for tile in self.leave)

    @property
    def phrase(self) -> str:
        """As the subject of a sentence."""
        if isinstance(self.move, Play):
            return self.name
        if isinstance(self.move, Exchange):
            return f"exchanging {self.tiles.spell(self.move.tiles, brackets=True)}"
        return "passing"

    @property
    def outcome(self) -> str:
        scores = f"scores {self.score}" if isinstance(self.move, Play) else ""
        keeps = f"keeps {self.kept}" if self.leave else "keeps nothing"
        return f"{self.phrase} {listed(filter(None, (scores, keeps)), 'and')}"


class Difference(Reason, frozen=True):
    played: Choice
    better: Choice


class Withdrawn(Difference, frozen=True):
    habit = habits.PHONY

    def sentence(self) -> str:
        return f"It was challenged off, and the turn was lost. {_opening(self.better.outcome)}."


class GaveUpTurn(Difference, frozen=True):
    habit = habits.TURN

    def sentence(self) -> str:
        return f"{_opening(self.played.phrase)} scores nothing, while {self.better.outcome}."


class MissedBingo(Difference, frozen=True):
    habit = habits.BINGO

    def sentence(self) -> str:
        return f"{self.better.name} uses all seven tiles, for {self.better.score} points."


class MissedExchange(Difference, frozen=True):
    habit = habits.EXCHANGE

    def sentence(self) -> str:
        return f"{_opening(self.played.outcome)}, while {self.better.outcome}."


class SpentBlank(Difference, frozen=True):
    habit = habits.BLANK

    def sentence(self) -> str:
        return _spent("a blank", self.played, self.better)


class SpentEss(Difference, frozen=True):
    habit = habits.ESS

    def sentence(self) -> str:
        return _spent("an S", self.played, self.better)


class FewerPoints(Difference, frozen=True):
    habit = habits.SCORING
    premium: tuple[Square, str] | None
    """The best coloured square that only the better play covers, and what it is."""

    def sentence(self) -> str:
        how = (
            f", with the {self.premium[1]} at {square_name(self.premium[0])}"
            if self.premium
            else ""
        )
        return (
            f"{_scores_more(self.played, self.better)}{how}.{_keeps_more(self.played, self.better)}"
        )


class FewerWords(Difference, frozen=True):
    habit = habits.PARALLEL

    def sentence(self) -> str:
        kept = _keeps_more(self.played, self.better)
        others = listed(map(self.better.tiles.spell, self.better.words[1:]), "and")
        return f"{_scores_more(self.played, self.better)}, as it also makes {others}.{kept}"


class KeptUnbalanced(Difference, frozen=True):
    habit = habits.VOWELS
    vowels: int
    consonants: int

    def sentence(self) -> str:
        mix = f"{_count(self.vowels, 'vowel')} and {_count(self.consonants, 'consonant')}"
        return f"It keeps {self.played.kept}, which is {mix}, while {self.better.outcome}."


class KeptTwins(Difference, frozen=True):
    habit = habits.TWINS
    letter: str

    def sentence(self) -> str:
        kept = f"{self.played.kept}, with more than one {self.played.tiles.spell(self.letter)}"
        return f"It keeps {kept}, while {self.better.outcome}."


class WorseLeave(Difference, frozen=True):
    habit = habits.AWKWARD

    def sentence(self) -> str:
        worth = counted(round(self.better.leave_value - self.played.leave_value), "point")
        mine = f"keeping {self.played.kept}" if self.played.leave else "keeping nothing"
        return f"{_opening(self.better.outcome)}, which is worth about {worth} more than {mine}."


class OpenedTriple(Difference, frozen=True):
    habit = habits.TRIPLE
    square: Square

    def sentence(self) -> str:
        return (
            f"It opens a way to the triple word at {square_name(self.square)}, "
            f"which {self.better.phrase} does not."
        )


class MissedGoingOut(Difference, frozen=True):
    habit = habits.ENDGAME

    def sentence(self) -> str:
        ends = f"{self.better.name} uses your last tiles and {ending(self.better)}"
        return f"{ends}, while this {ending(self.played)}."


class WorseEnding(Difference, frozen=True):
    habit = habits.ENDGAME

    def sentence(self) -> str:
        ends = f"{self.better.phrase} {ending(self.better)}, while this {ending(self.played)}"
        return f"With the best play after it, {ends}."


class EmptiedBag(Difference, frozen=True):
    habit = habits.ENDGAME

    def sentence(self) -> str:
        return (
            "It empties the bag, so the other player can work out your rack and move first. "
            f"{_opening(self.better.phrase)} leaves tiles in the bag."
        )


class MissedEnding(Difference, frozen=True):
    habit = habits.SCORELESS

    def sentence(self) -> str:
        ends = "One more turn without a score ends the game, and everyone loses their rack's value."
        return f"{ends} {_chances(self.played, self.better)}"


class EndedBadly(Difference, frozen=True):
    habit = habits.SCORELESS

    def sentence(self) -> str:
        return f"It scores nothing, and so ends the game. {_chances(self.played, self.better)}"


class OfferedEnding(Difference, frozen=True):
    habit = habits.SCORELESS

    def sentence(self) -> str:
        chances = _chances(self.played, self.better)
        return f"It scores nothing, so the next player can end the game by passing. {chances}"


class TwoOutcomes(Difference, frozen=True):
    """Nothing on the board tells the two apart."""

    def sentence(self) -> str:
        mine, other = (
            f"{each.outcome} ({each.win:.0%} to win)" for each in (self.played, self.better)
        )
        return f"{_opening(mine)}, while {other}."


def ending(choice: Choice) -> str:
    spread, about = round(choice.value), "" if choice.exact else "about "
    return f"{'wins' if spread > 0 else 'loses'} by {about}{abs(spread)}" if spread else "draws"


def _chances(played: Choice, better: Choice) -> str:
    wins = f"{_opening(better.phrase)} wins about {better.win:.0%} of the time"
    return f"{wins}, and {played.phrase} about {played.win:.0%}."


def _opening(text: str) -> str:
    return text[0].upper() + text[1:]


def _count(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}"


def _scores_more(played: Choice, better: Choice) -> str:
    return f"{better.name} scores {better.score}, which is {better.score - played.score} more"


def _keeps_more(played: Choice, better: Choice) -> str:
    is_better = better.leave and better.leave_value >= played.leave_value + 4
    return f" It keeps better tiles too: {better.kept}." if is_better else ""


def _spent(tile: str, played: Choice, better: Choice) -> str:
    gain = played.score - better.score
    price = f"only {counted(gain, 'more point')}" if gain > 0 else "no gain"
    return f"It spends {tile} for {price}: {better.outcome}."
