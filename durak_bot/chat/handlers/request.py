"""One update, as its handler sees it: who asks, where, and the ways to reply."""

from telegram import Message, Update

from durak_bot.chat.screens.content import Content
from durak_bot.language.words import Detail, Words, escape, words_for
from durak_bot.service import groups, persons
from durak_bot.service.authority import Actor
from durak_bot.service.presenting import table_view
from durak_bot.service.refusal import Refusal
from durak_bot.service.table import Table
from durak_bot.service.work import Work
from durak_bot.store import people
from durak_bot.store.chats import Chat
from durak_bot.store.people import Person
from durak_bot.tableview import TableView

from ..sending.letters import Note


class Request:
    chat: Chat  # set by `enter`

    def __init__(self, update: Update, work: Work, is_admin: bool) -> None:
        self.update = update
        self.work = work
        self.bot = update.get_bot().username
        query, user, chat = update.callback_query, update.effective_user, update.effective_chat
        message = query.message if query else update.message
        self.is_tap = query is not None
        self.is_anonymous = user is None or bool(update.message and update.message.sender_chat)
        self.sender = (
            Person(user.id, user.first_name, user.language_code) if user else Person(0, "")
        )
        self.chat_id = chat.id if chat else self.sender.id
        self.is_private = self.chat_id == self.sender.id
        self.message_id = message.message_id if message else None
        self.topic_id = message.message_thread_id if isinstance(message, Message) else None
        self.speaker: Person | None = None  # the sender with their stored choices, once known
        self.toast: str | None = None
        self.url: str | None = None
        self.made_move = False
        self._is_admin = is_admin
        self._title = (chat.title if chat else None) or ""
        self._keyboard = message.reply_markup if isinstance(message, Message) else None
        self._person: Person | None = None

    async def enter(self) -> None:
        """Lock the chat, and learn what language to answer in."""
        if self.is_private:
            await self.person()
        self.chat = await groups.visit(self.work, self.chat_id, self._title)

    async def person(self) -> Person:
        """The sender, locked and stored."""
        if self.is_anonymous:
            raise Refusal("anonymous")
        if self._person is None:
            self._person = self.speaker = await persons.meet(
                self.work, self.sender, self.is_private
            )
        return self._person

    async def actor(self) -> Actor:
        message = self.update.message
        if message and message.sender_chat and message.sender_chat.id == self.chat_id:
            # Only an admin can post as the group itself.
            return Actor(self.sender, is_admin=True)
        return Actor(await self.person(), self._is_admin)

    async def table(self, table_id: int | str) -> Table:
        """Lock the table that a button names."""
        return self.own(await self.work.table(int(table_id)))

    def own(self, table: Table) -> Table:
        """The table, which must be this chat's or, in private, the tapper's."""
        is_own = self.is_private and table.seat_of(self.sender.id)
        if table.chat_id != self.chat.id and not is_own:
            raise Refusal("not-your-table")
        return table

    def view(self, table: Table) -> TableView:
        return table_view(table, self.work.timing)

    @property
    def words(self) -> Words:
        """For a message in this chat."""
        return words_for(self.chat.language or (self.speaker or self.sender).speaks)

    async def own_words(self) -> Words:
        """For a toast, which only the tapper sees."""
        if self.speaker is None:
            stored = (await people.find(self.work.connection, [self.sender.id])).get(self.sender.id)
            chosen = stored.language if stored else None
            return words_for(chosen or self.sender.speaks)
        return words_for(self.speaker.speaks)

    @property
    def at(self) -> str:
        """What follows a command in a text, so that it arrives in spite of privacy mode."""
        return "" if self.is_private else f"@{self.bot}"

    async def say(self, key: str, **details: Detail) -> None:
        """One plain line: a toast for a tap, a reply for a command."""
        details |= {"bot": self.bot, "at": self.at}
        if self.is_tap:
            self.toast = (await self.own_words()).plain(key, **details)
        else:
            await self.send(Content(escape(self.words.plain(key, **details))))

    async def send(self, content: Content, document: tuple[str, str] | None = None) -> None:
        command = self.update.message
        is_reply = command and command.text and not self.is_private and self.chat.id == self.chat_id
        reply_to = self.message_id if is_reply else None
        note = Note("send", content.text, content.keyboard, self.topic_id, reply_to, document)
        await self.work.post(self.chat.id, note.encode())

    def require_dialog(self) -> None:
        """A client can send any data for any message. A dialog acts only on its own."""
        query = self.update.callback_query
        # Of a message that the bot cannot access, Telegram does not tell the buttons.
        if query and isinstance(query.message, Message):
            offered = self._keyboard and self._keyboard.inline_keyboard[0][0].callback_data
            if offered != query.data:
                raise Refusal("stale")

    async def show(self, content: Content) -> None:
        """Show content in place of the dialog that was tapped, or else as a new message."""
        if not self._keyboard:
            await self.send(content)
            return
        note = Note("edit", content.text, content.keyboard, message_id=self.message_id)
        await self.work.post(self.chat_id, note.encode())

    async def dismiss(self) -> None:
        """Delete the message that was tapped."""
        if self._keyboard:
            await self.work.post(self.chat_id, Note("delete", message_id=self.message_id).encode())
