"""The chat's own state for a table: how its messages stand, beyond what the table says.

It is stored as JSON under these names, so they must stay. A new field needs a default.
"""

from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from durak_bot.rules import Card, parse_card
from durak_bot.table.phases import Playing, Status, Table
from durak_bot.table.seats import Seat

LobbyPage = Literal["seats", "rules", "fine", "order"]
DialogKind = Literal["menu", "leave", "stop", "kick"]

# A table's messages are kept by slot.
MAIN = "main"  # in a group: the lobby, then the board
RESULT = "result"
SCOREBOARD = "inline"


def hand_slot(seat: Seat) -> str:
    """Without a group, it shows the lobby first."""
    return f"hand:{seat.key}"


def is_hand(slot: str) -> bool:
    return slot.startswith("hand:")


def dialog_slot(seat: Seat | None) -> str:
    """In a player's own chat, or in the group."""
    return f"dialog:{seat.key}" if seat else "dialog"


class Dialog(NamedTuple):
    """A menu or a question. It ends with the phase in which it was asked."""

    question: DialogKind
    status: Status
    asker_key: int | None
    topic_id: int | None

    def applies_to(self, table: Table) -> bool:
        holds_cards = any(seat.key == self.asker_key for seat in table.people_with_cards)
        return self.status == table.status and (holds_cards or self.question != "leave")


class ChosenCard(NamedTuple):
    """A card that awaits a second tap. It lapses with the bout, or with its holder's next move."""

    card: str
    bout: int
    hand_size: int
    trumps_shown: int = 0  # a move that leaves the hand as it is

    @classmethod
    def at(cls, table: Playing, seat: Seat, card: str) -> "ChosenCard":
        game, hand = table.game, table.game.hands[table.position(seat)]
        return cls(card, game.bout, len(hand), len(hand & game.shown_trumps))


class Presentation(BaseModel, frozen=True):
    revision: int = 0
    page: LobbyPage = "seats"
    reposts: dict[str, int] = {}  # by slot: how often a new message was asked for
    choices: dict[int, ChosenCard] = {}  # by seat key
    dialogs: dict[str, Dialog] = {}  # by slot

    def chosen_card(self, table: Table, seat: Seat) -> Card | None:
        choice = self.choices.get(seat.key)
        if (
            choice
            and isinstance(table, Playing)
            and choice == ChosenCard.at(table, seat, choice.card)
        ):
            return parse_card(choice.card)
        return None

    def on_page(self, page: LobbyPage) -> Self:
        return self.model_copy(update={"page": page})

    def reposting(self, slot: str) -> Self:
        reposts = self.reposts | {slot: self.reposts.get(slot, 0) + 1}
        return self.model_copy(update={"reposts": reposts})

    def choosing(self, seat: Seat, choice: ChosenCard | None) -> Self:
        others = {key: other for key, other in self.choices.items() if key != seat.key}
        return self.model_copy(update={"choices": others | ({seat.key: choice} if choice else {})})

    def asking(self, slot: str, dialog: Dialog | None, anew: bool = False) -> Self:
        others = {key: other for key, other in self.dialogs.items() if key != slot}
        edited = self.model_copy(update={"dialogs": others | ({slot: dialog} if dialog else {})})
        return edited.reposting(slot) if anew else edited

    def without_questions(self, question: DialogKind) -> Self:
        others = {slot: d for slot, d in self.dialogs.items() if d.question != question}
        return self.model_copy(update={"dialogs": others})

    def revised(self) -> Self:
        return self.model_copy(update={"revision": self.revision + 1})
