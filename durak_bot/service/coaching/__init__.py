"""Hints during a game, its record and reviews afterwards, and puzzles."""
