"""Databases to start from: games at every stage, and a long history."""

import sqlite3
from contextlib import closing

from durak_bot.service import locking
from durak_bot.service.actions import Service, action
from durak_bot.service.people import groups
from durak_bot.service.requests import submit
from durak_bot.service.seating import opening
from durak_bot.service.timing import Timing
from durak_bot.store import Database
from durak_bot.table import flow
from durak_bot.table.requests import DealCards, Join
from durak_bot.table.rights import Actor, Membership
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue

MOST_MOVES_MADE = 70
GAMES_A_GROUP = 20


async def seed_games(path, crowd, to_the_end=False):
    """A game for each table, some way in, so that a short run sees games end as well as begin."""
    async with Database.open(str(path)) as database:
        service = Service(database, Timing(), rng=crowd.rng)
        for company in crowd.tables:
            table = await deal(service, company)
            last = float("inf") if to_the_end else crowd.rng.randrange(MOST_MOVES_MADE)
            await service.perform(_play_on(table.id, last, to_the_end))


async def deal(service, company):
    venue = Venue(company.group.id, title=company.group.title)
    people = [Person(person.id, person.name) for person in company.people]
    await service.perform(groups.welcome(venue))
    for person in people:
        await service.perform(locking.sign_up(Actor(person)))
    host, *guests = (Actor(p).in_group(venue.group_id, Membership.MEMBER) for p in people)
    lobby = (await service.perform(opening.open_table(host, venue, {}))).table
    for guest in guests:
        await submit(service, guest, Join(lobby.id))
    return await submit(service, host, DealCards(lobby.id, without_unconfirmed=False))


@action
async def _play_on(work, table_id, last_move, to_the_end):
    table = await work.table(table_id)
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
