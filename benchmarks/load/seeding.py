"""Databases to start from: games at every stage, and a long history."""

import sqlite3
from contextlib import closing

from durak_bot.rules import Rules
from durak_bot.service.actions import Service
from durak_bot.service.timing import Timing
from durak_bot.store import Database, chats, people
from durak_bot.store.chats import Chat
from durak_bot.table import flow, starting
from durak_bot.table.clock import Pace
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin, Venue

MOST_MOVES_MADE = 70
GAMES_A_GROUP = 20


async def seed_games(path, crowd, to_the_end=False):
    """A game for each table, some way in, so that a short run sees games end as well as begin."""

    async def seed(work):
        for company in crowd.tables:
            table = await deal(work, company)
            last = float("inf") if to_the_end else crowd.rng.randrange(MOST_MOVES_MADE)
            await _play_on(work, table, last, to_the_end)

    async with Database.open(str(path), is_patient=True) as database:
        await Service(database, Timing(), rng=crowd.rng).perform(seed)


async def deal(work, company):
    venue = Venue(company.group.id, title=company.group.title)
    await chats.save(work.connection, Chat(venue.group_id, venue.title, greeted=True))
    seats = [Seat(k, Person(p.id, p.name, reachable=True)) for k, p in enumerate(company.people)]
    for seat in seats:
        await people.add(work.connection, seat.person)
    now, rng = work.play_time, work.rng
    lobby = starting.start(seats, Rules(), Pace.NORMAL, venue, Origin.OPENED, now, rng)
    return await work.save(starting.deal(lobby, now, rng))


async def _play_on(work, table, last_move, to_the_end):
    while table.is_open and table.deal.move_count < last_move:
        if not to_the_end and len(table.game.out) >= 2:
            break
        position = table.game.waiting_for[0]
        table = flow.play(
            table, position, flow.quick_move(table, position, work.rng), work.play_time, work.rng
        )
    await work.save(table)


def multiply_history(path, games):
    """Copy the finished games, with seats and moves, until there are `games`.

    The copies stay with the measured groups and people, which is the worst case for them.
    Other groups, with people, tallies and ratings of their own, are added in proportion.
    """
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE tables SET settled = 1")
        (count,) = db.execute("SELECT count(*) FROM tables").fetchone()
        for table, column, copies, step in (
            ("tables", "id", games // count - 1, count),
            ("seats", "table_id", games // count - 1, count),
            ("moves", "table_id", games // count - 1, count),
            ("people", "id", games // count // GAMES_A_GROUP, 10**12),
            ("tallies", "chat_id person_id", games // count // GAMES_A_GROUP, 10**12),
            ("ratings", "scope person_id", games // count // GAMES_A_GROUP, 10**12),
            ("duels", "group_id first_id second_id", games // count // GAMES_A_GROUP, 10**12),
        ):
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(f"{n} + :shift" if n in column.split() else n for n in names)
            db.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {table}")
            shifts = [{"shift": step * copy} for copy in range(1, copies + 1)]
            db.executemany(f"INSERT INTO {table} SELECT {shifted} FROM model", shifts)
            db.execute("DROP TABLE model")
