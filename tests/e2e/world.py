"""The real bot on the sandbox, in this process, with the steps that most tests begin with."""

import asyncio
import random
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import replace

import aiohttp

from durak_bot.app import open_bot
from durak_bot.chat.intake.parsing import UpdateParser
from durak_bot.chat.registry import COMMANDS
from durak_bot.chat.tuning import Tuning
from durak_bot.config import Settings
from durak_bot.rules import Record, parse_move
from durak_bot.service import queries
from durak_bot.service.timing import Timing
from durak_bot.store import Database, inbox, tables
from durak_bot.store.urls import parse_database_url
from simulation import players
from tests.table.tables import with_position

NAMES = (
    *("Mum", "Dad", "Ira", "Oleg", "Nina", "Petro", "Anna", "Yuri", "Zoe"),
    *("Lena", "Ivan", "Olga", "Taras", "Vera", "Boris", "Dina", "Gleb", "Rita"),
)
PATIENT = Timing(turn=3600, throw_in=3600, computer_delay=0)


async def eventually(check, timeout=30):
    """The first true value of an async check on something that announces no change."""
    async with asyncio.timeout(timeout):
        while not (value := await check()):
            await asyncio.sleep(0.01)
    return value


class World:
    def __init__(self, tg, database_url):
        self.tg = tg
        self.database_url = database_url
        self.rng = random.Random(1)
        self.bot = None
        self.expects_errors = False
        # The seams. The first two can be changed while the bot runs.
        self.now = time.time
        self.tuning = Tuning(ring_after=3600, ids_a_second=0)
        self.timing = PATIENT
        self.thinker = None
        self._deals = random.Random(2)
        self._stack = AsyncExitStack()

    async def start(self, timing=None, **settings):
        """Limits are lifted and clocks are long, unless `timing` or `settings` say otherwise."""
        settings.setdefault("double_tap_seconds", 0)
        settings = Settings.for_sandbox(self.tg.url, self.tg.token, self.database_url, **settings)
        opening = open_bot(
            settings,
            replace(self.timing, **(timing or {})),
            self._deals,
            clock=lambda: self.now(),
            tuning=self.tuning,
            thinker=self.thinker,
        )
        self.bot = await self._stack.enter_async_context(opening)
        self._running = asyncio.create_task(self.bot.run())
        self._stack.push_async_callback(self._end)

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, timing=None, **settings):
        await self.stop()
        await self.start(timing, **settings)

    async def _end(self):
        self._running.cancel()
        with suppress(asyncio.CancelledError):
            await self._running

    @contextmanager
    def tuned(self, **changes):
        before = {name: getattr(self.tuning, name) for name in changes}
        for name, value in changes.items():
            setattr(self.tuning, name, value)
        try:
            yield
        finally:
            for name, value in before.items():
                setattr(self.tuning, name, value)

    async def quiet(self):
        """Wait until the bot has handled every update and sent all that it may."""
        bot = self.bot

        async def is_quiet():
            if self._running.done():
                self._running.result()
            sender = bot.election.sender
            busy = bot.dispatcher.is_busy or bot.answers.is_busy or not sender or sender.is_busy
            return not (busy or bot.service.is_busy or self.tg.pending_updates)

        await eventually(is_quiet)

    async def say(self, user, chat, text, **options):
        """Send a message. Returns the bot's newest message in that chat once all is quiet."""
        user.say(chat, text, **options)
        await self.quiet()
        return chat.last

    async def tap(self, user, message, button):
        """Tap a button. Returns the answer once all is quiet."""
        answer = await user.tap(message, button)
        await self.quiet()
        return answer

    async def family(self, count, started=True, **group_options):
        """A group with the bot in it, and its people. The first is its admin."""
        people = [self.tg.add_user(name, started=started) for name in NAMES[:count]]
        for person in people if started else ():
            person.say(person.chat, "/start")
        group = self.tg.add_group("Family", people, **group_options)
        group.add_bot(people[0])
        await self.quiet()
        return group, people

    async def seat(self, group, people, words="", topic=None):
        """Open a table, the first person hosting. Returns the lobby."""
        people[0].say(group, f"/durak@{self.tg.bot_username} {words}".strip(), topic=topic)
        for person in people[1:]:
            person.say(group, f"/join@{self.tg.bot_username}", topic=topic)
        await self.quiet()
        return players.with_button(group, "Deal")

    async def game(self, count, words="", **group_options):
        """A group whose people have just been dealt their cards, seated in order."""
        group, people = await self.family(count, **group_options)
        await self.tap(people[0], await self.seat(group, people, words), "Deal")
        return group, people

    async def play_out(self, people, **options):
        """Returns each player's last hand."""
        playing = (players.play_to_the_end(person, self.rng, **options) for person in people)
        last_hands = await asyncio.gather(*playing)
        await self.quiet()
        return last_hands

    async def step(self, people):
        """One tap by somebody whom the game is waiting for."""
        person = next(filter(players.is_asked, people))
        message = players.hand(person)
        return await self.tap(person, message, players.pick(message, self.rng))

    async def table(self, table_id=1):
        return await queries.table(self.bot.service, table_id)

    async def row(self, table_id=1):
        async with self.bot.service.database.read() as connection:
            return await tables.find(connection, table_id)

    async def move_log(self, table_id=1):
        async with self.bot.service.database.read() as connection:
            return await tables.move_log(connection, table_id)

    async def replayed(self, table_id=1):
        """The game that the table's deck and move log lead to."""
        table, log = await self.table(table_id), await self.move_log(table_id)
        moves = tuple((entry.seat, parse_move(entry.move)) for entry in log)
        deck, last_fool = table.deal.deck, table.deal.last_fool
        *_, game = Record(len(table.seats), table.rules, deck, moves, (), last_fool).positions()
        return game

    async def edit(self, change, table_id=1):
        """Store what `change` makes of a table."""

        async def action(work):
            await work.save(change(await work.table(table_id)))

        await self.bot.service.perform(action)

    async def arrange(self, game, table_id=1):
        now = self.bot.service.clock.play_time()
        await self.edit(lambda table: with_position(table, game, now), table_id)
        await self.quiet()

    async def fetch_and_die(self):
        """Store and confirm the waiting updates, as a bot does just before it is killed."""
        tg, url = self.tg, f"{self.tg.url}/bot{self.tg.token}/getUpdates"
        await self.store_updates(tg.pending_updates)
        async with aiohttp.request("POST", url, json={"offset": tg.updates[-1]["update_id"] + 1}):
            pass

    async def store_updates(self, updates, age=0):
        """Put updates in the inbox, unknown to any bot."""
        parser = UpdateParser(self.tg.bot_id, self.tg.bot_username, COMMANDS)
        arrivals = [
            inbox.Arrival(update.update_id, update.chat_id, update.encode(), self.now() - age)
            for update in map(parser.parse, updates)
        ]
        url = parse_database_url(self.database_url)
        async with Database.connect(url) as database, database.write() as connection:
            await inbox.add(connection, arrivals)
