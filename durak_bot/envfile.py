"""Reading and writing `.env`."""

import io
import json
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from .atomic_write import atomic_write
from .errors import HostError

# What may stand before a name. The shells' forms are matched so that they can be refused.
_LINE_START = r"(?im)^[^\S\n]*(?:(?:export|set)[^\S\n]+|\$env:)?"


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The non-empty values of `names` (lower case). A missing file holds none."""
    values = {}
    for key, value, (text, line), _ in parse_stream(io.StringIO(_read(path))):
        line += text.removesuffix(text.lstrip()).count("\n")  # An entry starts with blank lines.
        name, *further_lines = re.findall(rf"{_LINE_START}(\w*)", text.strip().lower())
        if any(other in names for other in further_lines):
            raise HostError(f"Line {line} of {path} opens a quote that hides a setting. Close it.")
        if name not in names:
            continue
        if value is None or further_lines or name != str(key).lower():
            # The line is not quoted: it may hold the token.
            raise HostError(f"Line {line} of {path} cannot be read. Write {name.upper()}=value.")
        if (value := value.strip()) and not value.startswith("#"):
            values[name] = value
    return values


def assigned_names(path: Path) -> list[str]:
    """Every name that the file gives a value, as it is written, ours or not."""
    return re.findall(rf"{_LINE_START}(\w[\w .-]*?) *=", _read(path))


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one value and keep every other line. Only the owner may read the result."""
    setting = f"{name}={value}"
    text, found = re.subn(rf"{_LINE_START}{name}\b.*", lambda _: setting, _read(path).rstrip())
    lines = [text] if found else [text, setting]
    try:
        with atomic_write(path) as draft:
            draft.write_text("\n".join(lines).lstrip() + "\n", "utf-8", "surrogateescape")
    except OSError as error:
        raise HostError(
            f"Cannot write {path}: {error.strerror}. Set {name} in the environment instead."
        ) from None


def _read(path: Path) -> str:
    not_text = HostError(f"{path} is not plain text, or mixes encodings. Save it again as UTF-8.")
    try:
        raw = path.read_bytes()
        codec = json.detect_encoding(raw)
        text = io.TextIOWrapper(io.BytesIO(raw), codec, "surrogateescape").read()
    except (FileNotFoundError, IsADirectoryError):  # Some call their virtual environment .env.
        return ""
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror}. Make it a readable file.") from None
    except UnicodeError:
        raise not_text from None
    if "\0" in text:  # A line that PowerShell appended in UTF-16 would otherwise be ignored.
        raise not_text
    return re.sub("[\ufeff\u200b]", "", text)  # Pasting brings these invisible characters along.
