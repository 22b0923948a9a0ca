import os
import stat
import sys

import pytest

from durak_bot.store import Database, people
from durak_bot.table.seats import Person

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


async def test_only_its_owner_can_read_a_new_database_and_its_logs(sqlite_url, tmp_path):
    async with Database.open(sqlite_url) as database:
        async with database.write() as connection:
            await people.add(connection, Person(1, "Mum"))

        assert "durak.db-wal" in modes(tmp_path) and set(modes(tmp_path).values()) == {0o600}


async def test_files_from_before_are_closed_to_others_and_nothing_else_is(sqlite_url, tmp_path):
    ours = ("durak.db", "durak.db-wal", "durak.db.lock", "durak.db.replaced-1-wal")
    for name in (*ours, "durak.db.notes"):
        (tmp_path / name).touch()

    async with Database.open(sqlite_url):
        assert {name for name, mode in modes(tmp_path).items() if mode != 0o600} == {
            "durak.db.notes"
        }
