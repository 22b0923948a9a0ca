"""An update, cut down to what its handler needs. Chatter and hands are never kept.

These wait in the inbox as JSON, so their names must stay. A new field needs a default.
"""

import json
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from durak_bot.table.seats import Person

BotStanding = Literal["left", "limited", "member"]


@dataclass(frozen=True, kw_only=True)
class Incoming:
    kind: ClassVar[str]

    update_id: int
    chat_id: int
    title: str = ""
    topic_id: int | None = None
    message_id: int | None = None
    sender_id: int = 0
    sender_name: str = ""
    sender_language: str | None = None

    @property
    def sender(self) -> Person:
        return Person(self.sender_id, self.sender_name, self.sender_language)

    @property
    def is_private(self) -> bool:
        return self.chat_id == self.sender_id

    def encode(self) -> str:
        return json.dumps({"kind": self.kind, **vars(self)})


@dataclass(frozen=True, kw_only=True)
class Tap(Incoming):
    kind = "tap"

    query_id: str
    data: str
    # Whether the tapped message holds this button. None if Telegram does not tell.
    is_offered: bool | None = None
    screen: str = ""  # a checksum of what the message showed
    drawn_at: int = 0  # when it was sent or last edited
    inline_id: str | None = None  # if the message is an inline one, whose chat is not known


@dataclass(frozen=True, kw_only=True)
class Query(Incoming):
    """What somebody is typing after the bot's name. It is answered at once, and never stored."""

    kind = "query"

    query_id: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Said(Incoming):
    kind = "said"

    command: str | None  # None for anything else that is addressed to the bot
    words: str = ""
    sent_as: int | None = None  # the group or channel that stands in for the sender
    replied_id: int | None = None  # the person whose message it answers
    replied_name: str = ""


@dataclass(frozen=True, kw_only=True)
class BotAdded(Incoming):
    kind = "bot-added"


@dataclass(frozen=True, kw_only=True)
class WritingAllowed(Incoming):
    kind = "writing-allowed"


@dataclass(frozen=True, kw_only=True)
class BotStandingChanged(Incoming):
    kind = "bot-standing"

    before: BotStanding
    now: BotStanding


@dataclass(frozen=True, kw_only=True)
class MemberLeft(Incoming):
    kind = "member-left"

    member_id: int


@dataclass(frozen=True, kw_only=True)
class Upgraded(Incoming):
    kind = "upgraded"

    old_id: int
    new_id: int


def from_fields(kind: str, **fields: Any) -> Incoming:
    try:
        return {known.kind: known for known in Incoming.__subclasses__()}[kind](**fields)
    except (KeyError, TypeError):
        raise ValueError("not a stored update") from None
