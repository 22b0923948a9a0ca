"""Running `durak-bot` as a host does: in a folder, with settings in the environment."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from durak_bot.config import Settings

ROOT = Path(__file__).resolve().parents[1]
BOT = (sys.executable, str(ROOT / "bot.py"))
# For commands that should make no call: a mistake then stays on this machine.
NO_API = "http://127.0.0.1:9"


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def refusal(self):
        """The one line of a command that failed as it should."""
        assert self.code == 1, self
        assert self.err.startswith("durak-bot: ") and self.err.count("\n") == 1, self.err
        return self.err


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    given = {name.upper(): str(value) for name, value in settings.items()}
    return inherited | {"BOT_API_URL": NO_API} | given


@asynccontextmanager
async def started(folder, *arguments, **settings):
    process = await asyncio.create_subprocess_exec(
        *BOT,
        *arguments,
        cwd=folder,
        env=environment(**settings),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def run(folder, *arguments, **settings):
    async with started(folder, *arguments, **settings) as process:
        out, err = await process.communicate()
    return Outcome(process.returncode, out.decode(), err.decode())
