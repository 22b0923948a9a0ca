"""What happens to a group: the bot comes and goes, a topic is deleted, the group is upgraded."""

from dataclasses import replace

from durak_bot.store import chats, tables
from durak_bot.store.chats import Chat
from durak_bot.tableview import Status

from . import flow, stats
from .table import Table
from .work import Work


async def visit(work: Work, chat_id: int, title: str) -> Chat:
    """Lock a chat. A message from before an upgrade leads to the supergroup."""
    chat = await chats.lock(work.connection, chat_id, title)
    return await chats.lock(work.connection, chat.moved_to) if chat.moved_to else chat


async def claim_greeting(work: Work, chat: Chat) -> bool:
    """True once each time the bot is added, however many updates tell of that."""
    if chat.greeted:
        return False
    chat.greeted = True
    await chats.save(work.connection, chat)
    return True


async def bot_removed(work: Work, chat_id: int) -> None:
    """Lobbies close. Games go on, since the private chat is the whole game."""
    chat = await chats.lock(work.connection, chat_id)
    chat.greeted = False
    await chats.save(work.connection, chat)
    for table in await work.open_tables(chat_id):
        if table.status == Status.LOBBY:
            await flow.close(work, table, "empty")


async def bot_may_write_again(work: Work, chat_id: int) -> None:
    for table in await work.open_tables(chat_id):
        table.posting += 1
        await work.save(table)


async def topic_deleted(work: Work, table: Table) -> None:
    """A lobby goes with its topic. A game shows its board and result in the General topic."""
    if table.status == Status.LOBBY:
        await flow.close(work, table, "empty")
    elif table.topic_id is not None:
        table.topic_id = None
        table.posting += 1
        await work.save(table)


async def upgrade(work: Work, old_id: int, new_id: int, also: int | None = None) -> None:
    """Move a group's tables, choices and tallies to its supergroup. A repeat does nothing.

    `also` is a table that may have ended, with its result yet to be posted.
    """
    old = await chats.lock(work.connection, old_id)
    new = await chats.lock(work.connection, new_id)
    if old.moved_to is None:
        moved = replace(old, id=new_id, title=new.title or old.title, greeted=True)
        await chats.save(work.connection, replace(moved, language=old.language or new.language))
        await chats.save(work.connection, Chat(old_id, moved_to=new_id, greeted=True))
        await stats.move_chat(work, old_id, new_id)
    # People may have opened a lobby in the supergroup before the bot learnt where it came from.
    has_lobby = any(table.status == Status.LOBBY for table in await work.open_tables(new_id))
    moving = await work.open_tables(old_id)
    if also is not None and (ended := await work.table(also)) not in moving:
        moving.append(ended)
    for table in moving:
        table.chat_id = new_id
        if table.status == Status.LOBBY and has_lobby:
            await flow.close(work, table, "empty")
        else:
            await work.save(table)
    await tables.move_chat(work.connection, old_id, new_id)
