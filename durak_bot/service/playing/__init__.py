"""Actions during a game: moves, departures, clocks and the computer."""
