"""Replies to commands and changes to dialogs: messages that are sent once, from the outbox."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import TypeAdapter
from telegram.error import ChatMigrated, TelegramError

from durak_bot.chat.screens.content import Content, Row
from durak_bot.service import play

from ..failures import Failure
from .budgets import Kind
from .lanes import Job
from .post import Post


@dataclass(frozen=True, slots=True)
class Note:
    action: Literal["send", "edit", "delete"]
    text: str = ""
    keyboard: tuple[Row, ...] = ()
    topic_id: int | None = None
    message_id: int | None = None  # the message to reply to, edit or delete
    document: tuple[str, str] | None = None  # a file's name and text

    def encode(self) -> str:
        return _adapter().dump_json(self, exclude_defaults=True).decode()

    @classmethod
    def decode(cls, payload: str) -> "Note":
        return _adapter().validate_json(payload)

    def outdates(self, earlier: "Note") -> bool:
        if "send" not in (self.action, earlier.action):
            return self.message_id == earlier.message_id
        same = ("action", "text", "keyboard", "topic_id", "document")
        return all(getattr(self, name) == getattr(earlier, name) for name in same)


@cache
def _adapter() -> TypeAdapter[Note]:
    return TypeAdapter(Note)


class NoteJob(Job):
    lifetime = 15 * 60.0

    def __init__(
        self, post: Post, chat_id: int, note: Note, on_done: Callable[[], None], is_late: bool
    ) -> None:
        self.note = note
        self.kind = Kind.DELETE if note.action == "delete" else Kind.REPLY
        self._post = post
        self._chat_id = chat_id
        self._on_done = on_done
        self._is_late = is_late
        self._is_done = False

    def __str__(self) -> str:
        return f"A reply ({self.note.action})"

    def is_done(self) -> bool:
        return self._is_done

    async def call(self) -> None:
        api, note = self._post.api, self.note
        content = Content(note.text, note.keyboard)
        is_late, self._is_late = self._is_late, True
        if note.action == "send" or note.message_id is None:
            await api.send(
                self._chat_id,
                note.topic_id,
                content,
                document=note.document,
                silent=self._chat_id < 0,
                reply_to=note.message_id,
            )
        elif note.action == "edit":
            await api.edit(self._chat_id, note.message_id, content)
        else:
            await api.delete(self._chat_id, note.message_id)
        self._is_done = True
        if is_late and note.action == "send" and self._chat_id > 0:
            # It may have landed below a hand that came meanwhile, and pushed it out of sight.
            async with self._post.service.work() as work:
                await play.show_hands_again(work, self._chat_id)

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        await self._post.report(failure, error, self._chat_id)
        if isinstance(error, ChatMigrated) and self.note.action == "send":
            async with self._post.service.work() as work:
                again = Note("send", self.note.text, self.note.keyboard)
                await work.post(error.new_chat_id, again.encode())
        self._is_done = True

    def give_up(self) -> None:
        self._is_done = True

    def left_lane(self) -> None:
        self._on_done()
