"""Holding the database and the chats against what the players did and were told."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import func, select

from durak_bot.chat.content import Content
from durak_bot.chat.features import board, hand
from durak_bot.language.words import words_for
from durak_bot.rules import Record, parse_move
from durak_bot.sandbox import Message
from durak_bot.screens import picture
from durak_bot.service.actions import action_number
from durak_bot.service.timing import Timing
from durak_bot.store import Database, inbox, schema, tables
from durak_bot.store.documents import decode
from durak_bot.store.tables import LoggedMove, TableRow
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.store.urls import parse_database_url
from durak_bot.table.phases import Status, Table
from durak_bot.table.seats import Standing
from durak_bot.table.view import table_view
from simulation import players

from .crowd import Company, Crowd, hand_in_sight
from .live_visits import SentMove
from .second_shuffle import deck_of

SETTLING_SECONDS = 60.0
# Deletions and boards pile up while turns take all that the limits allow.
SETTLING_SECONDS_AT_THE_LIMITS = 300.0


@dataclass
class Stored:
    tables: dict[int, Table]
    logs: dict[int, list[LoggedMove]]
    tallies: list[Tally]
    updates: dict[int, str]  # the status of each

    @classmethod
    async def once_settled(cls, crowd: Crowd, database_url: str) -> "Stored":
        """Read the database when the bot says that it has no work left, or has had its time."""
        async with Database.connect(parse_database_url(database_url)) as database:
            is_limited = crowd.tg.limits.overall_per_second
            seconds = SETTLING_SECONDS_AT_THE_LIMITS if is_limited else SETTLING_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while crowd.tg.pending_updates or await _has_work(database):
                        await asyncio.sleep(0.1)
            return await cls._read(database)

    @classmethod
    async def _read(cls, database: Database) -> "Stored":
        async with database.read() as connection:
            rows = await connection.execute(select(schema.tables))
            found = {row.id: decode(TableRow(*row)) for row in rows}
            updates = select(schema.inbox.c.update_id, schema.inbox.c.status)
            return cls(
                found,
                {table_id: await tables.move_log(connection, table_id) for table_id in found},
                [Tally(*row) for row in await connection.execute(select(schema.tallies))],
                {row.update_id: row.status for row in await connection.execute(updates)},
            )


async def _has_work(database: Database) -> bool:
    async with database.read() as connection:
        replies = await connection.scalar(select(func.count()).select_from(schema.outbox))
        return bool(
            replies or await inbox.oldest_pending(connection) or await tables.unsettled(connection)
        )


def violations(crowd: Crowd, stored: Stored) -> list[str]:
    """Each begins with the name of the promise that it breaks."""
    found = [*_updates(crowd, stored), *_moves(crowd, stored), *_tallies(stored)]
    by_chat = defaultdict(list)
    for table in stored.tables.values():
        by_chat[_chat_of(table)].append(table)
    for company in crowd.companies:
        own = by_chat[company.chat.id]
        if company.stall is not None or [table.status for table in own] != [Status.FINISHED]:
            states = ", ".join(f"table {table.id} is {table.status}" for table in own)
            found.append(
                f"ending: the players in {company} saw no end; {states or 'no table'}"
                f"{company.stall or ''}"
            )
        for table in own:
            if table.game:
                found += _replay(table, stored.logs[table.id])
                found += _shuffle(table)
                found += _clocks(company, table, stored.logs[table.id])
                found += _screens(crowd, company, table)
    return found


def _chat_of(table: Table) -> int:
    """Its group or, with none, its one person's chat."""
    return table.venue.group_id if table.venue else next(iter(table.involvements()))


def logged_errors(log: str, database_fails: bool = False) -> list[str]:
    if database_fails:
        log = re.sub(r".*(Updates cannot be stored|waits for the database).*", "", log)
    lines = re.findall(r"^(?:\S+ \S+ (?:ERROR|CRITICAL) |durak-bot: |Traceback).*", log, re.M)
    return [f"log: {line}" for line in lines]


def _updates(crowd: Crowd, stored: Stored) -> Iterator[str]:
    for update_id, status in stored.updates.items():
        if status == inbox.PENDING:
            yield f"updates: {update_id} was fetched and never handled"
    for sent in crowd.taps:
        update_id = sent.tap.update["update_id"]
        if sent.tap.answer is None and update_id not in stored.updates:
            yield f"updates: tap {update_id} ({sent.tap.data!r}) was neither stored nor answered"


def _moves(crowd: Crowd, stored: Stored) -> Iterator[str]:
    by_update = defaultdict(list)
    for log in stored.logs.values():
        for entry in log:
            if entry.update_id is not None:
                by_update[entry.update_id].append(entry)
    for sent in crowd.taps:
        tap, update_id = sent.tap, sent.tap.update["update_id"]
        entries = by_update.pop(update_id, [])
        name = f"moves: {sent.kind} tap {update_id} ({tap.data!r})"
        if sent.is_answered_as_played and not entries:
            yield f"{name} was answered as played and is not in the log"
        if len(entries) > 1:
            yield f"{name} is in the log {len(entries)} times"
        if entries and sent.is_refused:
            yield f"{name} was refused ({tap.answer.text}) and is in the log"
        for entry in entries:
            owner = stored.tables[entry.table_id].seats[entry.seat].person
            is_as_tapped = re.fullmatch(rf"m:{entry.table_id}:\d+:\d+:{entry.move}", tap.data)
            if not (is_as_tapped and owner and owner.id == sent.user.id):
                yield f"{name} by {sent.user.id} is in the log as {entry}"
    for move in crowd.live_moves:
        number = action_number(f"live:{move.user.id}:{move.request['id']}")
        yield from _live_move(move, by_update.pop(number, []), stored)
    for update_id in by_update:
        yield f"moves: update {update_id} is in the log and was no tap"


