"""What happens to a group: the bot comes and goes, a topic is deleted, the group is upgraded."""

from dataclasses import replace

from durak_bot.store import access, calls, chats, duels, ratings, tables, tallies, tournaments
from durak_bot.store.chats import Chat
from durak_bot.table.ending import end
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.venue import Venue
from durak_bot.tournament import planning

from .. import locking
from ..actions import action
from ..work import Work


@action
async def welcome(work: Work, venue: Venue) -> bool:
    """True once each time the bot is added, however often that is told."""
    chat = (await locking.lock_group(work, venue, venue.title)).chat
    await chats.save(work.connection, replace(chat, greeted=True))
    return not chat.greeted


@action
async def bot_removed(work: Work, group_id: int) -> None:
    """Lobbies close and tournaments end. Games go on: a player needs no group to play one."""
    chat = await chats.lock(work.connection, group_id)
    await chats.save(work.connection, replace(chat, greeted=False))
    for table in await open_tables(work, group_id):
        if isinstance(table, Lobby):
            await work.save(end(table, "empty"))
    await end_tournaments(work, group_id)


@action
async def topic_deleted(work: Work, table_id: int) -> bool:
    """A lobby goes with its topic. Returns whether a game has moved to the group at large."""
    table = await work.table(table_id)
    if isinstance(table, Lobby):
        await work.save(end(table, "empty"))
    elif table.venue and table.venue.topic_id is not None:
        await work.save(replace(table, venue=replace(table.venue, topic_id=None)))
        return True
    return False


@action
async def upgrade(work: Work, old_id: int, new_id: int, also: int | None = None) -> None:
    """Move a group's tables, choices and tallies to its supergroup. A repeat does nothing.

    `also` is a table that may have ended, with its result yet to be shown.
    """
    old = await chats.lock(work.connection, old_id)
    new = await chats.lock(work.connection, new_id)
    # People may have opened a lobby in the supergroup before the bot learnt where it came from.
    has_lobby = any(_is_open_to_all(table) for table in await open_tables(work, new_id))
    moving = {*await tables.open_in_group(work.connection, old_id), *([also] if also else [])}
    for table in await work.tables(moving):
        table = replace(table, venue=table.venue and replace(table.venue, group_id=new_id))
        await work.save(end(table, "empty") if _is_open_to_all(table) and has_lobby else table)
    await tables.move_group(work.connection, old_id, new_id)
    if old.moved_to is None:
        moved = replace(old, id=new_id, title=new.title or old.title, greeted=True)
        await chats.save(
            work.connection,
            replace(moved, language=old.language or new.language, zone=old.zone or new.zone),
        )
        await chats.save(work.connection, Chat(old_id, moved_to=new_id, greeted=True))
        await _move_tallies(work, old_id, new_id)
        await _move_ratings(work, old_id, new_id)
        await _move_tournaments(work, old_id, new_id)
        await calls.move_group(work.connection, old_id, new_id)
        if await access.unban(work.connection, old_id):
            await access.ban(work.connection, new_id)


async def open_tables(work: Work, group_id: int) -> list[Table]:
    return await work.open_tables(await tables.open_in_group(work.connection, group_id))


async def end_tournaments(work: Work, group_id: int) -> None:
    for tournament in await work.tournaments.open_in(group_id):
        await work.tournaments.save(planning.for_good(tournament))


def _is_open_to_all(table: Table) -> bool:
    return isinstance(table, Lobby) and table.rematch_of is None


async def _move_tallies(work: Work, old_id: int, new_id: int) -> None:
    for old in await tallies.take_from_chat(work.connection, old_id):
        new = await tallies.lock(work.connection, new_id, old.person_id, old.with_computers)
        new.streak = new.streak or old.streak
        for total in ("games", "fools", "fools_by_chance", "first_out", "forfeits", "epaulettes"):
            setattr(new, total, getattr(new, total) + getattr(old, total))
        new.best_streak = max(new.best_streak, old.best_streak)
        new.worst_streak = max(new.worst_streak, old.worst_streak)
        await tallies.save(work.connection, [new])


async def _move_ratings(work: Work, old_id: int, new_id: int) -> None:
    """Two ratings cannot be added up, so the one that rests on more games stays."""
    old = await ratings.take_from_group(work.connection, old_id)
    new = await ratings.lock(work.connection, new_id, old)
    kept = {key: max(old[key], new[key], key=lambda career: career.rating.games) for key in old}
    await ratings.save(work.connection, new_id, kept)
    await duels.move_group(work.connection, old_id, new_id)


async def _move_tournaments(work: Work, old_id: int, new_id: int) -> None:
    moving = await work.tournaments.open_in(old_id)
    for other in await work.tournaments.open_in(new_id):
        if any(planning.clashes(tournament, other, work.now) for tournament in moving):
            await work.tournaments.save(planning.for_good(other))
    for tournament in moving:
        await work.tournaments.save(replace(tournament, venue=Venue(new_id)))
    await tournaments.move_group(work.connection, old_id, new_id)
