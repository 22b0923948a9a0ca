"""Opening a table, sitting down and dealing."""

import logging

from durak_bot import rules
from durak_bot.computer import Level
from durak_bot.rules import MIN_PLAYERS, Game, Misdeal
from durak_bot.store import chats, tables
from durak_bot.store.chats import Chat
from durak_bot.store.people import Person
from durak_bot.store.tables import Tie
from durak_bot.tableview import Pace, Page, Standing, Status

from . import flow, past
from .authority import Actor, require_host
from .refusal import Refusal
from .table import Seat, Table
from .work import Work

log = logging.getLogger(__name__)

TABLES_PER_CHAT = 20
TABLES_PER_PERSON = 20


class Unconfirmed(Refusal):
    """Somebody at the table cannot be dealt to yet."""

    def __init__(self) -> None:
        super().__init__("unconfirmed")


async def waiting(work: Work, chat_id: int, topic_id: int | None) -> Table | None:
    """The lobby of this chat or forum topic."""
    for table in await work.open_tables(chat_id):
        if table.status == Status.LOBBY and table.topic_id == topic_id:
            return table
    return None


async def new_table(work: Work, chat: Chat, topic_id: int | None, opener: Person) -> Table:
    """An empty lobby, not yet saved. The caller holds the chat's lock and found no lobby."""
    await _require_free(work, chat.id, opener)
    if len(await tables.open_in_chat(work.connection, chat.id)) >= TABLES_PER_CHAT:
        raise Refusal("chat-limit", most=TABLES_PER_CHAT)
    if chat.language is None and chat.id < 0:
        chat.language = opener.speaks
        await chats.save(work.connection, chat)
    return Table(
        chat_id=chat.id,
        topic_id=topic_id,
        title=chat.title,
        language=chat.language or opener.speaks,
        rules=chat.rules,
        pace=Pace(chat.pace),
    )


async def open_table(work: Work, chat: Chat, topic_id: int | None, person: Person) -> Table:
    """Seat the person at the waiting table, shown again, or else at a new one."""
    if table := await waiting(work, chat.id, topic_id):
        table.posting += 1
        table.page = "seats"
        await work.save(table)
        if table.ties().get(person.id) != Tie.LIVE:
            await join(work, table, person)
        return table
    table = await new_table(work, chat, topic_id, person)
    table.add_seat(person).standing = standing_of(person)
    if table.is_private:
        table.add_seat(None, "normal")
    await changed(work, table)
    return table


async def join(work: Work, table: Table, person: Person) -> None:
    require_lobby(table)
    seat = table.seat_of(person.id)
    if seat and seat.standing == Standing.SEATED:
        raise Refusal("already-seated")
    if seat is None or seat.standing == Standing.INVITED:
        await _require_free(work, table.chat_id, person)
    if seat is None:
        _require_room(table)
        # Standing up and sitting down again does not spare the last fool.
        before = await past.read(work, table.rematch_of) if table.rematch_of else None
        seat = table.add_seat(person)
        seat.was_fool = before is not None and past.was_fool(before, person.id)
    elif seat.standing == standing_of(person):
        return
    seat.person, seat.standing = person, standing_of(person)
    await changed(work, table)


async def vacate(work: Work, table: Table, seat: Seat) -> None:
    position = table.position(seat)
    del table.seats[position]
    if table.host_key == seat.key and table.seats:
        table.host_key = table.seats[position % len(table.seats)].key
    await changed(work, table)


async def add_computer(work: Work, table: Table, actor: Actor) -> None:
    _require_place(table, actor)
    _require_room(table)
    table.add_seat(None, "normal")
    await changed(work, table)


async def set_level(work: Work, table: Table, actor: Actor, key: int, level: Level) -> None:
    _require_place(table, actor)
    _computer_seat(table, key).level = level
    await changed(work, table)


async def remove_computer(work: Work, table: Table, actor: Actor, key: int) -> None:
    _require_place(table, actor)
    await vacate(work, table, _computer_seat(table, key))


