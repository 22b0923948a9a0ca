import json

import pytest

from simulation.harness import free_port


@pytest.mark.parametrize("by_webhook", [False, True])
async def test_an_update_of_telegrams_largest_size_is_answered(idle_world, tg, by_webhook):
    port = free_port()
    webhook = {"http_port": port, "webhook_url": f"http://127.0.0.1:{port}/updates"}
    await idle_world.start(**webhook if by_webhook else {})
    mum = tg.add_user("Mum", started=True)

    tg.faults.enlarge_next_update()

    assert "Durak" in (await idle_world.say(mum, mum.chat, "/help")).text
    assert len(json.dumps(tg.updates[-1])) == 512 * 1024
