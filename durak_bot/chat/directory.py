"""Who is in a group, and who is an admin of it."""

import math
import time

from cachetools import LRUCache
from telegram import ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from durak_bot.table.rights import Membership

from .api import Api

FRESH_SECONDS = 60.0
MOST_CHATS = 1000
_BY_STATUS: dict[str, Membership] = {
    ChatMember.OWNER: Membership.ADMIN,
    ChatMember.ADMINISTRATOR: Membership.ADMIN,
    ChatMember.LEFT: Membership.GONE,
    ChatMember.BANNED: Membership.GONE,
}


class Directory:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._admins: LRUCache[int, tuple[float, frozenset[int]]] = LRUCache(MOST_CHATS)

    async def membership(self, group_id: int, person_id: int, was_seen: bool) -> Membership:
        """Telegram promises to tell who is a member only to a bot that is an admin."""
        if was_seen:
            is_admin = person_id in await self._admins_of(group_id)
            return Membership.ADMIN if is_admin else Membership.MEMBER
        try:
            timeout = self._api.tuning.admins_timeout
            found = await self._api.bot.get_chat_member(group_id, person_id, read_timeout=timeout)
        except TelegramError:
            return Membership.UNCONFIRMED
        if isinstance(found, ChatMemberRestricted) and not found.is_member:
            return Membership.GONE
        return _BY_STATUS.get(found.status, Membership.MEMBER)

    async def _admins_of(self, group_id: int) -> frozenset[int]:
        """If Telegram does not answer, the last list holds; with none, nobody is an admin."""
        good_until, admins = self._admins.get(group_id, (-math.inf, frozenset()))
        if time.monotonic() >= good_until:
            bot, tuning = self._api.bot, self._api.tuning
            try:
                found = await bot.get_chat_administrators(
                    group_id, read_timeout=tuning.admins_timeout
                )
                admins, keep = frozenset(member.user.id for member in found), FRESH_SECONDS
            except TelegramError:
                # The chat's updates wait for this call, so it is not made again at every tap.
                keep = tuning.admins_retry
            self._admins[group_id] = time.monotonic() + keep, admins
        return admins
