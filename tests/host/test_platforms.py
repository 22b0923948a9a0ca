"""PORT, and who may read /metrics."""

import aiohttp
import pytest

from durak_bot.config import Settings, load_settings
from durak_bot.errors import HostError
from durak_bot.host import web
from durak_bot.host.web import Metrics
from durak_bot.store import Database
from simulation.harness import free_port

HOOK = "WEBHOOK_URL=https://bot.example/hook\n"


@pytest.fixture
def settings_of(folder):
    def load(text):
        (folder / ".env").write_text(text)
        return load_settings()

    return load


@pytest.mark.parametrize(
    ("text", "host", "port", "has_metrics"),
    [
        (HOOK + "PORT=5000", "0.0.0.0", 5000, False),
        (HOOK + "PORT=5000\nMETRICS_TOKEN=sesame", "0.0.0.0", 5000, True),
        (HOOK + "PORT=5000\nHTTP_HOST=127.0.0.1", "127.0.0.1", 5000, True),
        (HOOK + "PORT=5000\nHTTP_PORT=8080", "127.0.0.1", 8080, True),
        ("PORT=tcp://another.program", "127.0.0.1", None, True),
    ],
)
def test_port_stands_in_only_where_one_is_needed(settings_of, text, host, port, has_metrics):
    found = settings_of(text)
    assert (found.http_host, found.http_port, found.serves_metrics) == (host, port, has_metrics)


def test_a_port_that_is_needed_and_wrong_is_named(settings_of):
    with pytest.raises(HostError, match=r"(?<!_)PORT is not valid"):
        settings_of(HOOK + "PORT=eighty")


@pytest.mark.parametrize(
    ("header", "status"), [("", 401), ("Bearer wrong", 401), ("Bearer sesame", 200)]
)
async def test_metrics_want_their_token_and_health_does_not(folder, sqlite_url, header, status):
    async def no_problems():
        return []

    settings = Settings(http_port=free_port(), metrics_token="sesame")
    url = f"http://127.0.0.1:{settings.http_port}"
    async with (
        Database.open(sqlite_url) as database,
        web.serving(settings, no_problems, Metrics(), database, {}),
        aiohttp.request("GET", f"{url}/metrics", headers={"Authorization": header}) as figures,
        aiohttp.request("GET", f"{url}/healthz") as health,
    ):
        assert (figures.status, health.status) == (status, 200)


@pytest.mark.parametrize(
    "ids", ["7,-1008", "7 -1008", "7, −1008,", '["7", "-1008"]', "7;-1008 # us"]
)
def test_ids_are_read_as_people_type_them(settings_of, ids):
    assert settings_of(f"ALLOWED_CHATS={ids}").allowed_chats == {7, -1008}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("OWNER_IDS=@mum", "/privacy tells"),
        ("OWNER_IDS=-5", "a group's"),
        ("ALLOWED_CHATS=,", "ids"),
    ],
)
def test_what_is_no_id_is_refused(settings_of, text, cause):
    with pytest.raises(HostError, match=cause):
        settings_of(text)
