"""Logging that cannot leak a secret."""

import logging
import re
from collections.abc import Iterable

# At DEBUG these write out whole requests and rows, hands included.
_LEAKY = ("telegram", "httpx", "httpcore", "aiohttp", "aiosqlite", "sqlalchemy", "alembic")
_NOISY = ("asyncio", "filelock", "PIL")
_TOKEN = re.compile(r"[0-9]{5,}(?::|%3A)[A-Za-z0-9_-]{20,}")
_URL_PASSWORD = re.compile(r"(://[^:/\s]*:)\S+(?=@)|([?&](?:ssl)?pass(?:word)?=)[^&\s]+")


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return _URL_PASSWORD.sub(r"\1\2[secret]", _TOKEN.sub("[secret]", text))


class _RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._secrets)


def configure_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _LEAKY + _NOISY:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))
