"""Inline mode: queries, their answers, and the messages that people send from those."""

import asyncio
import itertools
from dataclasses import dataclass

from .errors import Json, bad_request
from .messages import Content, Message

MAX_RESULTS = 50


@dataclass(frozen=True, slots=True)
class InlineResult:
    title: str
    description: str
    content: Content


class Inline:
    def __init__(self) -> None:
        self.is_on = False  # the switch in BotFather
        self._ids = (f"inline{number}" for number in itertools.count(1))
        self._queries: dict[str, asyncio.Future[list[InlineResult]]] = {}
        self._messages: dict[str, Message] = {}

    def ask(self, user: Json, text: str) -> tuple[Json, asyncio.Future[list[InlineResult]]]:
        """The update's body, and its answer to come."""
        if not self.is_on:
            raise ValueError("inline mode is off")
        query = {"id": next(self._ids), "from": user, "query": text, "offset": ""}
        answer = self._queries[str(query["id"])] = asyncio.get_running_loop().create_future()
        return query, answer

    def answer(self, query_id: str, results: list[InlineResult]) -> None:
        if len(results) > MAX_RESULTS:
            raise bad_request("RESULTS_TOO_MUCH")
        if (answer := self._queries.pop(query_id, None)) is None or answer.done():
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        answer.set_result(results)

    def note_sent(self, message: Message) -> None:
        message.inline_id = next(self._ids)
        self._messages[message.inline_id] = message

    def message(self, inline_id: str) -> Message:
        if (message := self._messages.get(inline_id)) is None or message.deleted:
            raise bad_request("MESSAGE_ID_INVALID")
        return message
