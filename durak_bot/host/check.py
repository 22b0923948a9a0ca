"""`durak-bot check`: what would keep the bot from working, and how to mend it."""

import asyncio
import platform
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from typing import TextIO
from urllib.parse import urlsplit

import aiohttp
import certifi
from yarl import URL

from durak_bot.chat.api import Api
from durak_bot.chat.connecting import connected
from durak_bot.chat.inspection import Registration, look_up
from durak_bot.chat.rehearsal import Rehearsal
from durak_bot.chat.tuning import Tuning
from durak_bot.config import EVERY_INTERFACE, Settings, load_settings
from durak_bot.errors import HostError
from durak_bot.store.tools.inspection import examine

from . import version
from .backups import examine_folder
from .logs import redact
from .startup import account_of
from .typos import typo_warnings

_WEBHOOK_PORTS = (None, 443, 80, 88, 8443)

_LIVE_SECONDS = 20
# A browser refuses a module or a style sheet of any other type.
_FILE_TYPES = {"js": "javascript", "css": "text/css"}


class _Report:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._subject = ""
        self.is_clean = True

    @contextmanager
    def on(self, subject: str) -> Iterator[None]:
        """A HostError in the block is reported, and the other checks go on."""
        self._subject = subject
        try:
            yield
        except HostError as error:
            self.is_clean = False
            self.note(str(error), "PROBLEM")

    def note(self, finding: str, verdict: str = "ok") -> None:
        print(redact(f"{verdict:8}{self._subject}: {finding}"), file=self._out, flush=True)


async def run_checks(out: TextIO, chat_id: int | None = None) -> bool:
    """Print a line for each check. Returns whether all passed."""
    report, settings, registration = _Report(out), None, None
    with report.on("Settings"):
        for warning in typo_warnings():
            report.note(warning, "warning")
        settings = load_settings()
        report.note("all are valid.")
    if settings is None:
        return False
    with report.on("Token"):
        account = account_of(settings)
        registration = await look_up(account)
        route = f" It was reached through {account.proxy}." if account.proxy else ""
        report.note(_judge_account(registration) + route)
    if registration:
        with report.on("Challenges"):
            report.note(*_judge_inline_mode(registration))
    with report.on("Database"):
        bot_id = int(settings.token.partition(":")[0]) if registration else None
        report.note(await examine(settings.database_url.get_secret_value(), bot_id))
    if settings.backup_dir:
        with report.on("Backups"):
            report.note(examine_folder(settings.backup_dir))
    with report.on("Webhook"):
        if registration is None:
            report.note("it cannot be looked up until the token works.", "skipped")
        else:
            report.note(judge_webhook(settings, registration))
    if settings.live_url:
        with report.on("Live table"):
            for finding in await judge_live_table(settings, registration):
                report.note(*finding)
    if chat_id is not None:
        with report.on("Chat"):
            await _rehearse(report, settings, chat_id)
    return report.is_clean


async def _rehearse(report: _Report, settings: Settings, chat_id: int) -> None:
    report.note(
        f"durak-bot {version()}, Python {platform.python_version()}, "
        f"{'a group' if chat_id < 0 else 'a private chat'}, "
        f"{'a self-hosted server' if settings.has_own_server else 'api.telegram.org'}.",
        "info",
    )
    rate, errors = settings.limit_chat_per_second, []
    async with connected(account_of(settings)) as bot:
        api, gap = Api(bot, Tuning()), 1 / rate if rate else 0
        rehearsal = Rehearsal(api, chat_id, gap, settings.offered_live_url)
        async for method, what, error in rehearsal.run():
            refusal = f": {type(error).__name__}: {error.message}" if error else ""
            report.note(f"{method}, {what}{refusal}", "REFUSED" if error else "ok")
            errors.append(error)
    if len(errors) == 1:
        raise HostError(
            "the bot cannot write there. Press Start in its private chat, or add it to the "
            "group, and give the id that its /privacy tells."
        )
    if refused := sum(error is not None for error in errors):
        raise HostError(
            f"{refused} of {len(errors)} calls failed. Unless the group's permissions explain "
            "that, put these Chat lines in a bug report: they hold no token, name or id."
        )


def _judge_account(registration: Registration) -> str:
    if not registration.can_join_groups:
        raise HostError(
            f"@{registration.username} may not join groups. Send /setjoingroups to @BotFather."
        )
    return f"it is @{registration.username}'s."


def _judge_inline_mode(registration: Registration) -> tuple[str, str]:
    if registration.has_inline_mode:
        return f"people can type @{registration.username} in any chat.", "ok"
    return "to allow them from any chat, send /setinline to @BotFather, and restart.", "info"


