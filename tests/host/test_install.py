"""The package, installed outside the checkout."""

import asyncio
import random
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import aiohttp
import pytest

from simulation.harness import NO_LIMITS, BotProcess, free_port
from simulation.players import hand, play_to_the_end, with_button
from tests.commands import ROOT

# The dependencies and the build backend are borrowed from this environment, so no index is needed.
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def pip(python, *arguments):
    command = [python, "-m", "pip", "--disable-pip-version-check", *arguments, *OFFLINE]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def install(requirement, folder):
    """Returns the `durak-bot` command of a new environment."""
    venv.create(folder, symlinks=True)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays unseen.
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python = Path(paths["scripts"], "python")
    pip(python, "install", "--ignore-installed", requirement)
    where = [python, "-c", "import durak_bot; print(durak_bot.__file__)"]
    assert subprocess.check_output(where, cwd=folder, text=True).startswith(paths["purelib"])
    return python.with_name("durak-bot")


def build_wheel(folder):
    pip(sys.executable, "wheel", "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


async def play_a_game(command, tg, folder):
    (folder / ".env").write_text("".join(f"{name.upper()}=0\n" for name in NO_LIMITS))
    mum, dad = tg.add_user("Mum", started=True), tg.add_user("Папа", language="ru", started=True)
    group = tg.add_group("Family", [mum, dad])
    live_url = f"http://127.0.0.1:{(port := free_port())}/live"
    async with BotProcess(tg, folder, [command], http_port=port, live_url=live_url) as bot:
        group.add_bot(mum)
        for person in (mum, dad):
            person.say(person.chat, "/start")
            await person.chat.until(lambda chat=person.chat: chat.last, timeout=90)
        mum.say(group, "/durak 24")
        dad.say(group, "/join")
        await group.until(lambda: "Папа" in group.last.text)
        await mum.tap(with_button(group, "Deal"), "Deal")
        await group.until(lambda: group.last.photo)
        await asyncio.gather(*(play_to_the_end(one, random.Random(1)) for one in (mum, dad)))
        await group.until(lambda: with_button(group, "Rematch"))
        async with aiohttp.request("GET", live_url) as page:
            assert "/main.js" in await page.text()
        assert await bot.stop() == 0
    assert re.search("[а-я]", hand(dad).buttons[0].text)
    assert "ERROR" not in bot.log
    assert (folder / "durak.db").exists()


async def test_the_wheel_has_every_file_and_plays_a_game(tmp_path, tg):
    wheel = build_wheel(tmp_path)
    sources = [*(ROOT / "durak_bot").rglob("*.*"), *(ROOT / "migrations").rglob("*.*")]
    wanted = {
        "durak_bot/" + path.relative_to(ROOT).as_posix().removeprefix("durak_bot/")
        for path in sources
        if path.suffix in (".py", ".ftl", ".ttf", ".json", ".html", ".css", ".js", ".svg")
    }
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assert wanted - packed == set()
    assert {name.partition("/")[0] for name in packed if ".dist-info" not in name} == {"durak_bot"}

    await play_a_game(install(wheel, tmp_path / "venv"), tg, tmp_path)


@pytest.mark.skipif(
    not ((ROOT / ".git").exists() and shutil.which("git")), reason="this is not a git checkout"
)
async def test_an_install_from_a_git_url_plays_a_game(tmp_path, tg):
    await play_a_game(install(f"git+{ROOT.as_uri()}", tmp_path / "venv"), tg, tmp_path)
