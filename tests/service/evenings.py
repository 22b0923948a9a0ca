"""Whole games of every kind, drawn by lot, with all the ways in which people leave them."""

from dataclasses import replace
from random import Random

from durak_bot.rules import Rules
from durak_bot.table import flow, moves, passing, starting, timeouts
from durak_bot.table.clock import Pace, Shown
from durak_bot.table.kinds import StrangersTable, TournamentTable
from durak_bot.table.phases import Playing
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin, Venue
from tests.table.tables import LIMITS, NAMES

KINDS = ("group", "friends", "strangers", "tournament", "computers", "teams")
# With their weights.
MISHAPS = {
    "give up": 2,
    "block": 1,
    "erase": 1,
    "ban": 1,
    "sleep": 6,
    "return": 2,
    "kick": 8,
    "stop": 4,
}


def dealt(seed):
    """Each seed has people and a group of its own."""
    rng, kind = Random(seed), KINDS[seed % len(KINDS)]
    count = {"strangers": 2, "teams": rng.choice((4, 4, 6))}.get(kind) or rng.choice((2, 3, 4, 5))
    seats = [Seat(i, Person(10 * seed + i + 1, NAMES[i], reachable=True)) for i in range(count)]
    if kind == "computers":
        seats[-1] = Seat(count - 1, level="normal")
    rules = Rules(24 if count <= 4 else 36, teams=kind == "teams", transfer=rng.random() < 0.3)
    return starting.start(
        seats,
        replace(rules, draws=rng.random() < 0.8),
        rng.choice((Pace.NORMAL, Pace.NORMAL, Pace.DAY)),
        None if kind in ("friends", "strangers") else Venue(-1 - seed),
        Origin.QUEUE,
        0,
        rng,
        kind={"strangers": StrangersTable(), "tournament": TournamentTable(1, 1, 1, 1e12)}.get(
            kind
        ),
    )


def step(table, asleep=frozenset()):
    """One move, the same each time. Whoever is `asleep` lets the clock run out."""
    rng = Random(0)
    if table.is_paused:
        return timeouts.abandon(table)
    position = table.game.waiting_for[0]
    seat, turn = table.seats[position], table.players[position].turn
    if turn and position in asleep and table.has_clock:
        table = timeouts.start_clocks(table, {seat.key: Shown(turn.id, 0)}, 0)
        table = timeouts.check(table, LIMITS, 1000, 0, rng)
    else:
        if turn:
            table, _ = moves.attend(table, seat.person, 0)
        move = flow.quick_move(table, position, rng)
        table = flow.play(table, position, move, 0, rng, by_person=bool(turn))
    return passing.schedule(table, 0, LIMITS, 0, rng) if isinstance(table, Playing) else table


def played_on(table, asleep=frozenset(), steps=10_000):
    for _ in range(steps):
        if not table.is_open:
            break
        table = step(table, asleep)
    return table
