"""A place's house rules, pace and language. A lobby follows them; a running game keeps its own."""

from dataclasses import replace
from typing import Literal

from durak_bot.rules import Rules
from durak_bot.store import chats
from durak_bot.store.chats import Chat
from durak_bot.table.clock import Pace
from durak_bot.table.house_rules import Changes, combine
from durak_bot.table.lobby import set_rules
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor, require_host
from durak_bot.table.venue import Venue
from durak_bot.tournament.planning import with_repeat

from .. import locking
from ..actions import action
from ..locking import LockedChat
from ..people import groups
from ..work import Work
from . import lobbies

Right = Literal["open", "change"]


@action
async def change(
    work: Work, actor: Actor, venue: Venue | None, changes: Changes
) -> tuple[Rules, Pace]:
    """Change the chat's defaults. With no lobby waiting anybody may, as anybody may host."""
    place = await _lock_to_change(work, actor, venue)
    if Pace(changes.get("pace", Pace.NORMAL)).is_long:
        raise Refusal(Cause.STALE)
    if lobby := await place.lobby(work):
        table = await apply(work, actor, place, lobby, changes)
        return table.rules, table.pace
    rules, pace = combine(place.chat.rules, place.chat.pace, changes)
    await remember(work, place, rules, pace)
    return rules, pace


@action
async def set_group_language(work: Work, actor: Actor, venue: Venue, language: str) -> None:
    """It takes the rights that a rule takes, at every lobby that it would change."""
    chat = (await _lock_to_change(work, actor, venue)).chat
    tables = await groups.open_tables(work, chat.id)
    for table in tables:
        if isinstance(table, Lobby):
            require_host(table, actor)
    await chats.save(work.connection, replace(chat, language=language))
    for table in tables:
        await work.save(
            replace(table, venue=table.venue and replace(table.venue, language=language))
        )
    for tournament in await work.tournaments.open_in(chat.id):
        await work.tournaments.save(tournament)  # so that it is shown anew


@action
async def set_zone(work: Work, actor: Actor, venue: Venue, zone: str) -> None:
    """A start that is set stays at its moment, since people have signed up for that."""
    await store_zone(work, (await _lock_to_change(work, actor, venue)).chat, zone)


async def store_zone(work: Work, chat: Chat, zone: str) -> None:
    await chats.save(work.connection, replace(chat, zone=zone))
    for tournament in await work.tournaments.open_in(chat.id):
        is_weekly = tournament.plan.weekly is not None
        await work.tournaments.save(with_repeat(replace(tournament, zone=zone), is_weekly))


@action
async def restrict(work: Work, actor: Actor, venue: Venue, right: Right, is_on: bool) -> Chat:
    """Keep opening tables, or changing the defaults, to the group's admins."""
    chat = (await locking.lock_chat(work, actor, venue)).chat
    actor.require_admin(venue, Cause.ADMINS_ONLY)
    # Until a group has a language it speaks each sender's, and no lock would hold that.
    chat = replace(chat, language=chat.language or actor.person.speaks)
    chat = (
        replace(chat, admins_open=is_on) if right == "open" else replace(chat, admins_change=is_on)
    )
    await chats.save(work.connection, chat)
    return chat


async def apply(
    work: Work, actor: Actor, place: LockedChat, lobby: Lobby, changes: Changes
) -> Table:
    changed = set_rules(lobby, actor, changes)
    require_unlocked(actor, place, changed.rules, changed.pace)
    if lobby.pace.is_long and not changed.pace.is_long:
        await lobbies.require_all_free_to_speed_up(work, lobby, changed.pace)
    await remember(work, place, changed.rules, changed.pace)
    return await lobbies.changed(work, changed)


def require_unlocked(actor: Actor, place: LockedChat, rules: Rules, pace: Pace) -> None:
    """A slow game is not a setting, so anybody may ask for one."""
    chat = place.chat
    if chat.admins_change and (rules != chat.rules or not (pace.is_long or pace == chat.pace)):
        actor.require_admin(place.venue, Cause.ADMINS_CHANGE)


async def remember(work: Work, place: LockedChat, rules: Rules, pace: Pace) -> None:
    """Make these the chat's defaults. A new table stays quick."""
    pace = place.chat.pace if pace.is_long else pace
    await chats.save(work.connection, replace(place.chat, rules=rules, pace=pace))


async def _lock_to_change(work: Work, actor: Actor, venue: Venue | None) -> LockedChat:
    place = await locking.lock_chat(work, actor, venue)
    if place.chat.admins_change:
        actor.require_admin(venue, Cause.ADMINS_CHANGE)
    return place
