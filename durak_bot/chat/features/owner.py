"""The owner's commands."""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from durak_bot.language.words import Markup, Words, escape, words_for, yes_no
from durak_bot.screens.names import TITLE_LENGTH, inert, tidy
from durak_bot.service.actions import Service
from durak_bot.service.admin import bans, maintenance, usage
from durak_bot.service.scheduling import Job
from durak_bot.table.refusals import Refusal

from ..causes import ChatCause
from ..content import Content, paragraphs
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import (
    Listed,
    on_command,
    on_job,
)

BANS_LISTED = 100
_SWITCH = {"": None, "on": True, "off": False}
_BAR_LENGTH = 8
_EIGHTHS = " ▏▎▍▌▋▊▉"
_DAY_SECONDS = 86_400


@dataclass(frozen=True)
class WatchLastGames(Job):
    kind = "watch-last-games"

    since: float
    owner_id: int
    language: str


def chart(
    words: Words,
    days: Sequence[tuple[int, int, int, int]],
    regulars: Sequence[tuple[int, str, int]],
) -> Content:
    """A day is its number, people, groups and games. A regular is an id, a name and games."""
    most = max(1, *(games for *_, games in days))
    rows = [
        f"{time.strftime('%m-%d', time.gmtime(day * _DAY_SECONDS))} "
        f"{people:4} {groups:4} {games:5} {_bar(games / most)}".rstrip()
        for day, people, groups, games in days
    ]
    lines = [
        f"<code>{chat_id}</code> {escape(inert(tidy(name, TITLE_LENGTH)))}: {games}"
        for chat_id, name, games in regulars
    ]
    table = "\n".join(rows)
    busiest = [words.html("usage-busiest"), *lines] if lines else []
    return Content(paragraphs([words.html("usage-heading"), f"<pre>{table}</pre>"], busiest))


@on_command("usage", Listed.FOR_OWNER)
async def show_usage(ctx: Context, _text: str) -> None:
    ctx.send(chart(ctx.words, *await usage.lately(ctx.service)))


@on_command("ban", Listed.FOR_OWNER)
async def ban(ctx: Context, text: str) -> None:
    if chat_id := _read_id(text):
        await ctx.perform(bans.ban(chat_id))
        ctx.say("banned", id=str(chat_id), group=yes_no(chat_id < 0))
    else:
        await _explain_bans(ctx)


@on_command("unban", Listed.FOR_OWNER)
async def unban(ctx: Context, text: str) -> None:
    if chat_id := _read_id(text):
        await ctx.perform(bans.unban(chat_id))
        ctx.say("unbanned", id=str(chat_id))
    else:
        await _explain_bans(ctx)


@on_command("maintenance", Listed.FOR_OWNER)
async def switch_maintenance(ctx: Context, text: str) -> None:
    if text.lower() not in _SWITCH:
        raise Refusal(ChatCause.ON_OR_OFF)
    watch = partial(WatchLastGames, owner_id=ctx.speaker.id, language=ctx.words.language)
    ctx.say(
        "maintenance",
        on=yes_no(await ctx.perform(maintenance.switch(_SWITCH[text.lower()], watch))),
    )


@on_job
async def watch_last_games(service: Service, sending: Sending, job: WatchLastGames) -> None:
    def tell(orders: Orders, idle_games: int | None) -> None:
        if idle_games is not None:
            text = words_for(job.language).html("maintenance-done", count=idle_games)
            orders.reply(job.owner_id, Reply("send", text))

    await sending.order_with(service, maintenance.wind_down(job.since, job), tell)


async def _explain_bans(ctx: Context) -> None:
    words, banned = ctx.words, await bans.listed(ctx.service)
    ids = Markup(" ".join(f"<code>{chat_id}</code>" for chat_id in banned[:BANS_LISTED]))
    listed = words.html("ban-list", count=len(banned), ids=ids) if banned else ""
    ctx.send(Content(paragraphs(words.html("ban-how"), listed)))


def _read_id(text: str) -> int | None:
    text = re.sub("[−–]", "-", text)
    return int(text) if re.fullmatch("-?[1-9][0-9]{0,17}", text) else None


def _bar(share: float) -> str:
    whole, part = divmod(math.ceil(share * _BAR_LENGTH * len(_EIGHTHS)), len(_EIGHTHS))
    return "█" * whole + _EIGHTHS[part]
