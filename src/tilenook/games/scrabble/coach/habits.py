"""The habits that cost points in Scrabble."""

from collections.abc import Sequence

from tilenook.core.advice import Habit
from tilenook.core.language import N_
from tilenook.core.remarks import Phrase
from tilenook.games.scrabble.state import View

BINGO = Habit(
    "bingo",
    N_("Look for all seven tiles"),
    N_("You missed a word that used all seven tiles."),
    N_(
        "With a blank, an S or common letters, set aside an ending such as ING, ED or ER, "
        "and shuffle the rest."
    ),
    N_("You can play all seven tiles."),
)
PREMIUM = Habit(
    "premium",
    N_("Use the premium squares"),
    N_("You left a premium square unused."),
    N_("Before you think of words, see which coloured squares you can reach, the red ones first."),
    N_("Which coloured squares can you reach?"),
)
SCORING = Habit(
    "scoring",
    N_("Find the best place to score"),
    N_("You passed over a higher score."),
    N_("Once you have a word, look for a second, and see where your dearest tile scores most."),
    N_("A higher score is open. Where would your dearest tile count most?"),
)
PARALLEL = Habit(
    "parallel",
    N_("Make several words at once"),
    N_("You missed a play that made several words."),
    N_(
        "Try laying a word alongside another, or adding a letter to one, so that tiles count twice."
    ),
    N_("Look for a play that makes more than one word."),
)
BLANK = Habit(
    "blank",
    N_("Save your blanks"),
    N_("You spent a blank cheaply."),
    N_("Keep a blank for a word of seven tiles, unless it adds 25 points or more."),
    N_("Look for a move that keeps the blank."),
)
ESS = Habit(
    "s",
    N_("Save your S"),
    N_("You spent an S cheaply."),
    N_("Keep an S unless it adds about 10 points, since it joins a new word to almost any other."),
    N_("Look for a move that keeps the S."),
)
VOWELS = Habit(
    "vowels",
    N_("Balance vowels and consonants"),
    N_("You kept a rack that was out of balance."),
    N_("Keep about as many vowels as consonants, even if that costs a few points."),
    N_("Count the vowels that you would keep."),
)
TWINS = Habit(
    "twins",
    N_("Break up pairs of letters"),
    N_("You kept two of the same letter."),
    N_("Play one of a pair when you can, since different letters make far more words."),
    N_("Which letter do you hold twice?"),
)
AWKWARD = Habit(
    "leave",
    N_("Keep tiles that work together"),
    N_("You kept awkward tiles or gave up good ones."),
    N_("Play off Q, V, W and U early, and hold on to E, R, S, T, A and N."),
    N_("Think of what you will keep, as well as what you will score."),
)
TRIPLE = Habit(
    "triple",
    N_("Guard the triple word squares"),
    N_("You opened a triple word square."),
    N_("Before you play near an edge, check whether your tiles give a way to a red square."),
    N_("Which plays keep the triple word squares out of reach?"),
)
EXCHANGE = Habit(
    "exchange",
    N_("Exchange a bad rack"),
    N_("You kept a rack that was better exchanged."),
    N_("When you can score only a few points and would still hold bad tiles, exchange them."),
    N_("Would new tiles be worth more than a score?"),
)
TURN = Habit(
    "turn",
    N_("Make a word on every turn"),
    N_("You gave up a turn when you could have scored."),
    N_("Even a short word scores, and brings new tiles."),
    N_("There is a word to play."),
)
PHONY = Habit(
    "phony",
    N_("Play words that you are sure of"),
    N_("You played a word that is not in the list."),
    N_("When a safe word scores nearly as much, play that."),
    N_("Play a word that you are sure of."),
)
CHALLENGE = Habit(
    "challenge",
    N_("Know when to challenge"),
    N_("You misjudged the other player's word."),
    N_(
        "Read every word that a play makes, short ones too, and weigh what a wrong challenge costs."
    ),
    N_("Look at all the words that the last play made. Are they good?"),
)
ENDGAME = Habit(
    "endgame",
    N_("Plan the last turns"),
    N_("You went wrong in the last turns."),
    N_("Once the bag is empty, the unseen tiles are the other rack. Plan to go out first."),
    N_("The unseen tiles tell you what can come next. Who goes out first?"),
)
SCORELESS = Habit(
    "scoreless",
    N_("Watch the scoreless turns"),
    N_("You misjudged how scoreless turns would end the game."),
    N_(
        "Six in a row end it, and each player loses the value of their rack. "
        "Work out who would win."
    ),
    N_("One or two more turns without a score end the game. Who would win?"),
)
HABITS = (
    *(TURN, PREMIUM, SCORING, PARALLEL, BINGO, BLANK, ESS, VOWELS),
    *(TWINS, AWKWARD, EXCHANGE, TRIPLE, ENDGAME, PHONY, CHALLENGE, SCORELESS),
)

_LESSON = 5
"""The points that a habit must cost in a game."""
_WITHIN_REACH = {ENDGAME.code: 0.25, TRIPLE.code: 0.5}
"""The share of a loss that a person can hope to win back, where only a search finds it all."""
_NO_ACCIDENT = 8
"""Plays. One who makes so many without a second word does not look for them."""
_OF_A_HIGHER_SCORE = PREMIUM, SCORING, BINGO, TURN


def weigh_habits(losses: dict[str, list[float]], views: Sequence[View]) -> dict[str, float]:
    weights = {
        habit: _WITHIN_REACH.get(habit, 1) * sum(each) / _LESSON for habit, each in losses.items()
    }
    # A game has one ending, which shows no habit however much it cost. It comes after any other.
    weights[ENDGAME.code] = min(weights.get(ENDGAME.code, 0), 1)
    if PARALLEL.code in weights and _never_joins_words(views[-1]):
        # Most high scores make several words, whatever else they do.
        weights[PARALLEL.code] += sum(weights.get(habit.code, 0) for habit in _OF_A_HIGHER_SCORE)
    return weights


def evidence(habit: str, views: Sequence[View]) -> Phrase:
    is_sure = habit == PARALLEL.code and _never_joins_words(views[-1])
    return N_("Your plays made only one word at a time.") if is_sure else ""


def joins_words(view: View) -> list[bool]:
    """For each of the viewer's plays so far, whether it made several words."""
    return [len(turn.words) > 1 for turn in view.history if turn.seat == view.seat and turn.words]


def _never_joins_words(view: View) -> bool:
    joins = joins_words(view)
    return len(joins) >= _NO_ACCIDENT and not any(joins)
