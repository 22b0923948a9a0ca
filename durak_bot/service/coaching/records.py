"""The record of a finished game, for its players."""

from dataclasses import dataclass

from durak_bot.rules import Record, parse_move
from durak_bot.store import Connection, tables
from durak_bot.table.phases import Status, Table, deal_of
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Seat

from .. import queries
from ..actions import Service


@dataclass(frozen=True, slots=True)
class PastGame:
    """A game as one of its players looks back on it."""

    table: Table
    seat: Seat
    record: Record
    unasked: frozenset[int]  # the numbers of the moves that a clock or the computer made

    @property
    def has_moved(self) -> bool:
        position, moves = self.table.position(self.seat), enumerate(self.record.moves, 1)
        return any(seat == position and n not in self.unasked for n, (seat, _) in moves)


async def past_game(service: Service, table_id: int, person_id: int) -> PastGame:
    async with service.database.read() as connection:
        return await read(connection, table_id, person_id)


async def read(connection: Connection, table_id: int, person_id: int) -> PastGame:
    table = await queries.read(connection, table_id)
    if (seat := table.seat_of(person_id)) is None:
        raise Refusal(Cause.NOT_YOUR_TABLE)
    if table.status != Status.FINISHED or (deal := deal_of(table)) is None:
        raise Refusal(Cause.NO_RECORD)
    log = await tables.move_log(connection, table_id)
    record = Record(
        players=deal.game.players,
        rules=deal.game.rules,
        deck=deal.deck,
        moves=tuple((entry.seat, parse_move(entry.move)) for entry in log),
        fools=deal.game.fools,
        last_fool=deal.last_fool,
        is_unfinished=not deal.game.is_over,
        shuffle=table.shuffle,
    )
    unasked = frozenset(entry.number for entry in log if entry.update_id is None)
    return PastGame(table, seat, record, unasked)
