"""The service on a clock that stands still, with the least that a front end has to do."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from durak_bot.rules import Rules, parse_move
from durak_bot.service import background, locking, queries
from durak_bot.service.actions import Service
from durak_bot.service.people import stats
from durak_bot.service.playing import clocks, moves
from durak_bot.service.seating import opening
from durak_bot.service.timing import Timing
from durak_bot.store import tables
from durak_bot.table.clock import Pace, Shown
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from durak_bot.table.venue import Origin
from tests.table.tables import with_position

MUM, DAD, IRA = (Actor(Person(n, name)) for n, name in enumerate(("Mum", "Dad", "Ira"), 1))


class Club:
    def __init__(self, database):
        self.now = 1000.0
        self.service = Service(database, Timing(computer_delay=0), lambda: self.now, Random(1))
        self.perform = self.service.perform

    async def deal(self, *actors, venue=None, game=None):
        """A game among these people, with this position on the table if one is given."""
        for actor in actors:
            await self.perform(locking.sign_up(actor))
        company = [actor.person for actor in actors]
        start = opening.start_table(company, Rules(), Pace.NORMAL, venue, Origin.QUEUE)
        table = await self.perform(start)

        async def arrange(work):
            return await work.save(with_position(await work.table(table.id), game, work.play_time))

        return await self.perform(arrange) if game else table

    async def table(self, table_id=1):
        return await queries.table(self.service, table_id)

    async def play(self, actor, move, action_id=None, table_id=1):
        game = (await self.table(table_id)).game
        move = parse_move(move) if isinstance(move, str) else move
        action = moves.play(actor, table_id, game.bout, len(game.table_cards), move)
        return await self.perform(action, action_id)

    async def show_turns(self, table):
        turns = {seat.key: turn for seat in table.seats if (turn := table.turn_of(seat))}
        shown = {(table.id, key): Shown(turn.id, self.now) for key, turn in turns.items()}
        await self.perform(clocks.report_shown(shown))

    async def log(self, table_id=1):
        async with self.service.database.read() as connection:
            return await tables.move_log(connection, table_id)

    async def score(self, actor):
        """(games, times the fool, forfeits)"""
        scores = await stats.scores_of(self.service, actor.person, None)
        return tuple(
            sum(getattr(s, name) for s in scores) for name in ("games", "fools", "forfeits")
        )

    def let_pass(self, seconds):
        self.now += seconds
        self.service.alarms.ring()

    @asynccontextmanager
    async def running(self):
        """Runs the service's own loops. Yields a queue of all that the feed tells."""

        async def all_is_heard(_table):
            return self.now

        news = asyncio.Queue()
        with self.service.feed.followed_by(news.put_nowait):
            async with asyncio.TaskGroup() as tasks:
                loops = tasks.create_task(background.run(self.service, all_is_heard, {}))
                yield news
                loops.cancel()


async def until(news, holds):
    """The first item of the feed of which this holds."""
    async with asyncio.timeout(30):
        while not holds(item := await news.get()):
            pass
    return item
