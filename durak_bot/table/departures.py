"""Leaving, kicking and stopping. Nobody can frame a fool, or escape being one."""

from dataclasses import replace
from random import Random

from . import flow, lobby, starting, timeouts
from .clock import Limits
from .ending import end
from .phases import Ended, Lobby, Playing, Table
from .refusals import Refusal, Why
from .rights import Actor, require_host
from .seats import Seat, Standing

STOP_VOTES = 2


def leave(table: Table, person_id: int, now: float, rng: Random) -> Table:
    seat = seat_to_leave(table, person_id)
    if isinstance(table, Lobby):
        return starting.after_change(lobby.vacate(table, seat), now, rng)
    playing, position = table.as_playing(), table.position(seat)
    has_more_to_play = bool(playing.game.stock or playing.game.hands[position])
    playing = playing.with_player(position, has_forfeited=has_more_to_play)
    if playing.among_strangers and has_more_to_play:
        # The other came for a person, and is free at once to find the next.
        return end(playing.with_seat(replace(seat, standing=Standing.LEFT)), "conceded")
    return _hand_to_computer(playing, seat, Standing.LEFT, now, rng)


def seat_to_leave(table: Table, person_id: int) -> Seat:
    table.require_open()
    seat = table.seat_of(person_id)
    if seat is None or not seat.is_present:
        raise Refusal(Why.NOT_SEATED)
    if seat not in table.people_with_cards:
        raise Refusal(Why.ALREADY_OUT)
    return seat


def kick(table: Table, actor: Actor, key: int, limits: Limits, now: float, rng: Random) -> Table:
    table.require_open()
    require_host(table, actor)
    seat = table.seat_by_key(key)
    if seat == actor.seat_at(table):
        raise Refusal(Why.KICK_SELF)
    if isinstance(table, Playing):
        if seat not in table.people_with_cards:
            raise Refusal(Why.SEAT_GONE)
        used = timeouts.share_used(table, table.position(seat), limits, now)
        if seat.standing != Standing.AWAY and table.pace.is_long:
            raise Refusal(Why.KICK_ONLY_AWAY)  # half of such a turn may be a night's sleep
        if seat.standing != Standing.AWAY and used < 0.5:
            raise Refusal(Why.KICK_TOO_EARLY)
    return remove(table, seat, now, rng)


def remove(table: Table, seat: Seat, now: float, rng: Random) -> Table:
    """The game will not count for them."""
    if seat.person and (isinstance(table, Lobby) or table.venue is None):
        table = replace(table, barred=(*table.barred, seat.person.id))
    if isinstance(table, Lobby):
        return starting.after_change(lobby.vacate(table, seat), now, rng)
    return _hand_to_computer(table.as_playing(), seat, Standing.KICKED, now, rng)


def stop(table: Table, actor: Actor) -> Table:
    """Close the table, or cast the first of the two votes that a game needs."""
    require_stoppable(table)
    seat = actor.seat_at(table)
    if not isinstance(table, Playing):
        if not table.among_strangers:
            require_host(table, actor)
    elif seat is None:
        actor.require_admin(Refusal(Why.PLAYERS_STOP))
    elif not seat.is_present:
        raise Refusal(Why.PLAYERS_STOP)
    else:
        table = table.with_player(table.position(seat), stop_vote_bout=table.game.bout)
        if sum(map(table.wants_stop, table.seats)) < min(STOP_VOTES, len(table.people)):
            return table
    return end(table, "stopped")


def require_stoppable(table: Table) -> None:
    table.require_open()
    if table.round:
        raise Refusal(Why.TOURNAMENT_TABLE)


def keep_playing(table: Table, person_id: int) -> Table:
    """Any player's no ends a vote to stop."""
    seat = table.seat_of(person_id)
    if not isinstance(table, Playing) or seat is None or not seat.is_present:
        return table
    return replace(table, players=tuple(replace(p, stop_vote_bout=None) for p in table.players))


def left_group(table: Table, person_id: int) -> Table:
    """The person gets no rematch from here."""
    table = replace(table, booked=_without(table.booked, person_id))
    seat = table.seat_of(person_id)
    return table.with_seat(replace(seat, left_group=True)) if seat else table


def erase(table: Table, person_id: int) -> Table:
    """The person's seat stays, without a name."""
    barred, booked = _without(table.barred, person_id), _without(table.booked, person_id)
    table = replace(table, barred=barred, booked=booked)
    if (seat := table.seat_of(person_id)) is None:
        return table
    if isinstance(table, Ended):
        table = replace(
            table,
            fool_counts=tuple(c for c in table.fool_counts if c[0] != seat.key),
            ratings=tuple(r for r in table.ratings if r[0] != seat.key),
        )
    return table.with_seat(replace(seat, person=None, acted_at=0.0))


def _without(people: tuple[int, ...], person_id: int) -> tuple[int, ...]:
    return tuple(other for other in people if other != person_id)


def _hand_to_computer(table: Playing, seat: Seat, why: Standing, now: float, rng: Random) -> Table:
    table = replace(table, active_at=now).with_seat(replace(seat, standing=why))
    return flow.advance(table, now, rng)
