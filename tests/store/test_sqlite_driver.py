import sqlite3
import threading

from durak_bot.store import sqlite_driver


async def test_only_what_can_wait_for_a_lock_or_the_disk_leaves_the_event_loop(tmp_path):
    on_the_loop, loop_thread = {}, threading.get_ident()

    def trace(statement):
        on_the_loop[statement] = threading.get_ident() == loop_thread

    connection = await sqlite_driver.connect(str(tmp_path / "test.db"))
    await connection.set_trace_callback(trace)
    for statement in ("CREATE TABLE t (n)", "BEGIN IMMEDIATE", "INSERT INTO t VALUES (7)"):
        await connection.execute(statement)
    await connection.commit()
    await connection.close()

    assert on_the_loop == {
        "CREATE TABLE t (n)": False,
        "BEGIN IMMEDIATE": False,
        "INSERT INTO t VALUES (7)": True,
        "COMMIT": False,
    }
    assert sqlite3.connect(tmp_path / "test.db").execute("SELECT n FROM t").fetchall() == [(7,)]
