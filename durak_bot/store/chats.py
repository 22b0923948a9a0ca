"""Groups and private chats, with the rules that each remembers."""

import json
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row, bindparam, select

from durak_bot.computer import Level
from durak_bot.rules import Rules
from durak_bot.table.clock import Pace

from .database import Connection
from .schema import chats
from .upserts import replace, upsert_and_read

_BY_ID = select(chats).where(chats.c.id == bindparam("id"))


@dataclass(slots=True)
class Chat:
    id: int
    title: str = ""
    language: str | None = None
    rules: Rules = field(default_factory=Rules)
    pace: Pace = Pace.NORMAL
    greeted: bool = False
    moved_to: int | None = None  # the supergroup that this group became
    admins_open: bool = False  # only admins open tables
    admins_change: bool = False  # only admins change these choices
    computers: tuple[Level, ...] = ("normal",)  # of the person's last game against them alone
    zone: str | None = None  # a group's time zone, once it has been asked for


async def lock(connection: Connection, chat_id: int, title: str | None = None) -> Chat:
    """Lock the chat's row, making it if need be."""
    statement = upsert_and_read(connection, chats, "id" if title is None else "title")
    result = await connection.execute(statement, _to_row(Chat(chat_id, title or "")))
    return _from_row(result.one())


async def find(connection: Connection, chat_id: int) -> Chat | None:
    row = (await connection.execute(_BY_ID, {"id": chat_id})).first()
    return _from_row(row) if row else None


async def save(connection: Connection, chat: Chat) -> None:
    await connection.execute(replace(connection, chats), _to_row(chat))


def _to_row(chat: Chat) -> dict[str, Any]:
    row = {column.name: getattr(chat, column.name) for column in chats.columns}
    return row | {
        "rules": json.dumps(chat.rules.differences()),
        "computers": " ".join(chat.computers),
    }


def _from_row(row: Row[*tuple[Any, ...]]) -> Chat:
    fields = row._asdict()
    fields["rules"] = Rules.from_differences(json.loads(row.rules))
    fields["pace"] = Pace(row.pace)
    fields["computers"] = tuple(row.computers.split())
    return Chat(**fields)
