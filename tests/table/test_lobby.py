from random import Random

import pytest

from durak_bot.rules import Rules
from durak_bot.table import lobby, starting
from durak_bot.table.clock import Pace
from durak_bot.table.refusals import Cause
from durak_bot.table.rights import MembershipUnknown
from durak_bot.table.seats import Person, Standing
from durak_bot.table.venue import Origin
from tests.table.tables import NAMES, actor, changing, lobby_of, refusal

EVE = Person(99, "Eve", reachable=True)


def start(table, origin):
    return starting.start(table.seats, table.rules, Pace.NORMAL, None, origin, 0, Random(0))


def deal(table, by, has_stood=False, without=False):
    return lobby.deal(table, by, has_stood, without, 0, Random(0))


@pytest.mark.parametrize("origin", Origin)
def test_a_settled_company_is_dealt_to_at_once_and_any_other_waits_for_its_host(origin):
    is_hosted = origin in (Origin.OPENED, Origin.INVITATION)
    assert start(lobby_of(NAMES[:2]), origin).status == ("lobby" if is_hosted else "playing")


def test_a_rematch_waits_for_the_invited_and_deals_when_the_last_is_in():
    waiting = start(changing(lobby_of(NAMES[:2]), 1, standing=Standing.INVITED), Origin.REMATCH)
    assert waiting.status == "lobby"

    joined = lobby.join(waiting, waiting.seats[1].person)

    assert starting.after_change(joined, 0, Random(0)).status == "playing"


def test_a_company_that_cannot_be_dealt_to_is_left_to_its_host():
    table = start(lobby_of(NAMES[:3], rules=Rules(teams=True)), Origin.REMATCH)
    assert (table.status, table.deals_by_itself) == ("lobby", False)


def test_a_seat_is_held_for_somebody_who_cannot_be_reached_and_the_deal_waits():
    table = lobby.join(lobby_of(NAMES[:2]), Person(99, "Eve"))
    assert table.seats[2].standing == Standing.HELD

    assert deal(table, actor(1)) is table
    assert deal(table, actor(1), without=True).game.players == 2


def test_the_last_fool_defends_first():
    assert deal(changing(lobby_of(NAMES[:3]), 2, was_fool=True), actor(1)).game.defender == 2


def test_a_guest_deals_only_once_the_lobby_has_stood_and_an_admin_always():
    table = lobby_of(NAMES[:2])

    assert (
        refusal(deal, table, actor(2)) == refusal(deal, table, actor(9), True) == Cause.HOST_DEALS
    )
    assert deal(table, actor(2), has_stood=True).game and deal(table, actor(9, is_admin=True)).game


def test_whether_somebody_is_an_admin_is_asked_only_when_it_would_matter():
    table = lobby_of(NAMES[:2])
    assert deal(table, actor(1, is_admin=None)).game
    with pytest.raises(MembershipUnknown):
        deal(table, actor(2, is_admin=None))


def test_the_next_seat_inherits_a_lobby_and_a_deserted_one_closes():
    table = lobby_of(["Mum", None, "Dad"])
    table = lobby.vacate(table, table.seats[0])
    assert table.host.person.name == "Dad"

    deserted = starting.after_change(lobby.vacate(table, table.host), 0, Random(0))

    assert deserted.outcome.closure == "empty"


@pytest.mark.parametrize(
    ("names", "change", "why"),
    [
        (NAMES[:6], lambda t: lobby.join(t, EVE), Cause.TABLE_FULL),
        (NAMES[:2], lambda t: lobby.join(t, t.seats[0].person), Cause.ALREADY_SEATED),
        (NAMES[:2], lambda t: lobby.add_computer(t, actor(9)), Cause.JOIN_FIRST),
        (NAMES[:2], lambda t: lobby.remove_computer(t, actor(1), 1), Cause.SEAT_GONE),
        (NAMES[:3], lambda t: lobby.swap_seats(t, actor(2), 1, 0), Cause.HOST_ONLY),
        (NAMES[:3], lambda t: lobby.swap_seats(t, actor(1), 2, 0), Cause.STALE),
        (
            NAMES[:5],
            lambda t: lobby.set_rules(t, actor(1), {"deck_size": 24}),
            Cause.DECK_TOO_SMALL,
        ),
        (NAMES[:1], lambda t: deal(t, actor(1)), Cause.TOO_FEW),
    ],
)
def test_a_change_that_cannot_be_made_says_why(names, change, why):
    assert refusal(change, lobby_of(names)) == why


@pytest.mark.parametrize(
    ("pace", "waited", "is_unasked"),
    [
        (Pace.NORMAL, 300, False),
        (Pace.NORMAL, 301, True),
        (Pace.DAY, 86_400, False),
        (Pace.DAY, 86_401, True),
    ],
)
def test_a_game_is_unasked_for_whoever_sat_down_long_before_and_did_not_deal_it(
    pace, waited, is_unasked
):
    waiting = starting.after_change(lobby_of(NAMES[:2], pace=pace), 0, Random(0))

    table = lobby.deal(waiting, actor(1), False, False, waited, Random(0))

    assert [player.may_be_absent for player in table.players] == [False, is_unasked]
