"""The one way to start a table, and its deal."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from durak_bot import rules
from durak_bot.rules import MIN_PLAYERS, Rules, Shuffle

from . import flow
from .clock import Pace, PlayTime
from .deal import Deal
from .ending import end
from .kinds import FriendsTable, GroupTable, Kind, Search, StrangersTable, TournamentTable
from .phases import Ended, Lobby, Player, Playing, Table
from .refusals import Cause, Refusal
from .seats import Seat, Standing
from .venue import Origin, Venue

# Whoever sat down longer ago may well have walked away.
_PATIENCE, _PATIENCE_AT_A_LONG_PACE = 5 * 60.0, 24 * 3600.0


def start(
    seats: Sequence[Seat],
    house_rules: Rules,
    pace: Pace,
    venue: Venue | None,
    origin: Origin,
    now: PlayTime,
    rng: Random,
    *,
    host_key: int = 0,
    after: Ended | None = None,
    kind: Kind | None = None,
) -> Table:
    """A lobby or, if its origin deals by itself and all are in, a game.

    `after` is the finished game whose series it continues.
    """
    require_room(house_rules, len(seats))
    lobby = Lobby(
        venue=venue,
        origin=origin,
        rematch_of=after.id if after else None,
        series_id=after.series if after else None,
        series_games=after.series_games + 1 if after else 0,
        rules=house_rules,
        pace=pace,
        seats=tuple(seats),
        host_key=host_key,
        active_at=now,
        kind=kind or (after.kind if after else GroupTable() if venue else FriendsTable()),
        barred=after.barred if after and venue is None else (),
        shuffle=Shuffle.drawn(rng),
        next_key=max(seat.key for seat in seats) + 1,
        deals_by_itself=origin.deals_by_itself,
    )
    return after_change(lobby, now, rng)


def after_change(lobby: Lobby, now: PlayTime, rng: Random) -> Table:
    """A deserted lobby closes, and one that deals by itself does so once all are in."""
    lobby = replace(lobby, active_at=now)
    for seat in lobby.people:
        if seat.standing == Standing.SEATED and seat.sat_at is None:
            lobby = lobby.with_seat(replace(seat, sat_at=now))
    if lobby.host is None:
        return end(lobby, "empty")
    if isinstance(lobby.kind, StrangersTable) and len(lobby.seats) < MIN_PLAYERS:
        return lobby if isinstance(lobby.kind, Search) else end(lobby, "empty")
    if lobby.origin == Origin.CHALLENGE and len(lobby.seats) < MIN_PLAYERS:
        return lobby
    if not lobby.deals_by_itself or any(s.standing != Standing.SEATED for s in lobby.seats):
        return lobby
    try:
        return deal(lobby, now, rng)
    except Refusal:
        # Once the old company has fallen apart, the host decides when a new one is complete.
        return replace(lobby, deals_by_itself=False)


def deal(lobby: Lobby, now: PlayTime, rng: Random) -> Playing | Ended:
    """Deal to those who are seated."""
    seats = tuple(seat for seat in lobby.seats if seat.standing == Standing.SEATED)
    if len(seats) < MIN_PLAYERS or not any(seat.person for seat in seats):
        raise Refusal(Cause.TOO_FEW)
    if not lobby.rules.seats(len(seats)):
        raise Refusal(Cause.TEAMS_UNEVEN, count=len(seats))
    last_fool = next((i for i, seat in enumerate(seats) if seat.was_fool), None)
    barred = () if lobby.venue else lobby.barred
    in_force = rules_in_force(lobby.rules, lobby.pace)
    kind = StrangersTable() if isinstance(lobby.kind, Search) else lobby.kind
    shuffle = lobby.shuffle or Shuffle.drawn(rng)
    _, deck = shuffle.deck(len(seats), in_force)
    table = replace(
        lobby, shuffle=shuffle, kind=kind, rules=in_force, seats=seats, active_at=now, barred=barred
    ).become(
        Playing,
        deal=Deal(deck, last_fool, rules.deal(deck, len(seats), in_force, last_fool)),
        players=tuple(Player(may_be_absent=_is_unasked(lobby, seat, now)) for seat in seats),
    )
    return flow.advance(table, now, rng)


def rules_in_force(house_rules: Rules, pace: Pace) -> Rules:
    """Where a turn takes hours, all throw in at once."""
    return replace(house_rules, throw_in="anyone") if pace.is_long else house_rules


def require_room(house_rules: Rules, players: int) -> None:
    if players > house_rules.max_players:
        raise Refusal(Cause.TABLE_FULL, most=house_rules.max_players, deck=house_rules.deck_size)


def patience(pace: Pace) -> float:
    """For so many seconds, somebody who asked for a game is taken to be waiting for their cards."""
    return _PATIENCE_AT_A_LONG_PACE if pace.is_long else _PATIENCE


def _is_unasked(lobby: Lobby, seat: Seat, now: PlayTime) -> bool:
    has_waited_long = seat.sat_at is not None and now - seat.sat_at > patience(lobby.pace)
    return has_waited_long or isinstance(lobby.kind, TournamentTable)
