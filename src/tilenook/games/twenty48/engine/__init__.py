"""Expectimax over a learned n-tuple network."""
