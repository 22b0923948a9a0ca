"""Validated settings, from the environment and `.env`."""

import hashlib
import hmac
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator, model_validator
from yarl import URL

from .envfile import read_env_file
from .errors import HostError

ENV_FILE = Path(".env")
TELEGRAM_API_URL = "https://api.telegram.org"
TOKEN_PATTERN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
DOUBLE_TAP_SECONDS = 0.5
EVERY_INTERFACE = "0.0.0.0"

_QUOTES = "\"'“”‘’«»"
# As in `.env`: a # that begins a word, outside the value's quotes.
_COMMENTED = re.compile(rf"(\s*[{_QUOTES}].*?[{_QUOTES}]\s*|.*?)(?:(?:^|\s+)#.*)?")
# A # in a password or in a folder's name, as in `disk #2/durak.db`, is not a comment.
_HASH_IN_DATABASE_URL = re.compile(r"postgres[^#@]*#\S[^#]*@[^#]*|[^#@]*#\S[^#]*/[^#/]+")
_LOOPBACK = re.compile(r"localhost|127(\.[0-9]+){3}|::1")
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?")

_Seconds = Annotated[float, Field(gt=0, le=86_400, allow_inf_nan=False)]
_Delay = Annotated[float, Field(ge=0, le=60, allow_inf_nan=False)]
_Port = Annotated[int, Field(ge=1, le=65_535)]
_Rate = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]


class Settings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    bot_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///durak.db")
    backup_dir: Path | None = None
    bot_api_url: str = TELEGRAM_API_URL
    proxy_url: SecretStr | None = None
    turn_seconds: _Seconds = 60
    throw_in_seconds: _Seconds = 20
    computer_delay_seconds: _Delay = 1.5
    double_tap_seconds: _Delay | None = None
    limit_chat_per_second: _Rate = 1
    limit_group_per_minute: _Rate = 20
    limit_overall_per_second: _Rate = 30
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    live_url: str | None = None
    http_host: str = "127.0.0.1"
    http_port: _Port | None = None
    port: _Port | None = None  # set only where it stands in for `http_port`
    metrics_token: SecretStr | None = None
    owner_ids: frozenset[int] = frozenset()
    allowed_chats: frozenset[int] = frozenset()
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _use_platforms_port(cls, given: dict[str, Any]) -> dict[str, Any]:
        # Platforms set PORT unasked, so it counts only where a port is needed and none is given.
        is_needed = given.get("webhook_url") or given.get("live_url")
        if given.get("port") and is_needed and given.get("http_port") is None:
            return {"http_host": EVERY_INTERFACE, **given, "http_port": given["port"]}
        return given | {"port": None}

    @field_validator("owner_ids", "allowed_chats", mode="before")
    @classmethod
    def _split_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        words = re.findall(rf"[^\s,;\[\]{_QUOTES}]+", re.sub("[−–]", "-", value))
        if not words or not all(re.fullmatch("-?[1-9][0-9]{0,17}", word) for word in words):
            raise ValueError(
                "write Telegram ids, which are numbers, with commas between. "
                "The bot's /privacy tells a person's and a group's"
            )
        return frozenset(map(int, words))

    @field_validator("owner_ids")
    @classmethod
    def _check_owners(cls, ids: frozenset[int]) -> frozenset[int]:
        if any(owner_id < 0 for owner_id in ids):
            raise ValueError("an id with a minus is a group's, and an owner is a person")
        return ids

    @field_validator("backup_dir")
    @classmethod
    def _expand_home(cls, folder: Path | None) -> Path | None:
        # Path's own method raises for an unknown user.
        return Path(os.path.expanduser(folder)) if folder else None  # noqa: PTH111

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, value: str) -> str:
        return value.upper()

    @field_validator("bot_api_url", "webhook_url")
    @classmethod
    def _check_url(cls, url: str | None) -> str | None:
        if url is not None and not _is_web_address(url):
            raise ValueError("write a full address that starts with https:// or http://")
        return url

    @field_validator("live_url")
    @classmethod
    def _check_live_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url if _is_web_address(url) else "")
        if parts.scheme != "https" and not _LOOPBACK.fullmatch(parts.hostname or ""):
            raise ValueError("write a full address that starts with https://")
        if re.search("[?#@]", url) or not _PLAIN_PATH.fullmatch(parts.path):
            raise ValueError("after the host, write only a plain path, such as /live")
        if parts.path.rstrip("/") in ("/healthz", "/metrics"):
            raise ValueError("that path is taken. Choose another, such as /live")
        return str(URL(url))

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
            raise ValueError("use up to 256 of A-Z, a-z, 0-9, _ and -")
        return secret

    @model_validator(mode="after")
    def _check_port(self) -> Self:
        if self.webhook_url and self.http_port is None:
            raise ValueError(
                "WEBHOOK_URL needs HTTP_PORT or PORT, the local port that updates arrive on"
            )
        if self.live_url and self.http_port is None:
            raise ValueError("LIVE_URL needs HTTP_PORT or PORT, the local port that serves it")
        return self

    @classmethod
    def for_sandbox(cls, api_url: str, token: str, database_url: str, **others: Any) -> Self:
        """Unvalidated settings, with every rate limit lifted unless it is given."""
        lifted: dict[str, Any] = {name: 0 for name in cls.model_fields if name.startswith("limit_")}
        return cls.model_construct(
            bot_api_url=api_url,
            bot_token=SecretStr(token),
            database_url=SecretStr(database_url),
            **(lifted | others),
        )

    @property
    def token(self) -> str:
        if self.bot_token is None:
            raise HostError(
                "BOT_TOKEN is not set. Get a token from @BotFather in Telegram and put "
                "BOT_TOKEN=<token> in .env, or try the bot without one: durak-bot demo"
            )
        if not TOKEN_PATTERN.fullmatch(token := self.bot_token.get_secret_value()):
            raise HostError(
                "BOT_TOKEN is not a token. Copy the whole of it from @BotFather into .env: "
                "digits, a colon, then about 35 letters and digits."
            )
        return token

    @property
    def serves_metrics(self) -> bool:
        """Where a platform's PORT has opened every interface, /metrics needs a token."""
        is_exposed = self.port is not None and self.http_host == EVERY_INTERFACE
        return self.metrics_token is not None or not is_exposed

    @property
    def offered_live_url(self) -> str | None:
        """Telegram's own server would refuse every hand with a button that is not https."""
        is_refused = (self.live_url or "").startswith("http:") and not self.has_own_server
        return None if is_refused else self.live_url

    @property
    def has_own_server(self) -> bool:
        return self.bot_api_url.rstrip("/") != TELEGRAM_API_URL

    @property
    def double_tap_guard(self) -> float:
        """Where a chat's limit is lifted, the players are scripts, which tap at once."""
        usual = DOUBLE_TAP_SECONDS if self.limit_chat_per_second else 0.0
        return usual if self.double_tap_seconds is None else self.double_tap_seconds

    @property
    def webhook_key(self) -> str:
        """The secret that Telegram must send with each update. All workers derive the same."""
        if self.webhook_secret:
            return self.webhook_secret.get_secret_value()
        return hmac.new(self.token.encode(), b"webhook", hashlib.sha256).hexdigest()


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """The token is checked only when it is used, since some commands need none."""
    values = read_env_file(env_file, Settings.model_fields)
    for name, text in os.environ.items():
        if name.lower() in Settings.model_fields and (value := _without_comment(name, text)):
            values[name.lower()] = value
    return _validate(values, " Settings come from .env and the environment.")


