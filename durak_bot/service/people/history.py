"""What a person has played: their past games, and their record against others."""

from contextlib import suppress
from typing import NamedTuple

from durak_bot.computer import LEVELS
from durak_bot.store import documents, duels, levels, people, ratings, tables
from durak_bot.store.documents import UnreadableTable
from durak_bot.table.phases import Table
from durak_bot.table.rating import Career, HeadToHead
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Seat
from durak_bot.table.view import TableView
from durak_bot.tournament.seasons import Honours

from ..actions import Service
from ..tournaments import seasons

GAMES_A_PAGE, RATINGS_SHOWN, FRIENDS_SHOWN = 10, 4, 30


class Played(NamedTuple):
    table: TableView
    day: int | None  # of its deal, in UTC


class PastGames(NamedTuple):
    games: list[Played]
    older: int | None  # where the next page begins


class Profile(NamedTuple):
    ratings: list[tuple[str, Career]]  # by the group's title, which is empty without one
    levels: list[tuple[str, HeadToHead]]
    friends: list[tuple[str, HeadToHead]]  # by name, the most played first
    honours: Honours


async def finished(
    service: Service, person_id: int, below: int | None, most: int
) -> tuple[list[tuple[Table, Seat, int | None]], int | None]:
    """The newest first, with the day of each deal, and where the older ones begin."""
    async with service.database.read() as connection:
        found = await tables.finished_of_person(connection, person_id, below, most + 1)
    games = []
    for row, day in found[:most]:
        with suppress(UnreadableTable):
            if seat := (table := documents.decode(row)).seat_of(person_id):
                games.append((table, seat, day))
    return games, found[-2][0].id if len(found) > most else None


async def past_games(service: Service, person_id: int, below: int | None = None) -> PastGames:
    games, older = await finished(service, person_id, below, GAMES_A_PAGE)
    return PastGames([Played(service.view(table, seat), day) for table, seat, day in games], older)


async def profile(service: Service, person_id: int) -> Profile:
    async with service.database.read() as connection:
        careers = await ratings.of_person(connection, person_id, RATINGS_SHOWN)
        by_friend = await duels.of_person(connection, person_id)
        closest = sorted(by_friend, key=lambda other: -by_friend[other].games)[:FRIENDS_SHOWN]
        known = await people.find(connection, closest)
    return Profile(
        careers,
        await ladder(service, person_id),
        [(known[other].name, by_friend[other]) for other in closest if other in known],
        await seasons.honours(service, person_id),
    )


async def ladder(service: Service, person_id: int) -> list[tuple[str, HeadToHead]]:
    """Their record against each level, the easiest first."""
    async with service.database.read() as connection:
        by_level = await levels.of_person(connection, person_id)
    return [(level, by_level.get(level, HeadToHead())) for level in LEVELS]


async def against(service: Service, table: Table, person_id: int, position: int) -> HeadToHead:
    """A player's record against another seat of their table."""
    if table.seat_of(person_id) is None or position >= len(table.seats):
        raise Refusal(Cause.NOT_YOUR_TABLE)
    if not table.kind.is_sociable:
        raise Refusal(Cause.STRANGERS_RECORD)
    seat = table.seats[position]
    async with service.database.read() as connection:
        if seat.level:
            return (await levels.of_person(connection, person_id)).get(seat.level, HeadToHead())
        by_friend = await duels.of_person(connection, person_id)
    return by_friend.get(seat.person.id if seat.person else 0, HeadToHead())
