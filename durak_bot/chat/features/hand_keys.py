"""The keyboard under a hand, and its taps.

A chat holds a keyboard by its bottom edge. So whatever comes and goes stands above the cards,
and only the player's own move shifts one.
"""

import math
import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from durak_bot.language.words import Words, yes_no
from durak_bot.rules import PASS, TAKE, Card, Move, MoveKind, View
from durak_bot.service.people import choices
from durak_bot.service.playing import moves
from durak_bot.table.phases import Playing
from durak_bot.table.refusals import StaleMove
from durak_bot.table.requests import (
    AskHint,
    ComeBack,
    Explain,
    HandRequest,
    PassAhead,
    PickUp,
    Play,
)
from durak_bot.table.view import TableView

from ..content import LABEL_ROOM, Button, Row, Style, button, fitted, keyboard
from ..context import Context
from ..presentation import ChosenCard
from ..registry import on_request, on_tap
from .questions import open_menu

PLAYABLE_MARK = "✓ "
MOST_SETS = 3


class HandKeys:
    def __init__(self, words: Words, table: TableView, game: View, choosing: Card | None) -> None:
        self._words = words
        self._table = table
        self._game = game
        self._choosing = choosing

    def rows(self, is_away: bool, open_table: Sequence[Button]) -> tuple[Row, ...]:
        words, table = self._words, self._table
        picture = words.plain("show-picture", shown=yes_no(table.pictures))
        tools = [
            button(picture, show_picture(table.id, not table.pictures)),
            *open_table,
            button(words.plain("menu"), open_menu(table.id)),
        ]
        if is_away:
            back = button(words.plain("im-back"), ComeBack(table.id), style="primary")
            return keyboard([back], *self._grid(self._unplayable), tools)
        if self._choosing and (ways := self._ways_to_play(self._choosing)):
            options = fitted(map(self._choice, ways), 3)
            cancel = button(words.plain("cancel"), cancel_choice(table.id))
            return keyboard(*options, *self._grid(self._set_aside), [cancel, *open_table])
        sets = self._largest_sets()
        set_keys = [self._set(move, LABEL_ROOM[len(sets)]) for move in sets]
        return keyboard(self._other_moves(), set_keys, *self._grid(self._card), tools)

    def _grid(self, key_for: Callable[[Card], Button]) -> list[Sequence[Button]]:
        """Rows of even length."""
        cards = self._game.hand
        rows = math.ceil(len(cards) / (4 if len(cards) <= 12 else 5))
        edges = [math.ceil(len(cards) * row / rows) for row in range(rows)]
        return [list(map(key_for, cards[a:b])) for a, b in pairwise([*edges, len(cards)])]

    def _ways_to_play(self, card: Card) -> list[Move]:
        return [move for move in self._table.moves if (move.played or move.cards) == (card,)]

    def _card(self, card: Card) -> Button:
        ways = self._ways_to_play(card)
        if not ways:
            return self._unplayable(card)
        label = _playable(self._words.card(card))
        if len(ways) == 1:
            return self._move(label, ways[0])
        return button(label, PickUp(self._table.id, self._game.bout, card), style="success")

    def _unplayable(self, card: Card) -> Button:
        return button(self._words.card(card), Explain(self._table.id, self._game.bout, card))

    def _set_aside(self, card: Card) -> Button:
        """While a choice is open, the hand only closes it."""
        label = self._words.card(card)
        is_chosen = card == self._choosing
        return button(f"[{label}]" if is_chosen else label, cancel_choice(self._table.id))

    def _choice(self, move: Move) -> Button:
        if move.kind == MoveKind.BEAT:
            label = self._words.plain("choice-beat", attack=move.cards[0])
        else:
            key = "choice-show" if move.kind == MoveKind.SHOW else "choice-transfer"
            label = self._words.plain(key, cards=self._words.cards(move.cards))
        return self._move(_playable(label), move)

    def _largest_sets(self) -> list[Move]:
        """For the lowest ranks, the largest legal set, without the trump if one card must go."""
        trump = self._game.trump
        sets = [move for move in self._table.moves if len(move.played) > 1]
        return [
            min(same, key=lambda m: (-len(m.cards), any(c.suit == trump for c in m.cards)))
            for _, same in groupby(sets, key=lambda move: move.cards[0].rank)
        ][:MOST_SETS]

    def _set(self, move: Move, room: int) -> Button:
        words = self._words
        label = words.cards(move.cards)
        if len(PLAYABLE_MARK + label) > room:
            label = f"{words.rank(move.cards[0].rank)} ×{len(move.cards)}"
        if move.kind == MoveKind.TRANSFER:
            label = words.plain("choice-transfer", cards=label)
        return self._move(_playable(label), move)

    def _other_moves(self) -> list[Button]:
        words, table, game, keys = self._words, self._table, self._game, []
        if TAKE in table.moves:
            keys.append(
                self._move(words.plain("take", count=len(game.table_cards)), TAKE, "danger")
            )
        elif PASS in table.moves:
            keys.append(
                self._move(words.plain("pass", taking=yes_no(game.taking)), PASS, "primary")
            )
        elif (is_on := table.passes_ahead) is not None:
            toggle = PassAhead(table.id, game.bout, not is_on)
            keys.append(button(words.plain("pass-ahead", on=yes_no(is_on)), toggle))
        if table.offers(AskHint):
            keys.append(button(words.plain("hint"), AskHint(table.id)))
        return keys

    def _move(self, label: str, move: Move, style: Style = "success") -> Button:
        seen = len(self._game.table_cards)
        return button(label, Play(self._table.id, self._game.bout, seen, move), style=style)


@on_request(Play, PickUp, Explain, PassAhead, ComeBack, is_on_hand=True)
async def play(ctx: Context, asked: HandRequest | ComeBack) -> None:
    try:
        table = await ctx.submit(asked)
    except StaleMove:
        if ctx.is_private and ctx.update.message_id:
            ctx.orders.replace_if_spare(asked.table_id, ctx.chat.id, ctx.update.message_id)
        raise
    ctx.made_move = isinstance(asked, Play)
    if isinstance(asked, PickUp):
        _hold(ctx, table.as_playing(), asked.card)


@on_tap("cancel", is_on_hand=True)
async def cancel_choice(ctx: Context, table_id: int) -> None:
    _hold(ctx, await ctx.perform(moves.attend(ctx.actor, table_id)), None)


@on_tap("picture", closes=True)
async def show_picture(ctx: Context, table_id: int, is_on: bool) -> None:
    await ctx.perform(choices.choose(ctx.actor, table_id, pictures=is_on))
    ctx.close_panel("settings")


def _playable(label: str) -> str:
    """As emoji, the black suits are dim on green. As letters, they take the label's white."""
    return PLAYABLE_MARK + re.sub("(?<=[♠♣])\ufe0f", "\ufe0e", label)


def _hold(ctx: Context, table: Playing, card: Card | None) -> None:
    if seat := ctx.actor.seat_at(table):
        choice = ChosenCard.at(table, seat, str(card)) if card else None
        ctx.orders.present(table.id, lambda shown: shown.choosing(seat, choice))
