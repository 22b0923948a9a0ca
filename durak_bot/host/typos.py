"""Names that look like a setting and are not, which would otherwise be silently ignored."""

import difflib
import os
import re
from pathlib import Path

from durak_bot.config import ENV_FILE, Settings
from durak_bot.envfile import assigned_names

# One typo in eight letters. Any looser, and DATABASE_USER passes for DATABASE_URL.
_LIKENESS = 0.875
# Web servers' own variables, each a letter away from one of ours.
_OTHER_PROGRAMS = ("https_", "httpd_", "http2_", "http3_")
# Libraries read these from the environment, and `.env` is not copied into it.
_ENVIRONMENT_ONLY = re.compile(r"NO_PROXY|PG[A-Z]+|SSL_CERT_(FILE|DIR)")
# PORT is too short to tell a typo, and is part of many other names.
_SETTINGS = Settings.model_fields.keys() - {"port"}


def typo_warnings(env_file: Path = ENV_FILE) -> list[str]:
    places = {"the environment": list(os.environ), str(env_file): assigned_names(env_file)}
    typos = [
        f"{name} in {place} is not a setting, so it is ignored. Did you mean {meant.upper()}?"
        for place, names in places.items()
        for name in sorted(set(names))
        if (meant := _setting_meant_by(name.lower()))
    ]
    return typos + [
        f"{name} in {env_file} is ignored. {advice}"
        for name in sorted(set(assigned_names(env_file)) - os.environ.keys())
        if not _setting_meant_by(name.lower()) and (advice := _right_place_for(name.upper()))
    ]


def _right_place_for(name: str) -> str | None:
    if "PROXY" in name and name not in ("PROXY_URL", "NO_PROXY"):
        return "Name it PROXY_URL."
    return "Set it in the environment." if _ENVIRONMENT_ONLY.fullmatch(name) else None


def _setting_meant_by(name: str) -> str | None:
    if name in Settings.model_fields or name.startswith(_OTHER_PROGRAMS):
        return None
    words = re.findall(r"[^\W\d_]+|\d+", name)
    # A word or a number added to a name is not a typo: OLD_BOT_TOKEN, DATABASE_URL_2.
    if any(set(setting.split("_")) < set(words) for setting in _SETTINGS):
        return None
    by_letters = {setting.replace("_", ""): setting for setting in _SETTINGS}
    closest = difflib.get_close_matches("".join(words), by_letters, n=1, cutoff=_LIKENESS)
    return by_letters[closest[0]] if closest else None
