"""Telegram's HTML: source in, plain text and entities out."""

import re
from dataclasses import dataclass, replace

from .errors import ApiError, bad_request

ENTITY_TYPES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}

_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(lt|gt|amp|quot|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[\w.-]+))?""")
_TAG = re.compile(rf"<(/?)([A-Za-z][\w-]*)((?:{_ATTRIBUTE.pattern})*)\s*>")
_SPECIAL = re.compile("[<>&]")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
# Punctuation at the end belongs to the sentence.
_URL = re.compile(r"(?<![\w./])(?:https?://|t\.me/)\S*[\w/=-]")
_UNIX_TIME = re.compile(r"[1-9][0-9]{0,9}")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_BLANK = " \t\r\n"


@dataclass(frozen=True, slots=True)
class Entity:
    """Offsets count UTF-16 units, as Telegram's do."""

    type: str
    offset: int
    length: int
    url: str | None = None
    unix_time: int | None = None
    date_time_format: str = ""


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parse(source: str, mode: str | None = None) -> tuple[str, tuple[Entity, ...]]:
    """The text as a client shows it: without tags or outer blanks, and with commands marked."""
    if mode and mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    full, entities = _parse_html(source) if mode else (source, [])
    text = full.strip(_BLANK)
    if len(text) != len(full):
        entities = _crop(entities, len(full) - len(full.lstrip(_BLANK)), utf16_length(text))
    entities += [
        Entity("bot_command", utf16_length(text[: found.start()]), len(found[0]))
        for found in _COMMAND.finditer(text)
    ]
    return text, tuple(sorted(entities, key=lambda entity: (entity.offset, -entity.length)))


def parse_typed(source: str) -> tuple[str, tuple[Entity, ...]]:
    """What a person wrote, with its addresses marked as well as its commands."""
    text, commands = parse(source)
    urls = [
        Entity("url", utf16_length(text[: found.start()]), utf16_length(found[0]))
        for found in _URL.finditer(text)
    ]
    outside_urls = [
        command
        for command in commands
        if not any(url.offset <= command.offset < url.offset + url.length for url in urls)
    ]
    return text, tuple(sorted(urls + outside_urls, key=lambda entity: entity.offset))


def _parse_html(source: str) -> tuple[str, list[Entity]]:
    pieces: list[str] = []
    entities: list[Entity] = []
    opened: list[tuple[str, Entity]] = []
    position = units = 0
    while special := _SPECIAL.search(source, position):
        at = special.start()
        pieces.append(source[position:at])
        units += utf16_length(pieces[-1])
        if escape := _ESCAPE.match(source, at):
            pieces.append(_unescape(escape))
            units += utf16_length(pieces[-1])
            position = escape.end()
            continue
        tag = _TAG.match(source, at)
        if tag is None:
            raise _malformed(f'Character "{special[0]}" must be escaped', source, at)
        name, position = tag[2].lower(), tag.end()
        if not tag[1]:
            opened.append((name, _open(tag, units)))
        elif not opened or opened[-1][0] != name:
            raise _malformed(f'Unmatched end tag "{name}"', source, at)
        elif units > (entity := opened.pop()[1]).offset:
            entities.append(replace(entity, length=units - entity.offset))
    if opened:
        raise bad_request(
            f"can't parse entities: Can't find end tag corresponding to start tag "
            f'"{opened[-1][0]}"'
        )
    return "".join(pieces) + source[position:], entities


def _open(tag: re.Match[str], offset: int) -> Entity:
    name = tag[2].lower()
    if name not in ENTITY_TYPES:
        raise _malformed(f'Unsupported start tag "{name}"', tag.string, tag.start())
    attributes = {
        key: _ESCAPE.sub(_unescape, value.strip("\"'")) for key, value in _ATTRIBUTE.findall(tag[3])
    }
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _malformed('Tag "span" must have class "tg-spoiler"', tag.string, tag.start())
    if name == "a":
        if not attributes.get("href"):
            raise _malformed('Tag "a" must have an address', tag.string, tag.start())
        return Entity("text_link", offset, 0, attributes["href"])
    if name == "tg-time":
        unix, time_format = attributes.get("unix", ""), attributes.get("format", "")
        if not _UNIX_TIME.fullmatch(unix):
            raise _malformed(
                'Tag "tg-time" must have whole seconds in "unix"', tag.string, tag.start()
            )
        if not _TIME_FORMAT.fullmatch(time_format):
            raise _malformed("Invalid date format", tag.string, tag.start())
        return Entity("date_time", offset, 0, unix_time=int(unix), date_time_format=time_format)
    if name == "blockquote" and "expandable" in attributes:
        return Entity("expandable_blockquote", offset, 0)
    return Entity(ENTITY_TYPES[name], offset, 0)


def _unescape(escape: re.Match[str]) -> str:
    name = escape[1]
    if name in _NAMED:
        return _NAMED[name]
    code = int(name[2:], 16) if name.startswith("#x") else int(name[1:])
    if not 0 < code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        raise _malformed("Invalid character code", escape.string, escape.start())
    return chr(code)


def _crop(entities: list[Entity], start: int, length: int) -> list[Entity]:
    cropped = []
    for entity in entities:
        first = max(entity.offset - start, 0)
        last = min(entity.offset + entity.length - start, length)
        if first < last:
            cropped.append(replace(entity, offset=first, length=last - first))
    return cropped


def _malformed(reason: str, source: str, at: int) -> ApiError:
    offset = len(source[:at].encode())
    return bad_request(f"can't parse entities: {reason} at byte offset {offset}")
