"""One update, as its handler sees it: who asks, where, the one action, and the ways to answer."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from durak_bot.language.words import Detail, Words, escape, words_for
from durak_bot.screens.names import refusal_details
from durak_bot.service import queries, visits
from durak_bot.service.actions import Action, Service
from durak_bot.store import Connection, StoreUnavailable
from durak_bot.store.chats import Chat
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue

from ..api import Api
from ..causes import ChatCause
from ..commands import Command, menu
from ..content import Content
from ..intake.incoming import Incoming, Said, Tap
from ..orders import Orders, Reply, StoredOrders

_T = TypeVar("_T")


class Request:
    """A handler runs outside any transaction. It may read, and performs one action at most."""

    def __init__(
        self,
        update: Incoming,
        service: Service,
        api: Api,
        commands: "Sequence[Command[Request]]",
        is_admin: bool | None,
    ) -> None:
        self.update = update
        self.service = service
        self.api = api
        self.bot = api.bot.username
        self.commands = commands
        self.is_tap = isinstance(update, Tap)
        self.is_private = update.is_private
        self.is_owner = self.is_private and update.sender_id in service.access.owners
        self.actor = _actor(update, is_admin)
        self.speaker = update.sender  # with their stored choices, once those are read
        self.chat = Chat(update.chat_id)
        self.orders = Orders()
        self.stored_orders: StoredOrders | None = None  # set by `perform`
        self.toast: str | None = None
        self.late_answer: Callable[[], Awaitable[str | None]] | None = None
        self.url: str | None = None
        self.made_move = False
        self._has_read_choices = False

    async def read_surroundings(self) -> None:
        """Learn what language to answer in, and whether the group has become a supergroup."""
        self.speaker, self.chat = await queries.surroundings(self.service, self.actor)
        self._has_read_choices = True
        if venue := self.actor.venue:
            self.actor = replace(self.actor, venue=replace(venue, group_id=self.chat.id))

    async def table(self, table_id: int) -> Table:
        """Read the table that a button names."""
        table = await queries.table(self.service, table_id)
        return visits.within_reach(table, self.actor, self.actor.venue)

    async def perform(
        self,
        action: Action[_T],
        then: Callable[[_T], object] | None = None,
        otherwise: Callable[[Refusal], object] | None = None,
    ) -> None:
        """Carry out the update's action. `then` answers its result, and `otherwise` a refusal.

        They cannot wait for anything: what they order is stored in the action's transaction, so
        that neither stands without the other.
        """

        async def answer(connection: Connection, result: _T | Refusal) -> None:
            if isinstance(result, Refusal):
                if not self._has_read_choices:
                    self.speaker = await queries.with_choices(connection, self.speaker)
                (otherwise or self.refuse)(result)
            elif then:
                then(result)
            self.stored_orders = await self.orders.store(connection, self.service)

        with suppress(Refusal):
            await self.service.perform(action, self.update.update_id, answer)

    @property
    def words(self) -> Words:
        """For a message in this chat."""
        return words_for(self.chat.language or self.speaker.speaks)

    @property
    def answer_words(self) -> Words:
        """For `say`: a toast is seen by the tapper alone."""
        return words_for(self.speaker.speaks) if self.is_tap else self.words

    @property
    def at(self) -> str:
        """What follows a command in a text, so that it arrives in spite of privacy mode."""
        return "" if self.is_private else f"@{self.bot}"

    def say(self, key: str, **details: Detail) -> None:
        """One plain line: a toast for a tap, a reply for a command."""
        line = self.answer_words.plain(key, **details, bot=self.bot, at=self.at)
        if self.is_tap:
            self.toast = line
        else:
            self.send(Content(escape(line)))

    def say_later(self, find: Callable[[], Awaitable[str]]) -> None:
        """Answer a tap with what `find` gives or refuses. The chat's next update does not wait."""

        async def answer() -> str | None:
            try:
                return await find()
            except Refusal as refusal:
                self.refuse(refusal)
            except StoreUnavailable:
                self.refuse(Refusal(ChatCause.TRY_AGAIN))
            return self.toast

        self.late_answer = answer

    def refuse(self, refusal: Refusal) -> None:
        self.say(refusal.cause.text_key, **refusal_details(refusal))

    def send(self, content: Content, document: tuple[str, str] | None = None) -> None:
        update = self.update
        is_reply = (
            isinstance(update, Said) and not self.is_private and self.chat.id == update.chat_id
        )
        reply_to = update.message_id if is_reply else None
        reply = Reply(
            "send",
            content.text,
            content.keyboard,
            update.topic_id,
            reply_to,
            document,
            content.scene,
        )
        self.orders.reply(self.chat.id, reply)

    def set_menu(self, language: str | None) -> None:
        """Give this chat its commands in a language or, with none, in each reader's own."""
        if self.is_owner:
            language = language or self.words.language
        commands = menu(self.commands, words_for(language), self.is_private) if language else []
        self.orders.reply(self.chat.id, Reply("menu", commands=tuple(commands)))

    def require_dialog(self) -> None:
        """A client can send any data for any message. A dialog acts only on its own."""
        if isinstance(self.update, Tap) and self.update.is_offered is False:
            raise Refusal(Cause.STALE)

    def require_own_button(self) -> None:
        """The bot gave the sender this very button, which is their proof of what it names."""
        if not self._is_on_dialog:
            raise Refusal(Cause.STALE)

    def require_group(self) -> Venue:
        if self.actor.venue is None:
            raise Refusal(ChatCause.GROUPS_ONLY)
        return self.actor.venue

    def require_private(self) -> None:
        if not self.is_private:
            raise Refusal(ChatCause.PRIVATE_ONLY)

    def show(self, content: Content) -> None:
        """Show content in place of the dialog that was tapped, or else as a new message."""
        if self._is_on_dialog:
            edit = Reply(
                "edit",
                content.text,
                content.keyboard,
                message_id=self.update.message_id,
                scene=content.scene,
            )
            self.orders.reply(self.update.chat_id, edit)
        else:
            self.send(content)

    def dismiss(self) -> None:
        """Delete the dialog that was tapped."""
        if self._is_on_dialog:
            self.orders.reply(
                self.update.chat_id, Reply("delete", message_id=self.update.message_id)
            )

    @property
    def _is_on_dialog(self) -> bool:
        return isinstance(self.update, Tap) and bool(self.update.is_offered)


def _actor(update: Incoming, is_admin: bool | None) -> Actor:
    if update.is_private:
        return Actor(update.sender)
    venue = Venue(update.chat_id, update.topic_id, update.title)
    if isinstance(update, Said) and update.sent_as:
        # Only an admin can post as the group itself.
        return Actor(update.sender, venue, update.sent_as == update.chat_id, is_anonymous=True)
    return Actor(update.sender, venue, is_admin)
