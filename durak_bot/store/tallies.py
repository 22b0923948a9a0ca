"""Running totals, so that no statistic depends on how many games are stored."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import Integer, delete, func, select

from durak_bot.table.outcome import FEW_GAMES

from .database import Connection
from .schema import people, tallies
from .upserts import replace, upsert_and_read

# A tally's `chat_id` is a group's id, the person's own for games without a group, or this for all.
EVERYWHERE = 0


@dataclass(slots=True)
class Tally:
    chat_id: int
    person_id: int
    with_computers: bool
    games: int = 0
    fools: int = 0
    fools_by_chance: float = 0.0
    first_out: int = 0
    forfeits: int = 0
    streak: int = 0  # games in a row: above zero without being the fool, below zero as the fool
    best_streak: int = 0
    worst_streak: int = 0
    epaulettes: int = 0


async def lock(connection: Connection, chat_id: int, person_id: int, with_computers: bool) -> Tally:
    statement = upsert_and_read(connection, tallies, "chat_id")
    result = await connection.execute(statement, asdict(Tally(chat_id, person_id, with_computers)))
    return Tally(**result.one()._asdict())


async def save(connection: Connection, changed: Iterable[Tally]) -> None:
    if rows := [asdict(tally) for tally in changed]:
        await connection.execute(replace(connection, tallies), rows)


async def of_person(connection: Connection, chat_id: int, person_id: int) -> list[Tally]:
    query = select(tallies).where(tallies.c.chat_id == chat_id, tallies.c.person_id == person_id)
    return [Tally(*row) for row in await connection.execute(query)]


async def who_has_played(connection: Connection, person_ids: Iterable[int]) -> set[int]:
    query = select(tallies.c.person_id).where(
        tallies.c.chat_id == EVERYWHERE, tallies.c.person_id.in_(person_ids)
    )
    return set(await connection.scalars(query))


async def worst_in_chat(
    connection: Connection, chat_id: int, with_computers: bool, most: int
) -> list[tuple[str, Tally]]:
    """Names and tallies, by the share of games lost. Those with few games come after the rest."""
    rate = tallies.c.fools / func.nullif(tallies.c.games, 0, type_=Integer)
    query = (
        select(people.c.name, tallies)
        .join_from(tallies, people, people.c.id == tallies.c.person_id)
        .where(tallies.c.chat_id == chat_id, tallies.c.with_computers == with_computers)
        .order_by(tallies.c.games < FEW_GAMES, rate.desc())
        .order_by(tallies.c.fools.desc(), tallies.c.fools_by_chance, tallies.c.person_id)
        .limit(most)
    )
    return [(row[0], Tally(*row[1:])) for row in await connection.execute(query)]


async def take_from_chat(connection: Connection, chat_id: int) -> list[Tally]:
    statement = delete(tallies).where(tallies.c.chat_id == chat_id).returning(tallies)
    return [Tally(*row) for row in await connection.execute(statement)]
