import pytest

from durak_bot.service.admin import bans
from durak_bot.service.seating import invitations, opening
from durak_bot.service.tickets import Ticket
from durak_bot.table.refusals import Cause
from durak_bot.table.requests import DealCards, Kick, Leave, SetRule
from tests.service.club import DAD, IRA, MUM, NINA, OLEG, refusal

LINK, DEAL = Ticket(1, is_genuine=True), DealCards(1, without_unconfirmed=False)


def names(table):
    return [seat.person.name if seat.person else seat.level for seat in table.seats]


async def test_the_first_guest_takes_the_seat_of_the_computer_that_the_lobby_came_with(club):
    alone = (await club.perform(opening.open_table(MUM, None, {}))).table
    table, was_seated = await club.perform(invitations.accept(DAD, LINK))

    assert (names(alone), names(table), was_seated) == (["Mum", "normal"], ["Mum", "Dad"], False)


async def test_a_link_seats_nobody_twice(club):
    lobby = await club.open(MUM, DAD)

    for actor in (MUM, DAD):
        assert await club.perform(invitations.accept(actor, LINK)) == (lobby, True)


@pytest.mark.parametrize("ticket", [None, Ticket(1, is_genuine=False)])
async def test_a_forged_link_is_refused(club, ticket):
    await club.open(MUM)

    assert await refusal(club.perform(invitations.accept(DAD, ticket))) == Cause.FORGED_INVITATION


async def test_a_full_table_a_kick_a_ban_and_the_deal_each_keep_a_guest_out(club):
    async def knock(actor):
        return await refusal(club.perform(invitations.accept(actor, LINK)))

    await club.open(MUM, DAD, IRA, OLEG)
    await club.submit(MUM, SetRule(1, "deck_size", "24"))
    assert await knock(NINA) == Cause.TABLE_FULL

    await club.submit(MUM, Kick(1, key=1))
    await club.perform(bans.ban(IRA.person.id))
    assert [await knock(DAD), await knock(IRA)] == [Cause.BARRED, Cause.BANNED]

    await club.submit(MUM, DEAL)
    assert await knock(NINA) == Cause.SPENT_INVITATION


async def test_a_guest_never_deals_however_long_they_wait_unless_the_host_leaves(club):
    await club.open(MUM, DAD, IRA)
    club.let_pass(24 * 3600)
    assert await refusal(club.submit(DAD, DEAL)) == Cause.HOST_DEALS

    await club.submit(MUM, Leave(1))

    assert (await club.submit(DAD, DEAL)).game.players == 2


async def test_a_guest_keeps_their_own_game_against_the_computer(club):
    await club.open(MUM, DAD)

    await club.perform(opening.open_table(DAD, None, {}))
    own = await club.submit(DAD, DealCards(2, without_unconfirmed=False))

    assert own.is_solo and own.game and (await club.table(1)).seat_of(DAD.person.id)
