"""A place's house rules, pace and language. A lobby follows them; a running game keeps its own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from durak_bot.rules import Rules
from durak_bot.store import chats
from durak_bot.store.chats import Chat
from durak_bot.table.clock import Pace
from durak_bot.table.lobby import set_rules
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import AdminUnknown, Cause, Refusal
from durak_bot.table.rights import Actor, require_host

from .. import visits
from ..actions import action
from ..people import groups
from ..visits import LockedChat
from ..work import Work
from . import lobbies

Changes = Mapping[str, Any]  # fields of `Rules`, and "pace"
Right = Literal["open", "change"]


@action
async def change(work: Work, actor: Actor, changes: Changes) -> tuple[Rules, Pace]:
    """Change the place's defaults. With no lobby waiting anybody may, as anybody may host."""
    place = await _enter_to_change(work, actor)
    if lobby := await place.lobby(work):
        table = await apply(work, actor, place, lobby, changes)
        return table.rules, table.pace
    rules, pace = combine(place.chat.rules, place.chat.pace, changes)
    await remember(work, actor, place, rules, pace)
    return rules, pace


@action
async def change_lobby(work: Work, actor: Actor, table_id: int, changes: Changes) -> Table:
    place = await visits.enter(work, actor)
    lobby = visits.within_reach(await work.table(table_id), actor, place.venue).as_lobby()
    if lobby.venue and place.venue is None:
        raise Refusal(Cause.STALE)
    return await apply(work, actor, place, lobby, changes)


@action
async def set_group_language(work: Work, actor: Actor, language: str) -> None:
    """It takes the rights that a rule takes, at every lobby that it would change."""
    chat = (await _enter_to_change(work, actor)).chat
    tables = await groups.open_tables(work, chat.id)
    for table in tables:
        if isinstance(table, Lobby):
            require_host(table, actor)
    await chats.save(work.connection, replace(chat, language=language))
    for table in tables:
        await work.save(
            replace(table, venue=table.venue and replace(table.venue, language=language))
        )
    if tournament := await work.tournaments.open_in(chat.id):
        await work.tournaments.save(tournament)  # so that it is shown anew


@action
async def restrict(work: Work, actor: Actor, right: Right, is_on: bool) -> Chat:
    """Keep opening tables, or changing the defaults, to the group's admins."""
    chat = (await visits.enter(work, actor)).chat
    actor.require_admin(Refusal(Cause.ADMINS_ONLY))
    chat = (
        replace(chat, admins_open=is_on) if right == "open" else replace(chat, admins_change=is_on)
    )
    await chats.save(work.connection, chat)
    return chat


async def apply(
    work: Work, actor: Actor, place: LockedChat, lobby: Lobby, changes: Changes
) -> Table:
    """Change a lobby's rules."""
    require_host(lobby, actor)
    lobby = set_rules(lobby, *combine(lobby.rules, lobby.pace, changes))
    await remember(work, actor, place, lobby.rules, lobby.pace)
    return await lobbies.changed(work, lobby)


async def remember(work: Work, actor: Actor, place: LockedChat, rules: Rules, pace: Pace) -> None:
    """Make these the place's defaults, unless that is kept to admins and the actor is none."""
    if place.chat.admins_change and actor.is_admin is None:
        raise AdminUnknown
    if actor.is_admin or not place.chat.admins_change:
        await chats.save(work.connection, replace(place.chat, rules=rules, pace=pace))


def combine(rules: Rules, pace: Pace, changes: Changes) -> tuple[Rules, Pace]:
    fields = {name: value for name, value in changes.items() if name != "pace"}
    return replace(rules, **fields), Pace(changes.get("pace", pace))


async def _enter_to_change(work: Work, actor: Actor) -> LockedChat:
    place = await visits.enter(work, actor)
    if place.chat.admins_change:
        actor.require_admin(Refusal(Cause.ADMINS_CHANGE))
    return place
