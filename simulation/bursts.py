"""Crowds that come all at once in a chaos run. Each must be answered, and none refused."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp

from durak_bot.language.words import words_for
from durak_bot.sandbox import Sandbox, User

from .crowd import STALL_SECONDS
from .live_players import LivePage

SECONDS_BETWEEN = (10.0, 40.0)
COMMANDS, PAGES = 150, 100
REFUSALS = [words_for("en").plain(key) for key in ("no-try-again", "no-fault")]


@dataclass
class Bursts:
    tg: Sandbox
    rng: random.Random
    live_url: str | None
    count: int = 0
    violations: list[str] = field(default_factory=list)

    async def run(self, is_enough: Callable[[], bool]) -> None:
        while not is_enough():
            people = [self.tg.add_user("Visitor", started=True) for _ in range(COMMANDS)]
            visitors = people[:PAGES] if self.live_url else []
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                visits = (self._sign_in(session, person) for person in visitors)
                await asyncio.gather(*map(self._command, people), *visits)
            self.count += 1
            with suppress(TimeoutError):
                await self.tg.until(is_enough, timeout=self.rng.uniform(*SECONDS_BETWEEN))

    async def _command(self, person: User) -> None:
        person.say(person.chat, "/games")
        try:
            await person.chat.until(lambda: person.chat.bot_messages, timeout=3 * STALL_SECONDS)
        except TimeoutError:
            self.violations.append(f"burst: {person.id} got no answer")
        if any(message.text in REFUSALS for message in person.chat.bot_messages):
            self.violations.append(f"burst: {person.id} was refused")

    async def _sign_in(self, session: aiohttp.ClientSession, person: User) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(STALL_SECONDS):
                while True:
                    with suppress(aiohttp.ClientError, ConnectionError):
                        async with LivePage.open(session, person.launch(self.live_url)) as page:
                            if page.farewell or not page.is_closed:
                                break
                    await asyncio.sleep(self.rng.uniform(0.2, 1))
                if page.farewell is None:
                    return
        self.violations.append(f"burst: the page of {person.id} did not get in")
