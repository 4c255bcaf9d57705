"""Why one Scrabble move is better than another. `comparing.py` finds which reason holds."""

from tilenook.core.advice import Reason
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import format_points, listed, sentence_case, sentences
from tilenook.games.scrabble.board import Square, square_name
from tilenook.games.scrabble.coach import habits
from tilenook.games.scrabble.coach.remarks import Outline, WordMeans
from tilenook.games.scrabble.lexicon import format_unlisted
from tilenook.games.scrabble.tiles import RACK_SIZE

PREMIUM_REASONS = {
    "=": N_("{better} scores {score}, which is {gain} more, with the triple word at {square}."),
    '"': N_("{better} scores {score}, which is {gain} more, with the triple letter at {square}."),
    "-": N_("{better} scores {score}, which is {gain} more, with the double word at {square}."),
    "'": N_("{better} scores {score}, which is {gain} more, with the double letter at {square}."),
}
_LEFT_OPEN = {
    "=": N_("The triple word at {square} went unused for {turns}."),
    '"': N_("The triple letter at {square} went unused for {turns}."),
    "-": N_("The double word at {square} went unused for {turns}."),
    "'": N_("The double letter at {square} went unused for {turns}."),
}


class MoveDifference(Reason, frozen=True):
    """Most say what was wrong with the move, and then what the better one does."""

    played: Outline
    better: Outline

    def sentence(self) -> str:
        return sentences(self.harm(), self.benefit())

    def harm(self) -> str:
        return self.fill(_(self.message))

    def benefit(self) -> str:
        return self.better.outcome()

    def fill(self, message: str, **more: object) -> str:
        played, better = self.played, self.better
        more |= {"played": played.subject, "better": better.subject, "score": better.score}
        return sentence_case(super().fill(message, gain=better.score - played.score, **more))


class Withdrawn(MoveDifference, frozen=True):
    habit = habits.PHONY
    message = N_("It was challenged off, and the turn was lost.")


class GaveUpTurn(MoveDifference, frozen=True):
    habit = habits.TURN
    message = N_("{played} scores nothing.")


class MissedBingo(MoveDifference, frozen=True):
    habit = habits.BINGO

    def sentence(self) -> str:
        told = _("{better} uses all seven tiles, for {points}.")
        return self.fill(told, points=format_points(self.better.score))


class MissedExchange(MoveDifference, frozen=True):
    habit = habits.EXCHANGE

    def harm(self) -> str:
        return self.played.outcome()


class SpentBlank(MoveDifference, frozen=True):
    habit = habits.BLANK

    def harm(self) -> str:
        if (n := self.played.score - self.better.score) <= 0:
            return _("It spends a blank for no gain.")
        return ngettext(
            "It spends a blank for only {n} more point.",
            "It spends a blank for only {n} more points.",
            n,
        ).format(n=n)


class SpentEss(MoveDifference, frozen=True):
    habit = habits.ESS

    def harm(self) -> str:
        if (n := self.played.score - self.better.score) <= 0:
            return _("It spends an S for no gain.")
        return ngettext(
            "It spends an S for only {n} more point.", "It spends an S for only {n} more points.", n
        ).format(n=n)


class Outscored(MoveDifference, frozen=True):
    keeps_better: bool

    def benefit(self) -> str:
        if self.better.laid == RACK_SIZE:
            return _("It uses all seven tiles, too.")
        told = _("It keeps better tiles too: {kept}.") if self.keeps_better else ""
        return told.format(kept=self.better.kept)


class FewerPoints(Outscored, frozen=True):
    habit = habits.SCORING
    premium: tuple[Square, str] | None
    """The best coloured square that only the better play covers, and its sign."""

    def harm(self) -> str:
        if not self.premium:
            return self.fill(_("{better} scores {score}, which is {gain} more."))
        return self.fill(_(PREMIUM_REASONS[self.premium[1]]), square=square_name(self.premium[0]))


class UnusedPremium(FewerPoints, frozen=True):
    habit = habits.PREMIUM

    def oversight_key(self) -> str:
        return str(self.premium)

    def lasting(self, turns: int) -> str:
        assert self.premium
        count = ngettext("{n} turn", "{n} turns", turns).format(n=turns)
        return _(_LEFT_OPEN[self.premium[1]]).format(
            square=square_name(self.premium[0]), turns=count
        )


