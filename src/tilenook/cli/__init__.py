"""Argument parsing, and nothing else."""
