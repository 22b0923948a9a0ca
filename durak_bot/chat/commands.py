"""What a command is. They are declared in `handlers/routes.py`."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Generic, TypeVar

from durak_bot.language.words import Words, yes_no

_Request = TypeVar("_Request")


class Listed(Flag):
    """The menus that list a command. It is answered anywhere."""

    NOWHERE = 0
    IN_GROUPS = auto()
    IN_PRIVATE = auto()
    EVERYWHERE = IN_GROUPS | IN_PRIVATE


@dataclass(frozen=True)
class Command(Generic[_Request]):
    name: str
    handler: Callable[[_Request, str], Awaitable[None]]  # given the words after the command
    listed: Listed
    aliases: tuple[str, ...] = ()


def menu(
    commands: Iterable[Command[_Request]], words: Words, in_private: bool
) -> list[tuple[str, str]]:
    """Names and descriptions."""
    here = Listed.IN_PRIVATE if in_private else Listed.IN_GROUPS
    names = [command.name for command in commands if here in command.listed]
    return [(name, words.plain(f"command-{name}", private=yes_no(in_private))) for name in names]
