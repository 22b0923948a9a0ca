import pytest

from durak_bot.local_time import Day
from durak_bot.service import agenda, pruning, queries
from durak_bot.service.admin import bans
from durak_bot.service.people import groups, leaving
from durak_bot.service.seating import house_rules
from durak_bot.service.tournaments import dealing, seasons, weekly
from durak_bot.service.tournaments.entering import When
from durak_bot.service.tournaments.locks import OpenNextWeek
from durak_bot.store import tournaments
from durak_bot.table.refusals import Cause
from durak_bot.table.rights import Membership
from durak_bot.tournament.requests import EndTournament, Enter, StartTournament, Withdraw
from durak_bot.tournament.standings import ranked, standings
from durak_bot.tournament.state import Attendance, Stage
from tests.service.club import DAD, IRA, MUM, NINA, OLEG, PEOPLE, refusal
from tests.table.tables import FAMILY

FOUR, MINUTE, HOUR, DAY = PEOPLE[:4], 60, 3600, 86_400
TOMORROW = When(0, Day("ahead", 1), 20 * 60)
WEEKLY = TOMORROW._replace(is_weekly=True)


async def planned(club, *people, when=TOMORROW):
    await club.perform(house_rules.set_zone(await club.at(FAMILY, MUM), FAMILY, "UTC"))
    return await club.tournament(*people, when=when, rounds=1)


async def at(club, tournament, offset, is_down=False):
    """As it stands so many seconds after the start for which it was set."""
    seconds = tournament.plan.starts_at + offset - club.now
    club.let_pass(seconds)
    club.service.clock.lost_seconds += seconds * is_down
    await club.perform(dealing.move_on(tournament.id))
    return await queries.tournament(club.service, tournament.id)


async def held(club, tournament, *people):
    await at(club, tournament, -10 * MINUTE)
    for actor in people:
        await club.submit(actor, Enter(tournament.id))
    return await at(club, tournament, 0)


async def next_week(club, tournament):
    for _ in range(2):  # a job may run twice
        await weekly.open_next_week(club.service, OpenNextWeek(tournament.id))
    async with club.service.database.read() as connection:
        found = await tournaments.open_in_group(connection, tournament.venue.group_id)
    assert len(found) <= 1
    return await queries.tournament(club.service, found[0]) if found else None


def names(entrants):
    return sorted(entrant.person.name for entrant in entrants)


async def test_only_those_who_check_in_are_dealt_in(club):
    plan = await planned(club, *PEOPLE)
    assert not (await at(club, plan, -11 * MINUTE)).is_checking_in

    begun = await held(club, plan, DAD, IRA, OLEG, NINA)

    assert names(begun.entrants) == names(e for e in begun.entrants if e.table_id)
    assert names(begun.entrants) == ["Dad", "Ira", "Nina", "Oleg"]
    assert await club.open(MUM, venue=FAMILY), "a no-show is free to play beside it"


async def test_cards_are_promised_only_after_the_check_in(club):
    plan, mum = await planned(club, *PEOPLE), MUM.person.id
    await at(club, plan, -10 * MINUTE)
    assert (await agenda.of(club.service, mum)).prospects(mum)[0][1] == "asked"

    await club.submit(MUM, Enter(plan.id))
    assert (await agenda.of(club.service, mum)).prospects(mum)[0][1] == "first"


async def test_somebody_who_enters_shortly_before_is_not_asked(club):
    plan = await planned(club, MUM)
    await at(club, plan, -HOUR)
    await club.submit(DAD, Enter(plan.id))

    asked = await at(club, plan, -10 * MINUTE)

    assert [e.attendance for e in asked.entrants] == [Attendance.ASKED, Attendance.IN]
    assert asked.host.name == "Mum"


async def test_starting_early_deals_to_no_sleeper(club):
    plan = await planned(club, *FOUR)
    await at(club, plan, -5 * HOUR)

    hurried = await club.submit(MUM, StartTournament(plan.id))

    assert names(hurried.attending) == ["Mum"] and hurried.plan.starts_at == club.now + 5 * MINUTE
    assert await refusal(club.submit(MUM, StartTournament(plan.id))) == Cause.TOURNAMENT_TOO_FEW


@pytest.mark.parametrize("had_checked_in", [False, True])
async def test_a_start_that_was_just_missed_is_put_off_and_all_are_asked(club, had_checked_in):
    plan = await planned(club, *FOUR)
    if had_checked_in:
        await at(club, plan, -10 * MINUTE)
        for actor in FOUR:
            await club.submit(actor, Enter(plan.id))

    late = await at(club, plan, 30 * MINUTE, is_down=True)

    assert late.plan.was_put_off and late.plan.starts_at == club.now + 10 * MINUTE
    assert (late.stage, late.attending) == (Stage.SIGN_UP, [])


