import asyncio
import sqlite3
import threading

from durak_bot.store import sqlite_driver


async def test_only_what_can_wait_for_a_lock_or_the_disk_leaves_the_event_loop(tmp_path):
    on_the_loop, loop_thread = {}, threading.get_ident()

    def trace(statement):
        if not statement.startswith("PRAGMA"):
            on_the_loop[statement] = threading.get_ident() == loop_thread

    connection = await sqlite_driver.connect(str(tmp_path / "test.db"))
    await connection.set_trace_callback(trace)
    for statement in ("CREATE TABLE t (n)", "BEGIN IMMEDIATE", "INSERT INTO t VALUES (7)"):
        await connection.execute(statement)
    await connection.commit()
    await connection.close()

    assert on_the_loop == {
        "CREATE TABLE t (n)": False,
        "BEGIN IMMEDIATE": True,
        "INSERT INTO t VALUES (7)": True,
        "COMMIT": False,
    }
    assert sqlite3.connect(tmp_path / "test.db").execute("SELECT n FROM t").fetchall() == [(7,)]


async def test_nothing_runs_beside_a_statement_whose_task_was_cancelled(tmp_path):
    entered, may_end, order = threading.Event(), threading.Event(), []

    def linger():
        entered.set()
        may_end.wait(10)
        order.append("statement")

    connection = await sqlite_driver.connect(str(tmp_path / "test.db"))
    await connection.create_function("linger", 0, linger)
    slow = asyncio.create_task(connection.executescript("BEGIN; SELECT linger();"))
    await asyncio.to_thread(entered.wait)
    slow.cancel()
    await asyncio.wait([slow])

    asyncio.get_running_loop().call_later(0.05, may_end.set)
    await connection.cursor()
    order.append("cursor")
    await connection.close()

    assert order == ["statement", "cursor"]


async def test_the_event_loop_goes_on_while_another_program_has_the_lock(tmp_path):
    other = sqlite3.connect(tmp_path / "test.db", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    connection = await sqlite_driver.connect(str(tmp_path / "test.db"))
    asyncio.get_running_loop().call_soon(other.commit)
    await connection.execute("BEGIN IMMEDIATE")
    assert connection.in_transaction
    await connection.close()
