"""The tournaments that one action has locked and saved. They come after its tables."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from durak_bot.store import Connection, tournaments
from durak_bot.table.clock import PlayTime, RealTime
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.tournament import rounds
from durak_bot.tournament.state import Tournament

from ..scheduling import Deadline, Job
from ..timing import Timing

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TellTables(Job):
    """Brings these entrants' last tables up to date. It is a job since tables are locked first."""

    kind = "tell-tables"

    tournament_id: int
    keys: list[int]


class LockedTournaments:
    def __init__(
        self,
        connection: Connection,
        timing: Timing,
        moment: RealTime,
        now: PlayTime,
        deadlines: list[tuple[Deadline, float]],
        defer: Callable[[Job], Awaitable[None]],
    ) -> None:
        self.changed: set[int] = set()
        self._connection = connection
        self._timing = timing
        self._moment, self._now = moment, now
        self._deadlines = deadlines
        self._defer = defer
        self._locked: dict[int, Tournament] = {}

    async def find(self, tournament_id: int) -> Tournament | None:
        """Lock one, if it is still kept."""
        if tournament_id not in self._locked:
            if (
                found := await tournaments.find(self._connection, tournament_id, lock=True)
            ) is None:
                return None
            self._locked[tournament_id] = found
        return self._locked[tournament_id]

    async def get(self, tournament_id: int) -> Tournament:
        if (tournament := await self.find(tournament_id)) is None:
            raise Refusal(Cause.TOURNAMENT_OVER)
        return tournament

    async def open_in(self, group_id: int) -> Tournament | None:
        tournament_id = await tournaments.open_in_group(self._connection, group_id)
        tournament = await self.find(tournament_id) if tournament_id else None
        return tournament if tournament and tournament.is_open else None

    async def of_person(self, person_id: int) -> list[Tournament]:
        found = [
            await self.find(i) for i in await tournaments.of_person(self._connection, person_id)
        ]
        return [tournament for tournament in found if tournament]

    async def save(self, tournament: Tournament) -> Tournament:
        before, due_at = self._locked.get(tournament.id), None
        if tournament.is_open:
            due_at = self._moment + (self._timing.moves_on_at(tournament) - self._now)
            self._deadlines.append(("tournament_due_at", due_at))
        tournament = replace(tournament, version=tournament.version + 1)
        saved_id = await tournaments.save(
            self._connection, tournament, before, due_at, self._moment
        )
        tournament = self._locked[saved_id] = replace(tournament, id=saved_id)
        self.changed.add(saved_id)
        if before and (keys := _with_news(before, tournament)):
            await self._defer(TellTables(saved_id, keys))
        if before is None or before.stage != tournament.stage:
            log.info("tournament=%d %s, round %d", saved_id, tournament.stage, tournament.round)
        return tournament

    async def follow(self, before: Table | None, table: Table) -> Table:
        """Count a forfeit or a result at a round's table, in the transaction that stores it."""
        if not (isinstance(table.kind, TournamentTable) and isinstance(before, Playing)):
            return table
        if table.is_open and table.forfeits == before.forfeits:
            return table
        old = await self.find(table.kind.tournament_id)
        if old is None or table.id not in old.tables:
            return replace(table, kind=replace(table.kind, is_scored=False))
        return rounds.as_it_stands(
            table, await self.save(rounds.follow(old, before, table, self._now))
        )


def _with_news(before: Tournament, after: Tournament) -> list[int]:
    """The keys of the entrants whose last hand no longer tells how it goes on."""
    was_in = {entrant.key for entrant in before.attending}
    has_broken_off = before.is_open and after.finish not in (None, "played")
    changed = (e for e in after.entrants if has_broken_off or e.is_in != (e.key in was_in))
    return [entrant.key for entrant in changed] if after.round else []
