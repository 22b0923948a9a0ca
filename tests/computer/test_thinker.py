import asyncio
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest

from durak_bot.computer import SearchUnavailable, Thinker, choose_move
from durak_bot.rules import parse_move, view
from tests.computer.games import ending

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")

# The levels disagree here, so the answer shows who gave it.
PUZZLE = view(ending("7H AS", "8H 9D"), 0)
SEARCHED, BY_THUMB = parse_move("attack AS"), parse_move("attack 7H")
LONG = 60


def searchers():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "durak_bot.computer.worker" in child.cmdline():
                found.append(child)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def until(condition):
    async with asyncio.timeout(LONG):
        while not condition():
            await asyncio.sleep(0.01)


async def started(thinker):
    assert await thinker.choose(PUZZLE, "hard") == SEARCHED
    (child,) = searchers()
    return child


async def stuck_question(thinker, child):
    """A question that has been sent to a child that is not running."""
    child.suspend()
    await until(lambda: child.status() == psutil.STATUS_STOPPED)
    question = asyncio.create_task(thinker.choose(PUZZLE, "hard"))
    await until(lambda: thinker.live.is_busy)
    return question


@pytest.fixture
async def thinker():
    thinker = Thinker(queue_seconds=LONG, answer_seconds=LONG)
    yield thinker
    await thinker.close()
    await until(lambda: not searchers())


async def test_no_process_starts_until_hard_has_a_choice_to_make(thinker):
    assert await thinker.choose(PUZZLE, "normal") == BY_THUMB
    assert await thinker.choose(PUZZLE, "easy") in PUZZLE.legal
    assert str(await thinker.choose(view(ending("7H", "8H"), 0), "hard")) == "attack 7H"
    assert searchers() == []


async def test_it_refuses_what_choose_move_refuses(thinker):
    with pytest.raises(ValueError, match="not a level"):
        await thinker.choose(PUZZLE, "expert")
    with pytest.raises(ValueError, match="no move"):
        await thinker.choose(view(ending("7H", "8H"), 1), "hard")


async def test_searches_share_one_process(thinker):
    moves = await asyncio.gather(*(thinker.choose(PUZZLE, "hard") for _ in range(5)))
    assert moves == [SEARCHED] * 5
    assert len(searchers()) == 1


async def test_the_process_has_low_priority_and_no_secrets(thinker, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", "123:secret")
    child = await started(thinker)
    assert "secret" not in repr(child.environ())
    assert child.nice() >= min(psutil.Process().nice() + 10, 19)


async def test_ctrl_c_does_not_disturb_the_process(thinker):
    child = await started(thinker)
    child.send_signal(signal.SIGINT)
    assert await started(thinker) == child


async def test_a_move_waits_for_a_busy_search_however_long(thinker):
    child = await started(thinker)
    child.suspend()
    hint = asyncio.create_task(thinker.run(os.getpid))
    await until(lambda: thinker.live.is_busy)
    thinker.live.queue_seconds = 0.001
    move = asyncio.create_task(thinker.choose(PUZZLE, "hard"))
    assert not (await asyncio.wait([move], timeout=0.1))[0]
    child.resume()
    assert (await hint, await move) == (child.pid, SEARCHED)


async def test_a_process_that_dies_in_mid_search_is_replaced(thinker, caplog):
    child = await started(thinker)
    question = await stuck_question(thinker, child)
    child.kill()
    assert await question == SEARCHED
    assert "The search failed" in caplog.text
    assert await started(thinker) != child


async def test_a_process_that_hangs_is_replaced(thinker):
    child = await started(thinker)
    thinker.live.answer_seconds = 0.05
    assert await (await stuck_question(thinker, child)) == SEARCHED
    await until(lambda: is_gone(child))
    thinker.live.answer_seconds = LONG
    assert await started(thinker) != child


async def test_the_same_level_answers_if_no_process_can_be_started(thinker, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert await thinker.choose(PUZZLE, "hard") == SEARCHED


async def test_the_answer_to_an_abandoned_question_is_not_given_to_the_next(thinker):
    child = await started(thinker)
    (await stuck_question(thinker, child)).cancel()
    child.resume()
    other = view(ending("7H 7D AS", "8C 9C 10C"), 0)
    assert other.legal[PUZZLE.legal.index(SEARCHED)] != parse_move("attack 7H")
    assert await thinker.choose(other, "hard") == parse_move("attack 7H")


async def test_closing_ends_a_search_and_starts_no_other(thinker, caplog):
    child = await started(thinker)
    question = await stuck_question(thinker, child)
    await thinker.close()
    assert await question == SEARCHED
    await until(lambda: is_gone(child))
    assert await thinker.choose(PUZZLE, "hard") == SEARCHED
    assert searchers() == []
    assert "The search failed" not in caplog.text


async def test_closing_while_the_process_starts_leaves_nothing(thinker):
    question = asyncio.create_task(thinker.choose(PUZZLE, "hard"))
    await asyncio.sleep(0)
    await thinker.close()
    assert await question == SEARCHED
    await until(lambda: not searchers())


async def test_a_call_gives_its_result_or_its_refusal(thinker):
    assert await thinker.run(choose_move, PUZZLE, "hard", Random(1)) == SEARCHED
    with pytest.raises(ValueError, match="not a level"):
        await thinker.run(choose_move, PUZZLE, "expert", Random(1))


async def test_a_call_to_a_busy_or_dying_search_raises(thinker):
    child = await started(thinker)
    question = await stuck_question(thinker, child)
    thinker.live.queue_seconds = 0.01
    with pytest.raises(SearchUnavailable, match="busy"):
        await thinker.run(os.getpid)
    child.resume()
    await question
    for run in (thinker.run, thinker.run_in_background):
        with pytest.raises(SearchUnavailable, match="failed"):
            await run(os._exit, 1)


async def test_no_move_waits_for_the_background(thinker):
    slow = asyncio.create_task(thinker.run_in_background(time.sleep, 10 * LONG))
    await until(searchers)
    assert await thinker.choose(PUZZLE, "hard") == SEARCHED
    assert not slow.done()
    await thinker.close()
    with pytest.raises(SearchUnavailable):
        await slow


async def test_the_background_has_the_lowest_priority_and_keeps_no_process(thinker):
    assert await thinker.run_in_background(os.nice, 0) == 19
    await until(lambda: not searchers())


# It has no main guard: the search process must not run the program's own script again.
PARENT = """
import asyncio
from random import Random
from durak_bot.computer import Thinker
from durak_bot.rules import Rules, deal, full_deck, view

async def main():
    game = deal(Random(1).sample(full_deck(), 36), 6, Rules(redeal=False))
    thinker = Thinker(answer_seconds=120)
    while True:
        await thinker.choose(view(game, game.attacker), "hard")
        print("answered", flush=True)

asyncio.run(main())
"""


async def test_no_process_outlives_a_parent_that_is_killed(tmp_path):
    script = tmp_path / "parent.py"
    script.write_text(PARENT)
    parent = await asyncio.create_subprocess_exec(
        sys.executable,
        script,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        assert await parent.stdout.readline() == b"answered\n"
        (child,) = psutil.Process(parent.pid).children(recursive=True)
    finally:
        parent.kill()
    await until(lambda: is_gone(child))
    assert (await parent.communicate())[1] == b""


async def test_the_search_process_loads_no_event_loop():
    check = "import sys, durak_bot.computer.worker; sys.exit('asyncio' in sys.modules)"
    root = Path(__file__).parents[2]
    process = await asyncio.create_subprocess_exec(sys.executable, "-S", "-c", check, cwd=root)
    assert await process.wait() == 0
