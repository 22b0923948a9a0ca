"""What the person who runs the bot meets: logs, signals, checks and the HTTP server."""

from importlib import metadata


def version() -> str:
    try:
        return metadata.version("durak-bot")
    except metadata.PackageNotFoundError:  # bot.py also runs from a bare checkout.
        return "(not installed: see pyproject.toml for the version)"
