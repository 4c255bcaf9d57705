"""Games whose players are in different programs."""
