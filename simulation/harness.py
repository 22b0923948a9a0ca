"""The real bot as a process of its own, and a PostgreSQL server to throw away."""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from durak_bot.config import Settings
from durak_bot.sandbox import Sandbox

ROOT = Path(__file__).resolve().parents[1]
NO_LIMITS = {
    "limit_chat_per_second": 0,
    "limit_group_per_minute": 0,
    "limit_overall_per_second": 0,
}


def free_port() -> int:
    """From below the range that the system hands out, where another test might be given it."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class BotProcess:
    """Runs in `folder`, pointed at the sandbox, with only the settings given. Logs to a file."""

    def __init__(
        self,
        tg: Sandbox,
        folder: Path,
        command: Sequence[str] = (sys.executable, str(ROOT / "bot.py")),
        name: str = "bot",
        **settings: object,
    ) -> None:
        self.command = command
        self.folder = folder
        self.log_path = folder / f"{name}.log"
        self.settings = {"bot_token": tg.token, "bot_api_url": tg.url, **settings}
        self.process: asyncio.subprocess.Process | None = None

    @property
    def log(self) -> str:
        return self.log_path.read_text()

    async def start(self) -> None:
        own = Settings.model_fields
        environment = {k: v for k, v in os.environ.items() if k.lower() not in own}
        environment |= {name.upper(): str(value) for name, value in self.settings.items()}
        with self.log_path.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def is_running(self) -> None:
        """Wait for its first start."""
        while "is running" not in self.log:
            assert self.process and self.process.returncode is None, self.log
            await asyncio.sleep(0.1)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns the exit code."""
        assert self.process is not None
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.process.wait()

    async def kill(self) -> int:
        return await self.stop(signal.SIGKILL)

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self._family()) / 1e6

    def _family(self) -> list[psutil.Process]:
        assert self.process is not None
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.kill()


def postgres_programs() -> Path | None:
    """The folder with `initdb`, on PATH or where Debian keeps it."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).parent if found else None


class Postgres:
    """A server on loopback, in a temporary folder, inside `with`."""

    def __init__(self) -> None:
        if (programs := postgres_programs()) is None:
            raise FileNotFoundError("PostgreSQL's initdb is not installed")
        self._programs = programs
        self._port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self.url = f"postgresql://durak@127.0.0.1:{self._port}/postgres"

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", "-o", options, "start")

    def stop(self, mode: str = "fast", check: bool = True) -> None:
        self._run("pg_ctl", "-w", "-m", mode, "stop", check=check)

    def _run(self, program: str, *arguments: str, check: bool = True) -> None:
        command = [self._programs / program, "-D", self._folder, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=check, capture_output=True)

    def __enter__(self) -> Self:
        self._folder = tempfile.mkdtemp(prefix="durak-postgres-", dir="/tmp")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "durak", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop("immediate", check=False)
        shutil.rmtree(self._folder)
