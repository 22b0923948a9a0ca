"""The keyboard under a hand, and its taps. Within a bout it keeps its shape, so no card moves."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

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

from ..content import LABEL_ROOM, Button, Row, Style, button, fitted, in_rows, keyboard
from ..context import Context
from ..presentation import ChosenCard
from ..registry import on_request, on_tap
from .questions import open_menu

PLAYABLE_MARK = "✓ "
PLACEHOLDER = "·"
MOST_SETS = 3


class HandKeys:
    def __init__(self, words: Words, table: TableView, game: View, choosing: Card | None) -> None:
        self._words = words
        self._table = table
        self._game = game
        self._choosing = choosing
        self._gap = button(PLACEHOLDER, placeholder(table.id))
        self._slots = sorted((*game.hand, *self._played()), key=lambda card: card.cost(game.trump))

    def rows(self, is_away: bool, open_table: Sequence[Button]) -> tuple[Row, ...]:
        words, table, game = self._words, self._table, self._game
        picture = words.plain("show-picture", shown=yes_no(table.pictures))
        tools = [
            button(picture, show_picture(table.id, not table.pictures)),
            *([button(words.plain("hint"), AskHint(table.id))] if table.is_solo else []),
            *open_table,
            button(words.plain("menu"), open_menu(table.id)),
        ]
        tool_rows = in_rows(tools, 2 if len(tools) > 3 else 3)
        back = button(words.plain("im-back"), ComeBack(table.id), style="primary")
        if game.seat in game.out:
            return keyboard([back] if is_away else [], *tool_rows)
        if is_away:
            return keyboard(*self._grid(self._unplayable), self._sets([]), [back], *tool_rows)
        if self._choosing and (ways := self._ways_to_play(self._choosing)):
            options = fitted(map(self._choice, ways), 3)
            cancel = button(words.plain("cancel"), cancel_choice(table.id))
            last_row = [cancel, *open_table]
            return keyboard(*self._grid(self._set_aside), self._sets([]), *options, last_row)
        sets = self._sets(self._largest_sets())
        return keyboard(*self._grid(self._card), sets, self._take_and_pass(), *tool_rows)

    def _played(self) -> list[Card]:
        """The cards that this seat has put on the table in this bout."""
        game = self._game
        attacks = zip(game.table, self._table.authors, strict=False)
        played = [pair.attack for pair, author in attacks if author == game.seat]
        if game.seat == game.defender:
            played += [pair.defence for pair in game.table if pair.defence]
        return played

    def _grid(self, key_for: Callable[[Card], Button]) -> list[Sequence[Button]]:
        keys = [key_for(card) if card in self._game.hand else self._gap for card in self._slots]
        return in_rows(keys, 4 if len(keys) <= 8 else 5)

    def _ways_to_play(self, card: Card) -> list[Move]:
        return [move for move in self._table.moves if (move.played or move.cards) == (card,)]

    def _card(self, card: Card) -> Button:
        ways = self._ways_to_play(card)
        if not ways:
            return self._unplayable(card)
        label = PLAYABLE_MARK + self._words.card(card)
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
        return self._move(PLAYABLE_MARK + label, move)

    def _largest_sets(self) -> list[Move]:
        """For the lowest ranks, the largest legal set, without the trump if one card must go."""
        trump = self._game.trump
        sets = [move for move in self._table.moves if len(move.played) > 1]
        return [
            min(same, key=lambda m: (-len(m.cards), any(c.suit == trump for c in m.cards)))
            for _, same in groupby(sets, key=lambda move: move.cards[0].rank)
        ][:MOST_SETS]

    def _sets(self, sets: list[Move]) -> list[Button]:
        """The row is there for the whole bout if a set could be played at any point in it."""
        if sets:
            return [self._set(move, LABEL_ROOM[len(sets)]) for move in sets]
        game = self._game
        has_pair = max(Counter(card.rank for card in self._slots).values(), default=0) > 1
        defends = game.seat is not None and game.rules.side(game.seat) == game.rules.side(
            game.defender
        )
        return [self._gap] if has_pair and (game.rules.transfer or not defends) else []

    def _set(self, move: Move, room: int) -> Button:
        words = self._words
        label = words.cards(move.cards)
        if len(PLAYABLE_MARK + label) > room:
            label = f"{words.rank(move.cards[0].rank)} ×{len(move.cards)}"
        if move.kind == MoveKind.TRANSFER:
            label = words.plain("choice-transfer", cards=label)
        return self._move(PLAYABLE_MARK + label, move)

    def _take_and_pass(self) -> list[Button]:
        """Each keeps its slot, so that one never lands under a thumb aimed at the other."""
        words, game = self._words, self._game
        take = pass_ = self._gap
        if TAKE in self._table.moves:
            take = self._move(words.plain("take", count=len(game.table_cards)), TAKE, "danger")
        if PASS in self._table.moves:
            pass_ = self._move(words.plain("pass", taking=yes_no(game.taking)), PASS, "primary")
        elif (is_on := self._table.passes_ahead) is not None:
            toggle = PassAhead(self._table.id, game.bout, not is_on)
            pass_ = button(words.plain("pass-ahead", on=yes_no(is_on)), toggle)
        return [take, pass_]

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


@on_tap("inert", is_on_hand=True)
async def placeholder(ctx: Context, table_id: int) -> None:
    await ctx.perform(moves.attend(ctx.actor, table_id))
    ctx.say("placeholder")


@on_tap("picture")
async def show_picture(ctx: Context, table_id: int, is_on: bool) -> None:
    await ctx.perform(choices.choose(ctx.actor, table_id, pictures=is_on))


def _hold(ctx: Context, table: Playing, card: Card | None) -> None:
    if seat := ctx.actor.seat_at(table):
        choice = ChosenCard.at(table, seat, str(card)) if card else None
        ctx.orders.present(table.id, lambda shown: shown.choosing(seat, choice))