def _live_move(sent: SentMove, entries: list[LoggedMove], stored: Stored) -> Iterator[str]:
    name, request = f"live: {sent.kind} move {sent.request} by {sent.user.id}", sent.request
    if len(entries) > 1 or set(sent.answers) - {"done" if entries else "refused"}:
        yield f"{name} was answered {sent.answers} and is in the log {len(entries)} times"
    for entry in entries:
        owner = stored.tables[entry.table_id].seats[entry.seat].person
        is_as_sent = (entry.table_id, entry.move) == (request["table"], request["move"])
        if not (is_as_sent and owner and owner.id == sent.user.id):
            yield f"{name} is in the log as {entry}"


def _shuffle(table: Table) -> list[str]:
    secret, cut, rules = table.shuffle.secret, table.shuffle.cut, table.rules
    deck = deck_of(secret, cut, rules.deck_size, len(table.seats), rules.redeal)
    is_right = deck == list(map(str, table.deal.deck))
    return [] if is_right else [f"shuffle: table {table.id} was not dealt by its secret and cut"]


def _replay(table: Table, log: list[LoggedMove]) -> Iterator[str]:
    moves = tuple((entry.seat, parse_move(entry.move)) for entry in log)
    deck = table.deal.deck
    try:
        *_, game = Record(
            len(table.seats), table.rules, deck, moves, (), table.deal.last_fool
        ).positions()
    except ValueError as error:
        yield f"replay: the log of table {table.id} breaks the rules: {error}"
    else:
        if game != table.game:
            yield f"replay: the log of table {table.id} does not lead to the stored state"


def _clocks(company: Company, table: Table, log: list[LoggedMove]) -> Iterator[str]:
    """A clock would end a game that the bot had stalled, and so hide the stall."""
    if not company.plan.has_absentee:
        for entry in log:
            if table.seats[entry.seat].person and entry.update_id is None and entry.move != "pass":
                yield f"clocks: an attentive player lost move {entry.number} of table {table.id}"


def _tallies(stored: Stored) -> Iterator[str]:
    games, fools = Counter(), Counter()
    for table in stored.tables.values():
        for position, seat in enumerate(table.seats):
            if table.status == Status.FINISHED and seat.person:
                for chat_id in (_chat_of(table), EVERYWHERE):
                    games[chat_id, seat.person.id] += 1
                    fools[chat_id, seat.person.id] += _has_lost(table, position)
    for tally in stored.tallies:
        games[tally.chat_id, tally.person_id] -= tally.games
        fools[tally.chat_id, tally.person_id] -= tally.fools
    for key in games:
        if games[key] or fools[key]:
            yield (
                f"tallies: person {key[1]} in chat {key[0]} is off by "
                f"{-games[key]} games and {-fools[key]} losses"
            )


def _has_lost(table: Table, position: int) -> bool:
    """Worked out apart from the verdict. In this crowd people go away, and nobody gives up."""
    away = {i for i, seat in enumerate(table.seats) if seat.standing == Standing.AWAY}
    side, fools = table.rules.side, table.game.fools
    # Nobody is the fool for having been beaten to the end by a stand-in alone.
    last_out = {side(i) for i in table.deal.going_out[-1]} - set(map(side, fools))
    winners = {i for i in range(len(table.seats)) if side(i) in last_out} - away
    # Nor once no person is left to play against, since a kick would have ended the game.
    people = [i for i, seat in enumerate(table.seats) if seat.person]
    opponents = {i for i in people if side(i) != side(position)}
    is_deserted = bool(opponents) and opponents <= away
    return position in away or (position in fools and bool(winners) and not is_deserted)


def _screens(crowd: Crowd, company: Company, table: Table) -> Iterator[str]:
    words, screens = words_for("en"), {}
    for person in company.people:
        seen = table_view(table, Timing().limits(table.pace), table.seat_of(person.id))
        true_hand = hand.hand(words, seen, live_url="any" if crowd.has_live_table else None)
        screens[f"hand of {person.name}"] = hand_in_sight(person), true_hand
    if group := company.group:
        seen = table_view(table, Timing().limits(table.pace))
        newest_board = next((m for m in reversed(group.bot_messages) if m.photo), None)
        screens["board"] = newest_board, board.board(words, seen, crowd.tg.bot_username)
        if table.status == Status.FINISHED:
            screens["result"] = players.with_button(group, "Rematch"), board.result(words, seen)
    for name, (message, content) in screens.items():
        if message is None or not _shows(message, content):
            yield f"screens: the {name} at table {table.id} is not the true state: {message!r}"


def _shows(message: Message, content: Content) -> bool:
    buttons = [(button.label, button.data) for row in content.keyboard for button in row]
    return (
        message.html == (content.caption if content.scene else content.text)
        and [(button.text, button.data) for button in message.buttons] == buttons
        and message.photo == (picture.draw(content.scene) if content.scene else None)
    )
