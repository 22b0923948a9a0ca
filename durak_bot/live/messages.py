"""What a page may say. `static/protocol.js` describes what it is told."""

from typing import Annotated, Literal

from aiohttp import WSMsgType, web
from pydantic import BaseModel, Field, PlainValidator, TypeAdapter

from durak_bot.rules import Card, Move, parse_card, parse_move
from durak_bot.table.refusals import Refusal

from .causes import LiveCause

Emoji = Literal["👍", "😂", "😮", "😢", "🤝"]
_Number = Annotated[int, Field(ge=0, lt=10**15)]


class Hello(BaseModel):
    """The first message, and only that."""

    type: Literal["hello"]
    init_data: str = Field(repr=False)
    ticket: str | None = None
    language: str | None = None  # for a refusal, before anybody is known


class Look(BaseModel):
    """The page is visible, and has drawn this frame."""

    type: Literal["look"]
    frame: _Number


class Hide(BaseModel):
    type: Literal["hide"]


class Request(BaseModel):
    """It gets one answer. Sent again with the same id, it is not carried out again."""

    id: str = Field(pattern="^[A-Za-z0-9-]{1,40}$")


class ListTables(Request):
    type: Literal["tables"]


class Open(Request):
    type: Literal["open"]
    ticket: str


class AtTable(Request):
    table: _Number


class Play(AtTable):
    type: Literal["play"]
    bout: _Number
    cards_seen: _Number
    move: Annotated[Move, PlainValidator(lambda text: parse_move(str(text)))]


class Explain(AtTable):
    type: Literal["explain"]
    bout: _Number
    card: Annotated[Card, PlainValidator(lambda text: parse_card(str(text)))]


class PassAhead(AtTable):
    type: Literal["pass_ahead"]
    bout: _Number
    is_on: bool


class React(AtTable):
    type: Literal["react"]
    emoji: Emoji


class Press(AtTable):
    """A button that needs no more than its table."""

    type: Literal["back", "give_up", "stop", "keep", "rematch", "deal", "hint", "replay", "review"]


Message = Hello | Look | Hide | ListTables | Open | Play | Explain | PassAhead | React | Press
_ADAPTER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


async def receive(socket: web.WebSocketResponse) -> Message:
    frame = await socket.receive()
    if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
        raise ConnectionResetError
    try:
        return _ADAPTER.validate_json(frame.data)
    except ValueError:
        # The error may quote init data, and so goes no further.
        raise Refusal(LiveCause.MALFORMED) from None
