"""What the features declare: their buttons, commands, links, events and jobs.

A button's data is its verb, then its fields, with colons between. Buttons live on in chats:
never change a verb or its fields, and never use a verb again.
"""

import re
from collections.abc import Awaitable, Callable
from dataclasses import fields
from enum import Flag, auto
from inspect import signature
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_type_hints

from durak_bot.language.words import Words, yes_no
from durak_bot.table.encoding import text_of, values_of
from durak_bot.table.requests import Request

# Its first parameter is the Context.
Handler = Callable[..., Awaitable[None]]
_Handler = TypeVar("_Handler", bound=Handler)
_Fields = ParamSpec("_Fields")


class Tapped(NamedTuple):
    """What a kind of button does."""

    handler: Handler
    types: tuple[object, ...]
    request: type[Request] | None  # if its fields make one
    closes: bool  # a tap may delete its message, and so uncover another
    is_open: bool  # to those whom the owner keeps out too
    is_on_hand: bool  # these are most of the bot's work, and read nothing before they act
    is_inline: bool  # it may be on an inline message


class Listed(Flag):
    """The menus that list a command. It is answered anywhere, unless it is the owner's."""

    NOWHERE = 0
    IN_GROUPS = auto()
    IN_PRIVATE = auto()
    FOR_OWNER = auto()
    EVERYWHERE = IN_GROUPS | IN_PRIVATE


class Command(NamedTuple):
    name: str
    handler: Handler  # given the words after the command
    listed: Listed
    is_open: bool


BUTTONS: dict[str, Tapped] = {}
COMMANDS: dict[str, Command] = {}  # by name and by alias
LINKS: dict[re.Pattern[str], Handler] = {}
EVENTS: dict[type, Handler] = {}
JOBS: dict[type, Handler] = {}

# Any other command comes after these.
_MENU_ORDER = (
    *("durak", "join", "deal", "hand", "games", "leave", "table", "stop", "kick", "tournament"),
    *("puzzle", "callme", "settings", "stats", "top", "rules", "help", "privacy", "forgetme"),
)


def on_tap(
    verb: str,
    *,
    closes: bool = False,
    is_open: bool = False,
    is_on_hand: bool = False,
    is_inline: bool = False,
) -> Callable[[Callable[Concatenate[Any, _Fields], Awaitable[None]]], Callable[_Fields, str]]:
    """A button of the chat's own. The handler's parameters are its fields.

    What is returned takes the same, and gives the button's data.
    """

    def declare(handler: Handler) -> Callable[..., str]:
        _add(verb, Tapped(handler, _types(handler), None, closes, is_open, is_on_hand, is_inline))
        return lambda *values: ":".join(map(text_of, (verb, *values)))

    return declare


def on_request(
    *kinds: type[Request], closes: bool = False, is_on_hand: bool = False, is_inline: bool = False
) -> Callable[[_Handler], _Handler]:
    """A button that carries one of the service's requests."""

    def declare(handler: _Handler) -> _Handler:
        for kind in kinds:
            types = tuple(field.type for field in fields(kind))
            _add(kind.verb, Tapped(handler, types, kind, closes, False, is_on_hand, is_inline))
        return handler

    return declare


def on_command(
    name: str, listed: Listed, *aliases: str, is_open: bool = False
) -> Callable[[_Handler], _Handler]:
    def declare(handler: _Handler) -> _Handler:
        COMMANDS.update(dict.fromkeys((name, *aliases), Command(name, handler, listed, is_open)))
        return handler

    return declare


def on_link(pattern: str) -> Callable[[_Handler], _Handler]:
    """For the word after /start. The handler is given the pattern's groups."""

    def declare(handler: _Handler) -> _Handler:
        LINKS[re.compile(pattern)] = handler
        return handler

    return declare


def on_event(handler: _Handler) -> _Handler:
    """For the kind of update that its second parameter is annotated with."""
    EVENTS[_types(handler)[0]] = handler
    return handler


def on_job(handler: _Handler) -> _Handler:
    """For the kind of job that its last parameter is annotated with."""
    JOBS[_types(handler)[-1]] = handler
    return handler


def parse(data: str) -> tuple[Tapped, list[Any]]:
    """With its handler's arguments. Raises ValueError for data that no button has."""
    verb, *texts = data.split(":")
    if (kind := BUTTONS.get(verb)) is None:
        raise ValueError("no button has this verb")
    values = values_of(kind.types, texts)
    return kind, [kind.request(*values)] if kind.request else values


def menu(words: Words, listed: Listed) -> list[tuple[str, str]]:
    """Names and descriptions."""
    names = [command.name for command in COMMANDS.values() if command.listed & listed]
    ordered = (name for name in dict.fromkeys((*_MENU_ORDER, *names)) if name in names)
    private = yes_no(Listed.IN_PRIVATE in listed)
    return [(name, words.plain(f"command-{name}", private=private)) for name in ordered]


def _add(verb: str, kind: Tapped) -> None:
    if BUTTONS.setdefault(verb, kind) is not kind:
        raise ValueError(f"two buttons have the verb {verb}")


def _types(handler: Handler) -> tuple[Any, ...]:
    """Of its parameters after the first."""
    hints = get_type_hints(handler)
    return tuple(hints[name] for name in list(signature(handler).parameters)[1:])