def demo_computer_delay() -> float:
    """The one setting that the demo takes, and only from the environment."""
    name = "COMPUTER_DELAY_SECONDS"
    value = _without_comment(name, os.environ.get(name, ""))
    return _validate({name.lower(): value}).computer_delay_seconds


def unquote(text: str) -> str:
    """Drops the quotes that `docker --env-file` passes on, and those that editors curl."""
    return text.strip().strip(_QUOTES).strip()


def _without_comment(name: str, text: str) -> str:
    """`docker run --env-file` passes a line's comment on as part of the value."""
    value = match[1] if (match := _COMMENTED.fullmatch(text)) else text
    if value == text or name.upper() != "DATABASE_URL":
        return value
    if _HASH_IN_DATABASE_URL.fullmatch(text):
        return text
    # It may be part of a file's name, and a wrong guess would start an empty database.
    raise HostError(
        "DATABASE_URL in the environment seems to end in a # comment, which "
        "`docker run --env-file` does not remove. Move the comment to a line of its "
        "own or, if the # is meant, put the whole value in quotes."
    )


def _validate(values: dict[str, str], footnote: str = "") -> Settings:
    given = {name: value for name, text in values.items() if (value := unquote(text))}
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        faults = " ".join(_explain(fault["loc"], fault["msg"]) for fault in error.errors())
        raise HostError(faults + footnote) from None


def _explain(place: tuple[object, ...], message: str) -> str:
    advice = message.removeprefix("Value error, ").replace("Input should", "it should")
    advice = advice.partition(", unable to parse")[0]
    return f"{str(place[0]).upper()} is not valid: {advice}." if place else f"{advice}."


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_server = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return has_server and parts.scheme in ("http", "https") and not re.search(r"\s", url)
