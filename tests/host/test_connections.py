import asyncio
import logging

from durak_bot.host import web
from simulation.harness import free_port


async def test_stalled_and_malformed_requests_are_closed_quietly(idle_world, monkeypatch, caplog):
    monkeypatch.setattr(web, "REQUEST_SECONDS", 0.2)
    port = free_port()
    await idle_world.start(http_port=port, webhook_url=f"http://127.0.0.1:{port}/hook")
    await idle_world.quiet()
    secret = f"X-Telegram-Bot-Api-Secret-Token: {idle_world.bot.settings.webhook_key}"
    post = f"POST /hook HTTP/1.1\r\nHost: bot\r\n{secret}\r\n"
    requests = [
        "",
        "GET /healthz HTTP/1.1\r\nHo",
        "GET /healthz HTTP/1.1\r\nHost: bot\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nno colon\r\n\r\n",
        post + "Content-Length: 100\r\n\r\n{",
        post + "Transfer-Encoding: chunked\r\n\r\nrubbish\r\n",
        post + "Content-Encoding: gzip\r\nContent-Length: 7\r\n\r\nrubbish",
    ]

    async def send_and_wait_for_the_end(request):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(request.encode())
        await reader.read()
        writer.close()

    async with asyncio.timeout(30):
        await asyncio.gather(*map(send_and_wait_for_the_end, requests))
    assert [line for line in caplog.records if line.levelno >= logging.WARNING] == []
