"""The lines that tell a position."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import get_args

from durak_bot.language.words import Markup, Words, escape, yes_no
from durak_bot.rules import Pair, View
from durak_bot.table.deal import Event, PastBout
from durak_bot.table.phases import Status
from durak_bot.table.requests import Phrase
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .names import COMPUTER_MARK, GLUE, bare_seat_names, seat_names, with_levels
from .picture import Labels, Layout, Scene

TEAM_MARKS = ("🔵", "🟪")
EVENTS_SHOWN = 2
_ABSENCES = {
    Standing.AWAY: "absent-away",
    Standing.LEFT: "absent-left",
    Standing.KICKED: "absent-kicked",
}


class Narrator:
    """Tells a table with a game at it, to the seat whose view it is or to the group."""

    def __init__(self, words: Words, table: TableView, names: Sequence[str] = ()) -> None:
        """The seats' `names` are the same for every reader, and may be known already."""
        if table.game is None:
            raise ValueError("no cards were dealt at this table")
        self.words = words
        self.table = table
        self.game: View = table.game
        self.names = names or seat_names(words, table)

    def about(self, key: str, position: int, **details: str | int) -> str:
        is_viewer = yes_no(position == self.game.seat)
        return self.words.html(key, name=self.names[position], you=is_viewer, **details)

    def deed(self, key: str, position: int, *cards: str, is_last: bool = True) -> str:
        """`cards` are those played, then any that they beat.

        What the computer plays for somebody is not told as their own move.
        """
        is_own = position == self.game.seat and not self.table.seats[position].computer_plays
        filling = map(escape, (self._player(position), *cards))
        return Markup(_deed_form(self.words, key, is_own, is_last).format(*filling))

    def listed(self, positions: Sequence[int]) -> str:
        return ", ".join(self.names[position] for position in positions)

    def trump_line(self) -> str:
        game = self.game
        return self.words.html(
            "trump-line", suit=game.trump, card=game.trump_card, stock=game.stock_size
        )

    def seats_line(self) -> str:
        """Clockwise from the attacker."""
        game, line = self.game, ""
        for step in range(game.players):
            position = (game.attacker + step) % game.players
            if step:
                line += " → " if position == game.defender and step == 1 else " · "
            line += self.seat(position)
        return line

    def seat(self, position: int) -> str:
        game, is_playing = self.game, self.table.status == Status.PLAYING
        is_viewer = position == game.seat
        name = (
            f"<b>{self.words.html('you')}</b>"
            if is_viewer
            else escape(with_levels(self.words, self.table, self.names)[position])
        )
        role = {game.attacker: "⚔", game.defender: "🛡"}.get(position)
        parts = [
            role if is_playing and position not in game.out else "",
            TEAM_MARKS[game.rules.side(position)] if game.rules.teams else "",
            name,
            self._stand_in_mark(position),
            self.words.html("seat-out") if position in game.out else str(game.hand_sizes[position]),
        ]
        return GLUE.join(filter(None, parts))

    def table_lines(self) -> list[str]:
        lines = [self._pair(pair) for pair in self.game.table]
        if not self._tells_authors(self.game.table, self.table.authors):
            return lines
        authors = map(self._author, self.table.authors)
        return [f"{escape(name)}: {line}" for name, line in zip(authors, lines, strict=True)]

    def table_line(self) -> str:
        """The same in one line, for below a picture that shows all but who played what."""
        pairs, authors = self.game.table, self.table.authors
        if not pairs or not self._tells_authors(pairs, authors):
            return ""
        return self.words.html("on-the-table", cards=self._pairs(pairs, authors))

    def past_bouts(self) -> list[str]:
        """Oldest first."""
        bouts = self.table.bouts
        return [self._bout(bout, is_last=bout is bouts[-1]) for bout in bouts]

    def news(self, moves: int = EVENTS_SHOWN) -> list[str]:
        """The last few moves, any timeout or take, and who is absent."""
        events = self.table.events
        first = len(events) - moves
        shown = [e for i, e in enumerate(events) if i >= first or e.timed_out or e.move is None]
        # However much is thrown in after it, a take must stay in sight.
        if self.game.taking and all(event.kind != "take" for event in shown):
            shown.insert(0, Event(self.game.defender, "take"))
        return [*map(self.event, shown), *self._absences()]

    def news_may_name(self, position: int | None) -> bool:
        if position is None:
            return False
        is_taking = self.game.taking and position == self.game.defender
        has_acted = position in [event.seat for event in self.table.events]
        return is_taking or has_acted or self.table.seats[position].computer_plays

    def reactions(self, by_key: Mapping[int, str]) -> str:
        """The other players'."""
        said = [
            f"{escape(self.names[position])}{GLUE}{self._reaction(by_key[seat.key])}"
            for position, seat in enumerate(self.table.seats)
            if seat.key in by_key and position != self.game.seat
        ]
        return "💬 " + " · ".join(said) if said and self.table.hears_reactions else ""

    def _reaction(self, word: str) -> str:
        return self.words.html(f"phrase-{word}") if word in get_args(Phrase) else word

    def stop_votes(self) -> list[str]:
        seats = self.table.seats
        teams = yes_no(self.game.rules.teams)
        return [
            self.about("wants-stop", i, teams=teams) for i, s in enumerate(seats) if s.wants_stop
        ]

    def waiting_line(self) -> str:
        """Who throws in is not said: it would tell what the others lack."""
        game = self.game
        if self.table.is_paused:
            away = [
                i for i in self._stood_in_for() if self.table.seats[i].standing == Standing.AWAY
            ]
            return self.words.html("paused", names=self.listed(away), ends=yes_no(game.out))
        if not game.table:
            return self.deed("waiting-lead", game.attacker)
        if game.taking:
            return self.deed("waiting-after-take", game.defender)
        if game.unbeaten:
            return self.deed("waiting-defence", game.defender)
        return self.words.html("waiting-throw-ins")

    def scene(self, layout: Layout = "table") -> Scene:
        game, is_finished = self.game, self.table.status == Status.FINISHED
        return Scene(
            view=replace(game, is_over=True, fools=self.table.fools) if is_finished else game,
            names=with_levels(self.words, self.table, bare_seat_names(self.words, self.table)),
            labels=picture_labels(self.words),
            computers=frozenset(i for i, s in enumerate(self.table.seats) if s.computer_plays),
            layout=layout,
            four_colours=self.table.four_colours,
            epaulettes=self.table.epaulettes.number if self.table.epaulettes else 0,
        )

    def past_scene(self, seen: View, layout: Layout) -> Scene:
        """An earlier moment of the game, when nobody may have left yet."""
        computers = frozenset(i for i, seat in enumerate(self.table.seats) if seat.level)
        return replace(self.scene(layout), view=seen, computers=computers)

    def _stood_in_for(self) -> list[int]:
        seats = enumerate(self.table.seats)
        return [i for i, s in seats if s.computer_plays and not s.level and i not in self.game.out]

    def _absences(self) -> list[str]:
        if self.table.status != Status.PLAYING:
            return []
        standings = {i: self.table.seats[i].standing for i in self._stood_in_for()}
        return [
            self.about(_ABSENCES[standing], position)
            for position, standing in standings.items()
            if not (self.table.is_paused and standing == Standing.AWAY)
        ]

    def _stand_in_mark(self, position: int) -> str:
        seat = self.table.seats[position]
        if seat.level or not seat.computer_plays:
            return ""
        return "💤" if seat.standing == Standing.AWAY else COMPUTER_MARK

    def _player(self, position: int) -> str:
        name, mark = self.names[position], self._stand_in_mark(position)
        return name + GLUE + mark if mark else name

    def _author(self, position: int) -> str:
        is_own = position == self.game.seat and not self.table.seats[position].computer_plays
        return self.words.plain("you") if is_own else self._player(position)

    def _tells_authors(self, pairs: Sequence[Pair], authors: Sequence[int]) -> bool:
        """Between two players it is plain who attacked, unless they can transfer."""
        return len(authors) == len(pairs) and (self.game.players > 2 or self.game.rules.transfer)

    def _pairs(self, pairs: Sequence[Pair], authors: Sequence[int]) -> str:
        texts = ["←".join(self.words.card(card) for card in pair if card) for pair in pairs]
        if not self._tells_authors(pairs, authors):
            return ", ".join(texts)
        runs = groupby(zip(authors, texts, strict=True), key=lambda item: item[0])
        return ", ".join(
            f"{', '.join(text for _, text in run)}{GLUE}({self._author(author)})"
            for author, run in runs
        )

    def _bout(self, bout: PastBout, is_last: bool) -> str:
        key = "bout-taken" if bout.end.taken else "bout-beaten"
        cards = self._pairs(bout.end.table, bout.authors)
        return f"<i>{self.deed(key, bout.end.defender, cards, is_last=is_last)}</i>"

    def _pair(self, pair: Pair) -> str:
        attack = self.words.card(pair.attack)
        return (
            f"{attack} ← {self.words.card(pair.defence)}"
            if pair.defence
            else f"<b>{attack}</b> ← ?"
        )

    def event(self, event: Event) -> str:
        key = f"event-{event.kind.replace('_', '-')}"
        if event.move is None:
            return self.deed(key, event.seat)
        played = self.words.cards(event.move.played or event.move.cards)
        line = self.deed(key, event.seat, played, self.words.cards(event.move.cards[:1]))
        return self.words.html("timed-out", what=line) if event.timed_out else line


@cache
def _deed_form(words: Words, key: str, is_own: bool, is_last: bool) -> str:
    """With gaps for `str.format`, so that all tables and moves share one use of the catalogue."""
    gaps = {"name": "{0}", "cards": "{1}", "attack": "{2}"}
    return words.html(key, you=yes_no(is_own), last=yes_no(is_last), **gaps)


def picture_labels(words: Words) -> Labels:
    roles = ("attacks", "defends", "takes", "out", "fool", "draw", "trump")
    return Labels(words.court_letters, **{role: words.plain(f"picture-{role}") for role in roles})
