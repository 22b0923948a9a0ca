"""A whole tournament on real processes, which may be killed, and an audit of what was stored."""

import asyncio
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from sqlalchemy import select

from durak_bot.sandbox import Group, Limits, Sandbox, User
from durak_bot.store import Database, ratings, schema, tournaments
from durak_bot.store.documents import decode
from durak_bot.store.tables import TableRow
from durak_bot.store.urls import parse_database_url
from durak_bot.table.phases import Ended, Status
from durak_bot.table.rating import FIRST_NUMBER, Career
from durak_bot.table.verdict import verdict
from durak_bot.tournament.state import Tournament

from . import players
from .audit import logged_errors
from .crowd import STALL_SECONDS, TAP_AGAIN_SECONDS
from .harness import NO_LIMITS, BotProcess
from .workers import two_workers

# At the slow pace that is 40 s a move, and a break of 2 s.
_CLOCKS = {"turn_seconds": 4, "throw_in_seconds": 4}
_TAPS_A_PERSON_A_ROUND = 7  # under the true figure, so that the kills are spent in time


@dataclass(frozen=True)
class Options:
    people: int = 24
    rounds: int = 3
    deck: int = 36
    kills: int = 0
    workers: int = 1
    limits: bool = False
    seed: int = 1


@dataclass
class Outcome:
    options: Options
    tournament: Tournament
    tables: list[Ended]
    careers: dict[int, Career | None]
    posted: int  # the bot's messages in the group, from the command on
    floods: int
    exit_codes: list[int]
    log: str

    def violations(self) -> list[str]:
        """Each begins with the name of the promise that it breaks."""
        crashes = [code for code in self.exit_codes if code != -signal.SIGKILL]
        return [
            *self._rounds(),
            *self._counts(),
            *(f"clocks: {line}" for line in self.log.splitlines() if "ran out of time" in line),
            *logged_errors(self.log, database_fails=False),
            *(f"process: a worker ended by itself with code {code}" for code in crashes),
        ]

    def _rounds(self) -> Iterator[str]:
        dealt = Counter((t.kind.round, seat.key) for t in self.tables for seat in t.seats)
        for number in range(1, self.options.rounds + 1):
            for key in range(self.options.people):
                if (times := dealt[number, key]) != 1:
                    yield f"rounds: entrant {key} was dealt round {number} {times} times"
        for table in self.tables:
            if table.status != Status.FINISHED or table.kind.round > self.options.rounds:
                yield f"rounds: table {table.id} of round {table.kind.round} is {table.status}"

    def _counts(self) -> Iterator[str]:
        for entrant in self.tournament.entrants:
            own = [(t, seat) for t in self.tables for seat in t.seats if seat.key == entrant.key]
            earned = sum(verdict(table)[table.position(seat)].points for table, seat in own)
            if (entrant.games, entrant.points) != (len(own), earned):
                yield f"points: entrant {entrant.key} has {entrant.points}, and earned {earned}"
            told = [dict(table.ratings)[entrant.key].number for table, _ in own]
            career = self.careers[entrant.person.id]
            if career is None or career.history != (FIRST_NUMBER, *told):
                yield f"ratings: entrant {entrant.key} was told {told}, and has {career}"


