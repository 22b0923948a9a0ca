"""Play one game against the computer in Firefox and in WebKitGTK, with a mouse.

    xvfb-run python -m simulation.other_browsers

It needs Debian's firefox-esr, webkit2gtk-driver and xvfb.
"""

import asyncio
import itertools
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from durak_bot.sandbox import Limits, Sandbox

from .harness import NO_LIMITS, BotProcess, free_port

GAME_SECONDS = 400
BETWEEN_CLICKS = 0.5  # or the page takes the next for a double tap
NEXT_STEP = """JSON.stringify((() => {
    window.faults ??= (addEventListener("error", (event) => faults.push(event.message)), []);
    const find = (selector) => document.querySelector(selector);
    const verdict = find("[data-verdict]")?.dataset.verdict;
    if (verdict) return { ending: find("[data-result] h2").textContent, verdict, faults };
    const key = find("[data-choice]") ?? find("[data-playable]")
        ?? ["play-computer", "take", "pass"].map((n) => find(`[data-action=${n}]`)).find(Boolean);
    const box = key?.getBoundingClientRect();
    return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : {};
})())"""


def click(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@asynccontextmanager
async def running(command, port):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            async with asyncio.timeout(60):
                while not await is_listening(port):
                    await asyncio.sleep(0.2)
            yield
        finally:
            process.terminate()


async def is_listening(port):
    try:
        (await asyncio.open_connection("127.0.0.1", port))[1].close()
    except OSError:
        return False
    return True


@asynccontextmanager
async def firefox(session, folder, url):
    """By WebDriver BiDi. Gives the ways to evaluate a script and to act."""
    port, ids = free_port(), itertools.count()
    command = ["firefox-esr", "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    async with running(command, port), session.ws_connect(f"ws://127.0.0.1:{port}/session") as link:

        async def call(method, **params):
            await link.send_json({"id": next(ids), "method": method, "params": params})
            return (await link.receive_json())["result"]

        async def evaluate(script):
            options = {"target": {"context": tab}, "awaitPromise": False}
            return (await call("script.evaluate", expression=script, **options))["result"]["value"]

        await call("session.new", capabilities={})
        tab = (await call("browsingContext.create", type="tab"))["context"]
        await call("browsingContext.navigate", context=tab, url=url, wait="complete")
        yield evaluate, lambda actions: call("input.performActions", context=tab, actions=actions)


@asynccontextmanager
async def webkit(session, _folder, url):
    """By classic WebDriver."""
    port = free_port()
    address = f"http://127.0.0.1:{port}/session"

    async def call(path, **params):
        async with session.post(address + path, json=params, raise_for_status=True) as answer:
            return (await answer.json())["value"]

    async with running(["WebKitWebDriver", f"--port={port}"], port):
        address += "/" + (await call("", capabilities={}))["sessionId"]
        try:
            await call("/url", url=url)
            yield (
                lambda script: call("/execute/sync", script=f"return {script}", args=[]),
                lambda actions: call("/actions", actions=actions),
            )
        finally:
            await session.delete(address)


async def play(browser, session, url):
    """Whether the game came to its end with no error in the page, and its deal was checked."""
    with TemporaryDirectory() as folder:
        async with asyncio.timeout(GAME_SECONDS), browser(session, folder, url) as (evaluate, act):
            clicks = 0
            while "ending" not in (step := json.loads(await evaluate(NEXT_STEP))):
                if step:
                    await act(click(**step))
                    clicks += 1
                await asyncio.sleep(BETWEEN_CLICKS)
    print(f"{browser.__name__}: {clicks} clicks, {step}")
    return not step["faults"] and step["verdict"] != "broken"


async def main(folder):
    url = f"http://127.0.0.1:{(port := free_port())}/live"
    settings = {"http_port": port, "live_url": url, "computer_delay_seconds": 0, **NO_LIMITS}
    async with (
        Sandbox(limits=Limits.none()) as tg,
        BotProcess(tg, folder, **settings),
        aiohttp.ClientSession() as session,
    ):
        while not await is_listening(port):
            await asyncio.sleep(0.2)
        urls = [tg.add_user(name, started=True).launch(url) for name in ("Mum", "Dad")]
        return all(await asyncio.gather(*map(play, (firefox, webkit), [session] * 2, urls)))


if __name__ == "__main__":
    with TemporaryDirectory() as own_folder:
        sys.exit(not asyncio.run(main(Path(own_folder))))