def judge_webhook(settings: Settings, registration: Registration) -> str:
    wanted, registered = settings.webhook_url, registration.webhook_url
    # A self-hosted server takes any address.
    if wanted and not settings.has_own_server:
        parts = urlsplit(wanted)
        if parts.scheme != "https" or parts.port not in _WEBHOOK_PORTS:
            raise HostError(
                "WEBHOOK_URL must be a public https address on port 443, 80, 88 or 8443."
            )
    if registered and registered != wanted:
        # Only the host is shown: other programs keep their secret in the path.
        raise HostError(
            f"Telegram posts updates to an address at {urlsplit(registered).hostname} that is not "
            "WEBHOOK_URL. Stop any other program that uses this token, then start the bot, "
            "which takes the updates over."
        )
    if not wanted:
        return "none is set, so the bot polls."
    if not registered:
        return "it will be registered at the next start."
    if registration.waiting_updates and registration.delivery_error:
        raise HostError(
            f"Telegram cannot deliver updates ({registration.delivery_error}; "
            f"{registration.waiting_updates} waiting). Start the bot, and have your proxy pass "
            f"WEBHOOK_URL on to {settings.http_host}:{settings.http_port}."
        )
    return "it is registered."


async def judge_live_table(
    settings: Settings, registration: Registration | None
) -> list[tuple[str, str]]:
    """Visit LIVE_URL as a player's phone would. Gives findings, each with its verdict."""
    if (url := settings.offered_live_url) is None:
        raise HostError("Telegram opens only https addresses. Give LIVE_URL a public one.")
    if (fault := await _live_fault(url)) is None:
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


async def _live_fault(url: str) -> str | None:
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    connector = aiohttp.TCPConnector(ssl=trusted)
    async with aiohttp.ClientSession(connector=connector) as session:
        try:
            async with asyncio.timeout(_LIVE_SECONDS):
                return await _visit(session, url)
        except aiohttp.ClientSSLError:
            return "LIVE_URL has no valid certificate"
        except aiohttp.TooManyRedirects:
            return "LIVE_URL redirects in a circle"
        except aiohttp.WSServerHandshakeError:
            return "the page comes, but its WebSocket is not passed on"
        except (aiohttp.ClientError, TimeoutError):
            return "nothing answers at LIVE_URL"


async def _visit(session: aiohttp.ClientSession, url: str) -> str | None:
    async with session.get(url) as page:
        html = await page.text(errors="replace")
    origin = page.url.origin()
    if origin != URL(url).origin():
        return f"LIVE_URL redirects to {origin}"
    if "data-socket" not in html:
        return f"something else answers at LIVE_URL, with status {page.status}"
    if "X-Frame-Options" in page.headers:
        return "the page comes with X-Frame-Options, which keeps it out of Telegram Web"
    for policy in page.headers.getall("Content-Security-Policy", []):
        if rule := _blocking_rule(policy, origin):
            return f"a Content-Security-Policy is added, whose {rule} blocks the page"
    for path, suffix in re.findall(r'(?:href|src)="(/[^/"][^"]*\.(js|css))"', html):
        async with session.get(origin.with_path(path)) as file:
            await file.read()
        if file.status != 200 or not file.content_type.endswith(_FILE_TYPES[suffix]):
            return (
                f"the page comes, but {path} answers {file.status} with {file.content_type}. "
                "Another rule may take such files: in nginx, write `location ^~` for the table"
            )
    async with session.ws_connect(f"{url.rstrip('/')}/socket", origin=str(origin)):
        return None


def _blocking_rule(policy: str, origin: URL) -> str | None:
    """A browser obeys every policy that it is sent, and not only the bot's."""
    rules = {words[0]: words[1:] for rule in policy.lower().split(";") if (words := rule.split())}
    for name in ("script-src", "style-src", "connect-src", "frame-ancestors"):
        is_framing = name == "frame-ancestors"
        rule = name if is_framing or name in rules else "default-src"
        host = "web.telegram.org" if is_framing else str(origin.host)
        keywords = ("https:",) if is_framing else ("https:", "wss:", "'self'")
        if rule in rules and not any(
            source in keywords or fnmatch(host, re.sub(r"^\w+://|[:/].*", "", source))
            for source in rules[rule]
        ):
            return rule
    return None


async def _is_running(settings: Settings) -> bool:
    host = "127.0.0.1" if settings.http_host == EVERY_INTERFACE else settings.http_host
    with suppress(OSError):
        _, writer = await asyncio.open_connection(host, settings.http_port)
        writer.close()
        return True
    return False
