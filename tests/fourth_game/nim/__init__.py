"""Nim: take a few sticks from a heap, and whoever takes the last one wins."""
