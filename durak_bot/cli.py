"""The command line. Each command imports what it needs, to save time and memory."""

import argparse
import asyncio
import gc
import io
import socket
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import HostError
from .host import version
from .host.logs import configure_logging, redact

DEMO_PORT = 8765

_Action = Callable[[argparse.Namespace], int | None]


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console has every letter.
    try:
        return int(options.action(options) or 0)
    except HostError as error:
        print(redact(f"durak-bot: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception:
        # People paste tracebacks into bug reports.
        print(redact(traceback.format_exc()), end="", file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="durak-bot",
        description="Durak for Telegram. With no command, migrates the database and runs the bot. "
        "Settings come from the environment and from .env in the working directory.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version()}")
    parser.set_defaults(action=_run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, action: _Action, summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary)
        subparser.set_defaults(action=action)
        return subparser

    check = command("check", _check, "test the settings and all that they point to")
    check.add_argument(
        "--chat",
        type=int,
        metavar="ID",
        help="also send, edit and delete one of each kind of message there, and publish the menus",
    )
    migrate = command("migrate", _migrate, "bring the database up to date, and exit")
    migrate.add_argument(
        "--from",
        dest="source",
        metavar="URL",
        help="also copy a stopped bot's SQLite database into DATABASE_URL, an empty PostgreSQL one",
    )
    command(
        "hand-over",
        _hand_over,
        "give the database to BOT_TOKEN's bot: statistics stay, open tables close uncounted",
    )
    backup = command("backup", _backup, "save the database in a file, even while games run")
    restore = command("restore", _restore, "put a backup in place of the database")
    demo = command("demo", _demo, "try the bot in a browser, without a token")
    demo.add_argument("--port", type=_port, default=DEMO_PORT, help="default: %(default)s")
    replay = command("replay", _replay, "check game records and print them bout by bout")
    replay.add_argument(
        "--review", type=int, metavar="SEAT", help="also name the mistakes of this seat, from 0"
    )
    for subparser in (backup, restore, replay):
        subparser.add_argument("file", type=Path, metavar="FILE")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError("a port is a number from 0 (any free one) to 65535")
    return int(text)


def _run(_options: argparse.Namespace) -> None:
    from .config import load_settings
    from .host.first_run import ask_for_token
    from .host.process import run_until_signalled

    _warn_of_typos()
    settings = load_settings()
    if settings.bot_token is None and sys.stdin and sys.stdin.isatty():
        ask_for_token()
        settings = load_settings()
    configure_logging(settings.log_level, [settings.token, settings.webhook_key])

    async def serve() -> None:
        gc.disable()  # starting makes no garbage, and looking for it takes a third of the time
        from .app import open_bot

        async with open_bot(settings) as bot:
            # Scanning every imported object would pause all games for a tenth of a second.
            gc.freeze()
            # A move makes thousands of objects, and no cycle.
            gc.set_threshold(50_000, 20, 100)
            gc.enable()
            await bot.run()

    run_until_signalled(serve)


def _check(options: argparse.Namespace) -> int:
    from .host.check import run_checks

    configure_logging("ERROR")
    return 0 if asyncio.run(run_checks(sys.stdout, options.chat)) else 1


def _migrate(options: argparse.Namespace) -> None:
    from .store.tools.copy import copy_to_postgres, migrate

    url, source = _database_url(), options.source
    print(asyncio.run(migrate(url) if source is None else copy_to_postgres(source, url)))


def _hand_over(_options: argparse.Namespace) -> None:
    from .config import load_settings
    from .host.hand_over import hand_over

    _warn_of_typos()
    print(asyncio.run(hand_over(load_settings())))


def _backup(options: argparse.Namespace) -> None:
    from .store.tools.backup import back_up

    back_up(_database_url(), options.file)
    print(f"Saved {options.file} ({options.file.stat().st_size:,} bytes).")


def _restore(options: argparse.Namespace) -> None:
    from .store.tools.backup import restore

    kept = restore(_database_url(), options.file)
    print(f"Restored {options.file}.")
    if kept:
        print(f"The database that it replaced is kept as {kept}")


def _database_url() -> str:
    from .config import load_settings

    _warn_of_typos()
    return load_settings().database_url.get_secret_value()


def _warn_of_typos() -> None:
    """Printed before logging is set up, since a typo may keep the settings from loading."""
    from .host.typos import typo_warnings

    for warning in typo_warnings():
        print(f"durak-bot: warning: {warning}", file=sys.stderr)


def _demo(options: argparse.Namespace) -> None:
    from .app import open_bot
    from .config import DOUBLE_TAP_SECONDS, Settings, demo_computer_delay
    from .host.process import run_until_signalled
    from .sandbox import Limits, Sandbox
    from .sandbox.demo import Demo

    delay = demo_computer_delay()

    async def serve(database_url: str) -> None:
        async with Sandbox(
            limits=Limits.none(), bot_username="durak_demo_bot", log_calls=False, keep_history=False
        ) as sandbox:
            # On a port of its own, so that it is framed from another origin, as in Telegram.
            with socket.create_server(("127.0.0.1", 0)) as free:
                live_port = free.getsockname()[1]
            sandbox.inline_mode = True
            sandbox.main_web_app = f"http://127.0.0.1:{live_port}/live"
            # One visitor plays several people, and so needs more time than any of them would.
            settings = Settings.for_sandbox(
                sandbox.url,
                sandbox.token,
                database_url,
                turn_seconds=600,
                throw_in_seconds=300,
                computer_delay_seconds=delay,
                double_tap_seconds=DOUBLE_TAP_SECONDS,
                http_port=live_port,
                live_url=sandbox.main_web_app,
            )
            async with open_bot(settings) as bot, Demo(sandbox, port=options.port) as demo:
                for person in demo.people:
                    if person.started:
                        person.say(person.chat, "/start")
                print(f"The demo is at {demo.url} (Ctrl-C ends it)", flush=True)
                await bot.run()

    configure_logging("WARNING")
    with TemporaryDirectory(prefix="durak-demo-") as folder:
        try:
            run_until_signalled(lambda: serve(f"sqlite:///{folder}/demo.db"))
        except OSError as error:
            raise HostError(f"{error.strerror}. Choose another with --port.") from None


def _replay(options: argparse.Namespace) -> int:
    from .replay import replay_file

    return replay_file(options.file, sys.stdout, sys.stderr, options.review)
