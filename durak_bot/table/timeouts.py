"""Starting and pausing clocks, and what happens when time runs out."""

from collections.abc import Mapping
from random import Random

from durak_bot.rules import PASS, TAKE, Game, Move, MoveKind
from durak_bot.rules.copying import replace

from . import flow
from .clock import PlayTime, Shown, Task, TimeLimits, Turn
from .ending import end
from .phases import Ended, Playing, Table
from .seats import Standing

# Few, so that choosing and cancelling cannot hold up a table.
PAUSES_PER_TURN = 3
# A clock that stands just short of a mark is looked at this often a turn, not without rest.
_LOOKS_PER_TURN = 60


def has_standing_clock(table: Playing) -> bool:
    return any(player.turn and not player.turn.clock.is_running for player in table.players)


def start_clocks(table: Playing, shown: Mapping[int, Shown], now: PlayTime) -> Playing:
    """A clock runs from when its turn was shown, and not at all before. `shown` is by seat key."""
    for position, (seat, player) in enumerate(zip(table.seats, table.players, strict=True)):
        if (turn := player.turn) is None or turn.clock.is_running:
            continue
        report = shown.get(seat.key)
        if report and report.turn_id >= turn.id:
            # A worker that had not yet learnt of the time lost in a restart reports a future time.
            clock = turn.clock.started(min(report.at, now))
        else:
            clock = turn.clock.stopped(now)
        table = table.with_player(position, turn=replace(turn, clock=clock))
    return table


def pause(table: Playing, position: int, now: PlayTime) -> Playing:
    """Stop a player's clock until they have been shown their turn anew."""
    turn = table.players[position].turn
    if turn is None or turn.pauses >= PAUSES_PER_TURN:
        return table
    paused = replace(
        turn,
        began=table.version + 1,
        id=table.version + 1,
        clock=turn.clock.stopped(now),
        pauses=turn.pauses + 1,
    )
    return table.with_player(position, turn=paused)


def _share_used(table: Playing, position: int, limits: TimeLimits, now: PlayTime) -> float:
    """How much of their time a player has used, from 0 up."""
    turn = table.players[position].turn
    return turn.clock.used(now) / limits.allowed(turn.task) if turn and table.has_clock else 0.0


def next_look(turn: Turn, limits: TimeLimits) -> float:
    """When half of the turn's time, or else all of it, can be gone."""
    allowed = limits.allowed(turn.task)
    mark = turn.clock.reaches(allowed if turn.past_half else allowed / 2)
    if turn.clock.is_running:
        return mark
    return max(mark, turn.clock.since + allowed / _LOOKS_PER_TURN)


def check(
    table: Playing, limits: TimeLimits, heard_until: PlayTime, now: PlayTime, rng: Random
) -> Playing | Ended:
    """Act on the time used by `heard_until`, up to which all that players did is known."""
    for position, player in enumerate(table.players):
        if (turn := player.turn) is None:
            continue
        used = _share_used(table, position, limits, heard_until)
        if used >= 1:
            # One timeout at a time: it may end the bout that another clock was running for.
            return _time_out(table, position, turn.task, now, rng)
        if used >= 0.5 and not turn.past_half:
            table = table.with_player(position, turn=replace(turn, past_half=True))
            if turn.task != Task.THROW_IN and not player.is_slow:
                table = table.with_player(position, is_slow=True, slow_turns=player.slow_turns + 1)
    return flow.advance(table, now, rng)


def abandon(table: Table) -> Ended:
    """Nobody plays. Once anybody has gone out, putting the phone down escapes no loss."""
    if not (isinstance(table, Playing) and table.game.out):
        return end(table, "idle")
    for seat in table.people_with_cards:
        table = table.with_seat(replace(seat, standing=Standing.AWAY))
    return end(table)


def cut_short(table: Playing, now: PlayTime, rng: Random) -> Playing | Ended:
    """The rest of a tournament has waited long enough."""
    played = flow.play_out(table, now, rng)
    if isinstance(played, Playing):
        return played
    return replace(played, outcome=replace(played.outcome, was_cut_short=True))


def _time_out(
    table: Playing, position: int, task: Task, now: PlayTime, rng: Random
) -> Playing | Ended:
    player = table.players[position]
    if task == Task.THROW_IN:
        table = table.with_player(position, missed_throw_ins=player.missed_throw_ins + 1)
    else:
        table = table.with_player(position, missed_turns=player.missed_turns + 1)
        if player.missed_turns + 1 >= flow.MISSES_ALLOWED:
            table = table.with_seat(replace(table.seats[position], standing=Standing.AWAY))
    return flow.play(table, position, _forced(table.game, position, task), now, rng, timed_out=True)


def _forced(game: Game, position: int, task: Task) -> Move:
    if task == Task.LEAD:
        cheapest = min(game.hands[position], key=lambda card: card.cost(game.trump))
        return Move(MoveKind.ATTACK, (cheapest,))
    return TAKE if task == Task.DEFEND else PASS
