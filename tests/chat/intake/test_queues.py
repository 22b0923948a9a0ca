import asyncio

import pytest
import pytest_asyncio

from durak_bot.chat.incoming import Said, Tap
from durak_bot.chat.intake.queues import OTHERS_AT_ONCE, TAPS_AT_ONCE, TURN_SECONDS, ChatQueues
from durak_bot.store.inbox import Arrival

pytestmark = [pytest.mark.looptime, pytest.mark.asyncio(loop_scope="function")]
MUM, GROUP, CROWD = 1, -1, range(100, 120)


class Intake:
    def __init__(self):
        self.started = []
        self.queues = ChatQueues(self.started.append)

    def arrive(self, chat_id, sender_id=None, is_tap=False):
        frame = {"update_id": len(self.queues), "chat_id": chat_id}
        frame["sender_id"] = sender_id or chat_id
        update = Tap(**frame, query_id="", data="") if is_tap else Said(**frame, command="start")
        self.queues.add(Arrival(update.update_id, chat_id, "", 0), update)


@pytest_asyncio.fixture(loop_scope="function")
async def crowded():
    intake = Intake()
    for stranger in CROWD:
        intake.arrive(stranger)
    assert intake.started == list(CROWD[:OTHERS_AT_ONCE])
    intake.started.clear()
    return intake


async def test_a_tap_takes_its_chats_earlier_command_past_the_crowd_and_stays_behind_it(crowded):
    crowded.arrive(MUM)
    command = crowded.queues.first(MUM)
    assert crowded.started == []
    crowded.arrive(MUM, is_tap=True)
    assert (crowded.started, crowded.queues.first(MUM)) == ([MUM], command)


async def test_a_players_command_in_a_group_does_not_wait_for_the_crowd(crowded):
    crowded.arrive(MUM, is_tap=True)
    crowded.arrive(GROUP, sender_id=MUM)
    assert crowded.started == [MUM, GROUP]


async def test_the_next_stranger_starts_when_one_is_done_or_takes_long(crowded):
    crowded.queues.done(CROWD[0])
    assert crowded.started == [CROWD[OTHERS_AT_ONCE]]
    await asyncio.sleep(len(CROWD) * TURN_SECONDS)
    assert crowded.started == list(CROWD[OTHERS_AT_ONCE:])


async def test_a_burst_of_players_commands_takes_turns_and_holds_up_no_tap():
    intake, players = Intake(), range(100, 200)
    for player in players:
        intake.arrive(player, is_tap=True)
    assert intake.started == list(players[:TAPS_AT_ONCE])
    for player in players:
        intake.queues.done(player)
    intake.started.clear()

    for player in players:
        intake.arrive(player)
    intake.arrive(MUM, is_tap=True)

    assert intake.started == [*players[:OTHERS_AT_ONCE], MUM]
