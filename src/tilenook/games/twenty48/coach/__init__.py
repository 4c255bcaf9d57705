"""Advice for people who play 2048: grades, hints and the reasons for them."""
