"""Taps on a hand."""

from collections.abc import Callable
from typing import TypeVar

from durak_bot.rules import Card
from durak_bot.service.actions import Action
from durak_bot.service.playing import moves
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Refusal, StaleMove

from .. import buttons
from ..presentation import ChosenCard
from .request import Request

_T = TypeVar("_T")


async def play(request: Request, tap: buttons.Play) -> None:
    def note_move(_table: Table) -> None:
        request.made_move = True

    move = moves.play(request.actor, tap.table_id, tap.bout, tap.cards_seen, tap.move)
    await _perform(request, tap.table_id, move, note_move)


async def choose(request: Request, tap: buttons.Choose) -> None:
    pick = moves.pick_up(request.actor, tap.table_id, tap.bout, tap.card)
    await _perform(request, tap.table_id, pick, lambda table: _hold(request, table, tap.card))


async def cancel(request: Request, tap: buttons.CancelChoice) -> None:
    attend = moves.attend(request.actor, tap.table_id)
    await request.perform(attend, lambda table: _hold(request, table, None))


async def explain(request: Request, tap: buttons.Explain) -> None:
    await _perform(
        request, tap.table_id, moves.explain(request.actor, tap.table_id, tap.bout, tap.card)
    )


async def placeholder(request: Request, tap: buttons.Placeholder) -> None:
    attend = moves.attend(request.actor, tap.table_id)
    await request.perform(attend, lambda _: request.say("placeholder"))


async def pass_ahead(request: Request, tap: buttons.PassAhead) -> None:
    decide = moves.pass_ahead(request.actor, tap.table_id, tap.bout, tap.is_on)
    await _perform(request, tap.table_id, decide)


async def come_back(request: Request, tap: buttons.ComeBack) -> None:
    await request.perform(moves.come_back(request.actor, tap.table_id))


async def _perform(
    request: Request, table_id: int, action: Action[_T], then: Callable[[_T], None] | None = None
) -> None:
    def refuse(refusal: Refusal) -> None:
        request.refuse(refusal)
        if isinstance(refusal, StaleMove) and request.is_private and request.update.message_id:
            request.orders.replace_if_spare(table_id, request.chat.id, request.update.message_id)

    await request.perform(action, then, refuse)


def _hold(request: Request, table: Playing, card: Card | None) -> None:
    if seat := request.actor.seat_at(table):
        choice = ChosenCard.at(table, seat, str(card)) if card else None
        request.orders.present(table.id, lambda shown: shown.choosing(seat, choice))
