"""Reading and writing `.env`, however an editor saved it."""

import codecs
import io
import os
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from .errors import HostError


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The non-empty values of `names` (lower case). A missing file holds none."""
    values = {}
    for binding in parse_stream(io.StringIO(_read_text(path))):
        name = (binding.key or "").lower()
        if name in names and binding.value is not None:
            values[name] = binding.value.strip().strip("“”‘’«»")
        elif _setting_named_in(binding.original.string) in names:
            # The line is not quoted: it may hold the token.
            setting = _setting_named_in(binding.original.string).upper()
            raise HostError(f"The {setting} line of {path} cannot be read. Write {setting}=value.")
    return {name: value for name, value in values.items() if value and value[0] != "#"}


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one value and keep every other line. Only the owner may read the result."""
    lines = _read_text(path).splitlines()
    places = [i for i, line in enumerate(lines) if _setting_named_in(line) == name.lower()]
    for place in places:
        lines[place] = f"{name}={value}"
    if not places:
        lines.append(f"{name}={value}")
    draft = path.with_name(f"{path.name}.new")
    try:
        with open(draft, "w", encoding="utf-8", opener=_open_private) as file:
            file.write("\n".join(lines) + "\n")
        draft.replace(path)
    except OSError as error:
        raise HostError(
            f"Cannot write {path}: {error.strerror}. Set {name} in the environment instead."
        ) from None


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _setting_named_in(line: str) -> str:
    match = re.match(r"\s*(?:(?:export|set)\s+)?(\w+)", line, re.IGNORECASE)
    return match[1].lower() if match else ""


def _read_text(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror}. Make it a readable file.") from None
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in raw:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    # A comment in a legacy code page must not stop the bot.
    text = raw.decode(encoding, errors="replace")
    return re.sub(r"\r\n?", "\n", re.sub("[\ufeff\u200b]", "", text))
