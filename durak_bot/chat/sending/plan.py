"""Which messages a table should have just now, and what each shows."""

from dataclasses import dataclass
from enum import Enum, auto

from durak_bot.chat.screens import board, hand, lobby
from durak_bot.chat.screens.content import Content
from durak_bot.language.words import words_for
from durak_bot.service.persons import NOBODY
from durak_bot.service.presenting import table_view
from durak_bot.service.slots import MAIN, RESULT, hand_slot, nudge_slot
from durak_bot.service.table import Seat, Table
from durak_bot.service.timing import Timing
from durak_bot.tableview import Status


class Role(Enum):
    LOBBY = auto()
    BOARD = auto()
    HAND = auto()
    NUDGE = auto()
    RESULT = auto()


@dataclass(frozen=True, slots=True)
class Place:
    table: Table
    role: Role
    chat_id: int
    topic_id: int | None
    posting: int = 0
    seat: Seat | None = None

    def render(self, timing: Timing, bot: str) -> Content:
        table, seat = self.table, self.seat
        if self.role == Role.HAND and seat and seat.person:
            return hand.hand(words_for(seat.person.speaks), table_view(table, timing, seat))
        words, view = words_for(table.language), table_view(table, timing)
        if self.role == Role.NUDGE and seat:
            return board.nudge(words, view, table.position(seat), bot)
        if self.role == Role.RESULT:
            return board.result(words, view)
        return (board.board if self.role == Role.BOARD else lobby.lobby)(words, view, bot)


def places(table: Table) -> dict[str, Place]:
    def shared(role: Role, posting: int = 0, seat: Seat | None = None) -> Place:
        return Place(table, role, table.chat_id, table.topic_id, posting, seat)

    if table.chat_id == NOBODY:
        return {}
    if table.game is None:
        return {MAIN: shared(Role.LOBBY, table.posting)}
    wanted = {}
    # The player who must move is served first.
    for seat in sorted(table.seats, key=lambda seat: seat.ask is None):
        if seat.person:
            posting = seat.posting + (table.posting if table.is_private else 0)
            wanted[hand_slot(table, seat)] = Place(
                table, Role.HAND, seat.person.id, None, posting, seat
            )
    if table.is_private:
        return wanted
    if table.status == Status.FINISHED:
        wanted[RESULT] = shared(Role.RESULT)
    if table.nudged is not None:
        seat = table.seats[table.nudged]
        wanted[nudge_slot(seat)] = shared(Role.NUDGE, seat=seat)
    return wanted | {MAIN: shared(Role.BOARD, table.posting)}
