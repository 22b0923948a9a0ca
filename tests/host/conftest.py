import asyncio
import os

import pytest

from durak_bot import cli
from durak_bot.config import Settings
from tests.commands import NO_API, Outcome
from tests.e2e.conftest import idle_world, tg, world  # noqa: F401


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with none of the developer's settings in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def command(folder, monkeypatch, capsys):
    """Runs a subcommand in this process, which is much quicker than starting one."""
    monkeypatch.setattr(cli, "configure_logging", lambda *_: None)

    async def run(*arguments, **settings):
        with monkeypatch.context() as patch:
            for name, value in ({"bot_api_url": NO_API} | settings).items():
                patch.setenv(name.upper(), str(value))
            code = await asyncio.to_thread(cli.main, [str(word) for word in arguments])
        return Outcome(code, *capsys.readouterr())

    return run
