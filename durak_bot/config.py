"""Validated settings, from the environment and `.env`."""

import hashlib
import hmac
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    SecretStr,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)
from yarl import URL

from .errors import HostError
from .host.envfile import read_env_file
from .store.urls import owns_its_hash

ENV_FILE = Path(".env")
TELEGRAM_API_URL = "https://api.telegram.org"
TOKEN_PATTERN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
DOUBLE_TAP_SECONDS = 0.5
EVERY_INTERFACE = "0.0.0.0"

_QUOTES = "\"'“”‘’«»"
# As in `.env`: a # that begins a word, outside the value's quotes.
_COMMENTED = re.compile(rf"(\s*[{_QUOTES}].*?[{_QUOTES}]\s*|.*?)(?:(?:^|\s+)#.*)?")
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?")

_Seconds = Annotated[float, Field(gt=0, le=86_400, allow_inf_nan=False)]
_Delay = Annotated[float, Field(ge=0, le=60, allow_inf_nan=False)]
_Ids = Annotated[frozenset[int], NoDecode]
_Rate = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]


class _Environment(EnvSettingsSource):
    """`docker run --env-file` passes a line's comment on as part of the value."""

    def __call__(self) -> dict[str, Any]:
        given = super().__call__()
        url = given.get("database_url", "")
        values = {name: _without_comment(text) for name, text in given.items()}
        # Only a path or a password can hold " #", and a wrong guess would hide every game.
        if _without_comment(url) != url:
            if not owns_its_hash(unquote(url)):
                raise HostError(
                    "DATABASE_URL in the environment seems to end in a # comment, which "
                    "`docker run --env-file` does not remove. Move the comment to a line of its "
                    "own or, if the # is meant, put the whole value in quotes."
                )
            values["database_url"] = url
        return {name: value for name, value in values.items() if value}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True, hide_input_in_errors=True)

    bot_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///durak.db")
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
    http_port: Annotated[int, Field(ge=1, le=65_535)] | None = None
    port: Annotated[int, Field(ge=1, le=65_535)] | None = None  # only if it stands in
    metrics_token: SecretStr | None = None
    owner_ids: _Ids = frozenset()
    allowed_chats: _Ids = frozenset()
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The values of `.env` arrive as arguments, and the environment overrides them.
        return _Environment(settings_cls), init_settings

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, values: dict[str, Any]) -> dict[str, Any]:
        tidied = {k: unquote(v) if isinstance(v, str) else v for k, v in values.items()}
        given = {name: value for name, value in tidied.items() if value != ""}
        # Platforms set PORT unasked, so it counts only where a port is needed and none is given.
        port = given.pop("port", None)
        is_needed = given.get("webhook_url") or given.get("live_url")
        if port and is_needed and given.get("http_port") is None:
            return {"http_host": EVERY_INTERFACE, **given, "port": port, "http_port": port}
        return given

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
        if not _is_web_address(url) or not (urlsplit(url).scheme == "https" or is_loopback(url)):
            raise ValueError("write a full address that starts with https://")
        parts = urlsplit(url)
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
        """Settings that ignore the environment, with every limit lifted unless given."""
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
        """Not to the whole world just because a platform has set PORT."""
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
    values: dict[str, Any] = read_env_file(env_file, Settings.model_fields)
    try:
        return Settings(**values)
    except ValidationError as error:
        faults = " ".join(_explain(fault["loc"], fault["msg"]) for fault in error.errors())
        raise HostError(f"{faults} Settings come from .env and the environment.") from None


def demo_computer_delay() -> float:
    """The one setting that the demo takes, and only from the environment."""
    name = "computer_delay_seconds"
    text = _without_comment(os.environ.get(name.upper(), ""))
    given = unquote(text) or Settings.model_fields[name].default
    try:
        return TypeAdapter[float](_Delay).validate_python(given)
    except ValidationError as error:
        raise HostError(_explain([name], error.errors()[0]["msg"])) from None


def unquote(text: str) -> str:
    """Drops the quotes that `docker --env-file` passes on, and those that editors curl."""
    return text.strip().strip(_QUOTES).strip()


def is_loopback(url: str) -> bool:
    return bool(re.fullmatch(r"localhost|127(\.[0-9]+){3}|::1", urlsplit(url).hostname or ""))


def _without_comment(text: str) -> str:
    match = _COMMENTED.fullmatch(text)
    return match[1] if match else text


def _explain(place: Sequence[object], message: str) -> str:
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
