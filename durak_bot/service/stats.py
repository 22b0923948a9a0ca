"""The wall of fools."""

from dataclasses import asdict

from durak_bot.store import tallies
from durak_bot.store.people import Person
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.tableview import Score

from .table import Table
from .work import Work

TOP_LENGTH = 15


async def count_game(work: Work, table: Table) -> None:
    """Count a finished game for the people who stayed to its end."""
    game = table.running_game
    bouts_out = [seat.out_in_bout for seat in table.seats]
    # Where all go out together, nobody is first.
    first_bout = min(filter(None, bouts_out), default=None) if len(set(bouts_out)) > 1 else None
    present = {seat.person.id: seat for seat in table.people if seat.person}
    # One order for all tables, so that two results cannot wait for each other's rows.
    for person_id, seat in sorted(present.items()):
        rows = await _lock(work, table, person_id)
        is_fool = table.position(seat) in game.fools
        for tally in rows:
            tally.games += 1
            tally.fools += is_fool
            tally.fools_by_chance += len(game.fools) / game.players
            tally.first_out += first_bout is not None and seat.out_in_bout == first_bout
            tally.streak = min(tally.streak, 0) - 1 if is_fool else max(tally.streak, 0) + 1
            tally.best_streak = max(tally.best_streak, tally.streak)
            tally.worst_streak = max(tally.worst_streak, -tally.streak)
        await tallies.save(work.connection, rows)
        seat.tally = rows[0].fools, rows[0].games


async def count_forfeit(work: Work, table: Table, person_id: int) -> None:
    rows = await _lock(work, table, person_id)
    for tally in rows:
        tally.forfeits += 1
        tally.streak = min(tally.streak, 0)
    await tallies.save(work.connection, rows)


async def scores_of(work: Work, person: Person, chat_id: int | None) -> list[Score]:
    """A person's record in one group, or everywhere."""
    rows = await tallies.of_person(work.connection, chat_id or EVERYWHERE, person.id)
    return [_score(person.name, tally) for tally in sorted(rows, key=lambda t: t.with_computers)]


async def top(work: Work, chat_id: int) -> list[Score]:
    return [
        _score(name, tally)
        for with_computers in (False, True)
        for name, tally in await tallies.worst_in_chat(
            work.connection, chat_id, with_computers, TOP_LENGTH
        )
    ]


async def move_chat(work: Work, old_id: int, new_id: int) -> None:
    for old in await tallies.take_from_chat(work.connection, old_id):
        new = await tallies.lock(work.connection, new_id, old.person_id, old.with_computers)
        new.streak = new.streak or old.streak
        for total in ("games", "fools", "fools_by_chance", "first_out", "forfeits"):
            setattr(new, total, getattr(new, total) + getattr(old, total))
        new.best_streak = max(new.best_streak, old.best_streak)
        new.worst_streak = max(new.worst_streak, old.worst_streak)
        await tallies.save(work.connection, [new])


async def _lock(work: Work, table: Table, person_id: int) -> list[Tally]:
    """The person's tally in the table's chat, then their tally everywhere."""
    with_computers = any(seat.level for seat in table.seats)
    return [
        await tallies.lock(work.connection, chat_id, person_id, with_computers)
        for chat_id in (table.chat_id, EVERYWHERE)
    ]


def _score(name: str, tally: Tally) -> Score:
    figures = asdict(tally)
    del figures["chat_id"], figures["person_id"]
    return Score(name=name, **figures)
