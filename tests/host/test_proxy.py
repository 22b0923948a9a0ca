import subprocess
from contextlib import asynccontextmanager

import pytest
from pydantic import SecretStr

from durak_bot.chat.proxy import choose_proxy
from durak_bot.config import TELEGRAM_API_URL
from durak_bot.host.logs import redact
from simulation.harness import free_port
from tests.commands import run
from tests.programs import serving

PASSWORDS = {"socks5": "se@sa:me/#1", "http": "sesame"}
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@asynccontextmanager
async def proxy(scheme, folder):
    """Yields its port."""
    port, password = free_port(), PASSWORDS[scheme]
    if scheme == "socks5":
        command = "microsocks", "-i", "127.0.0.1", "-p", port, "-u", "me", "-P", password
    else:
        (config := folder / "proxy.conf").write_text(
            f"Listen 127.0.0.1\nPort {port}\nBasicAuth me {password}\n"
        )
        command = "tinyproxy", "-d", "-c", config
    async with serving(port, *command, **QUIET):
        yield port


@pytest.mark.parametrize("scheme", PASSWORDS)
async def test_a_game_is_played_through_a_proxy(idle_world, tmp_path, scheme):
    async with proxy(scheme, tmp_path) as port:
        address = f"{scheme}://me:{PASSWORDS[scheme]}@127.0.0.1:{port}"
        await idle_world.start(proxy_url=SecretStr(address))
        group, people = await idle_world.game(2)
        await idle_world.step(people)

        # The proxy may close a connection under an upload, which is then tried again.
        assert await idle_world.move_log() and await group.until(lambda: group.last.photo)
        await idle_world.stop()


@pytest.mark.parametrize("scheme", PASSWORDS)
async def test_a_proxy_that_refuses_or_is_down_is_named(command, tg, folder, scheme):
    async def check(port):
        address = f"{scheme}://me:wrong-sesame@127.0.0.1:{port}"
        outcome = await command("check", bot_token=tg.token, bot_api_url=tg.url, proxy_url=address)
        assert outcome.code == 1 and "sesame" not in outcome.out + outcome.err
        assert f"the proxy {scheme}://127.0.0.1:{port} (PROXY_URL)" in outcome.out

    async with proxy(scheme, folder) as port:
        await check(port)
    await check(port)
    assert tg.calls == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("socks5://proxy.example", "socks5://proxy.example:1080"),
        ("SOCKS5H://proxy.example:9050/", "socks5://proxy.example:9050"),
        ("socks://me:a%40b@[::1]:1", "socks5://me:a%40b@[::1]:1"),
        ("proxy.example:3128", "http://proxy.example:3128"),
        ("me:a@b@proxy.example:3128", "http://me:a%40b@proxy.example:3128"),
        ("tg://socks?server=proxy.example&port=7&user=me&pass=b", "socks5://me:b@proxy.example:7"),
        ("https://t.me/socks?server=proxy.example&port=7", "socks5://proxy.example:7"),
    ],
)
def test_a_proxy_is_read_as_hosts_write_it(written, meant):
    assert str(choose_proxy(written, TELEGRAM_API_URL).url) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("tg://proxy?server=proxy.example&port=443&secret=sesame", "MTProto"),
        ("socks4://me:sesame@proxy.example", "not an HTTP or SOCKS5"),
        ("proxy.example:1080:me:sesame", "not an HTTP or SOCKS5"),
        ("socks5://", "not an HTTP or SOCKS5"),
    ],
)
async def test_a_proxy_that_cannot_work_is_refused_by_check_and_start(
    command, tg, folder, written, cause
):
    settings = {"bot_token": tg.token, "proxy_url": written}
    for outcome in (await command("check", **settings), await run(folder, **settings)):
        assert outcome.code == 1 and cause in outcome.out + outcome.err
        assert "sesame" not in outcome.out + outcome.err


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])
def test_the_environments_proxy_is_used_for_all_but_this_machine(monkeypatch, name):
    monkeypatch.setenv(name, "socks5://proxy.example:1")
    named = f"the proxy socks5://proxy.example:1 ({name.upper()})"
    assert str(choose_proxy(None, TELEGRAM_API_URL)) == named
    assert choose_proxy(None, "https://127.0.0.1:8081") is None
    monkeypatch.setenv("NO_PROXY", "telegram.org")
    assert choose_proxy(None, TELEGRAM_API_URL) is None


@pytest.mark.parametrize(
    "address",
    [
        "socks5://me:se@sesame@proxy.example:1",
        "postgresql://db.example/durak?user=me&password=sesame&sslmode=require",
        "tg://socks?server=proxy.example&pass=sesame",
    ],
)
def test_a_password_in_an_address_stays_out_of_the_log(address):
    line = redact(f"Cannot reach {address} now")
    assert "sesame" not in line and ".example" in line
