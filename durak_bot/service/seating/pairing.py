"""Finding an opponent. Whoever waits sits alone at a table, which the next to ask completes."""

from dataclasses import replace
from typing import Literal

from durak_bot.rules import Rules
from durak_bot.store import queues
from durak_bot.table import departures, overlap, starting
from durak_bot.table.clock import Pace
from durak_bot.table.ending import end
from durak_bot.table.kinds import Search, StrangersTable
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Involvement, Person, Seat, Standing
from durak_bot.table.venue import Origin

from .. import agenda, locking
from ..actions import action
from ..work import Work
from . import lobbies

Game = Literal["classic", "transfer"]
_RULES: dict[Game, Rules] = {"classic": Rules(), "transfer": Rules(transfer=True)}


@action
async def seek(work: Work, actor: Actor, game: Literal[Game, "either"]) -> Table:
    """Gives the game with whoever was waiting, or else the table at which the actor now waits."""
    person = await locking.lock_person(work, actor)
    if not _is_recent(work, await work.asked_at()):
        raise Refusal(Cause.STALE)
    await lobbies.require_free(work, None, Pace.NORMAL, person)
    # Both queues, since a person may be leaving one for the other.
    waiting_ids = await queues.lock(work.connection, _RULES)
    games = list(_RULES) if game == "either" else [game]
    await leave_other_strangers(work, person)
    wanted = {waiting_ids[each]: each for each in reversed(games)}
    for table in await work.tables(filter(None, wanted)):
        if isinstance(table, Lobby) and isinstance(table.kind, Search):
            (seat,) = table.seats
            if seat.standing == Standing.SEATED and _is_recent(work, seat.acted_at):
                agreed = replace(table, rules=_RULES[wanted[table.id]])
                return await lobbies.seat(work, agreed, person, actor.via)
            await work.save(end(table, "idle"))
    seats = [Seat(0, person, acted_at=work.real_time)]
    waiting = starting.start(
        seats,
        _RULES[games[0]],
        Pace.NORMAL,
        None,
        Origin.QUEUE,
        work.play_time,
        work.rng,
        kind=Search(takes_either=game == "either"),
    )
    waiting = await work.save(waiting)
    for each in games:
        await queues.save(work.connection, each, waiting.id)
    return waiting


def _is_recent(work: Work, moment: float) -> bool:
    """Not in play time, which stands still while the bot is down and people walk away."""
    return work.real_time - moment < work.timing.wait_for_opponent


async def leave_other_strangers(work: Work, person: Person, series_id: int | None = None) -> None:
    """Stop waiting for any but this series. Refuses whoever is in a quick game among people."""
    tables = (await agenda.read(work.connection, person.id)).commitments
    if any(overlap.keeps_from_strangers(t) and t.series != series_id for t in tables):
        raise Refusal(Cause.ONE_STRANGER)
    others = (t.id for t in tables if isinstance(t.kind, StrangersTable) and t.series != series_id)
    for table in await work.open_tables(others):
        if table.involvements().get(person.id) == Involvement.LIVE:
            if table.game:
                raise Refusal(Cause.ONE_STRANGER)
            await work.save(departures.leave(table, person.id, work.play_time, work.rng))
