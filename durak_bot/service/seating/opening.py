"""Opening a table."""

from dataclasses import dataclass, replace

from durak_bot.computer import Level
from durak_bot.rules import Rules
from durak_bot.store import chats, tables
from durak_bot.table import starting
from durak_bot.table.clock import Pace
from durak_bot.table.house_rules import Changes, combine
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor, Via
from durak_bot.table.seats import Involvement, Person, Seat, Standing
from durak_bot.table.venue import Origin, Venue

from .. import locking
from ..actions import action
from ..locking import LockedChat
from ..people import calls
from ..work import Work
from . import house_rules, lobbies

TABLES_PER_GROUP = 20


@dataclass(frozen=True, slots=True)
class Opening:
    table: Table
    was_waiting: bool = False  # the actor was led to a lobby that stood there already
    refusal: Refusal | None = None  # why they got no seat at it


@action
async def open_table(work: Work, actor: Actor, venue: Venue | None, changes: Changes) -> Opening:
    """Seat the actor at the table that waits, or else at a new one, with these changes of rule."""
    person = await locking.lock_person(work, actor)
    place = await locking.lock_chat(work, actor, venue)
    if venue:
        actor.require_member(venue, was_there=False)
    rules, pace = combine(place.chat.rules, place.chat.pace, changes)
    if lobby := await place.lobby(work, is_slow=pace.is_long):
        if combine(lobby.rules, lobby.pace, changes) == (lobby.rules, lobby.pace):
            return await _lead_to(work, lobby, person, actor.via)
        table = await house_rules.apply(work, actor, place, lobby, changes)
        return await _lead_to(work, table.as_lobby(), person, actor.via)
    if place.venue is None:
        await lobbies.require_no_solo_game(work, person)
    require_right_to_open(actor, place)
    house_rules.require_unlocked(actor, place, rules, pace)
    venue = await admit(work, place, pace, person)
    standing = Standing.on_sitting_down(person, has_page=actor.via == Via.PAGE)
    seats = [Seat(0, person, standing=standing)]
    seats += [] if venue else _computers(place, rules)
    table = starting.start(seats, rules, pace, venue, Origin.OPENED, work.play_time, work.rng)
    if changes:
        await house_rules.remember(work, place, rules, pace)
    table = await lobbies.store(work, table)
    if venue:
        await calls.begin(work, calls.CallPeople(venue.group_id, table.id))
    return Opening(table)


@action
async def play_alone(work: Work, actor: Actor, level: Level | None = None) -> Opening:
    """Deal at once, with the actor's last computers and rules, or lead back to such a game."""
    person = await locking.lock_person(work, actor)
    place = await locking.lock_chat(work, actor, None)
    if running := await lobbies.game_against_the_computer(work, person):
        return Opening(running, was_waiting=True)
    rules, pace, now = place.chat.rules, place.chat.pace, work.play_time
    await lobbies.require_free(work, None, pace, person)
    computers = [replace(seat, level=level or seat.level) for seat in _computers(place, rules)]
    seats = [Seat(0, person), *computers]
    rules = rules if rules.seats(len(seats)) else replace(rules, teams=False)
    lobby = starting.start(seats, rules, pace, None, Origin.OPENED, now, work.rng).as_lobby()
    return Opening(await lobbies.store(work, starting.deal(lobby, now, work.rng)))


def _computers(place: LockedChat, rules: Rules) -> list[Seat]:
    levels = place.chat.computers[: rules.max_players - 1]
    return [Seat(key, level=level) for key, level in enumerate(levels, 1)]


async def _lead_to(work: Work, lobby: Lobby, person: Person, via: Via) -> Opening:
    if lobby.involvements().get(person.id) == Involvement.LIVE:
        return Opening(lobby, was_waiting=True)
    try:
        return Opening(await lobbies.seat(work, lobby, person, via), was_waiting=True)
    except Refusal as refusal:
        return Opening(lobby, was_waiting=True, refusal=refusal)


def require_right_to_open(actor: Actor, place: LockedChat) -> None:
    if place.chat.admins_open:
        actor.require_admin(place.venue, Cause.ADMINS_OPEN)


async def admit(work: Work, place: LockedChat, pace: Pace, opener: Person) -> Venue | None:
    """The venue for a new table, if there is room."""
    await lobbies.require_free(work, place.venue, pace, opener)
    if place.venue is None:
        return None
    if len(await tables.open_in_group(work.connection, place.chat.id)) >= TABLES_PER_GROUP:
        raise Refusal(Cause.CHAT_LIMIT, most=TABLES_PER_GROUP)
    await adopt_language(work, place, opener)
    return replace(place.venue, language=place.chat.language)


async def adopt_language(work: Work, place: LockedChat, opener: Person) -> None:
    """A group takes its first opener's."""
    if place.chat.language is None:
        place.chat.language = opener.speaks
        await chats.save(work.connection, place.chat)
