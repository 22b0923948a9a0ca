"""What happens when time runs out."""

import logging

from durak_bot.rules import PASS, TAKE, Game, Move, MoveKind
from durak_bot.store import screens
from durak_bot.tableview import Event, Standing, Status, Task

from . import flow
from .slots import hand_slot
from .table import Ask, Seat, Table
from .work import Work

log = logging.getLogger(__name__)

NUDGES_PER_GAME = 2
# Few, so that choosing and cancelling cannot hold up a table.
PAUSES_PER_ASK = 3


async def tick(work: Work, table: Table, heard_until: float) -> None:
    """Act on the deadlines that had passed at `heard_until`, a play time up to which every
    tap is known to be handled.
    """
    if not table.is_open:
        return
    if heard_until >= work.timing.closes_at(table):
        await flow.close(work, table, "idle")
    elif table.status == Status.LOBBY:
        await work.save(table)
    else:
        if table.has_clock:
            await _check_players(work, table, heard_until)
        await flow.advance(work, table)


async def share_used(work: Work, table: Table, seat: Seat) -> float:
    """How much of their clock a player has used, from 0 up."""
    if seat.ask is None or not table.has_clock:
        return 0.0
    await _allow_for_delivery(work, table)
    return _share_used(work, table, seat.ask, work.play_time)


async def pause_for_choice(work: Work, table: Table, seat: Seat) -> None:
    """Stop a player's clock until the screen for their second tap has arrived."""
    if (ask := seat.ask) is None or ask.pauses >= PAUSES_PER_ASK:
        return
    await _allow_for_delivery(work, table)
    ask.pauses += 1
    ask.spent += max(0.0, work.play_time - ask.started)
    ask.id, ask.started, ask.delivered = table.version + 1, work.play_time, False


async def _check_players(work: Work, table: Table, heard_until: float) -> None:
    await _allow_for_delivery(work, table)
    for position, seat in enumerate(table.seats):
        if (ask := seat.ask) is None:
            continue
        used = _share_used(work, table, ask, heard_until)
        if used >= 1:
            # One timeout a tick: it may end the bout that another clock was running for.
            _time_out(work, table, seat, ask.task)
            return
        if used >= 0.5 and not ask.past_half:
            ask.past_half = True
            if ask.task != Task.THROW_IN and seat.nudges < NUDGES_PER_GAME and table.nudged is None:
                seat.nudges += 1
                table.nudged = position


async def _allow_for_delivery(work: Work, table: Table) -> None:
    """A clock runs from when the hand arrived, and not at all while it is on its way."""
    asks = [(seat, seat.ask) for seat in table.seats if seat.ask and not seat.ask.delivered]
    shown = await screens.of_table(work.connection, table.id) if asks else {}
    for seat, ask in asks:
        hand = shown.get(hand_slot(table, seat))
        if hand and hand.ask >= ask.id:
            # A sender that had not yet learnt of the time lost in a restart notes a future time.
            arrived = min(hand.asked_at, work.play_time)
            ask.started, ask.delivered = max(ask.started, arrived), True
        else:
            ask.started = work.play_time


def _share_used(work: Work, table: Table, ask: Ask, now: float) -> float:
    running = now - ask.started if ask.delivered else 0.0
    return (ask.spent + running) / work.timing.allowed(table, ask)


def _time_out(work: Work, table: Table, seat: Seat, task: Task) -> None:
    position = table.position(seat)
    log.info("table=%d seat %d ran out of time to %s", table.id, position, task)
    flow.make_move(work, table, seat, _forced(table.running_game, position, task), timed_out=True)
    if task == Task.THROW_IN:
        seat.missed_throw_ins += 1
        return
    seat.missed_turns += 1
    if seat.missed_turns >= flow.MISSES_ALLOWED:
        seat.standing = Standing.AWAY
        flow.note(table, Event(position, "away"))


def _forced(game: Game, position: int, task: Task) -> Move:
    if task == Task.LEAD:
        cheapest = min(game.hands[position], key=lambda card: card.cost(game.trump))
        return Move(MoveKind.ATTACK, (cheapest,))
    return TAKE if task == Task.DEFEND else PASS
