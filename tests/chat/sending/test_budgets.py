import math
from itertools import pairwise

import pytest

from durak_bot.chat.sending.budgets import ChatBudget, Priority, Rates, Window, urgency


def spend_greedily(budget, priorities, seconds):
    """The time and priority of each call in a chat that always has all `priorities` waiting."""
    now, calls = 0.0, []
    while True:
        priority = min(priorities, key=lambda priority: max(now, budget.opens_at(priority)))
        if (now := max(now, budget.opens_at(priority))) >= seconds:
            return calls
        budget.spend(priority, now)
        calls.append((now, priority))


def busiest(times, seconds):
    return max(sum(start <= at < start + seconds for at in times) for start in times)


def test_a_group_never_gets_more_than_its_calls_in_any_minute():
    times = [at for at, _ in spend_greedily(ChatBudget(Rates(), True), [Priority.RESULT], 300)]
    assert busiest(times, 60) == 20
    assert busiest(times, 1) == 1


def test_boards_share_twelve_calls_a_minute_evenly():
    calls = spend_greedily(ChatBudget(Rates(), True), [Priority.BOARD, Priority.NEW_BOARD], 300)
    assert {later - earlier for (earlier, _), (later, _) in pairwise(calls)} == {5}


def test_a_flood_of_replies_leaves_half_the_minute_to_the_game():
    budget = ChatBudget(Rates(), True)
    assert len(spend_greedily(budget, [Priority.REPLY], 59)) == 10
    assert budget.opens_at(Priority.RESULT) == 10


def test_a_private_chat_has_no_limit_a_minute():
    assert len(spend_greedily(ChatBudget(Rates(), False), [Priority.REPLY], 60)) == 60


def test_a_turn_may_use_a_chats_short_burst_and_then_keeps_its_rate():
    calls = spend_greedily(ChatBudget(Rates(), False), [Priority.TURN], 3)
    assert [at for at, _ in calls] == [0, 0, 0, 1, 2]


def test_a_deletion_spends_nothing_of_a_chats_budget():
    budget = ChatBudget(Rates(), False)
    budget.spend(Priority.DELETE, 0)
    assert budget.opens_at(Priority.TURN) == -math.inf


@pytest.mark.parametrize("priority", Priority)
def test_zero_lifts_a_limit_and_its_pacing(priority):
    budget = ChatBudget(Rates(0, 0, 0), True)
    for _ in range(50):
        budget.spend(priority, 7)
    assert budget.opens_at(priority) <= 7


def test_a_rate_below_one_stretches_the_window():
    window = Window(0.5, 60)
    window.spend(0)
    assert window.opens_at() == 120


def test_under_overload_a_turn_goes_before_a_board_until_the_board_has_waited_far_longer():
    assert urgency(Priority.BOARD, 60) < urgency(Priority.TURN, 10) < urgency(Priority.BOARD, 120)


@pytest.mark.parametrize("quiet_seconds", [0, 30, 55])
def test_a_lobby_that_is_tapped_without_end_is_paced_and_never_frozen(quiet_seconds):
    budget = ChatBudget(Rates(), True)
    budget.spend(Priority.LOBBY, -quiet_seconds - 1)
    times = [at for at, _ in spend_greedily(budget, [Priority.LOBBY], 300)]
    assert times[:9] == list(range(9))
    assert max(later - earlier for earlier, later in pairwise(times)) < 7


def test_a_group_that_is_full_of_replies_and_boards_has_room_for_a_players_question():
    budget = ChatBudget(Rates(), True)
    *_, (last, _) = spend_greedily(budget, [Priority.REPLY, Priority.BOARD, Priority.LOBBY], 50)
    assert budget.opens_at(Priority.QUESTION) == last + 1
