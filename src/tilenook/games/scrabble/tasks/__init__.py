"""The word-game tasks of a programming course. Their rules are the course's, not Scrabble's."""
