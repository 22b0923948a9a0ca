"""Who is in a group, and who is an admin of it."""

import math
import time
from typing import Literal

from cachetools import LRUCache
from telegram import ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from ..api import Api

FRESH_SECONDS = 60.0
MOST_CHATS = 1000


class Admins:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._known: LRUCache[int, tuple[float, frozenset[int]]] = LRUCache(MOST_CHATS)

    async def include(self, chat_id: int, user_id: int) -> bool:
        """If Telegram does not answer, the last list holds; with none, nobody is an admin."""
        good_until, admins = self._known.get(chat_id, (-math.inf, frozenset()))
        if time.monotonic() >= good_until:
            bot, tuning = self._api.bot, self._api.tuning
            try:
                found = await bot.get_chat_administrators(
                    chat_id, read_timeout=tuning.admins_timeout
                )
                admins, keep = frozenset(member.user.id for member in found), FRESH_SECONDS
            except TelegramError:
                # The chat's updates wait for this call, so it is not made again at every tap.
                keep = tuning.admins_retry
            self._known[chat_id] = time.monotonic() + keep, admins
        return user_id in admins


async def membership(api: Api, chat_id: int, user_id: int) -> Literal["admin", "member", "gone"]:
    """Telegram promises an answer only to admin bots. Without one, the person is a member."""
    try:
        found = await api.bot.get_chat_member(
            chat_id, user_id, read_timeout=api.tuning.admins_timeout
        )
    except TelegramError:
        return "member"
    if found.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
        return "admin"
    is_outside = isinstance(found, ChatMemberRestricted) and not found.is_member
    return (
        "gone" if is_outside or found.status in (ChatMember.LEFT, ChatMember.BANNED) else "member"
    )
