"""What a page may say. `static/protocol.js` describes what it is told."""

from dataclasses import fields
from functools import cache
from typing import Annotated, Any, Literal, get_args

from aiohttp import WSMsgType, web
from pydantic import BaseModel, BeforeValidator, Field, InstanceOf, model_validator
from pydantic_core import from_json

from durak_bot.coach.exercises import UNTRIED
from durak_bot.rules import Move
from durak_bot.table.encoding import text_of, values_of
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import (
    BY_VERB,
    Explain,
    PassAhead,
    Play,
    Request,
    StartRequest,
    TableRequest,
)
from durak_bot.table.seats import Speed
from durak_bot.tournament.requests import TournamentRequest

from .causes import LiveCause

_Number = Annotated[int, Field(ge=0, lt=10**15)]


def _read_move(text: object) -> Any:
    return values_of([Move], [text_of(text)])[0]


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


class Touch(BaseModel):
    """Somebody is really there."""

    type: Literal["touch"]


class Hide(BaseModel):
    type: Literal["hide"]


class PageRequest(BaseModel):
    """It gets one answer. Sent again with the same id, it is not carried out again."""

    id: str = Field(pattern="^[A-Za-z0-9-]{1,40}$")


class ListTables(PageRequest):
    type: Literal["tables"]


class Open(PageRequest):
    type: Literal["open"]
    ticket: str


class Accept(PageRequest):
    """An invitation, by the word of its link."""

    type: Literal["accept"]
    ticket: str


class GoHome(PageRequest):
    type: Literal["home"]


class AskProfile(PageRequest):
    type: Literal["me"]


class AskPastGames(PageRequest):
    type: Literal["past"]
    below: _Number | None = None


class AskRecord(PageRequest):
    """Against a seat of the page's table."""

    type: Literal["record"]
    seat: _Number


class AskFriends(PageRequest):
    type: Literal["friends"]


class AskFairDeal(PageRequest):
    """Of the page's table."""

    type: Literal["fair"]


class Practise(PageRequest):
    """A puzzle or a mistake, as an attempt has left it. With a move, or `show`, it goes on."""

    type: Literal["practise"]
    subject: str = Field(max_length=30)
    attempt: str = Field(UNTRIED, max_length=80)
    move: Annotated[InstanceOf[Move], BeforeValidator(_read_move)] | None = None
    show: bool = False


class Choose(PageRequest):
    type: Literal["choose"]
    four_colours: bool | None = None
    by_suit: bool | None = None
    speed: Speed | None = None
    sound: bool | None = None
    reactions: bool | None = None
    auto_pass: bool | None = None
    may_be_asked: bool | None = None


class Foresee(PageRequest):
    """What giving up or stopping would come to, at the page's table."""

    type: Literal["foresee"]


class Submit(PageRequest):
    """One of the service's requests: its verb as the `type`, and its fields by name."""

    request: InstanceOf[TableRequest] | InstanceOf[StartRequest] | InstanceOf[TournamentRequest]

    @model_validator(mode="before")
    @classmethod
    def _read(cls, message: Any) -> Any:
        try:
            kind, names, types = _request_named(message["type"])
            values = values_of(types, [text_of(message[name]) for name in names])
            return {"id": message["id"], "request": kind(*values)}
        except (KeyError, TypeError):
            raise ValueError("not a request") from None


@cache
def _request_named(verb: str) -> tuple[type[Request], list[str], list[object]]:
    """With the names and types of its fields."""
    own = fields(kind := _SPELT_OUT.get(verb) or BY_VERB[verb])
    return kind, [field.name.removesuffix("_id") for field in own], [field.type for field in own]


_SPELT_OUT: dict[str, type[Request]] = {"play": Play, "explain": Explain, "pass_ahead": PassAhead}
Message = (
    Look
    | Touch
    | Hello
    | Hide
    | ListTables
    | Open
    | Accept
    | GoHome
    | AskProfile
    | AskPastGames
    | AskRecord
    | AskFriends
    | AskFairDeal
    | Practise
    | Choose
    | Foresee
    | Submit
)
_BY_TYPE: dict[str, type[Message]] = {
    get_args(kind.model_fields["type"].annotation)[0]: kind for kind in get_args(Message)[:-1]
}


async def receive(socket: web.WebSocketResponse) -> Message:
    frame = await socket.receive()
    if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
        raise ConnectionResetError
    try:
        message = from_json(frame.data)
        return _BY_TYPE.get(message["type"], Submit).model_validate(message)
    except (ValueError, TypeError, KeyError):
        # The error may quote init data, and so goes no further.
        raise Refusal(LiveCause.MALFORMED) from None
