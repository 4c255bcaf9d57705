"""What the games and the screens share of Textual: colours, a canvas and a board's duties."""
