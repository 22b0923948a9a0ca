"""All the pages of this worker, and the rounds that look in on them."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import Any

from durak_bot.service.actions import Service
from durak_bot.service.admin import bans
from durak_bot.store import StoreUnavailable
from durak_bot.table.refusals import Cause, Refusal

from .attention import Attention
from .causes import LiveCause
from .limits import SocketLimits
from .page import Page

ROUND_SECONDS = 1.0
ROUNDS_FOR_ALL = 2  # in the rounds between, only a page with a turn is looked in on


class OpenPages:
    def __init__(
        self,
        service: Service,
        attention: Attention,
        limits: SocketLimits,
        start: Callable[[Coroutine[Any, Any, None]], object],
    ) -> None:
        self._service = service
        self._attention = attention
        self._limits = limits
        self._start = start
        self._by_person: dict[int, list[Page]] = {}  # oldest first
        self._has_work = asyncio.Event()

    def __iter__(self) -> Iterator[Page]:
        return iter([page for pages in self._by_person.values() for page in pages])

    def of(self, person_ids: Iterable[int]) -> list[Page]:
        return [page for person_id in person_ids for page in self._by_person.get(person_id, ())]

    def add(self, page: Page) -> None:
        own = self._by_person.setdefault(page.actor.person.id, [])
        own.append(page)
        self._has_work.set()
        for older in own[: -self._limits.sockets_per_person]:
            older.end(Refusal(LiveCause.OPEN_ELSEWHERE))

    def remove(self, page: Page) -> None:
        own = self._by_person[page.actor.person.id]
        own.remove(page)
        if not own:
            del self._by_person[page.actor.person.id]
        self._start(self._attention.look_away(page, chat_waits=self._limits.reload))

    async def run(self) -> None:
        # Two loops, so that a slow database cannot keep a quiet page from being noticed.
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._watch_for_silence())
            tasks.create_task(self._keep_up_with_the_store())

    async def _watch_for_silence(self) -> None:
        for number in count():
            await self._has_work.wait()
            await asyncio.sleep(ROUND_SECONDS)
            moment, limits = monotonic(), self._limits
            for page in (each for each in self if each.turn or not number % ROUNDS_FOR_ALL):
                if self._attention.has_strayed(page, moment):
                    self._start(self._attention.look_away(page, moment - page.looked_at))
                elif waited := self._attention.untouched_for(page, moment):
                    page.is_unattended = True
                    self._start(self._attention.look_away(page, waited))
                if moment - page.heard_at > limits.silent:
                    page.end()
                elif moment - page.sent_at > limits.sign_of_life:
                    page.send({"type": "alive"})

    async def _keep_up_with_the_store(self) -> None:
        checked_at = monotonic()
        while await self._has_work.wait():
            await asyncio.sleep(ROUND_SECONDS)
            await self._attention.report()
            if monotonic() - checked_at > self._limits.ban_check:
                checked_at = monotonic()
                with suppress(StoreUnavailable):
                    await self._end_banned()
            if not (self._by_person or self._attention.has_unreported):
                self._has_work.clear()

    async def _end_banned(self) -> None:
        banned = set(await bans.listed(self._service)) - self._service.access.owners
        for page in self if banned else ():
            venue = page.table.venue if page.table else None
            if page.actor.person.id in banned:
                page.end(Refusal(Cause.BANNED))
            elif venue and venue.group_id in banned:
                page.end(Refusal(Cause.GROUP_BANNED))
