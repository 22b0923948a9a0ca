"""The installed version."""

from importlib import metadata


def version() -> str:
    try:
        return metadata.version("durak-bot")
    except metadata.PackageNotFoundError:  # bot.py also runs from a bare checkout.
        return "(not installed: see pyproject.toml for the version)"
