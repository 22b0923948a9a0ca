"""Teaches `master`'s networks by self-play. The games are played in C, many times faster."""
