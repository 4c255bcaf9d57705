"""Each untried cell's chance of a hit, and the bots, hints and judgements made from it."""
