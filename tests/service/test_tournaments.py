import pytest

from durak_bot.service import agenda, queries
from durak_bot.service.admin import bans
from durak_bot.service.people import groups, leaving
from durak_bot.service.playing import clocks, moves
from durak_bot.service.tournaments import dealing
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import GiveUp, Kick, Leave, Rematch, Stop
from durak_bot.table.rights import Membership
from durak_bot.tournament.requests import EndTournament, Enter, SetRounds, StartTournament
from durak_bot.tournament.standings import standings
from durak_bot.tournament.state import Attendance, Stage
from tests.service.club import DAD, IRA, MUM, NINA, OLEG, PEOPLE, refusal
from tests.table.tables import FAMILY

FOUR, START, MINUTE = PEOPLE[:4], StartTournament(1), 60


async def after(club, seconds):
    club.let_pass(seconds)
    await club.perform(dealing.move_on(1))
    return await queries.tournament(club.service, 1)


async def begun(club, **plan):
    await club.tournament(*FOUR, **plan)
    return await club.submit(MUM, START)


async def test_rounds_follow_each_other_and_their_points_add_up(club):
    await begun(club, rounds=2)
    await club.lose(DAD, table_id=1)
    assert (await after(club, 29)).stage == Stage.BREAK
    assert (await after(club, 1)).tables == {2}

    await club.lose(DAD, table_id=2)

    over = await queries.tournament(club.service, 1)
    assert (over.stage, over.finish) == (Stage.OVER, "played")
    assert sum(entrant.points for entrant in over.entrants) == 2 * (24 + 16 + 8)
    assert standings(over)[-1] == (4, over.entrant_of(DAD.person.id))


@pytest.mark.parametrize(
    ("count", "wait", "finish"), [(4, 600, None), (3, 600, "deserted"), (4, 0, "idle")]
)
async def test_a_sign_up_starts_by_itself_only_with_a_wait_and_enough_people(
    club, count, wait, finish
):
    await club.tournament(*PEOPLE[:count], wait=wait)
    assert (await after(club, 9 * MINUTE)).stage == Stage.SIGN_UP

    tournament = await after(club, MINUTE if wait else 112 * MINUTE)

    assert (tournament.finish, bool(tournament.tables)) == (finish, finish is None)


async def test_the_host_runs_the_sign_up_and_only_an_admin_ends_the_rest(club):
    await club.tournament(*FOUR)
    for request in (START, SetRounds(1, 4), EndTournament(1)):
        assert await refusal(club.submit(DAD, request)) == Cause.TOURNAMENT_HOST
    await club.submit(MUM, START)
    assert await refusal(club.submit(MUM, EndTournament(1))) == Cause.ADMINS_ONLY

    club.memberships[FAMILY.group_id, NINA.person.id] = Membership.ADMIN

    assert (await club.submit(NINA, EndTournament(1))).finish == "stopped"


async def test_a_rounds_table_has_no_stop_kick_or_rematch(club):
    await begun(club)
    assert await refusal(club.submit(MUM, Stop(1))) == Cause.TOURNAMENT_TABLE
    assert await refusal(club.submit(MUM, Kick(1, key=1))) == Cause.NO_HOST

    await club.lose(DAD)

    assert await refusal(club.submit(MUM, Rematch(1))) == Cause.STALE


async def test_a_latecomer_plays_from_the_next_round_but_not_after_the_last_is_dealt(club):
    await begun(club, rounds=2)
    assert (await club.submit(NINA, Enter(1))).entrant_of(NINA.person.id).table_id is None
    await club.submit(OLEG, GiveUp(1))
    await club.perform(leaving.leave_group(IRA.person.id, FAMILY))
    await club.submit(DAD, GiveUp(1))

    second = await after(club, 30)

    assert [e.person.name for e in second.entrants if e.table_id] == ["Mum", "Nina"]
    assert second.entrant_of(OLEG.person.id).attendance == Attendance.LEFT
    assert await refusal(club.submit(OLEG, Enter(1))) == Cause.LAST_ROUND


async def test_somebody_at_another_table_sits_a_round_out(club):
    await club.tournament(*PEOPLE)
    lobby = await club.open(NINA, venue=FAMILY)
    first = await club.submit(MUM, START)
    assert first.entrant_of(NINA.person.id).was_busy

    await club.submit(NINA, Leave(lobby.id))
    await club.lose(DAD, *first.tables)

    assert (await after(club, 30)).entrant_of(NINA.person.id).table_id


async def test_one_slow_table_cannot_hold_a_round_for_ever(club):
    await begun(club)
    for actor in FOUR:
        await club.perform(moves.attend(actor, 1))

    club.let_pass(30 * MINUTE)
    await club.perform(clocks.check(1, club.now))

    assert (await club.table()).outcome.was_cut_short
    assert (await queries.tournament(club.service, 1)).stage == Stage.BREAK


async def test_removing_the_bot_ends_it_and_its_games_finish_without_points(club):
    await begun(club)
    await club.perform(groups.bot_removed(FAMILY.group_id))

    table = await club.lose(DAD)

    over = await queries.tournament(club.service, 1)
    assert table.status == "finished" and not table.kind.is_scored
    assert over.stage == Stage.OVER and not any(entrant.points for entrant in over.entrants)


async def test_a_ban_takes_a_person_off_the_list_and_keeps_them_off(club):
    await club.tournament(*FOUR)

    await club.perform(bans.ban(DAD.person.id))

    assert await refusal(club.submit(DAD, Enter(1))) == Cause.BANNED
    assert await refusal(club.submit(MUM, START)) == Cause.TOURNAMENT_TOO_FEW


async def test_whoever_is_at_another_table_is_named_and_is_promised_no_cards(club):
    async def prospects(actor):
        own = await agenda.of(club.service, actor.person.id)
        return [prospect for _, prospect in own.prospects(actor.person.id)]

    await club.tournament(*FOUR)
    lobby = await club.open(OLEG, venue=FAMILY)
    with pytest.raises(Refusal) as refused:
        await club.submit(MUM, START)
    assert (refused.value.cause, refused.value.details["name"]) == (Cause.ENTRANT_BUSY, "Oleg")
    assert (await prospects(OLEG), await prospects(MUM)) == (["busy"], ["first"])

    await club.submit(OLEG, Leave(lobby.id))
    await club.submit(MUM, START)
    assert await prospects(OLEG) == ["next"], "a round's own table is in nobody's way"