class FewerWords(Outscored, frozen=True):
    habit = habits.PARALLEL
    cross_words: tuple[str, ...]

    def harm(self) -> str:
        told = _("{better} scores {score}, which is {gain} more, and also makes {words}.")
        return self.fill(told, words=listed(self.cross_words, "and"))


class KeptUnbalanced(MoveDifference, frozen=True):
    habit = habits.VOWELS
    vowels: int
    consonants: int

    def harm(self) -> str:
        return _("It keeps {kept}, which is {vowels} and {consonants}.").format(
            kept=self.played.kept,
            vowels=self.fill(ngettext("{vowels} vowel", "{vowels} vowels", self.vowels)),
            consonants=self.fill(
                ngettext("{consonants} consonant", "{consonants} consonants", self.consonants)
            ),
        )


class KeptTwins(MoveDifference, frozen=True):
    habit = habits.TWINS
    letter: str

    def harm(self) -> str:
        return self.fill(_("It keeps {kept}, with more than one {letter}."), kept=self.played.kept)


class WorseLeave(MoveDifference, frozen=True):
    habit = habits.AWKWARD
    points: int

    def harm(self) -> str:
        return self.played.outcome()


class OpenedTriple(MoveDifference, frozen=True):
    habit = habits.TRIPLE
    square: Square

    def sentence(self) -> str:
        told = _("It opens a way to the triple word at {square}, which {better} does not.")
        return self.fill(told, square=square_name(self.square))


class WorseEnding(MoveDifference, frozen=True):
    habit = habits.ENDGAME

    def sentence(self) -> str:
        return sentences(self.better.ending(), self.played.ending())


class MissedGoingOut(WorseEnding, frozen=True):
    def sentence(self) -> str:
        return sentences(self.fill(_("{better} uses your last tiles.")), super().sentence())


class PassedAtTheEnd(WorseEnding, frozen=True):
    habit = habits.TURN
    message = GaveUpTurn.message

    def sentence(self) -> str:
        return sentences(self.harm(), super().sentence())


class EmptiedBag(MoveDifference, frozen=True):
    habit = habits.ENDGAME
    message = N_("It empties the bag, so the other player can work out your rack and move first.")

    def benefit(self) -> str:
        return self.fill(_("{better} leaves tiles in the bag."))


class WinsLess(MoveDifference, frozen=True):
    def benefit(self) -> str:
        told = _("{better} wins about {more}% of the time, and {played} about {fewer}%.")
        return self.fill(told, more=self.better.percent, fewer=self.played.percent)


class MissedEnding(WinsLess, frozen=True):
    habit = habits.SCORELESS
    message = N_(
        "One more turn without a score ends the game, and everyone loses their rack's value."
    )


class EndedBadly(WinsLess, frozen=True):
    habit = habits.SCORELESS
    message = N_("It scores nothing, and so ends the game.")


class OfferedEnding(WinsLess, frozen=True):
    habit = habits.SCORELESS
    message = N_("It scores nothing, so the next player can end the game by passing.")


class TwoProspects(WinsLess, frozen=True):
    """Nothing on the board tells the two apart."""

    def harm(self) -> str:
        return sentences(self.played.outcome(), self.better.outcome())

    def benefit(self) -> str:
        return super().benefit() if self.better.percent > self.played.percent else ""


class LetPhonyStand(Reason, frozen=True):
    habit = habits.CHALLENGE
    words: tuple[str, ...]
    points: int

    def sentence(self) -> str:
        told = _("A challenge would have taken back {points}.")
        return sentences(
            format_unlisted(self.words), told.format(points=format_points(self.points))
        )


class PhonyStood(Reason, frozen=True):
    habit = habits.PHONY
    words: tuple[str, ...]

    def sentence(self) -> str:
        told = _("The play stood, but a challenge would have cost the turn.")
        return sentences(format_unlisted(self.words), told)


class WrongChallenge(Reason, frozen=True):
    habit = habits.CHALLENGE
    word: str
    meaning: str
    points: int | None
    """None if it cost the turn."""

    def sentence(self) -> str:
        if self.points is None:
            told = _("The play was good, and the challenge cost the turn.")
        else:
            told = _("The play was good, and the challenge cost {points}.")
            told = told.format(points=format_points(self.points))
        return sentences(told, self.meaning and WordMeans(self.word, self.meaning).sentence())
