"""Who is an admin of a group."""

import math
import time

from telegram.error import TelegramError

from ..api import Api

FRESH_SECONDS = 60.0
RETRY_SECONDS = 10.0
TIMEOUT_SECONDS = 3.0
MOST_CHATS = 1000


class Admins:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._known: dict[int, tuple[float, frozenset[int]]] = {}

    async def include(self, chat_id: int, user_id: int) -> bool:
        """If Telegram does not answer, the last list holds; with none, nobody is an admin."""
        good_until, admins = self._known.get(chat_id, (-math.inf, frozenset()))
        if time.monotonic() >= good_until:
            try:
                found = await self._api.call(
                    "getChatAdministrators", TIMEOUT_SECONDS, chat_id=chat_id
                )
                admins, keep = frozenset(member["user"]["id"] for member in found), FRESH_SECONDS
            except TelegramError:
                # The chat's updates wait for this call, so it is not made again at every tap.
                keep = RETRY_SECONDS
            if len(self._known) >= MOST_CHATS:
                del self._known[next(iter(self._known))]
            self._known[chat_id] = time.monotonic() + keep, admins
        return user_id in admins
