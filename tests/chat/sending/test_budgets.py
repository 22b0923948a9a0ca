import math
from itertools import pairwise

import pytest

from durak_bot.chat.sending.budgets import ChatBudget, Kind, Rates, Window, urgency


def spend_greedily(budget, kinds, seconds):
    """The times and kinds of the calls of a chat that always has each of `kinds` waiting."""
    now, calls = 0.0, []
    while True:
        kind = min(kinds, key=lambda kind: max(now, budget.opens_at(kind)))
        if (now := max(now, budget.opens_at(kind))) >= seconds:
            return calls
        budget.spend(kind, now)
        calls.append((now, kind))


def busiest(times, seconds):
    return max(sum(start <= at < start + seconds for at in times) for start in times)


def test_a_group_never_gets_more_than_its_calls_in_any_minute():
    times = [at for at, _ in spend_greedily(ChatBudget(Rates(), True), [Kind.RESULT], 300)]
    assert busiest(times, 60) == 20
    assert busiest(times, 1) == 1


def test_boards_share_twelve_calls_a_minute_evenly():
    calls = spend_greedily(ChatBudget(Rates(), True), [Kind.BOARD, Kind.NEW_BOARD], 300)
    assert {later - earlier for (earlier, _), (later, _) in pairwise(calls)} == {5}


def test_a_flood_of_replies_leaves_half_the_minute_to_the_game():
    budget = ChatBudget(Rates(), True)
    assert len(spend_greedily(budget, [Kind.REPLY], 59)) == 10
    assert budget.opens_at(Kind.RESULT) == 10


def test_a_private_chat_has_no_limit_a_minute():
    assert len(spend_greedily(ChatBudget(Rates(), False), [Kind.REPLY], 60)) == 60


def test_a_turn_may_use_a_chats_short_burst_and_then_keeps_its_rate():
    calls = spend_greedily(ChatBudget(Rates(), False), [Kind.TURN], 3)
    assert [at for at, _ in calls] == [0, 0, 0, 1, 2]


def test_a_deletion_spends_nothing_of_a_chats_budget():
    budget = ChatBudget(Rates(), False)
    budget.spend(Kind.DELETE, 0)
    assert budget.opens_at(Kind.TURN) == -math.inf


@pytest.mark.parametrize("kind", Kind)
def test_zero_lifts_a_limit_and_its_pacing(kind):
    budget = ChatBudget(Rates(0, 0, 0), True)
    for _ in range(50):
        budget.spend(kind, 7)
    assert budget.opens_at(kind) <= 7


def test_a_rate_below_one_stretches_the_window():
    window = Window(0.5, 60)
    window.spend(0)
    assert window.opens_at() == 120


def test_under_overload_a_turn_goes_before_a_board_until_the_board_has_waited_far_longer():
    assert urgency(Kind.BOARD, 60) < urgency(Kind.TURN, 10) < urgency(Kind.BOARD, 120)


@pytest.mark.parametrize("quiet_seconds", [0, 30, 55])
def test_a_lobby_that_is_tapped_without_end_is_paced_and_never_frozen(quiet_seconds):
    budget = ChatBudget(Rates(), True)
    budget.spend(Kind.LOBBY, -quiet_seconds - 1)
    times = [at for at, _ in spend_greedily(budget, [Kind.LOBBY], 300)]
    assert times[:9] == list(range(9))
    assert max(later - earlier for earlier, later in pairwise(times)) < 7


def test_a_group_that_is_full_of_replies_and_boards_has_room_for_a_players_question():
    budget = ChatBudget(Rates(), True)
    *_, (last, _) = spend_greedily(budget, [Kind.REPLY, Kind.BOARD, Kind.LOBBY], 50)
    assert budget.opens_at(Kind.QUESTION) == last + 1