class _Evening:
    def __init__(self, tg: Sandbox, options: Options) -> None:
        self._tg = tg
        self._options = options
        self._rng = Random(options.seed)
        self.people = [tg.add_user(f"P{number:02}") for number in range(options.people)]
        self.group: Group = tg.add_group("Club", self.people)
        self.taps = 0
        self.posted_before = 0

    def posted(self) -> int:
        return sum(message.from_bot for message in self.group.history) - self.posted_before

    def is_over(self) -> bool:
        return any(message.photo for message in self.group.bot_messages)

    async def play(self) -> None:
        host, group, options = self.people[0], self.group, self._options
        group.add_bot(host)
        for person in self.people:
            person.say(person.chat, "/start")
        await self._until(lambda: group.bot_messages and all(map(players.hand, self.people)))
        self.posted_before = self.posted()
        host.say(group, f"/tournament {options.deck} slow {options.rounds} rounds")
        await self._until(lambda: players.with_button(group, "Start"))
        sign_up = players.with_button(group, "Start")
        for person in self.people[1:]:
            await person.tap(sign_up, "Join")
        await self._until(lambda: f"{options.people} of" in sign_up.text)
        host.tap(sign_up, "Start")
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(self._play_hands(person)) for person in self.people]
            while not self.is_over():
                taps = self.taps
                await self._until(lambda taps=taps: self.taps > taps or self.is_over())
            for task in playing:
                task.cancel()

    async def kill_at_random(self, workers: Sequence[BotProcess]) -> list[int]:
        """Counted in taps, so that a slow machine sees the same run, slowly."""
        options, exit_codes = self._options, []
        taps = options.people * options.rounds * _TAPS_A_PERSON_A_ROUND * options.deck // 36
        for moment in sorted(self._rng.sample(range(1, taps), options.kills)):
            at_least = max(moment, self.taps + 1)
            await self._tg.until(lambda n=at_least: self.taps >= n or self.is_over(), timeout=None)
            if self.is_over():
                break
            await asyncio.sleep(self._rng.uniform(0, 0.05))
            exit_codes.append(await (worker := self._rng.choice(workers)).kill())
            await worker.start()
        return exit_codes

    async def _play_hands(self, person: User) -> None:
        # With limits on, a quicker tap would be skipped as the second half of a double one.
        thought = (0.6, 1.5) if self._options.limits else (0, 0.05)
        while True:
            await person.chat.until(lambda: players.is_asked(person), timeout=None)
            await asyncio.sleep(self._rng.uniform(*thought))
            if players.is_asked(person):
                message = players.hand(person)
                seen, tap = message.content, person.tap(message, players.pick(message, self._rng))
                with suppress(TimeoutError):
                    await tap.wait(TAP_AGAIN_SECONDS)
                    self.taps += 1
                    await person.chat.until(
                        lambda seen=seen: players.hand(person).content is not seen,
                        timeout=TAP_AGAIN_SECONDS,
                    )

    async def _until(self, holds: Callable[[], object]) -> None:
        await self._tg.until(holds, timeout=STALL_SECONDS)


async def run(options: Options, folder: Path, database_url: str) -> Outcome:
    """Two workers need PostgreSQL."""
    settings = _CLOCKS if options.limits else _CLOCKS | NO_LIMITS | {"computer_delay_seconds": 0.05}
    async with AsyncExitStack() as stack:
        limits = Limits() if options.limits else Limits.none()
        tg = await stack.enter_async_context(Sandbox(limits=limits, log_calls=False))
        if options.workers == 2:
            pair = await stack.enter_async_context(two_workers(tg, folder, database_url, settings))
            workers = list(pair.by_port.values())
        else:
            bot = BotProcess(tg, folder, database_url=database_url, **settings)
            workers = [await stack.enter_async_context(bot)]
        evening = _Evening(tg, options)
        async with asyncio.TaskGroup() as tasks:
            killing = tasks.create_task(evening.kill_at_random(workers))
            await evening.play()
        return Outcome(
            options,
            *await _stored(database_url, evening),
            evening.posted(),
            tg.counts.of(status=429),
            killing.result(),
            "".join(worker.log for worker in workers),
        )


async def _stored(
    database_url: str, evening: _Evening
) -> tuple[Tournament, list[Ended], dict[int, Career | None]]:
    async with Database.connect(parse_database_url(database_url)) as db, db.read() as connection:
        rows = await connection.execute(select(schema.tables).order_by(schema.tables.c.id))
        return (
            await tournaments.find(connection, *await tournaments.ids(connection)),
            [decode(TableRow(*row)) for row in rows],
            {p.id: await ratings.find(connection, evening.group.id, p.id) for p in evening.people},
        )
