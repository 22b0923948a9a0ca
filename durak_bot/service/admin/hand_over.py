"""Giving a database to another bot."""

from durak_bot.errors import HostError
from durak_bot.store import identity, signals, tables
from durak_bot.store.identity import Identity
from durak_bot.table.ending import end
from durak_bot.table.phases import Status

from ..actions import action
from ..work import Work


@action
async def hand_over(work: Work, bot: Identity, is_shared: bool) -> int | None:
    """Gives the number of tables that it closed, uncounted. None if the database is this bot's."""
    connection = work.connection
    if (holder := await identity.find(connection)) and holder.id == bot.id:
        return None
    if is_shared and not await signals.keep_senders_out(connection):
        raise HostError("A durak-bot is running on this database. Stop all its workers first.")
    found = [await tables.with_status(connection, s) for s in (Status.LOBBY, Status.PLAYING)]
    open_tables = await work.open_tables(table_id for rows in found for table_id, _ in rows)
    for table in open_tables:
        await work.save(end(table, "stopped"))
    await identity.transfer(connection, bot)
    return len(open_tables)
