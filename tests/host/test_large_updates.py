import json

import aiohttp

from simulation.harness import free_port

LARGEST_UPDATE = 512 * 1024


async def test_an_update_of_telegrams_largest_size_is_answered(idle_world, tg):
    port = free_port()
    url = f"http://127.0.0.1:{port}/updates"
    await idle_world.start(webhook_url=url, http_port=port)
    await tg.until(lambda: tg.webhook_info["url"])
    mum = tg.add_user("Mum", started=True)
    sent = {"message_id": 2, "date": 1, "chat": mum.chat.to_json(), "from": mum.to_json()}
    quoted = sent | {"message_id": 1, "text": ""}
    update = {"update_id": 7, "message": sent | {"text": "/help", "reply_to_message": quoted}}
    quoted["text"] = "x" * (LARGEST_UPDATE - len(json.dumps(update)))
    headers = {"X-Telegram-Bot-Api-Secret-Token": idle_world.bot.settings.webhook_key}

    async with aiohttp.request("POST", url, json=update, headers=headers) as reply:
        assert reply.status == 200
    assert (await mum.chat.until(lambda: mum.chat.last)).text
