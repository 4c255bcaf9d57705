"""The habits that cost points in Scrabble."""

from tilenook.core.advice import Habit

BINGO = Habit(
    "bingo",
    "Look for all seven tiles",
    "You missed a word that used all seven tiles",
    "With a blank, an S or common letters, set aside an ending such as ING, ED or ER, "
    "and shuffle the rest.",
    "You can play all seven tiles.",
)
SCORING = Habit(
    "scoring",
    "Find the best place to score",
    "You passed over a much higher score",
    "Start from the coloured squares that you can reach, and see what your best tile makes there.",
    "A much higher score is open. Start from the coloured squares that you can reach.",
)
PARALLEL = Habit(
    "parallel",
    "Make several words at once",
    "You missed a play that made several words",
    "Try laying a word alongside another, or adding a letter to one, so that tiles count twice.",
    "Look for a play that makes more than one word.",
)
BLANK = Habit(
    "blank",
    "Save your blanks",
    "You spent a blank cheaply",
    "Keep a blank for a word of seven tiles, unless it adds 25 points or more.",
    "Look for a move that keeps the blank.",
)
ESS = Habit(
    "s",
    "Save your S",
    "You spent an S cheaply",
    "Keep an S unless it adds about 10 points, since it joins a new word to almost any other.",
    "Look for a move that keeps the S.",
)
VOWELS = Habit(
    "vowels",
    "Balance vowels and consonants",
    "You kept a rack that was out of balance",
    "Keep about as many vowels as consonants, even if that costs a few points.",
    "Count the vowels that you would keep.",
)
TWINS = Habit(
    "twins",
    "Break up pairs of letters",
    "You kept two of the same letter",
    "Play one of a pair when you can, since different letters make far more words.",
    "Which letter do you hold twice?",
)
AWKWARD = Habit(
    "leave",
    "Keep tiles that work together",
    "You kept awkward tiles or gave up good ones",
    "Play off Q, V, W and U early, and hold on to E, R, S, T, A and N.",
    "Think of what you will keep, as well as what you will score.",
)
TRIPLE = Habit(
    "triple",
    "Guard the triple word squares",
    "You opened a triple word square",
    "Before you play near an edge, check whether your tiles give a way to a red square.",
    "Which plays keep the triple word squares out of reach?",
)
EXCHANGE = Habit(
    "exchange",
    "Exchange a bad rack",
    "You kept a rack that was better exchanged",
    "When you can score only a few points and would still hold bad tiles, exchange them.",
    "Would new tiles be worth more than a score?",
)
TURN = Habit(
    "turn",
    "Do not give up a turn",
    "You gave up a turn when you could have scored",
    "Even a short word scores, and brings new tiles.",
    "There is a word to play.",
)
PHONY = Habit(
    "phony",
    "Play words that you are sure of",
    "You played a word that is not in the list",
    "When a safe word scores nearly as much, play that.",
    "Play a word that you are sure of.",
)
CHALLENGE = Habit(
    "challenge",
    "Know when to challenge",
    "You misjudged the other player's word",
    "Read every word that a play makes, short ones too, and weigh what a wrong challenge costs.",
    "Look at all the words that the last play made. Are they good?",
)
ENDGAME = Habit(
    "endgame",
    "Plan the last turns",
    "You went wrong in the last turns",
    "Once the bag is empty, the unseen tiles are the other rack. Plan to go out first.",
    "The unseen tiles tell you what can come next. Who goes out first?",
)
SCORELESS = Habit(
    "scoreless",
    "Watch the scoreless turns",
    "You misjudged how scoreless turns would end the game",
    "Six in a row end it, and each player loses the value of their rack. Work out who would win.",
    "One or two more turns without a score end the game. Who would win?",
)
HABITS = (
    *(BINGO, SCORING, PARALLEL, BLANK, ESS, VOWELS, TWINS),
    *(AWKWARD, TRIPLE, EXCHANGE, TURN, PHONY, CHALLENGE, ENDGAME, SCORELESS),
)
