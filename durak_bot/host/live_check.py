"""Whether `LIVE_URL` leads to this bot's live table, as a player's phone would find it."""

import asyncio
import ssl
from contextlib import suppress

import aiohttp
import certifi

from durak_bot.chat.inspection import Registration
from durak_bot.config import EVERY_INTERFACE, Settings
from durak_bot.errors import HostError

PATIENCE_SECONDS = 10


async def judge_live_table(
    settings: Settings, registration: Registration | None
) -> list[tuple[str, str]]:
    """Findings, each with its verdict."""
    if (url := settings.offered_live_url) is None:
        raise HostError("Telegram opens only https addresses. Give LIVE_URL a public one.")
    if (fault := await _fault(url)) is None:
        findings = [("the page and its socket answer at LIVE_URL.", "ok")]
    elif await _is_running(settings):
        raise HostError(
            f"{fault}. Have your proxy pass LIVE_URL, with its path and its WebSockets, on to "
            f"{settings.http_host}:{settings.http_port}."
        )
    else:
        findings = [(f"{fault}. Start the bot, and check again while it runs.", "warning")]
    if registration and not registration.has_main_web_app:
        advice = "for Open table on boards too, give @BotFather LIVE_URL as the main Mini App."
        findings.append((advice, "info"))
    return findings


async def _fault(url: str) -> str | None:
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    connector = aiohttp.TCPConnector(ssl=trusted)
    async with aiohttp.ClientSession(connector=connector) as session:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await _visit(session, url)
        except aiohttp.ClientSSLError:
            return "LIVE_URL has no valid certificate"
        except aiohttp.WSServerHandshakeError:
            return "the page comes, but its WebSocket is not passed on"
        except (aiohttp.ClientError, TimeoutError):
            return "nothing answers at LIVE_URL"


async def _visit(session: aiohttp.ClientSession, url: str) -> str | None:
    async with session.get(url, allow_redirects=False) as page:
        if b"data-socket" not in await page.read():
            return f"something else answers at LIVE_URL, with status {page.status}"
        if "X-Frame-Options" in page.headers:
            return "the page comes with X-Frame-Options, which keeps it out of Telegram Web"
    async with session.ws_connect(f"{url.rstrip('/')}/socket"):
        return None


async def _is_running(settings: Settings) -> bool:
    host = "127.0.0.1" if settings.http_host == EVERY_INTERFACE else settings.http_host
    with suppress(OSError):
        _, writer = await asyncio.open_connection(host, settings.http_port)
        writer.close()
        return True
    return False
