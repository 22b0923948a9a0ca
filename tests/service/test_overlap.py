"""What one person may be in at once, by every way of sitting down."""

import pytest

from durak_bot.service import agenda
from durak_bot.service.seating import house_rules, opening, pairing
from durak_bot.service.tournaments import entering
from durak_bot.table.clock import Pace
from durak_bot.table.refusals import Cause
from durak_bot.table.requests import (
    AddComputer,
    DealCards,
    Decline,
    GiveUp,
    Join,
    Kick,
    Leave,
    Rematch,
    SetLevel,
    SetRule,
)
from durak_bot.table.rights import Membership
from durak_bot.table.seats import Standing
from durak_bot.tournament.requests import Enter, StartTournament, Withdraw
from tests.service.club import DAD, IRA, MUM, NINA, OLEG, PEOPLE, refusal
from tests.table.tables import FAMILY

FOUR = PEOPLE[:4]


def deal(table):
    return DealCards(table.id, without_unconfirmed=False)


async def test_a_slow_and_a_quick_lobby_stand_side_by_side_and_a_new_table_is_quick(club):
    slow = await club.open(MUM, DAD, venue=FAMILY, pace="24h")
    quick = await club.open(DAD, MUM, venue=FAMILY)
    assert (slow.id, quick.id, quick.pace) == (1, 2, Pace.NORMAL)
    assert (await club.open(IRA, venue=FAMILY, pace="24h")).id == slow.id

    await club.submit(MUM, deal(slow))
    await club.lose(DAD, (await club.submit(DAD, deal(quick))).id)

    assert (await club.open(OLEG, venue=FAMILY)).pace == Pace.NORMAL


async def test_the_people_of_a_slow_lobby_can_start_a_tournament(club):
    await club.open(*FOUR, venue=FAMILY, pace="24h")
    await club.tournament(*FOUR)

    assert (await club.submit(MUM, StartTournament(1))).tables


async def test_a_slow_lobby_is_not_made_quick_under_somebody_who_has_a_quick_seat(club):
    slow = await club.open(MUM, DAD, venue=FAMILY, pace="24h")
    quick = await club.open(DAD, venue=FAMILY)
    speed_up = SetRule(slow.id, "pace", "normal")
    assert await refusal(club.submit(MUM, speed_up)) == Cause.PACE_CLASH

    await club.submit(DAD, Leave(quick.id))

    assert (await club.submit(MUM, speed_up)).pace == Pace.NORMAL


async def test_no_way_of_sitting_down_costs_an_entrant_the_next_round(club):
    earlier = await club.lose(IRA, (await club.deal(NINA, IRA, venue=FAMILY)).id)
    await club.tournament(*FOUR)
    await club.submit(MUM, StartTournament(1))
    await club.submit(NINA, Enter(1))
    assert await refusal(club.open(NINA, venue=FAMILY)) == Cause.IN_TOURNAMENT
    assert await refusal(club.submit(NINA, Rematch(earlier.id))) == Cause.IN_TOURNAMENT
    await club.submit(OLEG, GiveUp(2))
    lobby = await club.open(OLEG, venue=FAMILY)
    assert await refusal(club.submit(NINA, Join(lobby.id))) == Cause.IN_TOURNAMENT
    assert await club.open(NINA, venue=FAMILY, pace="8h")

    await club.submit(NINA, Withdraw(1))

    assert await club.submit(NINA, Join(lobby.id))


@pytest.mark.parametrize(("pace", "is_looking"), [("normal", False), ("24h", True)])
async def test_a_quick_deal_ends_the_search_for_a_stranger(club, pace, is_looking):
    lobby = await club.open(MUM, DAD, venue=FAMILY, pace=pace)
    search = await club.perform(pairing.seek(DAD, "classic"))

    await club.submit(MUM, deal(lobby))

    assert (await club.table(search.id)).is_open == is_looking
    assert bool((await club.perform(pairing.seek(IRA, "classic"))).game) == is_looking


