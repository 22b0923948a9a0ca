"""Real servers on loopback, for as long as a test needs them."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, suppress

import pytest

from tests.e2e.world import eventually


@asynccontextmanager
async def serving(port, program, *arguments, **options):
    if (path := shutil.which(program) or shutil.which(program, path="/usr/sbin")) is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{program} is not installed")
    process = await asyncio.create_subprocess_exec(path, *map(str, arguments), **options)

    async def listens():
        with suppress(OSError):
            (await asyncio.open_connection("127.0.0.1", port))[1].close()
            return True

    try:
        await eventually(listens)
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
