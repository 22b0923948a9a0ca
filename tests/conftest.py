import gc
import os
import uuid

import asyncpg
import pytest

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
# A bot stopped during asyncpg's TLS probe leaves a future that logs an error in some later test.
os.environ.setdefault("PGSSLMODE", "disable")


def pytest_collection_finish():
    # As the bot does at start. The default collector takes a tenth of an end-to-end test's CPU.
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/durak.db"


@pytest.fixture
async def postgres_url():
    """An empty database on the server that TEST_POSTGRES_URL names."""
    if not POSTGRES_URL:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("set TEST_POSTGRES_URL to test on PostgreSQL too")
    name = f"durak_test_{uuid.uuid4().hex}"
    await _administer(f"CREATE DATABASE {name}")
    yield f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
    await _administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES_URL else ["sqlite"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


async def _administer(statement):
    connection = await asyncpg.connect(POSTGRES_URL)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
