"""A chat's house rules, pace and language. A lobby follows them; a running game keeps its own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from durak_bot.rules import ConflictingRules, Rules
from durak_bot.store import chats
from durak_bot.store.chats import Chat
from durak_bot.tableview import Pace

from . import lobby
from .authority import Actor, require_host
from .refusal import Refusal
from .work import Work


async def change(
    work: Work, chat: Chat, topic_id: int | None, actor: Actor, changes: Mapping[str, Any]
) -> None:
    """Set fields of `Rules`, and "pace". With no lobby waiting anybody may, as anybody may host."""
    table = await lobby.waiting(work, chat.id, topic_id)
    pace = Pace(changes.get("pace", table.pace if table else chat.pace))
    if table:
        require_host(table, actor)
    rules = combine(table.rules if table else chat.rules, changes)
    if table:
        if len(table.seats) > rules.max_players:
            raise Refusal(
                "deck-too-small",
                deck=rules.deck_size,
                most=rules.max_players,
                count=len(table.seats),
            )
        table.rules, table.pace = rules, pace
        await lobby.changed(work, table)
    chat.rules, chat.pace = rules, pace
    await chats.save(work.connection, chat)


async def set_language(work: Work, chat: Chat, language: str) -> None:
    chat.language = language
    await chats.save(work.connection, chat)
    for table in await work.open_tables(chat.id):
        table.language = language
        await work.save(table)


def combine(rules: Rules, fields: Mapping[str, Any]) -> Rules:
    try:
        return replace(rules, **{name: value for name, value in fields.items() if name != "pace"})
    except ConflictingRules:
        raise Refusal("teams-with-transfer") from None
