"""When a tournament starts, who must check in for it, and whether it comes again next week."""

from dataclasses import replace

from durak_bot import local_time
from durak_bot.table.clock import PlayTime
from durak_bot.table.refusals import Cause, Refusal

from .state import (
    DAYS_AHEAD,
    MOST_ROUNDS,
    WEEKS_OF_GRACE,
    Attendance,
    Entrant,
    Now,
    Plan,
    Tournament,
)

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
CHECK_IN, SHORTEST_CHECK_IN = 10 * MINUTE, 5 * MINUTE
# Whoever entered so long before the start may have forgotten it. Less, if that start was missed.
LONG_BEFORE, LONG_BEFORE_IF_LATE = 90 * MINUTE, 20 * MINUTE
# A start that is later than the first is put off. One later than the second is called off.
ON_TIME, TOO_LATE = 2 * MINUTE, HOUR
# Two that start closer together than this are the same evening's.
APART = HOUR


def with_rounds(tournament: Tournament, rounds: int, now: Now) -> Tournament:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(Cause.TOURNAMENT_LIMITS, most=MOST_ROUNDS)
    return replace(tournament, rounds=rounds, since=now.play)


def with_wait(tournament: Tournament, wait: int, now: Now) -> Tournament:
    """With 0, its host starts it."""
    if wait and wait == tournament.wait:
        return tournament
    return replace(with_start(tournament, now.wall + wait if wait else None, now), wait=wait)


def with_start(tournament: Tournament, starts_at: float | None, now: Now) -> Tournament:
    """A check-in that was under way is taken back."""
    if starts_at is not None and starts_at <= now.wall:
        raise Refusal(Cause.TIME_PASSED)
    if starts_at is not None and starts_at > now.wall + DAYS_AHEAD * DAY + HOUR:
        raise Refusal(Cause.TIME_TOO_FAR, most=DAYS_AHEAD)
    entrants = tuple(
        replace(e, attendance=Attendance.IN) if e.is_expected else e for e in tournament.entrants
    )
    plan = Plan(starts_at, announcements=tournament.plan.announcements)
    moved = replace(tournament, plan=plan, wait=0, since=now.play, entrants=entrants)
    return with_repeat(moved, starts_at is not None and tournament.plan.weekly is not None)


def with_repeat(tournament: Tournament, is_weekly: bool) -> Tournament:
    starts_at, zone = tournament.plan.starts_at, tournament.zone
    if not is_weekly:
        return tournament.with_plan(weekly=None)
    if starts_at is None or zone is None:
        raise Refusal(Cause.WEEKLY_NEEDS_TIME)
    return tournament.with_plan(weekly=local_time.slot_of(zone, starts_at))


def start_of(tournament: Tournament, now: Now) -> float:
    """One that is under way, or waits for its host, is the present evening's."""
    starts_at = tournament.plan.starts_at
    return now.wall if tournament.round or starts_at is None else starts_at


def clashes(one: Tournament, other: Tournament, now: Now) -> bool:
    return abs(start_of(one, now) - start_of(other, now)) < APART


def next_step_at(plan: Plan, now: Now) -> float:
    """In play time, for a sign-up with a start: when its check-in opens, or else ends."""
    assert plan.starts_at is not None
    if plan.check_in_ends is None:
        return now.play + (plan.starts_at - CHECK_IN - now.wall)
    return plan.check_in_ends


def kept_to_time(tournament: Tournament, now: Now) -> Tournament:
    """A sign-up with a start, as the clock leaves it.

    A check-in runs in play time. So it stands still while the bot is down, and no tap is missed.
    """
    plan = tournament.plan
    assert plan.starts_at is not None
    ends = plan.check_in_ends
    left = max(0.0, plan.starts_at - now.wall if ends is None else ends - now.play)
    late = now.wall + left - plan.starts_at
    if late > TOO_LATE:
        return _announced(tournament).finished("missed")
    if late > ON_TIME:
        put_off = _check_in(tournament, now, max(left, CHECK_IN), LONG_BEFORE_IF_LATE)
        return _announced(put_off).with_plan(was_put_off=True)
    if ends is None and left <= CHECK_IN:
        return _check_in(tournament, now, left, LONG_BEFORE)
    return tournament


def is_due(tournament: Tournament, now: Now) -> bool:
    ends = tournament.plan.check_in_ends
    return tournament.is_checking_in and ends is not None and now.play >= ends


def hurried(tournament: Tournament, person_id: int, now: Now) -> Tournament:
    """Somebody has tapped Start. If others signed up long before, a check-in comes first."""
    if (own := tournament.entrant_of(person_id)) and own.is_expected:
        own = replace(own, attendance=Attendance.IN, entered_at=now.wall)
        tournament = tournament.with_entrant(own)
    if any(_may_have_forgotten(e, now.wall, LONG_BEFORE) for e in tournament.entrants):
        return _check_in(tournament, now, SHORTEST_CHECK_IN, LONG_BEFORE)
    return tournament.with_plan(check_in_ends=now.play)


def for_lack_of_people(tournament: Tournament, ready: int) -> Tournament:
    """A weekly one stops at once if nobody came, and otherwise after a second such week."""
    weeks_left = tournament.plan.weeks_left - 1 if ready else 0
    return tournament.with_plan(weeks_left=weeks_left).finished("deserted")


def for_good(tournament: Tournament) -> Tournament:
    return tournament.with_plan(weeks_left=0).finished("stopped")


def comes_again(tournament: Tournament) -> bool:
    return tournament.plan.weekly is not None and tournament.plan.weeks_left > 0


def next_week(last: Tournament, now: Now) -> Tournament:
    """With its host in it, and nobody else yet."""
    slot, began_at = last.plan.weekly, last.plan.starts_at
    assert slot is not None and began_at is not None
    after = max(now.wall + APART, began_at + DAY / 2)
    plan = Plan(
        local_time.next_in_slot(last.zone or local_time.UTC, slot, after),
        weekly=slot,
        weeks_left=WEEKS_OF_GRACE if last.round else last.plan.weeks_left,
    )
    return Tournament(
        venue=last.venue,
        rules=last.rules,
        pace=last.pace,
        rounds=last.rounds,
        wait=0,
        plan=plan,
        zone=last.zone,
        since=now.play,
        entrants=(Entrant(0, last.host, entered_at=now.wall),),
    )


def _check_in(tournament: Tournament, now: Now, seconds: float, long_before: float) -> Tournament:
    starts_at = now.wall + seconds
    asked = {e.key for e in tournament.entrants if _may_have_forgotten(e, starts_at, long_before)}
    if asked:
        seconds = max(seconds, SHORTEST_CHECK_IN)
    entrants = tuple(
        replace(e, attendance=Attendance.ASKED) if e.key in asked else e
        for e in tournament.entrants
    )
    opened = replace(tournament, entrants=entrants).with_plan(
        starts_at=now.wall + seconds, check_in_ends=PlayTime(now.play + seconds)
    )
    return _announced(opened) if asked else opened


def _may_have_forgotten(entrant: Entrant, starts_at: float, long_before: float) -> bool:
    return entrant.is_in and starts_at - entrant.entered_at > long_before


def _announced(tournament: Tournament) -> Tournament:
    return tournament.with_plan(announcements=tournament.plan.announcements + 1)
