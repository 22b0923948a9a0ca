import errno
import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from durak_bot.store import Database


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def notes(path):
    return [note for (note,) in execute(path, "SELECT note FROM notes")]


def contents(folder):
    paths = (path for path in folder.iterdir() if path.suffix != ".lock")
    return {path.name: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture
def live(folder):
    return folder / "durak.db"


@pytest.fixture
async def saved(command, folder, live):
    """A backup from Monday, of a database that has gone on to Tuesday."""
    await command("migrate")
    execute(live, "CREATE TABLE notes AS SELECT 'Monday' AS note")
    await command("backup", "saved.sqlite")
    execute(live, "UPDATE notes SET note = 'Tuesday'")
    return folder / "saved.sqlite"


async def test_a_restore_keeps_what_it_replaces_and_so_can_be_undone(command, folder, live, saved):
    before = saved.read_bytes()
    assert "durak.db.replaced-1" in (await command("restore", saved)).out
    assert (notes(live), saved.read_bytes()) == (["Monday"], before)

    assert "durak.db.replaced-2" in (await command("restore", "durak.db.replaced-1")).out
    assert (notes(live), notes(folder / "durak.db.replaced-2")) == (["Tuesday"], ["Monday"])
    modes = {stat.S_IMODE((folder / name).stat().st_mode) for name in contents(folder)}
    assert modes == {0o600}


async def test_a_killed_bots_log_stays_with_the_replaced_database(command, live, saved):
    log = live.with_name("durak.db-wal")
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("UPDATE notes SET note = 'Wednesday'")
        at_the_kill = {path: path.read_bytes() for path in (live, log)}
    for path, content in at_the_kill.items():
        path.write_bytes(content)

    await command("restore", saved)
    assert notes(live) == ["Monday"]
    await command("restore", "durak.db.replaced-1")
    assert notes(live) == ["Wednesday"]


async def test_a_ruined_database_is_replaced_and_kept_as_it_was(command, folder, live, saved):
    live.write_bytes(b"ruined" * 1000)
    assert (await command("restore", saved)).code == 0
    assert notes(live) == ["Monday"]
    assert (folder / "durak.db.replaced-1").read_bytes() == b"ruined" * 1000


async def test_on_a_new_machine_there_is_nothing_to_keep(command, folder, live, saved):
    live.unlink()
    assert await command("restore", saved.name) == (0, "Restored saved.sqlite.\n", "")
    assert sorted(contents(folder)) == ["durak.db", "saved.sqlite"]
    assert notes(live) == ["Monday"]


async def test_it_is_refused_while_a_bot_has_the_database(command, live, saved):
    async with Database.open(str(live)):
        assert "Stop it first" in (await command("restore", saved)).refusal
    assert notes(live) == ["Tuesday"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing", "There is no file"),
        (".", "There is no file"),
        ("durak.db", "the live database"),
        ("empty", "not a backup of this bot"),
        ("foreign", "not a backup of this bot"),
        ("text", "not a database"),
        ("cut", "malformed"),
        ("damaged", "is damaged"),
        ("newer", "newer durak-bot"),
    ],
)
async def test_a_wrong_file_is_refused_and_nothing_changes(command, folder, saved, name, cause):
    whole = saved.read_bytes()
    (folder / "empty").touch()
    execute(folder / "foreign", "CREATE TABLE recipes (name)")
    (folder / "text").write_text("Buy milk.\n" * 100)
    (folder / "cut").write_bytes(whole[: len(whole) // 2])
    query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'notes'"
    [(page, size)] = execute(saved, query)
    (folder / "damaged").write_bytes(
        whole[: (page - 1) * size] + b"\xff" * size + whole[page * size :]
    )
    execute(shutil.copy(saved, folder / "newer"), "UPDATE alembic_version SET version_num = 'next'")
    before = contents(folder)

    assert cause in (await command("restore", name)).refusal
    assert contents(folder) == before


@pytest.mark.parametrize("room_for", [0, 1])
async def test_a_full_disk_changes_nothing(command, folder, saved, monkeypatch, room_for):
    before, written = contents(folder), []

    def sync(descriptor):
        if len(written) == room_for:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        written.append(descriptor)

    monkeypatch.setattr(os, "fsync", sync)

    assert "No space left" in (await command("restore", saved)).refusal
    assert contents(folder) == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
async def test_what_root_restores_still_belongs_to_the_bots_user(command, live):
    await command("migrate")
    await command("backup", "copy.db")
    os.chown(live, 1234, 1234)

    assert (await command("restore", "copy.db")).code == 0

    assert {path.stat().st_uid for path in live.parent.glob("durak.db*")} == {1234}
