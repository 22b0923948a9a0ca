"""The service on a clock that stands still, with the least that a front end has to do."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

import pytest

from durak_bot.rules import parse_move
from durak_bot.service import background, locking, queries, requests
from durak_bot.service.actions import Service
from durak_bot.service.people import stats
from durak_bot.service.playing import clocks, moves
from durak_bot.service.seating import invitations, opening
from durak_bot.service.tickets import Ticket
from durak_bot.service.timing import Timing
from durak_bot.service.tournaments import entering
from durak_bot.service.tournaments.entering import When
from durak_bot.store import tables
from durak_bot.table.clock import Shown
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import DealCards, Join, Play
from durak_bot.table.rights import Actor, Membership
from durak_bot.table.seats import Person
from durak_bot.tournament.requests import Enter
from tests.rules.book import position
from tests.table.tables import FAMILY, NAMES, with_position

MUM, DAD, IRA, OLEG, NINA = PEOPLE = [Actor(Person(n, name)) for n, name in enumerate(NAMES[:5], 1)]


class Club:
    def __init__(self, database):
        self.now = 1000.0
        self.service = Service(database, Timing(computer_delay=0), lambda: self.now, Random(1))
        self.perform = self.service.perform
        self.memberships = {}  # by group and person, for whoever is not just a member
        self.service.directory = self._membership

    async def _membership(self, group_id, person_id, _was_seen):
        return self.memberships.get((group_id, person_id), Membership.MEMBER)

    async def submit(self, actor, request, action_id=None):
        return await requests.submit(self.service, actor, request, action_id)

    async def at(self, venue, actor):
        """The actor, with their standing in that group looked up."""
        return await requests.with_membership(self.service, actor, venue)

    async def open(self, host, *guests, venue=None, **rules):
        """A lobby with these people in it."""
        if venue is None:
            table, _ = await self.perform(invitations.open_lobby(host))
            for guest in guests:
                table, _ = await self.perform(invitations.accept(guest, Ticket(table.id, True)))
            return table
        opened = await self.perform(opening.open_table(await self.at(venue, host), venue, rules))
        table = opened.table
        for guest in guests:
            table = await self.submit(guest, Join(table.id))
        return table

    async def deal(self, *actors, venue=None, game=None):
        """A game among these people, with this position on the table if one is given."""
        for actor in actors:
            await self.perform(locking.sign_up(actor))
        table = await self.open(*actors, venue=venue)
        table = await self.submit(actors[0], DealCards(table.id, without_unconfirmed=False))
        return await self.arrange(game, table.id) if game else table

    async def tournament(self, host, *others, venue=FAMILY, rounds=3, wait=0, when=None, **rules):
        """A sign-up with these people in it."""
        host = await self.at(venue, host)
        tournament, *_ = await self.perform(
            entering.open_tournament(host, venue, rules, rounds, when or When(wait))
        )
        for actor in others:
            tournament = await self.submit(actor, Enter(tournament.id))
        return tournament

    async def lose(self, fool, table_id=1):
        """End a game with one bout, after which this person is left with the cards."""
        table = await self.table(table_id)
        count, loser = len(table.seats), table.position(fool.seat_at(table))
        leader = (loser - 1) % count
        hands = [{loser: "6H 7D", leader: "AC"}.get(seat, "") for seat in range(count)]
        await self.arrange(position(*hands, attacker=leader), table_id)
        for actor in (Actor(seat.person) for seat in table.people):
            await self.perform(moves.attend(actor, table_id))
        await self.play(Actor(table.seats[leader].person), "attack AC", table_id=table_id)
        return await self.play(fool, "take", table_id=table_id)

    async def arrange(self, game, table_id=1):
        async def action(work):
            return await work.save(with_position(await work.table(table_id), game, work.play_time))

        return await self.perform(action)

    async def table(self, table_id=1):
        return await queries.table(self.service, table_id)

    async def play(self, actor, move, action_id=None, table_id=1):
        game = (await self.table(table_id)).game
        move = parse_move(move) if isinstance(move, str) else move
        play = Play(table_id, game.bout, len(game.table_cards), move)
        return await self.submit(actor, play, action_id)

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


async def refusal(attempt):
    """Why it is refused."""
    with pytest.raises(Refusal) as caught:
        await attempt
    return caught.value.cause


async def until(news, holds):
    """The first item of the feed of which this holds."""
    async with asyncio.timeout(30):
        while not holds(item := await news.get()):
            pass
    return item
