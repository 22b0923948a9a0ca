"""One of each call that the bot makes, with its real screens, to learn what Telegram refuses."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from telegram.error import TelegramError

from durak_bot.language.words import words_for
from durak_bot.rules import Rules
from durak_bot.screens import picture
from durak_bot.service.timing import Timing
from durak_bot.table import flow, starting
from durak_bot.table.clock import Pace, PlayTime
from durak_bot.table.phases import Table
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin, Venue
from durak_bot.table.view import TableView, table_view

from .api import Api
from .content import Content
from .failures import Failure, classify, pause_after
from .features import board, hand, lessons, lobby, owner, welcome
from .profile import profile_calls

_NOT_ALLOWED = (Failure.CHAT_GONE, Failure.MUTED, Failure.UPGRADED)


class Trial(NamedTuple):
    method: str
    what: str
    error: TelegramError | None


class Rehearsal:
    def __init__(self, api: Api, chat_id: int, gap_seconds: float, live_url: str | None) -> None:
        self._api = api
        self._chat_id = chat_id
        self._gap_seconds = gap_seconds
        self._live_url = live_url if chat_id > 0 else None  # a group takes no such button
        self._sent: list[int] = []

    async def run(self) -> AsyncIterator[Trial]:
        """It stops early if the bot may not write in the chat at all."""
        for method, what, call in self._messages():
            yield (trial := await _try(method, what, call))
            if trial.error and not self._sent and classify(trial.error) in _NOT_ALLOWED:
                return
            await asyncio.sleep(self._gap_seconds)
        bot, chat_id = self._api.bot, self._chat_id
        for number, message_id in enumerate(self._sent, 1):
            delete = partial(self._api.delete, chat_id, message_id)
            yield await _try("deleteMessage", f"message {number}", delete)
        if chat_id < 0:
            admins = partial(bot.get_chat_administrators, chat_id)
            yield await _try("getChatAdministrators", "the admins", admins)
            yield await _try(
                "getChatMember", "the bot", partial(bot.get_chat_member, chat_id, bot.id)
            )
        for call in profile_calls(bot):
            method = call.func.__name__.title().replace("_", "")
            yield await _try(f"s{method[1:]}", call.args[-1] or "default", call)

    def _messages(self) -> list[tuple[str, str, Callable[[], Awaitable[object]]]]:
        """The buttons name table 0, which never exists."""
        words, bot = words_for(None), self._api.bot.username
        waiting = _sample_table(self._api.bot.id)
        dealt = starting.deal(waiting.as_lobby(), PlayTime(0), Random(1)).as_playing()
        mover = dealt.seats[dealt.game.attacker]
        text_hand = hand.hand(
            words, _view(dealt, mover), deadline=time.time() + 60, live_url=self._live_url
        )
        with_picture = hand.hand(words, replace(_view(dealt, mover), pictures=True))
        result = board.result(words, _view(flow.play_out(dealt, PlayTime(0), Random(1))))
        record = Content(words.html("record-caption")), ("durak-0.json", json.dumps({}))
        send, edit = self._send, self._edit_last
        return [
            ("sendMessage", "greeting", partial(send, welcome.welcome(words, bot))),
            ("editMessageText", "lobby", partial(edit, lobby.lobby(words, _view(waiting), bot))),
            ("sendMessage", "hand with a deadline", partial(send, text_hand)),
            ("editMessageMedia", "text to picture", partial(edit, with_picture)),
            ("sendPhoto", "board", partial(send, board.board(words, _view(dealt), bot))),
            ("editMessageMedia", "lesson", partial(edit, lessons.lesson(words, 2))),
            ("sendMessage", "mention", partial(send, board.nudge(words, _view(dealt), 0, bot))),
            ("sendMessage", "result", partial(send, result)),
            ("sendMessage", "chart", partial(send, owner.chart(words, [(0, 2, 1, 3)], []))),
            ("sendDocument", "record, as a reply", partial(send, *record)),
        ]

    async def _send(self, content: Content, document: tuple[str, str] | None = None) -> None:
        message_id = await self._api.send(
            self._chat_id,
            None,
            content,
            photo=picture.draw(content.scene) if content.scene else None,
            document=document,
            silent=True,
            reply_to=self._sent[-1] if document and self._sent else None,
        )
        self._sent.append(message_id)

    async def _edit_last(self, content: Content) -> None:
        if not self._sent:
            raise TelegramError("no message could be sent, so there is none to edit")
        photo = picture.draw(content.scene) if content.scene else None
        await self._api.edit(self._chat_id, self._sent[-1], content, photo)


async def _try(method: str, what: str, call: Callable[[], Awaitable[object]]) -> Trial:
    """A short flood wait is sat out once."""
    for may_wait in (True, False):
        try:
            await call()
        except TelegramError as error:
            if not may_wait or classify(error) != Failure.FLOOD or pause_after(error, 1) > 60:
                return Trial(method, what, error)
            await asyncio.sleep(pause_after(error, 1))
        else:
            break
    return Trial(method, what, None)


def _sample_table(person_id: int) -> Table:
    names = ("Player", "Игрок")
    seats = [
        Seat(key, Person(person_id + key, name, reachable=True)) for key, name in enumerate(names)
    ]
    return starting.start(
        seats, Rules(), Pace.NORMAL, Venue(-1), Origin.OPENED, PlayTime(0), Random(1)
    )


def _view(table: Table, seat: Seat | None = None) -> TableView:
    return table_view(table, Timing().limits(table.pace), seat)
