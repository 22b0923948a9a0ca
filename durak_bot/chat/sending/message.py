"""One Telegram message that is kept in step with its subject, and the deletion of an old one."""

from abc import abstractmethod
from collections.abc import Callable

from telegram.error import TelegramError, TimedOut

from ..api import Api
from ..content import Content
from ..failures import Failure, classify
from .budgets import Priority
from .environment import Environment
from .lanes import Delivery


class SyncedMessage(Delivery):
    """Chooses between a send and an edit, and holds every fallback for a call that fails.

    A subclass says what the message shows. Its `call` awaits `sync`, and records the result.
    The content is rendered only when it may be sent, so quick changes merge into one call.
    """

    is_replaceable = True  # whether a new message may take its place

    def __init__(
        self, env: Environment, chat_id: int, topic_id: int | None, message_id: int | None
    ) -> None:
        self.env = env
        self.chat_id, self.topic_id, self.message_id = chat_id, topic_id, message_id
        self.is_photo = self.photos_refused = self.must_post = self._tried_photo = False
        self._shown: int | None = None  # the hash of the content, if it is known
        self._may_yet_show: int | None = None  # the hash of an edit that timed out

    @abstractmethod
    def render(self) -> Content: ...

    @abstractmethod
    async def failed(self, failure: Failure, error: TelegramError) -> None:
        """Handle a refusal for which there is no fallback."""

    def wants_new_message(self) -> bool:
        """Whether to send a new message even though the old one could be edited."""
        return self.must_post

    def discard(self) -> None:
        """Forget the current message. A subclass also has it deleted."""
        self.message_id, self.is_photo = None, False

    def is_up_to_date(self) -> bool:
        content = self._content()
        return not self._needs_new_message(content) and hash(content) == self._shown

    async def sync(
        self,
        *,
        silent: bool,
        buries_boards: bool = True,
        document: tuple[str, str] | None = None,
        reply_to: int | None = None,
    ) -> bool:
        """Make the chat show the current content. Returns whether that took a new message."""
        content = self._content()
        editable_id = None if self._needs_new_message(content) else self.message_id
        self._tried_photo = content.scene is not None
        photo = await self.env.draw(content.scene, self.priority) if content.scene else None
        shown, self._shown = self._shown, None
        if editable_id is None:
            # If the reply is lost the message may exist, and only a newer one can stand below it.
            self.must_post, topic_id = True, self.topic_id
            message_id = await self.env.api.send(
                self.chat_id,
                topic_id,
                content,
                photo=photo,
                document=document,
                silent=silent,
                reply_to=reply_to,
            )
            self.discard()
            self.message_id, self.must_post, self._may_yet_show = message_id, False, None
            if buries_boards:
                self.env.line_counter.add(self.chat_id, topic_id, content)
        elif hash(content) != shown:
            await self._edit(editable_id, content, photo)
        self.is_photo, self._shown = photo is not None, hash(content)
        return editable_id is None

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        if failure == Failure.MESSAGE_GONE and self.message_id is not None and self.is_replaceable:
            self.discard()  # it may still be there, and only closed to this kind of edit
        elif self._tried_photo and failure in (Failure.NO_PHOTOS, Failure.REJECTED):
            self.photos_refused = True
        else:
            await self.failed(failure, error)

    async def edit(self, message_id: int, content: Content, photo: bytes | None) -> None:
        await self.env.api.edit(self.chat_id, message_id, content, photo)

    def _content(self) -> Content:
        content = self.render()
        return Content(content.text, content.keyboard) if self.photos_refused else content

    def _needs_new_message(self, content: Content) -> bool:
        if self.message_id is None:
            return True
        loses_photo = self.is_photo and content.scene is None
        # An edit that timed out may be carried out late, over any newer one.
        may_be_undone = self._may_yet_show is not None and self._may_yet_show != hash(content)
        return self.is_replaceable and (loses_photo or may_be_undone or self.wants_new_message())

    async def _edit(self, message_id: int, content: Content, photo: bytes | None) -> None:
        try:
            await self.edit(message_id, content, photo)
        except TimedOut:
            self._may_yet_show = hash(content)
            raise
        except TelegramError as error:
            if classify(error) != Failure.UNCHANGED:
                raise


class Deletion(Delivery):
    """A message too old to be deleted loses its buttons, and shows the `note` if there is one."""

    priority = Priority.DELETE

    def __init__(
        self,
        api: Api,
        chat_id: int,
        message_id: int,
        note: Callable[[], str] | None = None,
        is_photo: bool = False,
    ) -> None:
        self._api = api
        self._chat_id, self._message_id = chat_id, message_id
        self._note, self._is_photo = note, is_photo

    def __str__(self) -> str:
        return "A deletion"

    async def call(self) -> None:
        if self.priority == Priority.DELETE:
            await self._api.delete(self._chat_id, self._message_id)
        elif self._note:
            await self._api.empty(self._chat_id, self._message_id, self._note(), self._is_photo)
        else:
            await self._api.bot.edit_message_reply_markup(self._chat_id, self._message_id)
        self.is_finished = True

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        """A message that stays is harmless: its buttons name their game and bout."""
        self.priority = Priority.BOARD if self._note else Priority.REPLY
        self.is_finished = failure != Failure.TOO_OLD
