"""A challenge's message. Somebody else sent it, so it can only be edited."""

import math
from typing import TYPE_CHECKING

from telegram.error import TelegramError

from durak_bot.store.screens import ScreenRow
from durak_bot.table.kinds import ChallengeTable

from ..content import Content
from ..failures import Failure
from .budgets import Priority
from .plan import Place
from .table_message import TableMessage

if TYPE_CHECKING:
    from .tables import TableDisplay


class InlineMessage(TableMessage):
    is_replaceable = False

    def __init__(self, display: "TableDisplay", place: Place, row: ScreenRow) -> None:
        super().__init__(display, place, row)
        self.message_id = 0  # it exists, and has no number
        self._is_gone = False

    async def edit(self, message_id: int, content: Content, photo: bytes | None) -> None:
        if isinstance(kind := self.place.table.kind, ChallengeTable):
            await self.env.api.edit_inline(kind.message_id, content)

    async def failed(self, failure: Failure, error: TelegramError) -> None:
        """The game needs no scoreboard."""
        self._is_gone = failure == Failure.MESSAGE_GONE
        self.record(self.place)

    def discard(self) -> None:
        self.env.log.screen_removed(self.row)

    def save(self) -> None:
        if not self.is_finished:
            self.env.log.screen_shown(self.row)

    def is_pointless(self) -> bool:
        return self._is_gone

    def schedule(self) -> tuple[Priority, float]:
        return Priority.RESULT if self.place.table.game else Priority.LOBBY, -math.inf
