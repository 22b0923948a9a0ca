import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock

import pytest

from durak_bot.chat.inspection import Registration
from durak_bot.config import Settings
from durak_bot.errors import HostError
from durak_bot.host.check import judge_webhook
from durak_bot.sandbox import Fault
from simulation.harness import free_port
from tests.e2e.world import eventually


@pytest.fixture
def check(command, tg):
    async def run(**settings):
        """The exit code, and each subject's line."""
        given = {"bot_token": tg.token, "bot_api_url": tg.url} | settings
        outcome = await command("check", **given)
        assert outcome.err == "" and tg.token not in outcome.out
        lines = outcome.out.splitlines()
        return outcome.code, {line.split()[1].rstrip(":"): line for line in lines}

    return run


def verdicts(lines):
    return [line.split()[0] for line in lines.values()]


async def test_before_the_first_start_all_is_well_and_nothing_is_made(check, folder, tg):
    code, lines = await check()

    assert (code, verdicts(lines)) == (0, ["ok", "ok", "info", "ok", "ok"])
    assert f"@{tg.bot_username}" in lines["Token"]
    assert list(folder.iterdir()) == []
    assert [call.method for call in tg.calls] == ["getMe", "getWebhookInfo"]


async def test_it_leaves_a_stopped_bots_files_as_they_are(check, command, folder):
    await command("migrate")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert "is up to date" in (await check())[1]["Database"]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


async def test_it_does_not_migrate_postgres(check, postgres_url):
    for _ in range(2):
        assert "will be migrated" in (await check(database_url=postgres_url))[1]["Database"]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("default_transaction_read_only=on", "read-only"), ("search_path=none", "may not create")],
)
async def test_a_postgres_that_cannot_be_written_is_a_problem(check, postgres_url, setting, cause):
    code, lines = await check(database_url=f"{postgres_url}?{setting}")
    assert code == 1 and cause in lines["Database"]


async def test_a_bot_that_may_not_join_groups_is_a_problem(check, monkeypatch):
    loner = Registration("durak_bot", False, "", 0, None)
    monkeypatch.setattr("durak_bot.host.check.look_up", AsyncMock(return_value=loner))
    code, lines = await check()
    assert code == 1 and "/setjoingroups" in lines["Token"]


async def test_it_passes_beside_a_running_game_and_disturbs_nothing(check, world):
    _, people = await world.game(2)
    code, lines = await check(database_url=world.database_url)

    assert code == 0 and "is up to date" in lines["Database"]
    await world.step(people)
    assert await world.move_log()
    assert world.tg.counts.of(status=409) == 0


async def test_one_problem_does_not_hide_the_next(check, folder):
    (folder / "durak.db").write_text("Buy milk.\n" * 100)
    code, lines = await check(bot_token="42:revoked")

    assert (code, verdicts(lines)) == (1, ["ok", "PROBLEM", "PROBLEM", "skipped"])
    assert "@BotFather" in lines["Token"]
    assert "not a database" in lines["Database"] and "DATABASE_URL" in lines["Database"]


async def test_bad_settings_are_a_problem(check):
    code, lines = await check(http_port="eighty")
    assert code == 1 and "HTTP_PORT is not valid" in lines["Settings"]


async def test_it_does_not_wait_for_a_telegram_that_is_down(check, tg):
    tg.faults.outage(Fault.bad_gateway())
    code, lines = await check()
    assert code == 1 and "Check the network and BOT_API_URL" in lines["Token"]


async def test_a_damaged_database_is_a_problem(check, command, folder):
    await command("migrate")
    with closing(sqlite3.connect(folder / "durak.db")) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name='moves'"
        page, size = database.execute(query).fetchone()
    with (folder / "durak.db").open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)

    code, lines = await check()

    assert code == 1 and "Restore a backup" in lines["Database"]
    assert "Restore a backup" in (await command("backup", "copy.db")).refusal


async def test_it_follows_a_webhook_through_its_life(check, idle_world, tg):
    port = free_port()
    webhook = {"webhook_url": f"http://127.0.0.1:{port}/sesame", "http_port": port}

    async def told(field):
        return tg.webhook_info.get(field)

    assert "will be registered" in (await check(**webhook))[1]["Webhook"]

    await idle_world.start(**webhook)
    await eventually(lambda: told("url"))
    code, lines = await check(**webhook)
    assert code == 0 and "is registered" in lines["Webhook"]

    code, lines = await check()
    assert code == 1 and "other program" in lines["Webhook"] and "sesame" not in lines["Webhook"]

    await idle_world.stop()
    mum = tg.add_user("Mum", started=True)
    mum.say(mum.chat, "/start")
    await eventually(lambda: told("last_error_message"))
    code, lines = await check(**webhook)
    assert code == 1 and "1 waiting" in lines["Webhook"] and f":{port}" in lines["Webhook"]


@pytest.mark.parametrize("url", ["http://bot.example/hook", "https://bot.example:8080/hook"])
def test_an_address_that_telegram_would_refuse_is_a_problem(folder, url):
    unregistered = Registration("durak_bot", True, "", 0, None)
    with pytest.raises(HostError, match="https address on port 443"):
        judge_webhook(Settings(webhook_url=url, http_port=8080), unregistered)
