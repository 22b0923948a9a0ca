"""A place's house rules, pace and language. A lobby follows them; a running game keeps its own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from durak_bot.rules import ConflictingRules, Rules
from durak_bot.store import chats
from durak_bot.table.clock import Pace
from durak_bot.table.lobby import set_rules
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Refusal, Why
from durak_bot.table.rights import Actor, require_host

from .. import visits
from ..actions import action
from ..people import groups
from ..visits import Place
from ..work import Work
from . import lobbies

Changes = Mapping[str, Any]  # fields of `Rules`, and "pace"


@action
async def change(work: Work, actor: Actor, changes: Changes) -> tuple[Rules, Pace]:
    """With no lobby waiting anybody may, as anybody may host."""
    place = await visits.enter(work, actor)
    if lobby := await place.lobby(work):
        table = await apply(work, actor, place, lobby, changes)
        return table.rules, table.pace
    rules, pace = combine(place.chat.rules, place.chat.pace, changes)
    await chats.save(work.connection, replace(place.chat, rules=rules, pace=pace))
    return rules, pace


@action
async def change_lobby(work: Work, actor: Actor, table_id: int, changes: Changes) -> Table:
    place = await visits.enter(work, actor)
    lobby = visits.within_reach(await work.table(table_id), actor, place.venue).as_lobby()
    if lobby.venue and place.venue is None:
        raise Refusal(Why.STALE)
    return await apply(work, actor, place, lobby, changes)


@action
async def set_group_language(work: Work, actor: Actor, language: str) -> None:
    chat = (await visits.enter(work, actor)).chat
    await chats.save(work.connection, replace(chat, language=language))
    for table in await groups.open_tables(work, chat.id):
        await work.save(
            replace(table, venue=table.venue and replace(table.venue, language=language))
        )


async def apply(work: Work, actor: Actor, place: Place, lobby: Lobby, changes: Changes) -> Table:
    """Change a lobby's rules, which its place remembers."""
    require_host(lobby, actor)
    lobby = set_rules(lobby, *combine(lobby.rules, lobby.pace, changes))
    await chats.save(work.connection, replace(place.chat, rules=lobby.rules, pace=lobby.pace))
    return await lobbies.changed(work, lobby)


def combine(rules: Rules, pace: Pace, changes: Changes) -> tuple[Rules, Pace]:
    fields = {name: value for name, value in changes.items() if name != "pace"}
    try:
        return replace(rules, **fields), Pace(changes.get("pace", pace))
    except ConflictingRules:
        raise Refusal(Why.TEAMS_WITH_TRANSFER) from None
