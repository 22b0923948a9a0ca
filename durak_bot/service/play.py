"""A player's taps on their hand."""

from dataclasses import dataclass, replace

from durak_bot.rules import (
    Card,
    Game,
    Move,
    Obstacle,
    Reason,
    Record,
    parse_cards,
    parse_move,
    why_illegal,
    why_unplayable,
)
from durak_bot.store import screens, tables
from durak_bot.store.people import Person
from durak_bot.store.tables import Tie
from durak_bot.tableview import Event, Standing, Status

from . import flow
from .refusal import Refusal, StaleTap
from .slots import hand_slot
from .table import Seat, Table
from .work import Work


@dataclass(frozen=True, slots=True)
class Tap:
    table: Table
    seat: Seat

    @property
    def position(self) -> int:
        return self.table.position(self.seat)


async def begin_tap(work: Work, table_id: int, tapper: Person) -> Tap:
    """Lock the table and note that the player is looking. The caller ends with `flow.advance`."""
    table = await work.table(table_id)
    seat = table.seat_of(tapper.id)
    if seat is None or seat.person is None:
        raise Refusal("not-your-table")
    if table.status != Status.PLAYING:
        raise Refusal("not-dealt" if table.is_open else "table-ended")
    if not seat.is_present:
        raise Refusal("you-left")
    language = tapper.client_language or seat.person.client_language
    seat.person = replace(seat.person, name=tapper.name, client_language=language)
    seat.tapped_at = work.now
    seat.missed_throw_ins = 0
    return Tap(table, seat)


def play(work: Work, tap: Tap, bout: int, cards_seen: int, move: Move) -> None:
    """Make the move if it is legal in that bout. Take and Pass need the table that was seen."""
    game = _game_in_bout(tap, bout)
    if not move.cards and cards_seen != len(game.table_cards):
        raise StaleTap("table-changed")
    if reason := why_illegal(game, tap.position, move):
        raise StaleTap("cap-reached" if reason == Reason.OVER_CAP else "stale")
    tap.seat.missed_turns = 0
    flow.make_move(work, tap.table, tap.seat, move, tapped=True)


def choose(tap: Tap, bout: int, card: Card) -> None:
    """The first tap of two: the card can be played in several ways."""
    if why_unplayable(_game_in_bout(tap, bout), tap.position, card):
        raise StaleTap("stale")
    tap.seat.choosing = str(card)


def explain(tap: Tap, bout: int, card: Card) -> Refusal:
    """Why a card that was shown as unplayable is so."""
    game = _game_in_bout(tap, bout)
    obstacle = why_unplayable(game, tap.position, card)
    if obstacle in (None, Obstacle.NOT_IN_HAND):
        return StaleTap("table-changed")
    attack = {"attack": game.unbeaten[0]} if game.unbeaten else {}
    return Refusal(str(obstacle).replace("_", "-"), card=card, **attack)


def come_back(work: Work, tap: Tap) -> None:
    if tap.seat.standing == Standing.AWAY:
        tap.seat.standing, tap.seat.missed_turns = Standing.SEATED, 0
        tap.table.active_at = work.play_time
        flow.note(tap.table, Event(tap.position, "back"))


async def replace_spare_hand(work: Work, tap: Tap, message_id: int) -> None:
    """If a stale tap came from another message than the player's hand, send the hand again."""
    shown = await screens.of_table(work.connection, tap.table.id)
    hand = shown.get(hand_slot(tap.table, tap.seat))
    if hand and hand.message_id != message_id:
        tap.seat.posting += 1


async def show_again(work: Work, table: Table, seat: Seat | None) -> None:
    """Have a seat's hand, or else the lobby or board, sent as a new message."""
    table.require_open()
    if seat is None or table.is_private:
        table.posting += 1
    else:
        seat.posting += 1
    await work.save(table)


async def show_hands_again(work: Work, person_id: int) -> None:
    for table in await work.tables_of(person_id, Tie.LIVE):
        # A private game's lobby becomes its hand.
        if table.status == Status.PLAYING or table.is_private:
            await show_again(work, table, table.seat_of(person_id))


async def record_of(work: Work, table: Table, person_id: int) -> Record:
    if table.seat_of(person_id) is None:
        raise Refusal("not-your-table")
    if table.status != Status.FINISHED or table.game is None:
        raise Refusal("record")
    log = await tables.move_log(work.connection, table.id)
    return Record(
        players=table.game.players,
        rules=table.game.rules,
        deck=parse_cards(table.deck),
        moves=tuple((entry.seat, parse_move(entry.move)) for entry in log),
        fools=table.game.fools,
        last_fool=table.last_fool,
    )


def _game_in_bout(tap: Tap, bout: int) -> Game:
    game = tap.table.running_game
    if tap.seat.standing == Standing.AWAY:
        raise StaleTap("you-are-away")
    if game.bout != bout:
        raise StaleTap("bout-over")
    return game
