"""The keyboard under a hand."""

from itertools import groupby

from durak_bot.language.words import Words, yes_no
from durak_bot.rules import PASS, TAKE, Card, Move, MoveKind, View
from durak_bot.table.view import TableView

from .. import buttons
from .content import Button, Row, Style, button, fitted, in_rows, keyboard

PLAYABLE_MARK = "✓ "
PLACEHOLDER = "·"


class HandKeys:
    def __init__(self, words: Words, table: TableView, game: View, choosing: Card | None) -> None:
        self._words = words
        self._table = table
        self._game = game
        self._choosing = choosing

    def rows(self, is_away: bool) -> tuple[Row, ...]:
        words, table, game = self._words, self._table, self._game
        picture = words.plain("show-picture", shown=yes_no(table.pictures))
        tools = [
            button(picture, buttons.ShowPicture(table.id, not table.pictures)),
            button(words.plain("menu"), buttons.OpenMenu(table.id)),
        ]
        if game.seat in game.out:
            return keyboard(tools)
        if is_away:
            back = button(words.plain("im-back"), buttons.ComeBack(table.id), style="primary")
            return keyboard(*self._grid([self._unplayable(c) for c in game.hand]), [back], tools)

        if self._choosing and (choices := self._ways_to_play(self._choosing)):
            cards = [self._set_aside(card) for card in game.hand]
            cancel = button(words.plain("cancel"), buttons.CancelChoice(table.id))
            extras = fitted([*map(self._choice, choices), cancel], 2)
        else:
            cards = [self._card(card) for card in game.hand]
            extras = fitted([self._set(move) for move in self._largest_sets()], 2)
        return keyboard(*self._grid(cards), *extras, self._take_and_pass(), tools)

    def _grid(self, cards: list[Button]) -> list[Row]:
        return [tuple(row) for row in in_rows(cards, 4 if len(cards) <= 16 else 5)]

    def _ways_to_play(self, card: Card) -> list[Move]:
        return [move for move in self._game.legal if move.played == (card,)]

    def _card(self, card: Card) -> Button:
        ways = self._ways_to_play(card)
        if not ways:
            return self._unplayable(card)
        label = PLAYABLE_MARK + self._words.card(card)
        if len(ways) == 1:
            return self._move(label, ways[0])
        return button(label, buttons.Choose(self._table.id, self._game.bout, card), style="success")

    def _unplayable(self, card: Card) -> Button:
        return button(
            self._words.card(card), buttons.Explain(self._table.id, self._game.bout, card)
        )

    def _set_aside(self, card: Card) -> Button:
        """While a choice is open, the hand only closes it."""
        label = self._words.card(card)
        is_chosen = card == self._choosing
        return button(f"[{label}]" if is_chosen else label, buttons.CancelChoice(self._table.id))

    def _choice(self, move: Move) -> Button:
        if move.kind == MoveKind.BEAT:
            label = self._words.plain("choice-beat", attack=move.cards[0])
        else:
            label = self._words.plain("choice-transfer", cards=self._words.cards(move.cards))
        return self._move(PLAYABLE_MARK + label, move)

    def _largest_sets(self) -> list[Move]:
        """For each rank the largest legal set, without the trump if one card must go."""
        trump = self._game.trump
        sets = [move for move in self._game.legal if len(move.played) > 1]
        return [
            min(moves, key=lambda m: (-len(m.cards), any(c.suit == trump for c in m.cards)))
            for _, moves in groupby(sets, key=lambda move: move.cards[0].rank)
        ]

    def _set(self, move: Move) -> Button:
        label = self._words.cards(move.cards)
        if move.kind == MoveKind.TRANSFER:
            label = self._words.plain("choice-transfer", cards=label)
        return self._move(PLAYABLE_MARK + label, move)

    def _take_and_pass(self) -> list[Button]:
        """Each keeps its slot, so that one never lands under a thumb aimed at the other."""
        words, game = self._words, self._game
        take = pass_ = button(PLACEHOLDER, buttons.Placeholder(self._table.id))
        if TAKE in game.legal:
            take = self._move(words.plain("take", count=len(game.table_cards)), TAKE, "danger")
        if PASS in game.legal:
            pass_ = self._move(words.plain("pass", taking=yes_no(game.taking)), PASS, "primary")
        return [take, pass_]

    def _move(self, label: str, move: Move, style: Style = "success") -> Button:
        seen = len(self._game.table_cards)
        return button(label, buttons.Play(self._table.id, self._game.bout, seen, move), style=style)
