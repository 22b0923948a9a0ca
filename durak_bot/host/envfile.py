"""Reading and writing `.env`, however an editor saved it."""

import io
import json
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from durak_bot.drafts import replacing
from durak_bot.errors import HostError


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The non-empty values of `names` (lower case). A missing file holds none."""
    values = {}
    # Line by line, so that a stray quote in another program's value cannot swallow ours.
    for number, line in enumerate(_read_lines(path), start=1):
        if (name := _setting_named_in(line)) not in names:
            continue
        binding = next(parse_stream(io.StringIO(line)))
        if (binding.key or "").lower() != name or binding.value is None:
            # The line is not quoted: it may hold the token.
            raise HostError(f"Line {number} of {path} cannot be read. Write {name.upper()}=value.")
        if (value := binding.value.strip()) and not value.startswith("#"):
            values[name] = value
    return values


def assigned_names(path: Path) -> list[str]:
    """Every name that the file gives a value, as it is written, ours or not."""
    matches = (re.match(r"\s*(?:export\s+)?(\w[\w .-]*)=", line) for line in _read_lines(path))
    return [match[1].rstrip() for match in matches if match]


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one value and keep every other line. Only the owner may read the result."""
    setting = f"{name}={value}"
    lines = [
        setting if _setting_named_in(line) == name.lower() else line for line in _read_lines(path)
    ]
    if setting not in lines:
        lines.append(setting)
    try:
        with replacing(path) as draft:
            draft.write_text("\n".join(lines) + "\n", "utf-8", "surrogateescape")
    except OSError as error:
        raise HostError(
            f"Cannot write {path}: {error.strerror}. Set {name} in the environment instead."
        ) from None


def _setting_named_in(line: str) -> str:
    match = re.match(r"\s*(?:(?:export|set)\s+|\$env:)?(\w+)", line, re.IGNORECASE)
    return match[1].lower() if match else ""


def _read_lines(path: Path) -> list[str]:
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # Some call their virtual environment .env.
        return []
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror}. Make it a readable file.") from None
    codec = json.detect_encoding(raw)
    # Escapes keep a path or a comment in a legacy code page byte for byte. UTF-16 has none.
    text = raw.decode(codec, "surrogateescape" if "utf-8" in codec else "replace")
    if "\0" in text:  # A setting on such a line would be passed over in silence.
        raise HostError(f"{path} is not plain text, or mixes encodings. Save it again as UTF-8.")
    text = re.sub("[\ufeff\u200b]", "", text)  # Pasting brings these along, unseen.
    return re.split(r"\r\n?|\n", text.rstrip()) if text else []
