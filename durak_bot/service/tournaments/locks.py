"""The tournaments that one action has locked and saved. They come after its tables."""

import logging
from dataclasses import dataclass, replace

from durak_bot.store import Connection, tournaments
from durak_bot.table.clock import RealTime
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.tournament import planning, rounds
from durak_bot.tournament.state import Attendance, Now, Tournament

from ..scheduling import Job, Later
from ..timing import Timing

log = logging.getLogger(__name__)

# The bot's own clock falls behind the wall's while its machine sleeps.
_LOOK_SECONDS = 600.0


@dataclass(frozen=True)
class TellTables(Job):
    """Brings these entrants' last tables up to date. It is a job since tables are locked first."""

    kind = "tell-tables"

    tournament_id: int
    keys: list[int]


@dataclass(frozen=True)
class AskToCheckIn(Job):
    """A front end runs it."""

    kind = "ask-to-check-in"

    tournament_id: int
    keys: list[int]


@dataclass(frozen=True)
class OpenNextWeek(Job):
    """It is a job since Telegram must be asked whether the host still has the right."""

    kind = "open-next-week"

    tournament_id: int


class LockedTournaments:
    def __init__(
        self,
        connection: Connection,
        timing: Timing,
        moment: RealTime,
        now: Now,
        later: Later,
    ) -> None:
        self.changed: set[int] = set()
        self._connection = connection
        self._timing = timing
        self._moment, self._now = moment, now
        self._later = later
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

    async def open_in(self, group_id: int) -> list[Tournament]:
        found = [
            await self.find(i)
            for i in sorted(await tournaments.open_in_group(self._connection, group_id))
        ]
        return [tournament for tournament in found if tournament and tournament.is_open]

    async def of_person(self, person_id: int) -> list[Tournament]:
        found = [
            await self.find(i) for i in await tournaments.of_person(self._connection, person_id)
        ]
        return [tournament for tournament in found if tournament]

    async def save(self, tournament: Tournament) -> Tournament:
        before, due_at = self._locked.get(tournament.id), None
        if tournament.is_open:
            due_at = self._expect(tournament)
        tournament = replace(tournament, version=tournament.version + 1)
        saved_id = await tournaments.save(
            self._connection, tournament, before, due_at, self._moment
        )
        tournament = self._locked[saved_id] = replace(tournament, id=saved_id)
        self.changed.add(saved_id)
        if before and (keys := _with_news(before, tournament)):
            await self._later.defer(TellTables(saved_id, keys))
        if before and _asked(tournament) - _asked(before):
            await self._later.defer(
                AskToCheckIn(saved_id, sorted(_asked(tournament) - _asked(before)))
            )
        if (
            before
            and before.is_open
            and not tournament.is_open
            and planning.comes_again(tournament)
        ):
            await self._later.defer(OpenNextWeek(saved_id))
        if before is None or before.stage != tournament.stage:
            log.info("tournament=%d %s, round %d", saved_id, tournament.stage, tournament.round)
        return tournament

    async def look_again_later(self, tournament: Tournament) -> None:
        await tournaments.put_off(self._connection, tournament.id, self._expect(tournament))

    def _expect(self, tournament: Tournament) -> float:
        seconds = self._timing.moves_on_at(tournament, self._now) - self._now.play
        due_at = self._moment + (seconds if tournament.is_at_hand else min(seconds, _LOOK_SECONDS))
        self._later.deadlines.append(("tournament_due_at", due_at))
        return due_at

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
            table, await self.save(rounds.follow(old, before, table, self._now.play))
        )


def _asked(tournament: Tournament) -> set[int]:
    return {e.key for e in tournament.entrants if e.attendance == Attendance.ASKED}


def _with_news(before: Tournament, after: Tournament) -> list[int]:
    """The keys of the entrants whose last hand no longer tells how it goes on."""
    was_in = {entrant.key for entrant in before.attending}
    has_broken_off = before.is_open and after.finish not in (None, "played")
    changed = (e for e in after.entrants if has_broken_off or e.is_in != (e.key in was_in))
    return [entrant.key for entrant in changed] if after.round else []