async def swap_seats(work: Work, table: Table, actor: Actor, key: int, above_key: int) -> None:
    """Move a seat up, past the one that the tapper saw above it."""
    require_lobby(table)
    require_host(table, actor)
    lower, upper = (table.position(table.seat_by_key(k)) for k in (key, above_key))
    if lower != upper + 1:
        raise Refusal("stale")
    table.seats[lower], table.seats[upper] = table.seats[upper], table.seats[lower]
    await changed(work, table)


async def turn_page(work: Work, table: Table, actor: Actor, page: Page) -> None:
    _require_place(table, actor)
    table.page = page
    await work.save(table)


async def deal(work: Work, table: Table, actor: Actor, without_unconfirmed: bool = False) -> None:
    require_lobby(table)
    seat = table.seat_of(actor.person.id)
    has_stood = work.play_time - table.active_at >= work.timing.anyone_deals_after
    if not (has_stood and seat and seat.standing == Standing.SEATED):
        require_host(table, actor, "host-deals")
    ready = [seat for seat in table.seats if seat.standing == Standing.SEATED]
    if len(ready) < len(table.seats) and not without_unconfirmed:
        raise Unconfirmed
    if refusal := _why_not_deal(table, ready):
        raise refusal
    table.seats = ready
    await _start(work, table)


async def changed(work: Work, table: Table) -> None:
    """Save a lobby, closing it if it is deserted and dealing a rematch that all are in for."""
    table.active_at = work.play_time
    all_in = all(seat.standing == Standing.SEATED for seat in table.seats)
    if table.host is None:
        await flow.close(work, table, "empty")
    elif table.deals_by_itself and all_in and not _why_not_deal(table, table.seats):
        if not table.id:
            await work.save(table)
        await _start(work, table)
    else:
        # Once the old company has fallen apart, the host decides when a new one is complete.
        table.deals_by_itself &= not all_in
        await work.save(table)


def standing_of(person: Person) -> Standing:
    return Standing.SEATED if person.reachable else Standing.HELD


def require_lobby(table: Table) -> None:
    if table.status != Status.LOBBY:
        raise Refusal("already-dealt" if table.is_open else "table-ended")


def _require_place(table: Table, actor: Actor) -> None:
    require_lobby(table)
    if table.seat_of(actor.person.id) is None:
        require_host(table, actor, "join-first")


def _require_room(table: Table) -> None:
    if len(table.seats) >= table.rules.max_players:
        raise Refusal("table-full", most=table.rules.max_players, deck=table.rules.deck_size)


async def _require_free(work: Work, chat_id: int, person: Person) -> None:
    live = set(await tables.of_person(work.connection, person.id, Tie.LIVE))
    if live.intersection(await tables.open_in_chat(work.connection, chat_id)):
        raise Refusal("one-seat" if chat_id < 0 else "one-private-game")
    if len(live) >= TABLES_PER_PERSON:
        raise Refusal("person-limit", most=TABLES_PER_PERSON)


def _computer_seat(table: Table, key: int) -> Seat:
    seat = table.seat_by_key(key)
    if seat.level is None:
        raise Refusal("seat-gone")
    return seat


def _why_not_deal(table: Table, seats: list[Seat]) -> Refusal | None:
    if len(seats) < MIN_PLAYERS or not any(seat.person for seat in seats):
        return Refusal("too-few")
    return None if table.rules.seats(len(seats)) else Refusal("teams-uneven", count=len(seats))


async def _start(work: Work, table: Table) -> None:
    table.last_fool = next((i for i, seat in enumerate(table.seats) if seat.was_fool), None)
    table.deck, table.game = _shuffle_and_deal(work, table)
    table.status = Status.PLAYING
    table.active_at = work.play_time
    if table.is_private:
        # The player is looking at the lobby, so it turns into the hand in place.
        table.people[0].tapped_at = work.now
    else:
        table.posting += 1
    log.info("table=%d dealt to %d players", table.id, len(table.seats))
    await flow.advance(work, table)


def _shuffle_and_deal(work: Work, table: Table) -> tuple[str, Game]:
    deck = list(rules.full_deck(table.rules.deck_size))
    while True:
        work.rng.shuffle(deck)
        try:
            game = rules.deal(deck, len(table.seats), table.rules, table.last_fool)
        except Misdeal:
            continue
        return rules.format_cards(deck), game
