"""The record of a finished game, for its players."""

from durak_bot.rules import Record, parse_move
from durak_bot.store import tables
from durak_bot.table.phases import Status, deal_of
from durak_bot.table.refusals import Refusal, Why

from .. import finding
from ..actions import Service


async def record_of(service: Service, table_id: int, person_id: int) -> Record:
    async with service.database.read() as connection:
        table = await finding.read(connection, table_id)
        if table.seat_of(person_id) is None:
            raise Refusal(Why.NOT_YOUR_TABLE)
        if table.status != Status.FINISHED or (deal := deal_of(table)) is None:
            raise Refusal(Why.NO_RECORD)
        log = await tables.move_log(connection, table_id)
    return Record(
        players=deal.game.players,
        rules=deal.game.rules,
        deck=deal.deck,
        moves=tuple((entry.seat, parse_move(entry.move)) for entry in log),
        fools=deal.game.fools,
        last_fool=deal.last_fool,
    )
