"""Changes to a lobby's seats and rules. `starting.after_change` gives what follows from one."""

from dataclasses import replace
from random import Random

from durak_bot.computer import Level

from . import rematch, starting
from .clock import PlayTime
from .house_rules import Changes, combine
from .kinds import FriendsTable, Search
from .phases import Ended, Lobby, Playing
from .refusals import Cause, Refusal
from .rights import Actor, require_host, require_hosted
from .seats import Person, Seat, Standing
from .venue import Origin

FIRST_LEVEL: Level = "normal"
LONGEST_PIECE, LONGEST_CUT = 64, 400  # beyond the second, only the dealer adds to it


def join(
    lobby: Lobby, person: Person, last_game: Ended | None = None, has_page: bool = False
) -> Lobby:
    """Standing up and sitting down again does not undo what `last_game` made of the person."""
    if person.id in lobby.barred:
        raise Refusal(Cause.BARRED)
    standing = Standing.on_sitting_down(person, has_page)
    if (seat := lobby.seat_of(person.id)) is None:
        return _adding(lobby, rematch.seat_for(person, lobby.next_key, standing, last_game))
    if seat.standing == Standing.SEATED:
        raise Refusal(Cause.ALREADY_SEATED)
    return lobby.with_seat(replace(seat, person=person, standing=standing))


def join_as_guest(lobby: Lobby, person: Person, has_page: bool = False) -> Lobby:
    """The first guest takes the place of a lone computer, such as the lobby came with."""
    computers = [seat for seat in lobby.seats if seat.level]
    if lobby.origin == Origin.OPENED and len(computers) == 1:
        lobby = vacate(lobby, computers[0])
    return join(replace(lobby, origin=Origin.INVITATION), person, None, has_page)


def invite(lobby: Lobby, person: Person) -> Lobby:
    """A seat is kept for them until they answer."""
    if person.id in lobby.barred or lobby.seat_of(person.id):
        raise Refusal(Cause.CANNOT_ASK)
    return _adding(lobby, Seat(lobby.next_key, person, standing=Standing.INVITED))


def give_up_on_strangers(lobby: Lobby, level: Level = FIRST_LEVEL) -> Lobby:
    """Whoever waited for an opponent has chosen the computer."""
    if not isinstance(lobby.kind, Search):
        raise Refusal(Cause.STALE)
    alone = replace(lobby, kind=FriendsTable(), origin=Origin.OPENED)
    return _adding(alone, Seat(lobby.next_key, level=level))


def vacate(lobby: Lobby, seat: Seat) -> Lobby:
    position = lobby.position(seat)
    seats = lobby.seats[:position] + lobby.seats[position + 1 :]
    inherits = lobby.host_key == seat.key and seats
    host_key = seats[position % len(seats)].key if inherits else lobby.host_key
    # Closing a gap changes who is whose partner.
    deals_by_itself = lobby.deals_by_itself and not lobby.rules.teams
    without = replace(lobby, seats=seats, host_key=host_key, deals_by_itself=deals_by_itself)
    if without.host is None and lobby.venue is None:
        # The lobby will close, and only by this seat can its last person be told.
        return lobby.with_seat(replace(seat, standing=Standing.LEFT))
    return without


def add_computer(lobby: Lobby, actor: Actor) -> Lobby:
    require_place(lobby, actor)
    return _adding(lobby, Seat(lobby.next_key, level=FIRST_LEVEL))


def set_level(lobby: Lobby, actor: Actor, key: int, level: Level) -> Lobby:
    require_place(lobby, actor)
    return lobby.with_seat(replace(_computer_seat(lobby, key), level=level))


def remove_computer(lobby: Lobby, actor: Actor, key: int) -> Lobby:
    require_place(lobby, actor)
    return vacate(lobby, _computer_seat(lobby, key))


def swap_seats(lobby: Lobby, actor: Actor, key: int, above_key: int) -> Lobby:
    """Move a seat up, past the one that the actor saw above it."""
    require_host(lobby, actor)
    lower, upper = (lobby.position(lobby.seat_by_key(k)) for k in (key, above_key))
    if lower != upper + 1:
        raise Refusal(Cause.STALE)
    seats = list(lobby.seats)
    seats[lower], seats[upper] = seats[upper], seats[lower]
    return replace(lobby, seats=tuple(seats))


def set_rules(lobby: Lobby, actor: Actor, changes: Changes) -> Lobby:
    require_host(lobby, actor)
    rules, pace = combine(lobby.rules, lobby.pace, changes)
    if (count := len(lobby.seats)) > rules.max_players:
        most = rules.max_players
        raise Refusal(Cause.DECK_TOO_SMALL, deck=rules.deck_size, most=most, count=count)
    return replace(lobby, rules=rules, pace=pace)


def cut(lobby: Lobby, text: str) -> Lobby:
    """Add to the text that the order of the deck depends on."""
    piece = " ".join("".join(filter(str.isprintable, text)).split())
    if len(piece) > LONGEST_PIECE:
        raise Refusal(Cause.CUT_TOO_LONG, most=LONGEST_PIECE)
    if lobby.shuffle is None:  # it was opened before there were seals
        return lobby
    whole = " ".join(filter(None, (lobby.shuffle.cut, piece)))
    return replace(lobby, shuffle=replace(lobby.shuffle, cut=whole))


def deal(
    lobby: Lobby,
    actor: Actor,
    has_stood: bool,
    without_unconfirmed: bool,
    now: PlayTime,
    rng: Random,
) -> Lobby | Playing | Ended:
    """The lobby stays as it is while somebody cannot be dealt to, unless they are to be left out.

    Once it `has_stood` for a while, anybody who is seated may deal.
    """
    seat = actor.seat_at(lobby)
    if not (has_stood and seat and seat.standing == Standing.SEATED):
        require_host(lobby, actor, Cause.HOST_DEALS)
    if not without_unconfirmed and any(seat.standing != Standing.SEATED for seat in lobby.seats):
        return lobby
    if seat:
        lobby = lobby.with_seat(replace(seat, sat_at=now))
    return starting.deal(lobby, now, rng)


def require_place(lobby: Lobby, actor: Actor) -> None:
    require_hosted(lobby)
    if actor.seat_at(lobby) is None:
        require_host(lobby, actor, Cause.JOIN_FIRST)


def _adding(lobby: Lobby, seat: Seat) -> Lobby:
    starting.require_room(lobby.rules, len(lobby.seats) + 1)
    return replace(lobby, seats=(*lobby.seats, seat), next_key=lobby.next_key + 1)


def _computer_seat(lobby: Lobby, key: int) -> Seat:
    seat = lobby.seat_by_key(key)
    if seat.level is None:
        raise Refusal(Cause.SEAT_GONE)
    return seat
