"""Trying mistakes again, and learning words."""
