"""Hints during a game, and its record and reviews afterwards."""
