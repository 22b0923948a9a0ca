"""Who is an admin of a group."""

import time
from contextlib import suppress

from telegram.error import TelegramError

from ..api import Api

FRESH_SECONDS = 60.0
TIMEOUT_SECONDS = 3.0
MOST_CHATS = 1000


class Admins:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._known: dict[int, tuple[float, frozenset[int]]] = {}

    async def include(self, chat_id: int, user_id: int) -> bool:
        """If Telegram does not answer, the last list holds; with none, nobody is an admin."""
        fetched_at, admins = self._known.get(chat_id, (None, frozenset()))
        if fetched_at is None or time.monotonic() - fetched_at > FRESH_SECONDS:
            with suppress(TelegramError):
                found = await self._api.call(
                    "getChatAdministrators", TIMEOUT_SECONDS, chat_id=chat_id
                )
                admins = frozenset(member["user"]["id"] for member in found)
                if len(self._known) >= MOST_CHATS:
                    del self._known[next(iter(self._known))]
                self._known[chat_id] = time.monotonic(), admins
        return user_id in admins
