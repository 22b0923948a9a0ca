"""Dealing a round: all its tables in one transaction, and so exactly once."""

from typing import NamedTuple

from durak_bot.rules import MIN_PLAYERS
from durak_bot.store import people, tables, tournaments
from durak_bot.table import overlap, starting
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Seat
from durak_bot.table.venue import Origin
from durak_bot.tournament import entering, planning, rounds
from durak_bot.tournament.requests import StartTournament, require_enough
from durak_bot.tournament.state import FEWEST_ENTRANTS, Entrant, Stage, Tournament

from .. import agenda, locking
from ..actions import action
from ..people import calls
from ..seating import lobbies
from ..work import Work
from .locks import TellTables


class _Roll(NamedTuple):
    ready: list[Entrant]
    busy: set[int]  # by key: they are at another table


async def start(work: Work, actor: Actor, request: StartTournament) -> Tournament:
    tournament = await _lock_with_people(work, request.tournament_id, to_start=True)
    entering.require_reach(tournament, actor)
    tournament = request.apply(tournament, actor, work.now)
    if planning.is_due(tournament, work.now):
        roll = await _call_roll(work, tournament)
        coming = {e.key: e.person for e in tournament.attending if e.person}
        require_enough(list(coming.values()), [coming[key] for key in sorted(roll.busy)])
        tournament = await _deal(work, tournament, roll)
    return await work.tournaments.save(tournament)


@action
async def move_on(work: Work, tournament_id: int) -> None:
    """Act on a stage whose time is up."""
    tournament = before = await _lock_with_people(work, tournament_id)
    tournament.require_open()
    if tournament.stage == Stage.SIGN_UP and tournament.plan.starts_at is not None:
        tournament = planning.kept_to_time(tournament, work.now)
    if tournament.is_open and not tournament.is_at_hand:
        await work.tournaments.look_again_later(tournament)
        return
    if tournament.is_open and work.play_time >= work.timing.moves_on_at(tournament, work.now):
        tournament = await _next_stage(work, tournament)
    if tournament.is_checking_in and tournament.plan.announcements > before.plan.announcements:
        await calls.begin(work, calls.CallPeople(tournament.venue.group_id, None, tournament.id))
    # Saved even if nothing has changed: the bot was down, and the deadline is worked out afresh.
    await work.tournaments.save(tournament)


@action
async def tell_tables(work: Work, job: TellTables) -> None:
    if (seen := await tournaments.find(work.connection, job.tournament_id)) is None:
        return
    table_ids = set()
    for entrant in seen.entrants:
        if entrant.key in job.keys and entrant.person:
            table_ids |= await _last_table(work, seen, entrant.person.id)
    locked = await work.tables(table_ids)
    tournament = await work.tournaments.get(seen.id)
    for table in locked:
        await work.revise(rounds.as_it_stands(table, tournament))


async def _last_table(work: Work, tournament: Tournament, person_id: int) -> set[int]:
    """With whatever else the person has open in the group, which is left as it is."""
    group_id = tournament.venue.group_id
    open_seats = await tables.open_of_person(work.connection, person_id)
    past = await tables.past_of_person(work.connection, person_id, group_id, None, 1)
    return {seat.table_id for seat in open_seats if seat.group_id == group_id}.union(past)


async def _next_stage(work: Work, tournament: Tournament) -> Tournament:
    if tournament.stage == Stage.ROUND:
        return rounds.close(tournament, work.play_time)
    is_first = tournament.stage == Stage.SIGN_UP
    if is_first and not tournament.is_checking_in:
        return tournament.finished("idle")
    try:
        roll = await _call_roll(work, tournament)
    except Refusal:
        return tournament.finished("stopped")
    if is_first and len(roll.ready) < FEWEST_ENTRANTS:
        return planning.for_lack_of_people(tournament, len(roll.ready) + len(roll.busy))
    if len(roll.ready) < MIN_PLAYERS:
        return tournament.finished("deserted")
    return await _deal(work, tournament, roll)


async def _lock_with_people(work: Work, tournament_id: int, to_start: bool = False) -> Tournament:
    """People and the group are locked before a tournament, so it is first read without its lock."""
    if seen := await tournaments.find(work.connection, tournament_id):
        is_far_off = work.timing.moves_on_at(seen, work.now) > work.play_time and not to_start
        for person_id in sorted(e.person.id for e in seen.attending if e.person and not is_far_off):
            await people.lock(work.connection, person_id)
        await locking.lock_group(work, seen.venue)
    return await work.tournaments.get(tournament_id)


async def _call_roll(work: Work, tournament: Tournament) -> _Roll:
    """Refuses if the owner allows no game here."""
    roll = _Roll([], set())
    for entrant in tournament.attending:
        if entrant.person and entrant.person.reachable:
            try:
                await lobbies.require_welcome(work, tournament.venue, entrant.person)
                held = (await agenda.tables_alone(work.connection, entrant.person.id)).commitments
                overlap.require_room(held, tournament.venue, tournament.pace)
                roll.ready.append(entrant)
            except Refusal as refusal:
                if refusal.cause in (Cause.MAINTENANCE, Cause.GROUP_NOT_LISTED):
                    raise
                roll.busy.add(entrant.key)
    return roll


async def _deal(work: Work, tournament: Tournament, roll: _Roll) -> Tournament:
    ends_at = work.play_time + work.timing.longest_round(tournament.pace)
    kind = TournamentTable(tournament.id, tournament.round + 1, tournament.rounds, ends_at)
    table_ids: dict[int, int] = {}
    for company in rounds.seating(roll.ready, tournament.rules.max_players, work.rng):
        table = starting.start(
            [Seat(entrant.key, entrant.person) for entrant in company],
            tournament.rules,
            tournament.pace,
            tournament.venue,
            Origin.TOURNAMENT,
            work.play_time,
            work.rng,
            kind=kind,
        )
        table_ids |= dict.fromkeys(
            (entrant.key for entrant in company), (await work.save(table)).id
        )
    return rounds.begin(tournament, table_ids, roll.busy, work.now)
