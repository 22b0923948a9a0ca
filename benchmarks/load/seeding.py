"""Databases to start from: games at every stage, and a long history."""

import sqlite3
from contextlib import closing

from durak_bot.service import flow, groups, lobby, persons
from durak_bot.service.authority import Actor
from durak_bot.service.timing import Timing
from durak_bot.service.work import Service
from durak_bot.store import Database
from durak_bot.store.people import Person

MOST_MOVES_MADE = 70
GAMES_A_GROUP = 20


async def seed_games(path, crowd, to_the_end=False):
    """A game for each table, some way in, so that a short run sees games end as well as begin."""
    async with Database.open(str(path)) as database:
        service = Service(database, Timing(), rng=crowd.rng)
        for company in crowd.tables:
            async with service.work() as work:
                table = await _deal(work, company)
                last = float("inf") if to_the_end else crowd.rng.randrange(MOST_MOVES_MADE)
                while table.is_open and table.move_count < last:
                    game = table.running_game
                    if not to_the_end and len(game.out) >= 2:
                        break
                    seat = table.seats[game.waiting_for[0]]
                    flow.make_move(work, table, seat, flow.quick_move(work, table, seat))
                    await flow.advance(work, table)


async def _deal(work, company):
    chat = await groups.visit(work, company.group.id, company.group.title)
    await groups.claim_greeting(work, chat)
    host, *others = [await persons.meet(work, Person(p.id, p.name), True) for p in company.people]
    table = await lobby.open_table(work, chat, None, host)
    for person in others:
        await lobby.join(work, table, person)
    await lobby.deal(work, table, Actor(host))
    return table


def multiply_history(path, games):
    """Copy the finished games, with seats and moves, until there are `games`.

    The copies stay with the measured groups and people, which is the worst case for them.
    Other groups, with people and tallies of their own, are added in proportion.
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
        ):
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(f"{n} + :shift" if n in column.split() else n for n in names)
            db.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {table}")
            shifts = [{"shift": step * copy} for copy in range(1, copies + 1)]
            db.executemany(f"INSERT INTO {table} SELECT {shifted} FROM model", shifts)
            db.execute("DROP TABLE model")
