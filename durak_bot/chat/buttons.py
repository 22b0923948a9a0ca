"""What each button asks for. Its data is its verb, then its fields, with colons between.

Buttons live on in chats: never change a verb or its fields, and never use a verb again.
"""

import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, Literal, dataclass_transform, get_args

from durak_bot.computer import Level
from durak_bot.rules import Card, Move, parse_card, parse_move

Page = Literal["seats", "rules", "fine", "order"]
TableTool = Literal["show", "hand", "leave", "stop", "kick"]
Question = Literal["menu", "leave", "stop", "kick"]
TopPage = Literal["fools", "rating", "month"]
SETTINGS_MESSAGE = 0  # in place of a table's id

# The form of each type of field, and how it is read. A Literal is one of its words.
_FORMS: dict[object, tuple[str, Any]] = {
    int: ("[0-9]{1,15}", int),
    bool: ("[01]", "1".__eq__),
    str: ("[a-z0-9_-]+", str),
    Card: ("[A-Za-z0-9 ]+", parse_card),
    Move: ("[A-Za-z0-9 ]+", parse_move),
}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class ButtonData:
    verb: ClassVar[str]
    closes: ClassVar[bool]  # a tap may delete its message, and so uncover another

    def __init_subclass__(cls, verb: str, closes: bool = False) -> None:
        cls.verb, cls.closes = verb, closes
        dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        values = (int(v) if isinstance(v, bool) else v for v in vars(self).values())
        return ":".join(map(str, (self.verb, *values)))


def parse(data: str) -> ButtonData:
    """Raises ValueError for data that no button has: a client can send anything."""
    verb, *texts = data.split(":")
    if (kind := kinds().get(verb)) is None:
        raise ValueError("no button has this verb")
    return kind(*(_read(f.type, text) for f, text in zip(fields(kind), texts, strict=True)))


@cache
def kinds() -> dict[str, type[ButtonData]]:
    return {kind.verb: kind for kind in ButtonData.__subclasses__()}


def _read(field_type: object, text: str) -> object:
    form, read = _FORMS.get(field_type) or ("|".join(get_args(field_type)), str)
    if not re.fullmatch(form, text):
        raise ValueError("a field is not of its form")
    return read(text)


# A hand


class Play(ButtonData, verb="m"):
    table_id: int
    bout: int
    cards_seen: int
    move: Move


class Choose(ButtonData, verb="c"):
    table_id: int
    bout: int
    card: Card


class CancelChoice(ButtonData, verb="cancel"):
    table_id: int


class Explain(ButtonData, verb="w"):
    table_id: int
    bout: int
    card: Card


class Placeholder(ButtonData, verb="inert"):
    table_id: int


class PassAhead(ButtonData, verb="ahead"):
    table_id: int
    bout: int
    is_on: bool


class ComeBack(ButtonData, verb="back"):
    table_id: int


class ShowPicture(ButtonData, verb="picture"):
    table_id: int
    is_on: bool


class AskHint(ButtonData, verb="hint"):
    table_id: int


class Rematch(ButtonData, verb="rematch"):
    table_id: int


# A finished game


class OpenReplay(ButtonData, verb="replay"):
    table_id: int


class ShowBout(ButtonData, verb="bout"):
    table_id: int
    number: int


class AskReview(ButtonData, verb="review"):
    table_id: int


class ShowMistake(ButtonData, verb="mistake"):
    table_id: int
    place: int


class SendRecord(ButtonData, verb="record"):
    table_id: int


# A lobby


class NewTable(ButtonData, verb="new"):
    pass


class Join(ButtonData, verb="join"):
    table_id: int


class LeaveLobby(ButtonData, verb="leave"):
    table_id: int


class AddComputer(ButtonData, verb="computer"):
    table_id: int


class SetLevel(ButtonData, verb="level"):
    table_id: int
    key: int
    level: Level


class RemoveComputer(ButtonData, verb="unseat"):
    table_id: int
    key: int


class SwapSeats(ButtonData, verb="swap"):
    table_id: int
    key: int
    above_key: int


class TurnPage(ButtonData, verb="page"):
    table_id: int  # or SETTINGS_MESSAGE
    page: Page


class SetRule(ButtonData, verb="rule"):
    table_id: int  # or SETTINGS_MESSAGE
    name: str
    value: str


class Deal(ButtonData, verb="deal"):
    table_id: int
    without_unconfirmed: bool


# Without a group


class PlayFriend(ButtonData, verb="friend"):
    pass


class FindOpponent(ButtonData, verb="find"):
    pass


class Seek(ButtonData, verb="seek", closes=True):
    game: Literal["classic", "transfer"]


class PlayComputer(ButtonData, verb="instead"):
    table_id: int


# Calls


class CallMe(ButtonData, verb="call"):
    when: Literal["on", "next", "always", "never"]


class CallMeFrom(ButtonData, verb="callfrom"):
    group_number: int  # its id without the minus
    when: Literal["next", "never"]


class StrikeOffGroup(ButtonData, verb="strike"):
    group_number: int


class AnswerCall(ButtonData, verb="answer", closes=True):
    table_id: int


# A tournament


class NewTournament(ButtonData, verb="tournament"):
    pass


class Enter(ButtonData, verb="enter"):
    tournament_id: int


class Withdraw(ButtonData, verb="withdraw"):
    tournament_id: int


class SetRounds(ButtonData, verb="rounds"):
    tournament_id: int
    rounds: int


class SetWait(ButtonData, verb="wait"):
    tournament_id: int
    seconds: int


class StartTournament(ButtonData, verb="start"):
    tournament_id: int


class AskToEnd(ButtonData, verb="askend"):
    tournament_id: int


class EndTournament(ButtonData, verb="end", closes=True):
    tournament_id: int


# Dialogs


class OpenMenu(ButtonData, verb="menu"):
    table_id: int


class UseTool(ButtonData, verb="pick", closes=True):
    table_id: int
    tool: TableTool


class Ask(ButtonData, verb="ask", closes=True):
    table_id: int
    question: Question


class CloseQuestion(ButtonData, verb="close", closes=True):
    table_id: int


class GiveUp(ButtonData, verb="giveup", closes=True):
    table_id: int
    key: int


class Kick(ButtonData, verb="kick", closes=True):
    table_id: int
    key: int


class Stop(ButtonData, verb="stop", closes=True):
    table_id: int


class KeepPlaying(ButtonData, verb="keep", closes=True):
    table_id: int


class SetLanguage(ButtonData, verb="language"):
    code: str


class Prefer(ButtonData, verb="prefer"):
    name: Literal["pictures", "auto_pass"]
    is_on: bool


class Restrict(ButtonData, verb="restrict"):
    right: Literal["open", "change"]
    is_on: bool


class HowToPlay(ButtonData, verb="learn"):
    pass


class Lesson(ButtonData, verb="lesson"):
    number: int


class ShowTop(ButtonData, verb="top"):
    page: TopPage


class Forget(ButtonData, verb="forget"):
    pass


class Welcome(ButtonData, verb="welcome"):
    pass


class Dismiss(ButtonData, verb="dismiss", closes=True):
    pass
