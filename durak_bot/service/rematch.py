"""The same company again."""

from durak_bot.store import chats, people
from durak_bot.store.people import Person
from durak_bot.store.tables import Tie
from durak_bot.tableview import Standing, Status

from . import lobby, past
from .refusal import Refusal
from .table import Table
from .work import Work


async def rematch(work: Work, old: Table, person: Person) -> Table:
    """Put the person in for the next game, opening its lobby if none is waiting."""
    if old.status != Status.FINISHED or old.game is None:
        raise Refusal("stale")
    chat = await chats.lock(work.connection, old.chat_id)
    if table := await lobby.waiting(work, chat.id, old.topic_id):
        if table.rematch_of != old.id:
            return await lobby.open_table(work, chat, old.topic_id, person)
        if table.ties().get(person.id) != Tie.LIVE:
            await lobby.join(work, table, person)
        return table

    table = await lobby.new_table(work, chat, old.topic_id, person)
    table.rematch_of = old.id
    known = await people.find(work.connection, list(old.ties()))
    for position, before in enumerate(old.seats):
        player = known.get(before.person.id) if before.person and before.is_still_around else None
        if player or before.level:
            seat = table.add_seat(player, before.level)
            seat.standing = Standing.INVITED if player else Standing.SEATED
            seat.was_fool = old.game.fools == (position,)
    own_seat = table.seat_of(person.id) or table.add_seat(person)
    if len(table.seats) > table.rules.max_players:
        table.rules = old.rules
    if len(table.seats) > table.rules.max_players:
        raise Refusal("table-full", most=old.rules.max_players, deck=old.rules.deck_size)
    own_seat.person, own_seat.standing = person, lobby.standing_of(person)
    own_seat.was_fool = past.was_fool(old, person.id)
    table.host_key = own_seat.key
    table.deals_by_itself = True
    await lobby.changed(work, table)
    return table
