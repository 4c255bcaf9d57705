"""How a review of Scrabble words its figures, and the codes of its levels and decks."""

from tilenook.game_parts import Column, Units

COST_OF_A_POINT = 0.5
"""In an even game, a point is worth about half a percent of the chance of winning."""
EVERYDAY, EXPERT = "everyday", "expert"
LEVELS = {
    EVERYDAY: "You are held only to everyday words.",
    EXPERT: "You are held to every word in the list.",
}
MISSED_WORDS, TWO_LETTERS = "missed-words", "two-letter-words"
DECKS = {MISSED_WORDS: "Words that you missed", TWO_LETTERS: "The two-letter words"}

UNITS = Units(
    columns=(
        Column("Score", "score"),
        Column("Keeps", "leave"),
        Column("Value", "value", "{:.1f}"),
        Column("Wins", "win", "{:.0%}"),
        Column("Meaning", "definition", is_long=True),
    )
)
