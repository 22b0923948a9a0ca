"""The record of what the bot has asked for."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from .errors import Json
from .faults import Fault

NO_REPLY = 0


@dataclass(frozen=True, slots=True)
class Call:
    method: str
    params: Json
    status: int  # The HTTP status, or NO_REPLY for a call that hung or was dropped.
    reply: Json | None  # Also for a call that took effect but whose reply was lost.
    time: float
    chat_id: int | None
    fault: Fault | None = None

    @property
    def result(self) -> Any:
        return self.reply.get("result") if self.reply else None

    @property
    def description(self) -> str:
        return str(self.reply.get("description", "")) if self.reply else ""


class Counts(Counter[tuple[str, int]]):
    """Calls by (method, status)."""

    def of(self, method: str | None = None, status: int | None = None) -> int:
        return sum(
            count
            for (its_method, its_status), count in self.items()
            if method in (None, its_method) and status in (None, its_status)
        )
