"""How long things may take.

Deadlines are kept in play time: the wall clock less all the time in which the bot could not hear
its players. So every clock stands still while the bot is down or cut off.
"""

from dataclasses import dataclass

from durak_bot.tableview import Limits, Pace, Status, Task

from .table import Ask, Table

_PACE_FACTORS = {Pace.FAST: 0.5, Pace.NORMAL: 1.0, Pace.SLOW: 10.0}


@dataclass(frozen=True, slots=True)
class Timing:
    turn: float = 60
    throw_in: float = 20
    computer_delay: float = 1.5
    anyone_deals_after: float = 2 * 60
    idle_table: float = 30 * 60
    abandoned_game: float = 7 * 24 * 3600

    def limits(self, pace: Pace) -> Limits:
        factor = _PACE_FACTORS[pace]
        return Limits(pace, self.turn * factor, self.throw_in * factor)

    def allowed(self, table: Table, ask: Ask) -> float:
        limits = self.limits(table.pace)
        return limits.throw_in if ask.task == Task.THROW_IN else limits.turn

    def closes_at(self, table: Table) -> float:
        is_idle = table.status == Status.LOBBY or table.is_paused
        return table.active_at + (self.idle_table if is_idle else self.abandoned_game)

    def next_check(self, table: Table) -> float | None:
        """The play time at which the table's clocks must next be looked at."""
        if not table.is_open:
            return None
        times = [self.closes_at(table)]
        if table.has_clock:
            times += [self._next_mark(table, seat.ask) for seat in table.seats if seat.ask]
        return min(times)

    def _next_mark(self, table: Table, ask: Ask) -> float:
        allowed = self.allowed(table, ask)
        left = allowed * (1 if ask.past_half else 0.5) - ask.spent
        # A clock that stands just short of a mark must not be looked at without rest.
        return ask.started + (left if ask.delivered else max(left, allowed / 60))
