"""Leaving, kicking and stopping. Nobody can frame a fool, or escape being one."""

from dataclasses import replace
from random import Random

from durak_bot.rules import MIN_PLAYERS

from . import flow, lobby, starting
from .clock import PlayTime
from .ending import end, is_deserted
from .phases import Ended, Lobby, Playing, Table
from .refusals import Cause, Refusal
from .rights import Actor, require_host
from .seats import Seat, Standing
from .venue import Origin
from .verdict import was_played

STOP_VOTES = 2


def leave(table: Table, person_id: int, now: PlayTime, rng: Random) -> Table:
    """By their own choice."""
    seat = seat_to_leave(table, person_id)
    return _depart(given_up(table, seat) if isinstance(table, Playing) else table, seat, now, rng)


def vanish(table: Table, person_id: int, now: PlayTime, rng: Random) -> Table:
    """They have blocked the bot, left the group or been erased, perhaps unaware of this game."""
    seat = seat_to_leave(table, person_id)
    if isinstance(table, Playing):
        table = _forfeiting(table, seat, Standing.LEFT)
    return _depart(table, seat, now, rng)


def given_up(table: Playing, seat: Seat) -> Playing:
    """The table at the moment of giving up, before anything follows from that."""
    aware = table.with_player(table.position(seat), may_be_absent=False)
    return _forfeiting(aware, seat, Standing.LEFT)


def kicked(table: Playing, seat: Seat) -> Playing:
    """The same for a kick, which settles only what staying away would."""
    return _forfeiting(table, seat, Standing.KICKED)


def seat_to_leave(table: Table, person_id: int) -> Seat:
    table.require_open()
    seat = table.seat_of(person_id)
    if seat is None or not seat.is_present:
        raise Refusal(Cause.NOT_SEATED)
    if seat not in table.people_with_cards:
        raise Refusal(Cause.ALREADY_OUT)
    return seat


def kick(table: Table, actor: Actor, key: int, now: PlayTime, rng: Random) -> Table:
    seat = seat_to_kick(table, actor, key)
    table = kicked(table, seat) if isinstance(table, Playing) else table
    return _depart(_barring(table, seat), seat, now, rng)


def seat_to_kick(table: Table, actor: Actor, key: int) -> Seat:
    table.require_open()
    require_host(table, actor)
    seat = table.seat_by_key(key)
    if seat == actor.seat_at(table):
        raise Refusal(Cause.KICK_SELF)
    if seat not in table.people_with_cards:
        raise Refusal(Cause.SEAT_GONE)
    if isinstance(table, Playing) and seat.standing != Standing.AWAY:
        raise Refusal(Cause.KICK_ONLY_AWAY)
    return seat


def expel(table: Table, seat: Seat, now: PlayTime, rng: Random) -> Table:
    """By the owner's ban. The game will not count for them."""
    if isinstance(table, Playing):
        table = table.with_seat(replace(seat, standing=Standing.KICKED))
    return _depart(_barring(table, seat), seat, now, rng)


def stop(table: Table, actor: Actor) -> Table:
    """Close the table, or cast the first of the two votes that a game needs."""
    require_right_to_stop(table, actor)
    if isinstance(table, Playing) and (seat := actor.seat_at(table)):
        table = with_vote(table, seat)
        if not is_stop_agreed(table):
            return table
    return end(table, "stopped")


def require_right_to_stop(table: Table, actor: Actor) -> None:
    require_stoppable(table)
    seat = actor.seat_at(table)
    if not isinstance(table, Playing):
        if table.kind.has_host:
            require_host(table, actor)
    elif seat is None:
        actor.require_admin(table.venue, Cause.PLAYERS_STOP)
    elif not seat.is_present:
        raise Refusal(Cause.PLAYERS_STOP)


def with_vote(table: Playing, seat: Seat) -> Playing:
    return table.with_player(
        table.position(seat), stop_vote_bout=table.game.bout, may_be_absent=False
    )


def is_stop_agreed(table: Playing) -> bool:
    """Partners cannot stop a game that they are losing. Whoever is away is not waited for."""

    def sides(seats: list[Seat]) -> int:
        return len({table.rules.side(table.position(seat)) for seat in seats})

    voters = [seat for seat in table.seats if table.wants_stop(seat)]
    asked = [seat for seat in table.people if seat.standing != Standing.AWAY or seat in voters]
    return all(count(voters) >= min(STOP_VOTES, count(asked)) for count in (len, sides))


def require_stoppable(table: Table) -> None:
    table.require_open()
    if not table.kind.can_be_stopped:
        raise Refusal(Cause.TOURNAMENT_TABLE)


def keep_playing(table: Playing) -> Playing:
    """Any player's no ends a vote to stop."""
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
            first_beaten=tuple(b for b in table.first_beaten if b[0] != seat.key),
        )
    return table.with_seat(replace(seat, person=None, sat_at=None, acted_at=0.0))


def _without(people: tuple[int, ...], person_id: int) -> tuple[int, ...]:
    return tuple(other for other in people if other != person_id)


def _forfeiting(table: Playing, seat: Seat, standing: Standing) -> Playing:
    position = table.position(seat)
    has_more_to_play = bool(table.game.stock or table.game.hands[position])
    is_lost = has_more_to_play or standing == Standing.KICKED
    has_forfeited = is_lost and not table.players[position].may_be_absent
    table = table.with_seat(replace(seat, standing=standing))
    return table.with_player(
        position, has_forfeited=has_forfeited, left_early=not was_played(table.game)
    )


def _barring(table: Table, seat: Seat) -> Table:
    if seat.person and (isinstance(table, Lobby) or table.venue is None):
        return replace(table, barred=(*table.barred, seat.person.id))
    return table


def _depart(table: Table, seat: Seat, now: PlayTime, rng: Random) -> Table:
    if isinstance(table, Lobby):
        rest = lobby.vacate(table, seat)
        was_the_point = seat.standing == Standing.INVITED and table.origin != Origin.INVITATION
        if was_the_point and len(rest.seats) < MIN_PLAYERS:
            return end(rest, "empty")  # whoever asked for the rematch is not left sitting there
        return starting.after_change(rest, now, rng)
    playing = replace(table.as_playing(), active_at=now)
    # Whoever is away has had the game ended for them, and no chance to come back to it.
    return (
        end(playing, spares_absent=True)
        if is_deserted(playing)
        else flow.advance(playing, now, rng)
    )
