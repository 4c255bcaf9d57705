"""Bots against bots, in worker processes that a misbehaving bot cannot take the run down with."""
