import errno
import os
import sqlite3
import stat
from contextlib import closing

import pytest

from simulation.players import cards, has_button


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


async def test_a_game_plays_on_from_a_restored_backup(world, command, folder):
    group, people = await world.game(2, "24")
    await world.step(people)
    saved_game, saved_cards = (await world.table()).game, [cards(person) for person in people]
    assert (await command("backup", "saved.sqlite")).code == 0
    for _ in range(4):
        await world.step(people)

    await world.stop()
    assert (await command("restore", "saved.sqlite")).code == 0
    await world.start()
    for person in people:
        await world.say(person, person.chat, "/hand")

    assert (await world.table()).game == saved_game
    assert [cards(person) for person in people] == saved_cards
    await world.play_out(people)
    assert has_button(group.last, "Rematch")


async def test_a_backup_neither_waits_for_a_writer_nor_holds_its_half_done_work(command, folder):
    await command("migrate")
    with closing(sqlite3.connect(folder / "durak.db", isolation_level=None)) as live:
        live.execute("INSERT INTO outbox VALUES (1, 1, 'committed', 0)")
        live.execute("BEGIN IMMEDIATE")
        live.execute("INSERT INTO outbox VALUES (2, 1, 'half done', 0)")
        assert (await command("backup", "saved.sqlite")).code == 0
        live.execute("COMMIT")

    with closing(sqlite3.connect(folder / "saved.sqlite")) as saved:
        assert saved.execute("SELECT payload FROM outbox").fetchall() == [("committed",)]


async def test_a_backup_is_one_private_file_and_replaces_an_older_one(command, folder):
    await command("migrate")
    with closing(sqlite3.connect(folder / "saved.sqlite")) as older:
        older.execute("CREATE TABLE old (x)")

    assert "Saved saved.sqlite" in (await command("backup", "saved.sqlite")).out

    [saved] = folder.glob("saved*")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert b"alembic_version" in saved.read_bytes()


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("durak.db", "the live database"),
        ("shelf/../durak.db-wal", "the live database"),
        ("soft-link", "the live database"),
        ("hard-link", "the live database"),
        ("other-bot.db", "a database in use"),
        (".env", "not a backup"),
        ("shelf", "not a backup"),
        ("missing/saved.sqlite", "No such file or directory"),
    ],
)
async def test_a_wrong_target_is_refused_and_nothing_changes(command, folder, target, cause):
    await command("migrate")
    (folder / "soft-link").symlink_to("durak.db")
    (folder / "hard-link").hardlink_to(folder / "durak.db")
    (folder / "other-bot.db-wal").touch()
    (folder / ".env").write_text("TURN_SECONDS=30\n")
    (folder / "shelf").mkdir()
    before = contents(folder)

    assert cause in (await command("backup", target)).refusal
    assert contents(folder) == before


async def test_a_full_disk_leaves_the_older_backup_and_no_half_file(command, folder, monkeypatch):
    await command("migrate")
    await command("backup", "saved.sqlite")
    before = contents(folder)

    def fail(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)

    assert "No space left" in (await command("backup", "saved.sqlite")).refusal
    assert contents(folder) == before


async def test_in_the_wrong_folder_no_empty_backup_is_made(command, folder):
    assert "There is no database" in (await command("backup", "saved.sqlite")).refusal
    assert contents(folder) == {}
