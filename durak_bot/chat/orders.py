"""What the chat asks of its sender: replies to send, and changes to how tables are shown."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Literal

from pydantic import TypeAdapter

from durak_bot.screens.picture import Picture
from durak_bot.service.actions import Service
from durak_bot.store import (
    Connection,
    bulletins,
    outbox,
    panels,
    presentations,
    screens,
    tables,
)
from durak_bot.store.outbox import OutboxRow
from durak_bot.store.signals import Channel
from durak_bot.table.phases import Table
from durak_bot.table.seats import Seat

from .content import Content, Row
from .presentation import MAIN, Presentation, hand_slot, is_hand

# A notification to the sender is this prefix and an outbox row's id, or else a table's id.
REPLY_WORD = "reply:"
Panel = str  # a kind of message of which a chat has only one, such as "settings"


@dataclass(frozen=True, slots=True)
class Reply:
    """A message that is sent once. It waits in the outbox as JSON, so these names must stay."""

    action: Literal["send", "edit", "delete", "menu", "call"]  # a call is sent last, if at all
    text: str = ""
    keyboard: tuple[Row, ...] = ()
    topic_id: int | None = None
    message_id: int | None = None  # the message to reply to, edit or delete
    document: tuple[str, str] | None = None  # a file's name and text
    scene: Picture | None = None  # with one, the text is its caption
    commands: tuple[tuple[str, str], ...] = ()  # the chat's own menu; with none, the usual one
    panel: Panel | None = None  # it replaces, or edits, the chat's last one of this kind

    @classmethod
    def sending(cls, content: Content) -> "Reply":
        return cls("send", content.text, content.keyboard, scene=content.scene)

    @classmethod
    def editing(cls, content: Content, message_id: int | None) -> "Reply":
        return replace(cls.sending(content), action="edit", message_id=message_id)

    def encode(self) -> str:
        return _adapter().dump_json(self, exclude_defaults=True).decode()

    @classmethod
    def decode(cls, payload: str) -> "Reply":
        return _adapter().validate_json(payload)

    def outdates(self, earlier: "Reply") -> bool:
        if {"send", "call"}.isdisjoint((self.action, earlier.action)):
            # A menu has neither.
            return (self.message_id, self.panel) == (earlier.message_id, earlier.panel)
        same = ("action", "text", "keyboard", "topic_id", "document")
        return all(getattr(self, name) == getattr(earlier, name) for name in same)


@cache
def _adapter() -> TypeAdapter[Reply]:
    return TypeAdapter(Reply)


@dataclass(frozen=True, slots=True)
class StoredOrders:
    replies: list[OutboxRow]
    presentations: dict[int, Presentation]
    tournaments: list[int]


class Orders:
    """Collected without I/O, and then stored in the same transaction as an action."""

    def __init__(self) -> None:
        self._replies: list[tuple[int, Reply]] = []
        self._edits: dict[int, list[Callable[[Presentation], Presentation]]] = defaultdict(list)
        self._maybe_spare: list[tuple[int, int, int]] = []
        self._catching_up: list[int] = []
        self._tournaments: list[int] = []
        self._panels: list[tuple[int, Panel, int | None]] = []

    def reply(self, chat_id: int, reply: Reply) -> None:
        self._replies.append((chat_id, reply))

    def present(self, table_id: int, edit: Callable[[Presentation], Presentation]) -> None:
        self._edits[table_id].append(edit)

    def repost(self, table: Table, seat: Seat | None = None) -> None:
        """Have a seat's hand, or else the lobby or board, sent as a new message."""
        for slot in [hand_slot(seat)] if seat else _shared_slots(table):
            self._repost(table.id, slot)

    def repost_tournament(self, tournament_id: int) -> None:
        self._tournaments.append(tournament_id)

    def replace_panel(self, chat_id: int, panel: Panel, message_id: int | None) -> None:
        """Have the chat's last panel of this kind deleted, and note the new one if there is one."""
        self._panels.append((chat_id, panel, message_id))

    def catch_up(self, chat_id: int) -> None:
        """Have everything shown that this chat has refused."""
        self._catching_up.append(chat_id)

    def replace_if_spare(self, table_id: int, chat_id: int, message_id: int) -> None:
        """If this message is not the table's own in that chat, have the right one sent again."""
        self._maybe_spare.append((table_id, chat_id, message_id))

    async def store(self, connection: Connection, service: Service) -> StoredOrders:
        for table_id, chat_id, message_id in self._maybe_spare:
            for row in (await screens.of_table(connection, table_id)).values():
                if row.chat_id == chat_id and row.message_id != message_id and is_hand(row.slot):
                    self._repost(table_id, row.slot)
        for chat_id in self._catching_up:
            for table_id in await screens.behind_in(connection, chat_id):
                await tables.unsettle(connection, table_id)
                self.present(table_id, lambda presentation: presentation)
        for tournament_id in self._tournaments:
            await bulletins.ask_for_repost(connection, tournament_id)
        for chat_id, panel, new_id in self._panels:
            if old_id := await panels.swap(connection, chat_id, panel, new_id):
                self.reply(chat_id, Reply("delete", message_id=old_id))
        now = service.clock()
        stored = StoredOrders(
            [
                await outbox.add(connection, chat, reply.encode(), now)
                for chat, reply in self._replies
            ],
            {table_id: await self._edit(connection, table_id) for table_id in sorted(self._edits)},
            self._tournaments,
        )
        replies = (f"{REPLY_WORD}{row.id}" for row in stored.replies)
        announce = service.database.announce
        announce(connection, Channel.SENDER, chain(map(str, stored.presentations), replies))
        announce(connection, Channel.TOURNAMENTS, map(str, self._tournaments))
        return stored

    def _repost(self, table_id: int, slot: str) -> None:
        self.present(table_id, lambda presentation: presentation.reposting(slot))

    async def _edit(self, connection: Connection, table_id: int) -> Presentation:
        edited = Presentation.model_validate_json(await presentations.lock(connection, table_id))
        for edit in self._edits[table_id]:
            edited = edit(edited)
        edited = edited.revised()
        await presentations.save(connection, table_id, edited.model_dump_json())
        return edited


def _shared_slots(table: Table) -> list[str]:
    return [MAIN] if table.venue else [hand_slot(seat) for seat in table.people]
