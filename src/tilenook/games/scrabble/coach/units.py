"""How a review of Scrabble words its figures, and the codes of its levels and decks."""

from tilenook.coach_part import Column, Units
from tilenook.core import words
from tilenook.core.language import N_

COST_OF_A_POINT = 0.5
"""In an even game, a point is worth about half a percent of the chance of winning."""
EVERYDAY, EXPERT = "everyday", "expert"
LEVELS = {
    EVERYDAY: N_("You are held only to everyday words, and to those that you have learned."),
    EXPERT: N_("You are held to every word in the list."),
}
TWO_LETTERS = "two-letter-words"
DECKS = {**words.DECKS, TWO_LETTERS: N_("The two-letter words")}

UNITS = Units(
    columns=(
        Column(N_("Score"), "score", brief=N_("score {cell}")),
        Column(N_("Keeps"), "leave", brief=N_("keeps {cell}")),
        Column(N_("Value"), "value", "{:.1f}", N_("value {cell}")),
        Column(N_("Wins"), "win", "{:.0%}", N_("wins {cell}")),
        Column(N_("Meaning"), "definition"),
    ),
    key=N_(
        "Keeps is what stays on the rack. Value is the score, plus what those tiles and the board "
        "are worth on later turns. Once the bag is empty, it is the final lead. "
        "A move costs the gap between its value and the best."
    ),
)
