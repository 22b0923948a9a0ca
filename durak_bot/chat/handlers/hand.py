"""Taps on a hand. These touch one table and nothing else: they are most of the bot's work."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from durak_bot.rules import parse_card, parse_move
from durak_bot.service import clocks, flow, play
from durak_bot.service.refusal import Refusal, StaleTap

from .request import Request

_T = TypeVar("_T")


async def move(request: Request, table_id: str, bout: str, seen: str, text: str) -> None:
    wanted = _parse(parse_move, text)
    async with _tap(request, table_id) as tap:
        play.play(request.work, tap, int(bout), int(seen), wanted)
        request.made_move = True


async def choose(request: Request, table_id: str, bout: str, text: str) -> None:
    card = _parse(parse_card, text)
    async with _tap(request, table_id) as tap:
        play.choose(tap, int(bout), card)
        await clocks.pause_for_choice(request.work, tap.table, tap.seat)


async def explain(request: Request, table_id: str, bout: str, text: str) -> None:
    card = _parse(parse_card, text)
    async with _tap(request, table_id) as tap:
        raise play.explain(tap, int(bout), card)


async def cancel(request: Request, table_id: str) -> None:
    async with _tap(request, table_id) as tap:
        tap.seat.choosing = None


async def inert(request: Request, table_id: str) -> None:
    async with _tap(request, table_id):
        pass


async def come_back(request: Request, table_id: str) -> None:
    async with _tap(request, table_id) as tap:
        play.come_back(request.work, tap)


@asynccontextmanager
async def _tap(request: Request, table_id: str) -> AsyncIterator[play.Tap]:
    """Even a refused tap is saved: it shows that the player is there."""
    work = request.work
    tap = await play.begin_tap(work, int(table_id), request.sender)
    request.speaker = tap.seat.person
    try:
        yield tap
    except Refusal as refusal:
        if isinstance(refusal, StaleTap) and request.is_private and request.message_id:
            await play.replace_spare_hand(work, tap, request.message_id)
        await flow.advance(work, tap.table)
        raise
    await flow.advance(work, tap.table)


def _parse(parse: Callable[[str], _T], text: str) -> _T:
    try:
        return parse(text)
    except ValueError:
        raise Refusal("stale") from None
