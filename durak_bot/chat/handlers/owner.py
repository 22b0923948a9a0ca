"""The owner's commands. They are routed only for an owner, in private."""

import re
from dataclasses import dataclass

from durak_bot.language.words import Markup, words_for, yes_no
from durak_bot.service.actions import Service
from durak_bot.service.admin import bans, maintenance, usage
from durak_bot.service.scheduling import Job
from durak_bot.table.refusals import Refusal

from ..causes import ChatCause
from ..content import Content, paragraphs
from ..orders import Orders, Reply
from ..screens.usage import chart
from ..sending.election import SenderElection
from .request import Request

BANS_LISTED = 100
_SWITCH = {"": None, "on": True, "off": False}


async def show_usage(request: Request, _text: str) -> None:
    request.send(chart(request.words, *await usage.lately(request.service)))


async def ban(request: Request, text: str) -> None:
    if chat_id := _read_id(text):
        details = {"id": str(chat_id), "group": yes_no(chat_id < 0)}
        await request.perform(bans.ban(chat_id), lambda _: request.say("banned", **details))
    else:
        await _explain_bans(request)


async def unban(request: Request, text: str) -> None:
    if chat_id := _read_id(text):
        await request.perform(
            bans.unban(chat_id), lambda _: request.say("unbanned", id=str(chat_id))
        )
    else:
        await _explain_bans(request)


async def switch_maintenance(request: Request, text: str) -> None:
    def watch(since: float) -> Job:
        return WatchLastGames(since, request.speaker.id, request.words.language)

    if text.lower() not in _SWITCH:
        raise Refusal(ChatCause.ON_OR_OFF)
    switch = maintenance.switch(_SWITCH[text.lower()], watch)
    await request.perform(switch, lambda is_on: request.say("maintenance", on=yes_no(is_on)))


@dataclass(frozen=True)
class WatchLastGames(Job):
    kind = "watch-last-games"

    since: float
    owner_id: int
    language: str


async def watch_last_games(service: Service, election: SenderElection, job: WatchLastGames) -> None:
    def tell(orders: Orders, idle_games: int | None) -> None:
        if idle_games is not None:
            text = words_for(job.language).html("maintenance-done", count=idle_games)
            orders.reply(job.owner_id, Reply("send", text))

    await election.order_with(service, maintenance.wind_down(job.since, job), tell)


async def _explain_bans(request: Request) -> None:
    words, banned = request.words, await bans.listed(request.service)
    ids = Markup(" ".join(f"<code>{chat_id}</code>" for chat_id in banned[:BANS_LISTED]))
    listed = words.html("ban-list", count=len(banned), ids=ids) if banned else ""
    request.send(Content(paragraphs(words.html("ban-how"), listed)))


def _read_id(text: str) -> int | None:
    text = re.sub("[−–]", "-", text)
    return int(text) if re.fullmatch("-?[1-9][0-9]{0,17}", text) else None
