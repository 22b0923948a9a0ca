import asyncio
import gc
import math
import os
import shutil
import uuid
from contextlib import contextmanager

import aiosqlite
import asyncpg
import pytest
from sqlalchemy import Pool, event
from sqlalchemy.ext.asyncio import create_async_engine

from durak_bot.store import migrate
from durak_bot.store.urls import parse_database_url

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
DATABASES = ["sqlite", "postgres"] if POSTGRES_URL else ["sqlite"]
# A bot stopped during asyncpg's TLS probe leaves a future that logs an error in some later test.
os.environ.setdefault("PGSSLMODE", "disable")
# NumPy's idle threads spin, on cores that the other workers need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_generate_tests(metafunc):
    """PostgreSQL repeats what needs no Telegram, and of the rest what is marked for it."""
    if "database_url" in metafunc.fixturenames:
        marks = {mark.name for mark in metafunc.definition.iter_markers()}
        is_repeated = "postgres_too" in marks or not (
            "tg" in metafunc.fixturenames or "sqlite_only" in marks
        )
        kinds = (
            ["postgres"] if "postgres_only" in marks else DATABASES if is_repeated else ["sqlite"]
        )
        metafunc.parametrize("database_url", kinds, indirect=True)


def pytest_collection_modifyitems(items):
    """Spread the long tests out early, so that no worker is left alone with one at the end."""
    long = [item for item in items if item.get_closest_marker("long")]
    others = [item for item in items if not item.get_closest_marker("long")]
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    share = math.ceil(len(others) / workers)
    items[:] = [
        item for n in range(workers) for item in long[n::workers] + others[n * share :][:share]
    ]


def pytest_collection():
    gc.disable()  # imports make no garbage, and looking for it takes a third of their time


def pytest_collection_finish():
    # As the bot does at start. The default collector takes a tenth of an end-to-end test's CPU.
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


@pytest.fixture(scope="session", autouse=True)
async def compile_statements_once():
    """SQLAlchemy caches SQL by engine and dialect, and each test has engines of its own."""
    first, cache = create_async_engine("sqlite+aiosqlite://"), {}
    async with first.connect() as connection:  # from which the dialect learns SQLite's version
        dialect = connection.dialect
    await first.dispose()

    def create_engine(url, **options):
        engine = create_async_engine(url, execution_options={"compiled_cache": cache}, **options)
        engine.sync_engine.dialect = dialect
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("durak_bot.store.sqlite.create_async_engine", create_engine)
        yield


@pytest.fixture(autouse=True)
async def no_task_left():
    """Tests share an event loop so that they can share Chromium, but no task outlives its test."""
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(scope="session")
async def chromium():
    from tests.chromium import launched  # some runs have no Playwright

    async with launched() as chromium:
        yield chromium


@pytest.fixture
async def browser(chromium):
    """Each page has a profile of its own, which ends with the test."""
    yield chromium
    for context in chromium.contexts:
        await context.close()


@pytest.fixture
def no_fsync():
    """A commit need not reach the disk: no test cuts the power."""

    def turn_off(connection, record, _proxy):
        is_sqlite = isinstance(record.driver_connection, aiosqlite.Connection)
        if is_sqlite and not record.info.get("off"):
            record.info["off"] = True
            connection.cursor().execute("PRAGMA synchronous=OFF")

    event.listen(Pool, "checkout", turn_off)
    yield
    event.remove(Pool, "checkout", turn_off)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/durak.db"


@pytest.fixture
def postgres_url():
    """An empty database on the server that TEST_POSTGRES_URL names."""
    with _postgres_database() as url:
        yield url


@pytest.fixture(params=DATABASES)
def empty_database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def database_url(request):
    """A copy of a database that was migrated once for all tests."""
    template = request.getfixturevalue(f"{request.param}_template")
    if request.param == "postgres":
        with _postgres_database(template) as url:
            yield url
    else:
        url = request.getfixturevalue("sqlite_url")
        shutil.copyfile(template, parse_database_url(url).database)
        yield url


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "durak.db"
    _run(migrate.upgrade(parse_database_url(str(path))))
    return path


@pytest.fixture(scope="session")
def postgres_template():
    with _postgres_database() as url:
        _run(migrate.upgrade(parse_database_url(url)))
        yield url.rpartition("/")[2]


@contextmanager
def _postgres_database(template="DEFAULT"):
    if not POSTGRES_URL:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("set TEST_POSTGRES_URL to test on PostgreSQL too")
    name = f"durak_test_{uuid.uuid4().hex}"
    _run(_administer(f"CREATE DATABASE {name} TEMPLATE {template}"))
    yield f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
    _run(_administer(f"DROP DATABASE {name} WITH (FORCE)"))


def _run(coroutine):
    """Unlike asyncio.run, this leaves the test's own loop as the current one."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(coroutine)


async def _administer(statement):
    connection = await asyncpg.connect(POSTGRES_URL)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
