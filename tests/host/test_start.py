"""The bot as a process, started well and badly."""

import asyncio
import os
import pty
import signal
import sqlite3
import stat
import tomllib
from contextlib import asynccontextmanager, closing, suppress

import pytest

from durak_bot.store import Database
from simulation.harness import BotProcess
from tests.commands import BOT, ROOT, environment, run
from tests.e2e.world import eventually

PASSWORD = "hunter2-sesame"


async def test_the_version_is_told_without_any_settings(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert await run(tmp_path, "--version") == (0, f"durak-bot {project['version']}\n", "")


async def test_without_a_token_or_a_terminal_it_points_to_botfather_and_the_demo(tmp_path):
    line = (await run(tmp_path)).refusal
    assert "BOT_TOKEN" in line and "@BotFather" in line and "durak-bot demo" in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("sesame sesame", "BOT_TOKEN is not a token"),
        ("42:sesame", "Telegram rejected BOT_TOKEN"),
    ],
)
async def test_a_bad_token_gets_one_line_that_does_not_show_it(tmp_path, tg, token, cause):
    outcome = await run(tmp_path, bot_token=token, bot_api_url=tg.url, log_level="DEBUG")
    assert cause in outcome.refusal and "@BotFather" in outcome.refusal
    assert "sesame" not in outcome.out + outcome.err


async def test_a_bad_setting_gets_one_line(tmp_path, tg):
    (tmp_path / ".env").write_text("TURN_SECONDS=soon")
    outcome = await run(tmp_path, bot_token=tg.token, bot_api_url=tg.url)
    assert "TURN_SECONDS is not valid: it should be a valid number" in outcome.refusal


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///missing/durak.db", "a folder that exists"),
        ("notes.txt", "file is not a database"),
        ("sqlite:///newer.db", "newer durak-bot"),
        (f"postgres//me:{PASSWORD}@127.0.0.1/durak", "cannot be read"),
    ],
)
async def test_a_database_that_cannot_be_opened_gets_one_line(tmp_path, tg, url, cause):
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy milk.\n" * 100)
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")

    outcome = await run(
        tmp_path,
        bot_token=tg.token,
        bot_api_url=tg.url,
        database_url=url,
        log_level="DEBUG",
    )

    assert cause in outcome.refusal and "DATABASE_URL" in outcome.refusal
    assert PASSWORD not in outcome.out + outcome.err
    assert notes.read_text() == "Buy milk.\n" * 100


async def test_a_second_bot_on_one_sqlite_file_is_refused(tmp_path, tg):
    async with Database.open(str(tmp_path / "durak.db")):
        outcome = await run(tmp_path, bot_token=tg.token, bot_api_url=tg.url)
    assert "Another durak-bot is using" in outcome.refusal
    assert tg.calls == []


async def test_the_most_talkative_log_has_no_token_even_when_telegram_is_down(tmp_path, tg):
    await tg.stop_listening()
    async with BotProcess(tg, tmp_path, log_level="DEBUG") as bot:

        async def has_complained():
            return "Cannot reach Telegram" in bot.log

        await eventually(has_complained, 60)
        await tg.start_listening()
        mum = tg.add_user("Mum", started=True)
        mum.say(mum.chat, "/start")
        await mum.chat.until(lambda: mum.chat.last, timeout=60)
        assert await bot.stop() == 0

    assert "is running" in bot.log
    assert tg.token.partition(":")[2] not in bot.log


class Terminal:
    def __init__(self, descriptor):
        self.descriptor = descriptor
        self.screen = b""
        os.set_blocking(descriptor, False)

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    async def shows(self, text, times=1):
        async def is_shown():
            with suppress(BlockingIOError):
                self.screen += os.read(self.descriptor, 4096)
            return self.screen.count(text.encode()) >= times

        await eventually(is_shown, 60)


@asynccontextmanager
async def on_a_terminal(folder, tg):
    ours, theirs = pty.openpty()
    # In a session of its own, so that it cannot ask on the terminal that runs the tests.
    process = await asyncio.create_subprocess_exec(
        *BOT,
        cwd=folder,
        env=environment(bot_api_url=tg.url),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    try:
        terminal = Terminal(ours)
        await terminal.shows("Paste the token")
        yield process, terminal
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        os.close(ours)
        os.close(theirs)


async def test_on_a_terminal_it_asks_for_the_token_saves_it_and_runs(tmp_path, tg):
    env_file, example = tmp_path / ".env", (ROOT / ".env.example").read_text()
    env_file.write_text(example)

    async with on_a_terminal(tmp_path, tg) as (process, terminal):
        terminal.type("my_durak_bot\n")
        await terminal.shows("Paste the token", times=2)
        terminal.type(f" {tg.token} \n")
        await terminal.shows("is running")
        process.send_signal(signal.SIGINT)
        assert await process.wait() == 0

    screen = terminal.screen.decode()
    assert "/newbot" in screen and "That is not a token" in screen
    assert tg.token not in screen
    assert env_file.read_text() == example.replace("BOT_TOKEN=", f"BOT_TOKEN={tg.token}")
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


async def test_giving_up_at_the_prompt_saves_nothing(tmp_path, tg):
    async with on_a_terminal(tmp_path, tg) as (process, terminal):
        terminal.type("\x04")
        await terminal.shows("No token was given")
        assert await process.wait() == 1
    assert list(tmp_path.iterdir()) == []
