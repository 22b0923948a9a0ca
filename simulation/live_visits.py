"""A chaos player's spells at the live table, on a connection that they do not spare."""

import asyncio
import random
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp

from durak_bot.sandbox import User

from .live_players import LivePage, move_request, pick_move

RETRY_SECONDS = 0.2
LONGEST_THOUGHT_SECONDS = 0.1
MISCHIEF_SHARE = 0.2


@dataclass
class SentMove:
    kind: str  # honest, double, cut, stale or forged
    user: User
    request: dict
    answers: list[str] = field(default_factory=list)  # "done" or "refused", for each sending


class Visitor:
    """Like the page, it sends a move again, with its id, until the move is answered."""

    def __init__(
        self, user: User, url: str, rng: random.Random, record: list[SentMove], patience: float
    ) -> None:
        self._user, self._url, self._rng = user, url, rng
        self._record, self._patience = record, patience
        self._sent: list[SentMove] = []
        self._unanswered: SentMove | None = None

    async def play(self, moves: int) -> None:
        """Until so many more are made, or the game is over. Raises TimeoutError on a stall."""
        enough = len(self._sent) + moves
        async with aiohttp.ClientSession() as session, asyncio.timeout(self._patience) as stall:

            def note_life(frame: dict) -> None:
                if frame["type"] == "state" and frame["frame"] > 1 and not stall.expired():
                    stall.reschedule(asyncio.get_running_loop().time() + self._patience)

            while True:
                with suppress(aiohttp.ClientError, ConnectionError):
                    async with LivePage.open(session, self._url, listener=note_life) as page:
                        return await self._stay(page, enough)
                await asyncio.sleep(RETRY_SECONDS)

    async def _stay(self, page: LivePage, enough: int) -> None:
        await page.until(lambda: page.state, None)
        while True:
            if self._unanswered:
                await self._deliver(page, self._unanswered)
                self._unanswered = None
            if len(self._sent) >= enough:
                return await page.hide()
            await page.until(
                lambda: page.state["task"] or page.state["result"] or _away(page), None
            )
            if page.state["result"]:
                return None
            if _away(page):
                await page.ask({"type": "back", "table": page.state["table"]}, None)
            else:
                await self._move(page)

    async def _move(self, page: LivePage) -> None:
        rng, kind = self._rng, "honest"
        request = move_request(page.state, pick_move(page.state, rng))
        await asyncio.sleep(rng.uniform(0, LONGEST_THOUGHT_SECONDS))
        if self._sent and rng.random() < MISCHIEF_SHARE:
            kind = rng.choice(("double", "cut", "stale", "forged"))
        if kind == "stale":
            request = rng.choice(self._sent[-12:]).request
        elif kind == "forged":
            request |= rng.choice([{"table": rng.randint(1, 50)}, {"move": "attack AS"}])
        sent = self._unanswered = SentMove(kind, self._user, request | {"id": secrets.token_hex(8)})
        self._sent.append(sent)
        self._record.append(sent)
        if kind == "double":
            await self._deliver(page, sent)
        elif kind == "cut":
            await page.send(sent.request)
            raise ConnectionResetError

    async def _deliver(self, page: LivePage, sent: SentMove) -> None:
        while (answer := await page.ask(sent.request, None))["type"] == "later":
            await asyncio.sleep(RETRY_SECONDS)
        sent.answers.append(answer["type"])


def _away(page: LivePage) -> bool:
    return page.state["standing"] == "away"
