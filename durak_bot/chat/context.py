"""One update, as its handler sees it: who asks, where, the one action, and the ways to answer."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import NamedTuple, Protocol, TypeVar

from durak_bot.language.words import Detail, Words, escape, words_for
from durak_bot.screens.names import refusal_details
from durak_bot.service import locking, queries, requests
from durak_bot.service.actions import Action, Service, Transaction, nothing
from durak_bot.store import StoreUnavailable
from durak_bot.store.chats import Chat
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import TableRequest
from durak_bot.table.rights import Actor, Membership, require_reach
from durak_bot.table.venue import Venue

from .causes import ChatCause
from .content import Content
from .incoming import Incoming, Said, Tap
from .orders import Orders, Panel, Reply, StoredOrders
from .registry import Listed, menu

_T = TypeVar("_T")


class Sending(Protocol):
    """How a job, which no update asked for, gets its messages sent."""

    async def order_with(
        self, service: Service, action: Action[_T], give: Callable[[Orders, _T], None]
    ) -> None: ...


class Setup(NamedTuple):
    """How this bot is run, as far as its messages depend on that."""

    bot: str
    keeps_backups: bool
    live_url: str | None


class Context:
    """A handler may read, then performs one action at most, and then answers.

    The action's transaction stays open until the handler returns, so that neither it nor its
    answers stand without the other. After `perform`, a handler must not wait for anything.
    """

    def __init__(
        self,
        update: Incoming,
        actor: Actor,
        service: Service,
        stack: AsyncExitStack,
        setup: Setup,
        sending: Sending,
    ) -> None:
        self.update = update
        self.actor = actor
        self.service = service
        self.bot, self.keeps_backups, self.live_url = setup
        self.is_tap = isinstance(update, Tap)
        self.inline_id = update.inline_id if isinstance(update, Tap) else None
        self.is_private = update.is_private
        self.is_owner = self.is_private and update.sender_id in service.access.owners
        self.speaker = update.sender  # with their stored choices, once those are read
        self.chat = Chat(update.chat_id)
        self.orders = Orders()
        self.toast: str | None = None
        self.late_answer: Callable[[], Awaitable[str | None]] | None = None
        self.url: str | None = None
        self.made_move = False
        self.transaction: Transaction | None = None
        self._stack = stack
        self._sending = sending
        self._has_read_choices = False

    @property
    def venue(self) -> Venue | None:
        update = self.update
        return None if self.is_private else Venue(self.chat.id, update.topic_id, update.title)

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

    @property
    def listed(self) -> Listed:
        private = Listed.IN_PRIVATE | Listed.FOR_OWNER if self.is_owner else Listed.IN_PRIVATE
        return private if self.is_private else Listed.IN_GROUPS

    async def read_surroundings(self) -> None:
        """Learn what language to answer in, and whether the group has become a supergroup."""
        chat_id = self.update.chat_id
        self.speaker, self.chat = await queries.surroundings(self.service, self.speaker, chat_id)
        self._has_read_choices = True
        if not (self.is_private or self.chat.id in self.actor.memberships):
            self.actor = self.actor.in_group(self.chat.id, self.actor.memberships[chat_id])

    async def table(self, table_id: int) -> Table:
        """Read the table that a button names."""
        require_reach(table := await queries.table(self.service, table_id), self.actor)
        return table

    async def vouch(self, venue: Venue) -> None:
        """For a group's button in private. Only Telegram's own word puts the sender outside."""
        self.require_own_button()
        self.actor = await requests.with_membership(self.service, self.actor, venue)
        if self.actor.memberships[venue.group_id] == Membership.UNCONFIRMED:
            self.actor = self.actor.in_group(venue.group_id, Membership.MEMBER)

    async def perform(self, action: Action[_T]) -> _T:
        """Gives its result, or raises the Refusal. One that is not caught is told to the sender."""
        opening = self.service.transaction(self.update.update_id)
        self.transaction = transaction = await self._stack.enter_async_context(opening)
        try:
            return await transaction.run(action)
        except Refusal:
            if not self._has_read_choices:
                self.speaker = await queries.with_choices(transaction.connection, self.speaker)
            raise

    async def submit(self, request: TableRequest) -> Table:
        return await self.perform(requests.at_table(self.actor, request))

    async def store_orders(self) -> StoredOrders:
        if self.transaction is None:
            await self.perform(locking.look_in(self.actor, self.venue))
        assert self.transaction
        return await self.orders.store(self.transaction.connection, self.service)

    def say(self, key: str, **details: Detail) -> None:
        """One plain line: a toast for a tap, a reply for a command."""
        line = self.answer_words.plain(key, **details, bot=self.bot, at=self.at)
        if self.is_tap:
            self.toast = line
        else:
            self.send(Content(escape(line)))

    def say_later(self, find: Callable[[], Awaitable[str | None]]) -> None:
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

    def show_later(self, find: Callable[[], Awaitable[Content]]) -> None:
        """As `say_later`, but what is found takes the place of the dialog that was tapped."""

        async def show() -> None:
            edit = Reply.editing(await find(), self.update.message_id)
            await self._sending.order_with(
                self.service, nothing, lambda orders, _: orders.reply(self.update.chat_id, edit)
            )

        self.require_own_button()
        self.say_later(show)

    def refuse(self, refusal: Refusal) -> None:
        self.say(refusal.cause.text_key, **refusal_details(refusal))

    def send(
        self, content: Content, document: tuple[str, str] | None = None, panel: Panel | None = None
    ) -> None:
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
            panel=panel,
        )
        self.orders.reply(self.chat.id, reply)

    def set_menu(self, language: str | None) -> None:
        """Give this chat its commands in a language or, with none, in each reader's own."""
        if self.is_owner:
            language = language or self.words.language
        commands = menu(words_for(language), self.listed) if language else []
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
        if (venue := self.venue) is None:
            raise Refusal(ChatCause.GROUPS_ONLY)
        return venue

    def require_private(self) -> None:
        if not self.is_private:
            raise Refusal(ChatCause.PRIVATE_ONLY)

    def show(self, content: Content, panel: Panel | None = None) -> None:
        """Show content in place of the dialog that was tapped, or else as a new message."""
        if self._is_on_dialog:
            self.orders.reply(self.update.chat_id, Reply.editing(content, self.update.message_id))
        else:
            self.send(content, panel=panel)

    def close_panel(self, panel: Panel) -> None:
        """What it shows has been changed by other means."""
        self.orders.replace_panel(self.chat.id, panel, None)

    def dismiss(self) -> None:
        """Delete the dialog that was tapped."""
        if self._is_on_dialog:
            self.orders.reply(
                self.update.chat_id, Reply("delete", message_id=self.update.message_id)
            )

    @property
    def _is_on_dialog(self) -> bool:
        return isinstance(self.update, Tap) and bool(self.update.is_offered)
