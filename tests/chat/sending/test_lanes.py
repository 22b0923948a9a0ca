"""The lanes, on an event loop whose time jumps ahead whenever it would wait."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from telegram.error import BadRequest, NetworkError, RetryAfter

from durak_bot.chat.failures import Failure
from durak_bot.chat.metrics import ChatMetrics
from durak_bot.chat.sending.budgets import Priority, Rates, now
from durak_bot.chat.sending.lanes import Delivery, Lanes
from durak_bot.chat.tuning import Tuning

pytestmark = [
    pytest.mark.looptime,
    pytest.mark.asyncio(loop_scope="function"),
    pytest.mark.filterwarnings("ignore:.*retry_after"),
]
MUM, DAD, GROUP = 1, 2, -1


class Call(Delivery):
    """One call, which raises each of `errors` before it succeeds."""

    def __init__(self, priority, *errors, takes=0.0, lasts=3600.0):
        self.priority, self.errors, self.takes, self.lasts = priority, list(errors), takes, lasts
        self.tries, self.outcome, self.starts_clocks_at = [], None, None
        self.began = now()

    def lifetime(self, tuning):
        return self.lasts

    def is_done(self):
        return self.outcome is not None

    async def call(self):
        self.tries.append(round(now() - self.began, 1))
        await asyncio.sleep(self.takes)
        if self.errors:
            raise self.errors.pop(0)
        self.outcome = "sent"

    async def refused(self, failure, error):
        self.outcome = failure

    def give_up(self):
        self.outcome = "given up"

    def chat_keeps_failing(self):
        self.starts_clocks_at = self.starts_clocks_at or now() - self.began


@asynccontextmanager
async def sending(**rates):
    """Ends when all that was added has been sent."""
    async with asyncio.TaskGroup() as tasks:
        lanes = Lanes(Rates(**rates), Tuning(), ChatMetrics(), tasks, lambda: False)

        def add(chat_id, call):
            lanes.add(chat_id, call, lambda: None)
            return call

        yield add
    assert lanes.unsent() == 0


async def test_a_chat_gets_its_most_urgent_call_first_and_then_one_a_second():
    async with sending() as add:
        calls = [
            add(GROUP, Call(priority))
            for priority in (Priority.BOARD, Priority.REPLY, Priority.RESULT)
        ]
    assert [call.tries for call in calls] == [[2], [1], [0]]


async def test_a_chat_has_one_call_in_flight_and_holds_up_no_other():
    async with sending() as add:
        calls = [add(chat, Call(Priority.REPLY, takes=30)) for chat in (MUM, MUM, DAD)]
    assert [call.tries for call in calls] == [[0], [31], [0]]


async def test_the_overall_limit_goes_to_turns_before_idle_hands():
    async with sending(overall_per_second=1) as add:
        idle, turn = add(MUM, Call(Priority.IDLE_HAND)), add(DAD, Call(Priority.TURN))
    assert (turn.tries, idle.tries) == ([0], [1])


async def test_what_has_waited_long_overtakes_a_steady_stream_of_turns():
    async with sending(overall_per_second=1) as add:
        board = add(GROUP, Call(Priority.BOARD))
        add(99, Call(Priority.TURN))
        for chat_id in range(1, 99):
            add(chat_id, Call(Priority.TURN))
            await asyncio.sleep(1)
    assert 60 <= board.tries[0] <= 80


async def test_a_ring_that_awaits_its_time_lends_its_chat_no_urgency():
    async with sending(overall_per_second=1) as add:
        ring = Call(Priority.RING)
        ring.not_before = now() + 7
        add(MUM, ring)
        await asyncio.sleep(5)
        deletion, turn = add(MUM, Call(Priority.DELETE)), add(DAD, Call(Priority.TURN))
    assert turn.tries == [0] and deletion.tries == [1]


async def test_a_flood_wait_pauses_its_own_chat_for_as_long_as_told():
    async with sending() as add:
        flooded, other = add(MUM, Call(Priority.TURN, RetryAfter(7))), add(DAD, Call(Priority.TURN))
    assert (flooded.tries, other.tries) == ([0, 7], [0])


async def test_a_refusal_is_reported_and_not_repeated():
    async with sending() as add:
        call = add(MUM, Call(Priority.TURN, BadRequest("Message to edit not found")))
    assert (call.tries, call.outcome) == ([0], Failure.MESSAGE_GONE)


async def test_a_failing_call_backs_off_to_eight_seconds_and_is_given_up_after_its_lifetime():
    async with sending() as add:
        call = add(MUM, Call(Priority.REPLY, *[NetworkError("down")] * 99, lasts=60))
    assert call.outcome == "given up" and 60 < call.tries[-1] <= 68
    assert 6 <= call.tries[-1] - call.tries[-2] <= 8.1


@pytest.mark.parametrize("others_get_through", [True, False])
async def test_a_chat_is_blamed_for_minutes_of_failure_only_if_others_work(others_get_through):
    async with sending() as add:
        call = add(MUM, Call(Priority.TURN, *[NetworkError("down")] * 60))
        await asyncio.sleep(10)
        if others_get_through:
            add(DAD, Call(Priority.TURN))
    assert (call.starts_clocks_at is not None) == others_get_through
    assert call.starts_clocks_at is None or 300 < call.starts_clocks_at <= 308


async def test_a_bug_in_one_call_does_not_stop_its_lane():
    async with sending() as add:
        broken, after = add(MUM, Call(Priority.TURN, KeyError())), add(MUM, Call(Priority.REPLY))
    assert (broken.outcome, after.outcome) == ("given up", "sent")


async def test_a_lane_that_found_nothing_to_send_is_busy_as_soon_as_work_comes():
    async with asyncio.TaskGroup() as tasks:
        lanes = Lanes(Rates(), Tuning(), ChatMetrics(), tasks, lambda: False)
        needless = Call(Priority.REPLY)
        needless.give_up()
        lanes.add(MUM, needless, lambda: None)
        await asyncio.sleep(0)
        assert not lanes.is_busy()
        lanes.add(MUM, Call(Priority.TURN), lambda: None)
        assert lanes.is_busy()
