"""What follows from a move: passes made for people, whose clock runs, and the end."""

import logging

from durak_bot.computer import choose_move
from durak_bot.rules import (
    PASS,
    BoutEnd,
    Card,
    Game,
    Move,
    MoveKind,
    apply,
    bout_end,
    legal_moves,
    view,
)
from durak_bot.tableview import Closure, Event, EventKind, Status, Task

from . import stats
from .table import Ask, Seat, Table
from .work import Work

log = logging.getLogger(__name__)

MISSES_ALLOWED = 2
EVENTS_KEPT = 3
_EVENT_KINDS: dict[MoveKind, EventKind] = {
    MoveKind.ATTACK: "throw_in",
    MoveKind.BEAT: "beat",
    MoveKind.TRANSFER: "transfer",
    MoveKind.TAKE: "take",
}


def make_move(
    work: Work, table: Table, seat: Seat, move: Move, tapped: bool = False, timed_out: bool = False
) -> None:
    """Apply and log one move. Call `advance` afterwards."""
    before, position = table.running_game, table.position(seat)
    table.game = apply(before, position, move)
    work.log_move(table, position, move, tapped)
    table.active_at = work.play_time
    table.computer_due_at = None
    seat.choosing = None
    if table.nudged == position:
        table.nudged = None
    # The defender has a fresh clock for each card, whoever played it.
    for waiting in (seat, table.seats[before.defender]):
        if waiting.ask:
            waiting.ask = _fresh_ask(work, table, waiting.ask.task, waiting.ask.since)

    if move.kind == MoveKind.PASS:
        seat.declined = [str(card) for card in _throwable(before, position)]
    else:
        kind = _EVENT_KINDS[move.kind] if before.table else "lead"
        if kind == "lead":
            table.events = []
        note(table, Event(position, kind, move, timed_out))
    if move.kind == MoveKind.TAKE:
        for other in table.seats:
            other.declined = []
    if ending := bout_end(before, position, move):
        _close_bout(table, before, ending)


def note(table: Table, event: Event) -> None:
    table.events = [*table.events, event][-EVENTS_KEPT:]


async def advance(work: Work, table: Table) -> None:
    """Make the moves that need nobody, set the clocks or record the result, and save."""
    while not table.running_game.is_over and (due := _automatic_move(work, table)):
        make_move(work, table, *due)
    if table.running_game.is_over:
        await stats.count_game(work, table)
        _end(table, Status.FINISHED)
        log.info("table=%d finished after %d moves", table.id, table.move_count)
    else:
        _set_clocks(work, table)
    await work.save(table)


async def close(work: Work, table: Table, closure: Closure) -> None:
    """End a table without a result."""
    table.closure = closure
    _end(table, Status.CLOSED)
    log.info("table=%d closed: %s", table.id, closure)
    await work.save(table)


def waiting_computer(table: Table) -> Seat | None:
    if table.is_paused:
        return None
    seats = (table.seats[position] for position in table.running_game.waiting_for)
    return next((seat for seat in seats if seat.computer_plays), None)


def quick_move(work: Work, table: Table, seat: Seat) -> Move:
    """The computer's move without search, which may not run inside a transaction."""
    seen = view(table.running_game, table.position(seat))
    return choose_move(seen, "easy" if seat.level == "easy" else "normal", work.rng)


def _automatic_move(work: Work, table: Table) -> tuple[Seat, Move] | None:
    game = table.running_game
    if not table.people_with_cards:
        seat = table.seats[game.waiting_for[0]]
        return seat, quick_move(work, table, seat)
    if _task(game) == Task.THROW_IN:
        for position in game.waiting_for:
            if _passes_unasked(table.seats[position], _throwable(game, position)):
                return table.seats[position], PASS
    return None


def _passes_unasked(seat: Seat, throwable: list[Card]) -> bool:
    if seat.person and not seat.computer_plays:
        if seat.missed_throw_ins >= MISSES_ALLOWED:
            return True
        if not seat.person.auto_pass:
            return False
    return all(str(card) in seat.declined for card in throwable)


def _throwable(game: Game, position: int) -> list[Card]:
    return [move.cards[0] for move in legal_moves(game, position) if len(move.cards) == 1]


def _task(game: Game) -> Task:
    if not game.table:
        return Task.LEAD
    return Task.DEFEND if game.defender_is_thinking else Task.THROW_IN


def _set_clocks(work: Work, table: Table) -> None:
    game = table.running_game
    task, waiting_for = _task(game), game.waiting_for
    for position, seat in enumerate(table.seats):
        if position not in waiting_for or seat.computer_plays:
            seat.ask = None
        elif seat.ask is None or seat.ask.task != task:
            seat.ask = _fresh_ask(work, table, task)
    if table.nudged is not None and table.seats[table.nudged].ask is None:
        table.nudged = None
    if waiting_computer(table) is None:
        table.computer_due_at = None
    elif table.computer_due_at is None:
        table.computer_due_at = work.now + work.timing.computer_delay


def _fresh_ask(work: Work, table: Table, task: Task, since: int | None = None) -> Ask:
    version = table.version + 1
    return Ask(task, since or version, version, work.play_time)


def _close_bout(table: Table, before: Game, ending: BoutEnd) -> None:
    table.last_bout = ending
    # The bout's summary covers its moves, but not that somebody's time ran out or that they left.
    table.events = [event for event in table.events if event.move is None or event.timed_out]
    for position, seat in enumerate(table.seats):
        seat.declined, seat.choosing = [], None
        if position in table.running_game.out and seat.out_in_bout is None:
            seat.out_in_bout = before.bout


def _end(table: Table, status: Status) -> None:
    table.status = status
    table.computer_due_at = table.nudged = None
    for seat in table.seats:
        seat.ask = seat.choosing = None