async def test_a_start_that_was_long_missed_is_called_off_and_the_weeks_go_on(club):
    plan = await planned(club, *FOUR, when=WEEKLY)

    late = await at(club, plan, 16 * DAY, is_down=True)

    assert (late.finish, late.round) == ("missed", 0) and late.plan.announcements == 1
    assert (await next_week(club, late)).plan.starts_at == plan.plan.starts_at + 21 * DAY


async def test_a_planned_one_blocks_only_its_own_hour_and_no_table(club):
    plan = await planned(club, MUM, DAD)

    tonight = await club.tournament(DAD)

    assert tonight.id != plan.id == (await club.tournament(IRA, when=TOMORROW)).id
    assert await queries.tournament_in(club.service, FAMILY.group_id) == tonight.id
    for days in range(2, 6):
        await club.tournament(MUM, when=When(days * DAY + HOUR))
    assert await refusal(club.tournament(MUM, when=When(9 * DAY))) == Cause.TOURNAMENTS_PLANNED


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        (When(0, None, 0), Cause.TIME_PASSED),
        (When(0, Day("date", 230), 0), Cause.TIME_TOO_FAR),
        (When(0, Day("date", 116), 600), Cause.TIME_TOO_FAR),
        (When(is_weekly=True), Cause.WEEKLY_NEEDS_TIME),
    ],
)
async def test_a_time_that_cannot_be_opens_nothing(club, when, cause):
    assert await refusal(planned(club, MUM, when=when)) == cause
    assert await queries.tournament_in(club.service, FAMILY.group_id) is None


async def test_a_weekly_one_stops_when_nobody_comes_or_too_few_twice(club):
    first = await held(club, await planned(club, *FOUR, when=WEEKLY), MUM, DAD)
    second = await held(club, await next_week(club, first), MUM)
    assert (first.finish, await next_week(club, second)) == ("deserted", None)

    empty = await held(club, await planned(club, *FOUR, when=WEEKLY))
    assert await next_week(club, empty) is None


async def test_its_host_may_skip_a_week_and_alone_may_cancel_it(club):
    plan = await planned(club, *PEOPLE, when=WEEKLY)
    await club.submit(MUM, Withdraw(plan.id))
    begun = await held(club, plan, DAD, IRA, OLEG, NINA)
    await club.lose(DAD, *begun.tables)

    following = await next_week(club, plan)

    assert names(following.entrants) == ["Mum"]
    assert await refusal(club.submit(DAD, EndTournament(following.id))) == Cause.TOURNAMENT_HOST
    await club.submit(MUM, EndTournament(following.id))
    assert await next_week(club, following) is None


@pytest.mark.parametrize("is_admin", [False, True])
async def test_a_lock_that_comes_later_holds_for_next_week(club, is_admin):
    begun = await held(club, await planned(club, *FOUR, when=WEEKLY), *FOUR)
    for actor in (NINA, MUM)[: 1 + is_admin]:
        club.memberships[FAMILY.group_id, actor.person.id] = Membership.ADMIN
    await club.perform(house_rules.restrict(await club.at(FAMILY, NINA), FAMILY, "open", True))
    await club.lose(DAD, *begun.tables)

    assert bool(await next_week(club, begun)) == is_admin


async def test_a_ban_ends_every_plan_and_an_upgrade_keeps_them(club):
    plans = [await planned(club, MUM, when=WEEKLY), await club.tournament(DAD, when=When(5 * DAY))]

    await club.perform(groups.upgrade(FAMILY.group_id, -1009))
    moved = [await queries.tournament(club.service, plan.id) for plan in plans]
    assert {(t.venue.group_id, t.zone, t.is_open) for t in moved} == {(-1009, "UTC", True)}

    await club.perform(bans.ban(-1009))
    assert await next_week(club, moved[0]) is None


async def test_an_erasure_reaches_the_archive_and_moves_nobodys_place(club):
    for _ in range(2):
        await club.tournament(*FOUR, rounds=1)
        number = await queries.tournament_in(club.service, FAMILY.group_id)
        await club.lose(DAD, *(await club.submit(MUM, StartTournament(number))).tables)
        club.let_pass(3 * DAY * (number == 1))
        await pruning.prune(club.service)

    async def places():
        lists = [standings(await queries.tournament(club.service, n)) for n in (1, 2)]
        lists.append(ranked((await seasons.season(club.service, FAMILY.group_id)).totals))
        return [[(place, e.points, e.person and e.person.id) for place, e in own] for own in lists]

    before = await places()
    champion = next(actor for actor in FOUR if actor.person.id == before[-1][0][2])
    assert (await queries.tournament(club.service, 1)).is_archived

    await club.perform(leaving.forget(champion))

    gone = champion.person.id
    assert await places() == [
        [(place, points, None if who == gone else who) for place, points, who in own]
        for own in before
    ]
    assert await seasons.honours(club.service, gone) == ((0, 0, 0), ())
