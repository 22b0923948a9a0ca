"""Leaving, kicking and stopping. Nobody can frame a fool, or escape being one."""

from typing import Literal

from durak_bot.tableview import Event, Standing, Status

from . import clocks, flow, lobby, stats
from .authority import Actor, require_host
from .refusal import NeedsAdmin, Refusal
from .table import Seat, Table
from .work import Work

STOP_VOTES = 2


async def leave(work: Work, table: Table, person_id: int) -> None:
    table.require_open()
    seat = table.seat_of(person_id)
    if seat is None or not seat.is_present:
        raise Refusal("not-seated")
    if table.status == Status.LOBBY:
        await lobby.vacate(work, table, seat)
        return
    if seat.out_in_bout is not None:
        raise Refusal("already-out")
    game = table.running_game
    if game.stock or game.hands[table.position(seat)]:
        await stats.count_forfeit(work, table, person_id)
    await _hand_to_computer(work, table, seat, "left")


async def kick(work: Work, table: Table, actor: Actor, key: int) -> None:
    table.require_open()
    require_host(table, actor)
    seat = table.seat_by_key(key)
    if seat is table.seat_of(actor.person.id):
        raise Refusal("kick-self")
    if table.status == Status.LOBBY:
        await lobby.vacate(work, table, seat)
        return
    if seat not in table.people_with_cards:
        raise Refusal("seat-gone")
    if seat.standing != Standing.AWAY and await clocks.share_used(work, table, seat) < 0.5:
        raise Refusal("kick-too-early")
    await _hand_to_computer(work, table, seat, "kicked")


async def stop(work: Work, table: Table, actor: Actor) -> None:
    """Close the table, or cast the first of the two votes that a game needs."""
    table.require_open()
    seat = table.seat_of(actor.person.id)
    if table.status == Status.LOBBY:
        require_host(table, actor)
    elif seat and seat.is_present:
        seat.stop_vote_bout = table.running_game.bout
        if sum(map(table.wants_stop, table.seats)) < min(STOP_VOTES, len(table.people)):
            await work.save(table)
            return
    elif seat or not actor.is_admin:
        raise NeedsAdmin("players-stop")
    await flow.close(work, table, "stopped")


async def keep_playing(work: Work, table: Table, person_id: int) -> None:
    """Withdraw one's own vote to stop."""
    seat = table.seat_of(person_id)
    if table.is_open and seat and seat.stop_vote_bout is not None:
        seat.stop_vote_bout = None
        await work.save(table)


async def _hand_to_computer(
    work: Work, table: Table, seat: Seat, why: Literal["left", "kicked"]
) -> None:
    seat.standing = Standing(why)
    seat.choosing = None
    table.active_at = work.play_time
    flow.note(table, Event(table.position(seat), why))
    await flow.advance(work, table)
