"""Which messages a table should have just now, and what each shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from durak_bot.language.words import Words, words_for
from durak_bot.service.tickets import Tickets
from durak_bot.table.clock import TimeLimits, Turn
from durak_bot.table.kinds import ChallengeTable
from durak_bot.table.phases import Ended, Playing, Status, Table, deal_of
from durak_bot.table.previews import previews
from durak_bot.table.seats import Seat, Standing
from durak_bot.table.view import shared_view, table_view

from ..content import Content
from ..features import board, challenges, hand, lobby, questions
from ..live_links import LiveLinks
from ..presentation import MAIN, RESULT, SCOREBOARD, Dialog, Presentation, dialog_slot, hand_slot
from .ringing import Prompt

NUDGES_PER_GAME = 2
# An inline message's chat is not known. It gets a group's budget, under an id that no chat has.
_NO_CHAT = -(2**60)


class Role(Enum):
    LOBBY = auto()
    BOARD = auto()
    HAND = auto()
    NUDGE = auto()
    RESULT = auto()
    DIALOG = auto()
    SCOREBOARD = auto()


@dataclass(frozen=True, slots=True)
class Place:
    table: Table
    presentation: Presentation
    role: Role
    chat_id: int
    topic_id: int | None
    posting: int = 0  # raised when it takes a new message
    seat: Seat | None = None
    dialog: Dialog | None = None

    @property
    def version(self) -> int:
        return self.table.version + self.presentation.revision

    @property
    def move_count(self) -> int:
        return deal.move_count if (deal := deal_of(self.table)) else 0

    @property
    def turn(self) -> Turn | None:
        """The turn that this message tells its reader of."""
        return self.table.turn_of(self.seat) if self.role == Role.HAND and self.seat else None

    def prompt(self, limits: TimeLimits) -> Prompt | None:
        """What this message wants of its reader."""
        table, seat, turn = self.table, self.seat, self.turn
        if seat and turn:
            allowed = limits.allowed(turn.task) if table.has_clock else None
            return Prompt(seat, turn.began, turn.id, allowed, turn.clock.spent)
        rematch = table.rematch if isinstance(table, Ended) and self.role == Role.HAND else None
        if seat and rematch and seat.key in rematch.awaited:
            return Prompt(seat, rematch.since, rematch.since)
        return None

    def render(
        self,
        limits: TimeLimits,
        bot: str,
        deadline: float | None,
        tickets: Tickets,
        links: LiveLinks | None,
        reactions: Mapping[int, str],
        has_inline: bool,
    ) -> Content:
        table, seat = self.table, self.seat
        words = words_in(table, self.chat_id)
        if self.role == Role.HAND and seat:
            choosing = self.presentation.chosen_card(table, seat)
            live_url = links.in_private(table.id) if links else None
            own_view = table_view(table, limits, seat)
            return hand.hand(words, own_view, choosing, deadline, live_url, reactions)
        if dialog := self.dialog:
            view = table_view(table, limits, seat) if seat else shared_view(table, limits)
            asker = next((each for each in table.seats if each.key == dialog.asker_key), None)
            return questions.question(
                words,
                view,
                dialog.question,
                previews(table, asker),
                dialog.asker_key,
                None if seat else bot,
            )
        view = table_view(table, limits)
        if self.role == Role.NUDGE and seat:
            return board.nudge(words, view, table.position(seat), bot)
        if self.role == Role.SCOREBOARD:
            watch = links.button(words, table.id, in_private=False) if links else []
            return challenges.scoreboard(words, view, bot, table.rematch_of, watch)
        if self.role == Role.RESULT:
            return board.result(words, view)
        if self.role == Role.BOARD:
            return board.board(words, view, bot, links.in_group(table.id) if links else None)
        ticket = tickets.issue("invite", table.id) if table.takes_guests else None
        own_view = table_view(table, limits, seat) if seat else shared_view(table, limits)
        open_table = links.button(words, table.id, in_private=seat is not None) if links else []
        return lobby.lobby(
            words, own_view, bot, self.presentation.page, ticket, open_table, has_inline
        )


def words_in(table: Table, chat_id: int) -> Words:
    """For a player's own chat, or for the group."""
    if (seat := table.seat_of(chat_id)) and seat.person:
        return words_for(seat.person.speaks)
    spoken = (seat.person.speaks for seat in table.seats if seat.person)
    return words_for(table.venue.language if table.venue else next(spoken, None))


def places(table: Table, presentation: Presentation) -> dict[str, Place]:
    """By slot."""
    venue, is_dealt, wanted = table.venue, table.game is not None, {}
    if is_dealt or venue is None:
        role = Role.HAND if is_dealt else Role.LOBBY
        # The player who must move is served first.
        for seat in sorted(table.seats, key=lambda seat: table.turn_of(seat) is None):
            # Whoever is only invited to a rematch is told so on their last hand.
            if seat.person and seat.standing != Standing.INVITED:
                posting = presentation.reposts.get(slot := hand_slot(seat), 0)
                posting += _reminders(table, seat)
                wanted[slot] = Place(table, presentation, role, seat.person.id, None, posting, seat)
    wanted |= _dialogs(table, presentation)
    if _keeps_the_score(table):
        wanted[SCOREBOARD] = Place(
            table, presentation, Role.SCOREBOARD, _NO_CHAT - table.series, None
        )
    if venue is None or not table.kind.has_board:
        return wanted

    def in_group(role: Role, posting: int = 0, seat: Seat | None = None) -> Place:
        return Place(table, presentation, role, venue.group_id, venue.topic_id, posting, seat)

    if table.status == Status.FINISHED:
        wanted[RESULT] = in_group(Role.RESULT)
    if isinstance(table, Playing) and not table.pace.is_long:
        for seat, player in zip(table.seats, table.players, strict=True):
            if player.is_slow and player.slow_turns <= NUDGES_PER_GAME:
                wanted[f"nudge:{seat.key}:{player.slow_turns}"] = in_group(Role.NUDGE, seat=seat)
    # The board comes as a new message, in place of the lobby.
    posting = presentation.reposts.get(MAIN, 0) + is_dealt
    return wanted | {MAIN: in_group(Role.BOARD if is_dealt else Role.LOBBY, posting)}


def _keeps_the_score(table: Table) -> bool:
    """A series has one inline message. A game holds it until its rematch is dealt."""
    if not isinstance(table.kind, ChallengeTable):
        return False
    if isinstance(table, Ended) and table.rematch and table.rematch.is_dealt:
        return False
    return table.game is not None or table.rematch_of is None


def _reminders(table: Table, seat: Seat) -> int:
    """At a long pace, the hand itself comes again once half of a turn is gone."""
    is_reminded = isinstance(table, Playing) and table.pace.is_long
    return table.as_playing().players[table.position(seat)].slow_turns if is_reminded else 0


def _dialogs(table: Table, presentation: Presentation) -> dict[str, Place]:
    wanted = {}
    for seat in (None, *table.people):
        dialog = presentation.dialogs.get(slot := dialog_slot(seat))
        chat_id = seat.person.id if seat and seat.person else table.venue and table.venue.group_id
        if chat_id and dialog and dialog.applies_to(table):
            posting = presentation.reposts.get(slot, 0)
            wanted[slot] = Place(
                table, presentation, Role.DIALOG, chat_id, dialog.topic_id, posting, seat, dialog
            )
    return wanted
