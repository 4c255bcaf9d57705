"""The word-game engine. docs/scrabble-engine.md explains how the parts fit."""
