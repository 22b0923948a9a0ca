"""Validated settings, from the environment and `.env`."""

import hashlib
import hmac
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from .envfile import read_env_file
from .errors import HostError

ENV_FILE = Path(".env")
TOKEN_PATTERN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")

_Seconds = Annotated[float, Field(gt=0, le=86_400, allow_inf_nan=False)]
_Rate = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True, hide_input_in_errors=True)

    bot_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///durak.db")
    bot_api_url: str = "https://api.telegram.org"
    turn_seconds: _Seconds = 60
    throw_in_seconds: _Seconds = 20
    computer_delay_seconds: Annotated[float, Field(ge=0, le=60, allow_inf_nan=False)] = 1.5
    limit_chat_per_second: _Rate = 1
    limit_group_per_minute: _Rate = 20
    limit_overall_per_second: _Rate = 30
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    http_host: str = "127.0.0.1"
    http_port: Annotated[int, Field(ge=1, le=65_535)] | None = None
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
        return env_settings, init_settings

    @field_validator("*", mode="before")
    @classmethod
    def _trim(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, value: str) -> str:
        return value.upper()

    @field_validator("bot_token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not TOKEN_PATTERN.fullmatch(token.get_secret_value()):
            raise ValueError("copy the whole token from @BotFather: digits, a colon, then letters")
        return token

    @field_validator("bot_api_url", "webhook_url")
    @classmethod
    def _check_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError("write a full address that starts with https:// or http://")
        return url

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
            raise ValueError("use up to 256 of A-Z, a-z, 0-9, _ and -")
        return secret

    @model_validator(mode="after")
    def _check_webhook_port(self) -> Self:
        if self.webhook_url and self.http_port is None:
            raise ValueError("WEBHOOK_URL needs HTTP_PORT, the local port that updates arrive on")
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
        return self.bot_token.get_secret_value()

    @property
    def webhook_key(self) -> str:
        """The secret that Telegram must send with each update. All workers derive the same."""
        if self.webhook_secret:
            return self.webhook_secret.get_secret_value()
        return hmac.new(self.token.encode(), b"webhook", hashlib.sha256).hexdigest()


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    values: dict[str, Any] = read_env_file(env_file, Settings.model_fields)
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        advice = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        subject = f"{str(fault['loc'][0]).upper()} is not valid: " if fault["loc"] else ""
        raise HostError(f"{subject}{advice}. Set it in .env or the environment.") from None
