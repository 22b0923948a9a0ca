"""A person's own settings."""

from dataclasses import replace
from typing import TypedDict, Unpack

from durak_bot.table import moves
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person, Speed

from .. import locking
from ..actions import action
from ..work import Work
from . import persons


class Choices(TypedDict, total=False):
    language: str
    pictures: bool
    auto_pass: bool
    four_colours: bool
    by_suit: bool
    speed: Speed
    sound: bool
    reactions: bool
    may_be_asked: bool


@action
async def choose(
    work: Work, actor: Actor, at_table: int | None = None, **choices: Unpack[Choices]
) -> Person:
    """A choice made at a running table also shows that its player is there."""
    person = replace(await locking.lock_person(work, actor), **choices)
    if at_table is not None:
        table, _ = moves.attend(await work.table(at_table), person, work.real_time)
        await work.save(table)
    await persons.update(work, person)
    return person
