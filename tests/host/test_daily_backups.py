import errno
import os
import stat
import time

import pytest

from durak_bot.host import backups
from tests.e2e.world import World, eventually

DAY = 86_400


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "LOOK_SECONDS", DAY)
    return tmp_path / "shelf"


def fill(shelf, bot_id):
    shelf.mkdir()
    old = [shelf / f"durak-{bot_id}-2020-01-0{day}.sqlite" for day in range(1, 9)]
    for path in old:
        path.write_text("good")
    return old


async def test_the_running_bot_makes_one_and_says_so(world, tg, shelf, monkeypatch):
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    mum = tg.add_user("Mum", started=True)
    assert "backup" not in (await world.say(mum, mum.chat, "/privacy")).text

    await world.restart(backup_dir=shelf)

    async def made():
        return list(shelf.glob("*.sqlite"))

    [saved] = await eventually(made)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (shelf, saved)] == [0o700, 0o600]
    assert "backup" in (await world.say(mum, mum.chat, "/privacy")).text


async def test_seven_are_kept_and_a_restart_makes_no_second_one(idle_world, tg, shelf):
    old, now = fill(shelf, tg.bot_id), time.time()
    (anothers := shelf / "durak-1-2019-01-01.sqlite").touch()
    (shelf / f"{old[0].name}.x.draft").touch()

    async def files_after(days):
        idle_world.now = lambda: now + days * DAY
        await idle_world.restart(backup_dir=shelf)
        await idle_world.quiet()
        await idle_world.bot.backups.make_if_due()
        return {path: path.stat().st_ino for path in sorted(shelf.iterdir()) if path != anothers}

    today = await files_after(0)
    assert list(today)[:-1] == old[2:]
    assert await files_after(0) == today
    assert list(await files_after(1))[:-1] == list(today)[1:]
    assert anothers.exists()


async def test_a_failure_is_told_once_costs_nothing_and_is_tried_again(
    idle_world, tg, shelf, monkeypatch
):
    world, old, owner = idle_world, fill(shelf, tg.bot_id), tg.add_user("Mum", started=True)
    world.expects_errors, world.now = True, lambda: 1_900_000_000
    monkeypatch.setattr(backups, "RETRY_SECONDS", 0)
    await world.start(backup_dir=shelf, owner_ids=frozenset([owner.id]))
    await world.quiet()

    def fail(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        for _ in range(2):
            await world.bot.backups.make_if_due()
            await world.quiet()

    [told] = owner.chat.messages
    assert "No space left" in told.text
    assert sorted(shelf.iterdir()) == old
    await world.bot.backups.make_if_due()
    assert max(shelf.iterdir()) not in old


@pytest.mark.postgres_only
async def test_of_two_workers_only_one_makes_it(idle_world, tg, shelf):
    await idle_world.start(backup_dir=shelf)
    await idle_world.quiet()
    second = World(tg, idle_world.database_url)
    await second.start(backup_dir=shelf)
    try:
        await second.bot.backups.make_if_due()
    finally:
        await second.stop()
    assert not shelf.exists()
    await idle_world.bot.backups.make_if_due()
    assert len(list(shelf.iterdir())) == 1


async def test_check_tries_the_folder(command, tg, folder):
    (folder / "file").touch()
    settings = {"bot_token": tg.token, "bot_api_url": tg.url}
    assert "ok      Backups" in (await command("check", backup_dir="new/shelf", **settings)).out
    assert "PROBLEM Backups" in (await command("check", backup_dir="file/shelf", **settings)).out
