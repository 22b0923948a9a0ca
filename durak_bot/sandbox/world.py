"""What all parts of one sandbox share."""

from __future__ import annotations

import itertools
import random
from typing import TYPE_CHECKING

from .errors import Json, bad_request
from .files import Files
from .inline import Inline
from .limits import FloodControl, Limits
from .taps import Taps
from .updates import UpdateQueue
from .waiting import Clock, Signal

if TYPE_CHECKING:
    from .chats import Chat
    from .users import User


class World:
    def __init__(
        self,
        *,
        bot: Json,
        token: str,
        limits: Limits,
        latency: float,
        seed: int,
        answer_seconds: float,
        keep_history: bool,
        keep_log: bool,
    ) -> None:
        self.bot = bot
        self.token = token
        self.main_web_app: str | None = None
        self.bot_username: str = bot["username"]
        self.latency = latency
        self.keep_history = keep_history
        self.clock = Clock()
        self.changed = Signal()
        self.files = Files()
        self.inline = Inline()
        self.flood = FloodControl(limits, self.clock)
        self.updates = UpdateQueue(self.clock, random.Random(seed), keep_log=keep_log)
        self.taps = Taps(self.clock, self.changed, answer_seconds)
        self.chats: dict[int, Chat] = {}
        self.users: dict[int, User] = {}
        # Private chats and basic groups number their messages from one counter.
        self.message_ids = itertools.count(1)
        # Past 32 bits, to catch a column that is too narrow.
        self.peer_ids = itertools.count(7_000_000_001)

    def chat(self, chat_id: int | str) -> Chat:
        if isinstance(chat_id, str) or chat_id not in self.chats:
            raise bad_request("chat not found")
        return self.chats[chat_id]
