"""How long things may take.

Deadlines are kept in play time: the bot's clock less all the time in which it could not hear
its players. So every clock stands still while the bot is down or cut off.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from durak_bot.table import passing, timeouts
from durak_bot.table.clock import Pace, TimeLimits
from durak_bot.table.kinds import Search, TournamentTable
from durak_bot.table.phases import Lobby, Playing, Table
from durak_bot.tournament import planning
from durak_bot.tournament.state import Now, Stage, Tournament

_PACE_FACTORS = {Pace.FAST: 0.5, Pace.NORMAL: 1.0, Pace.SLOW: 10.0}
_SPEED_FACTORS = {"calm": 1.5, "normal": 1.0, "quick": 0.4}
_LONG_TURNS = {Pace.EIGHT_HOURS: 8 * 3600.0, Pace.DAY: 24 * 3600.0}
# At a long pace, the waits round a game are counted in turns.
_IDLE_TURNS, _TURNS_UNTIL_ANYONE_DEALS = 3, 0.5


_TURNS_A_ROUND, _LONGEST_BREAK = 30, 30.0


@dataclass(frozen=True, slots=True)
class Timing:
    turn: float = 60
    throw_in: float = 20
    computer_delay: float = 1.5
    anyone_deals_after: float = 2 * 60
    idle_table: float = 30 * 60
    abandoned_game: float = 7 * 24 * 3600
    computer_offered_after: float = 60
    wait_for_opponent: float = 3 * 60
    idle_sign_up: float = 2 * 3600

    @lru_cache(maxsize=32)  # noqa: B019 (a bot has one Timing)
    def limits(self, pace: Pace) -> TimeLimits:
        if pace.is_long:
            turn = _LONG_TURNS[pace]
            throw_in, idle, deals = turn / 2, _IDLE_TURNS * turn, _TURNS_UNTIL_ANYONE_DEALS * turn
        else:
            turn, throw_in = self.turn * _PACE_FACTORS[pace], self.throw_in * _PACE_FACTORS[pace]
            idle, deals = self.idle_table, self.anyone_deals_after
        return TimeLimits(
            pace, turn, throw_in, idle, self.abandoned_game, self.wait_for_opponent, deals
        )

    def computer_pause(self, table: Playing) -> float:
        """Whoever plays the computer alone sets its speed."""
        if not (people := table.people_with_cards):
            return 0
        person = people[0].person if table.is_solo else None
        return self.computer_delay * _SPEED_FACTORS[person.speed if person else "normal"]

    def closes_at(self, table: Table) -> float:
        limits = self.limits(table.pace)
        if isinstance(table, Lobby):
            return table.active_at + table.kind.lobby_lasts(limits, table.deals_by_itself)
        if not table.is_paused:
            return table.active_at + limits.abandoned
        # Whoever is out waits for the result, so the absent get only one more turn's time.
        is_awaited = table.game and table.game.out
        return table.active_at + (limits.turn if is_awaited else table.kind.pause_lasts(limits))

    def offers_computer_at(self, table: Table) -> float:
        is_due = (
            isinstance(table, Lobby)
            and isinstance(table.kind, Search)
            and not table.offers_computer
        )
        return table.active_at + self.computer_offered_after if is_due else math.inf

    def longest_round(self, pace: Pace) -> float:
        return _TURNS_A_ROUND * self.limits(pace).turn

    def stage_ends_at(self, tournament: Tournament) -> float:
        """Of one that is not over, and waits for no set time. A round mostly ends sooner."""
        if tournament.stage == Stage.SIGN_UP:
            return tournament.since + self.idle_sign_up
        if tournament.stage == Stage.ROUND:
            return tournament.since + self.longest_round(tournament.pace)
        return tournament.since + min(self.turn / 2, _LONGEST_BREAK)

    def moves_on_at(self, tournament: Tournament, now: Now) -> float:
        """A round's tables end themselves. One that cannot be read is waited for a turn longer."""
        if tournament.stage == Stage.SIGN_UP and tournament.plan.starts_at is not None:
            return planning.next_step_at(tournament.plan, now)
        grace = self.turn if tournament.stage == Stage.ROUND else 0
        return self.stage_ends_at(tournament) + grace

    def next_check(self, table: Table) -> float | None:
        """The play time at which the table's clocks must next be looked at."""
        if not table.is_open:
            return None
        times = [self.closes_at(table), self.offers_computer_at(table)]
        if isinstance(table.kind, TournamentTable):
            times.append(table.kind.ends_at)
        if isinstance(table, Playing):
            times.append(passing.next_at(table))
        if isinstance(table, Playing) and table.has_clock:
            limits = self.limits(table.pace)
            times += [timeouts.next_look(p.turn, limits) for p in table.players if p.turn]
        return min(times)