async def test_a_search_goes_with_a_game_against_the_computer_but_not_with_a_quick_one(club):
    search = await club.perform(pairing.seek(MUM, "classic"))
    await club.perform(opening.play_alone(MUM))
    assert (await club.table(search.id)).is_open

    await club.deal(DAD, IRA)

    assert await refusal(club.perform(pairing.seek(DAD, "classic"))) == Cause.ONE_STRANGER


async def test_the_computer_is_played_at_once_with_the_last_levels_and_rules_and_only_once(club):
    lobby = (await club.perform(opening.open_table(MUM, None, {"transfer": True}))).table
    await club.submit(MUM, SetLevel(lobby.id, 1, "hard"))
    await club.submit(MUM, AddComputer(lobby.id))
    await club.submit(MUM, GiveUp((await club.submit(MUM, deal(lobby))).id))
    waiting = await club.submit(MUM, AddComputer((await club.open(MUM)).id))

    game, again = [await club.perform(opening.play_alone(MUM)) for _ in range(2)]

    assert [seat.level for seat in game.table.seats] == [None, "hard", "normal"]
    assert game.table.game.rules.transfer and (again.table.id, again.was_waiting) == (3, True)
    assert await refusal(club.submit(MUM, deal(waiting))) == Cause.ONE_PRIVATE_GAME


async def test_a_rematch_can_be_declined_and_the_last_game_says_so(club):
    game = await club.lose(DAD, (await club.deal(MUM, DAD)).id)
    assert await refusal(club.submit(DAD, Decline(game.id))) == Cause.STALE
    await club.submit(MUM, Rematch(game.id))

    await club.submit(DAD, Decline(game.id))

    assert (await club.table(game.id)).rematch.declined == (1,)
    assert (await agenda.of(club.service, DAD.person.id)).entries == []


async def teams_given_up(club):
    await club.submit(MUM, deal(await club.open(*FOUR, venue=FAMILY, teams=True)))
    for actor in (DAD, OLEG):
        game = await club.submit(actor, GiveUp(1))
    return game


async def test_after_somebody_gave_up_the_same_people_are_asked_to_the_same_seats(club):
    game = await teams_given_up(club)

    lobby = await club.submit(IRA, Rematch(game.id))

    assert [seat.person.name for seat in lobby.seats] == ["Mum", "Dad", "Ira", "Oleg"]
    assert [seat.standing == Standing.INVITED for seat in lobby.seats] == [True, True, False, True]


async def test_new_teams_are_never_dealt_to_unasked(club):
    lobby = await club.submit(MUM, Rematch((await teams_given_up(club)).id))
    await club.submit(MUM, Kick(lobby.id, key=1))

    for actor in (NINA, IRA, OLEG):
        lobby = await club.submit(actor, Join(lobby.id))

    assert lobby.status == "lobby" and len(lobby.seats) == 4


async def test_the_admins_lock_holds_for_words_for_a_lobbys_host_and_for_a_tournament(club):
    club.memberships[FAMILY.group_id, MUM.person.id] = Membership.ADMIN
    admin, dad = await club.at(FAMILY, MUM), await club.at(FAMILY, DAD)
    await club.perform(house_rules.restrict(admin, FAMILY, "change", is_on=True))
    for attempt in (
        opening.open_table(dad, FAMILY, {"transfer": True}),
        opening.open_table(dad, FAMILY, {"pace": "fast"}),
        entering.open_tournament(dad, FAMILY, {"deck_size": 24}, 3, entering.When()),
    ):
        assert await refusal(club.perform(attempt)) == Cause.ADMINS_CHANGE
    assert await club.open(DAD, venue=FAMILY, pace="24h")

    lobby = await club.open(MUM, DAD, venue=FAMILY, transfer=True)
    await club.submit(MUM, Leave(lobby.id))

    assert await refusal(club.submit(DAD, SetRule(lobby.id, "teams", "yes"))) == Cause.ADMINS_CHANGE
