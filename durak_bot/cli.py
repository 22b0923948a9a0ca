"""The command line. Subcommands import what they need, so that the bot carries none of them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import HostError

DEMO_PORT = 8765


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.action(options) or 0)
    except HostError as error:
        print(f"durak-bot: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="durak-bot",
        description="Durak for Telegram. With no command, migrates the database and runs the bot. "
        "Settings come from the environment and from .env in the working directory.",
    )
    parser.set_defaults(action=_run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    demo = commands.add_parser("demo", help="try the bot in a browser, without a token")
    demo.add_argument("--port", type=_port, default=DEMO_PORT, help="default: %(default)s")
    demo.set_defaults(action=_demo)

    replay = commands.add_parser("replay", help="check game records and print them bout by bout")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.set_defaults(action=_replay)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError("a port is a number from 0 (any free one) to 65535")
    return int(text)


def _run(_options: argparse.Namespace) -> None:
    from .config import load_settings
    from .first_run import ask_for_token
    from .logs import configure_logging
    from .process import run_until_signalled

    settings = load_settings()
    if settings.bot_token is None and sys.stdin and sys.stdin.isatty():
        ask_for_token()
        settings = load_settings()
    configure_logging(settings.log_level, [settings.token, settings.webhook_key])

    async def serve() -> None:
        from .app import open_bot

        async with open_bot(settings) as bot:
            await bot.run()

    run_until_signalled(serve)


def _demo(options: argparse.Namespace) -> None:
    from tempfile import TemporaryDirectory

    from .app import open_bot
    from .config import Settings
    from .logs import configure_logging
    from .process import run_until_signalled
    from .sandbox import Limits, Sandbox
    from .sandbox.demo import Demo

    async def serve(folder: str) -> None:
        async with Sandbox(limits=Limits.none(), log_calls=False, keep_history=False) as sandbox:
            # One visitor plays several people, and so needs more time than any of them would.
            settings = Settings.for_sandbox(
                sandbox.url,
                sandbox.token,
                f"{folder}/demo.db",
                turn_seconds=600,
                throw_in_seconds=300,
            )
            async with open_bot(settings) as bot, Demo(sandbox, port=options.port) as demo:
                print(f"The demo is at {demo.url} (Ctrl-C ends it)", flush=True)
                await bot.run()

    configure_logging("WARNING")
    try:
        with TemporaryDirectory(prefix="durak-demo-") as folder:
            run_until_signalled(lambda: serve(folder))
    except OSError as error:
        raise HostError(f"{error.strerror}. Choose another with --port.") from None


def _replay(options: argparse.Namespace) -> int:
    from .replay import replay_file

    return replay_file(options.file, sys.stdout, sys.stderr)
