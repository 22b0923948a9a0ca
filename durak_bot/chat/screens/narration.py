"""The lines that tell a position, shared by the hand and the board."""

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.rules import Pair, View
from durak_bot.rules.game import cards_of
from durak_bot.screens.picture import Labels, Scene
from durak_bot.table.phases import Event, Status
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .names import COMPUTER_MARK, bare_seat_names, seat_names

TEAM_MARKS = ("🔵", "🟣")
EVENTS_SHOWN = 2


class Narrator:
    """Tells a table with a game at it, to the seat whose view it is or to the group."""

    def __init__(self, words: Words, table: TableView) -> None:
        if table.game is None:
            raise ValueError("no cards were dealt at this table")
        self.words = words
        self.table = table
        self.game: View = table.game
        self.names = seat_names(words, table)

    def about(self, key: str, position: int, **details: str | int) -> str:
        is_viewer = yes_no(position == self.game.seat)
        return self.words.html(key, name=self.names[position], you=is_viewer, **details)

    def trump_line(self) -> str:
        game = self.game
        return self.words.html(
            "trump-line", suit=game.trump.symbol, card=game.trump_card, stock=game.stock_size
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
        game, seat = self.game, self.table.seats[position]
        is_viewer = position == game.seat
        name = f"<b>{self.words.html('you')}</b>" if is_viewer else escape(self.names[position])
        if seat.computer_plays and not seat.level:
            name += "💤" if seat.standing == Standing.AWAY else COMPUTER_MARK
        if game.rules.teams:
            name = TEAM_MARKS[game.rules.side(position)] + name
        if position in game.out:
            return f"{name} {self.words.html('seat-out')}"
        roles = {game.attacker: "⚔ ", game.defender: "🛡 "}
        role = roles.get(position, "") if self.table.status == Status.PLAYING else ""
        return f"{role}{name}\u00a0{game.hand_sizes[position]}"

    def table_lines(self) -> list[str]:
        return [self._pair(pair) for pair in self.game.table]

    def news(self) -> list[str]:
        """How the last bout ended, and what has happened since."""
        shown = self.table.events[-EVENTS_SHOWN:]
        # However much is thrown in after it, a take must stay in sight.
        if self.game.taking and all(event.kind != "take" for event in shown):
            shown = (Event(self.game.defender, "take"), *shown)
        events = [self._event(event) for event in shown]
        if (bout := self.table.last_bout) is None:
            return events
        cards = cards_of(bout.table)
        if bout.taken:
            ending = self.about("bout-taken", bout.defender, cards=self.words.cards(cards))
        else:
            pairs = ", ".join("←".join(map(self.words.card, cards_of((p,)))) for p in bout.table)
            ending = self.about("bout-beaten", bout.defender, cards=pairs)
        return [f"<i>{ending}</i>", *events]

    def stop_votes(self) -> list[str]:
        seats = self.table.seats
        return [self.about("wants-stop", i) for i, seat in enumerate(seats) if seat.wants_stop]

    def waiting_line(self) -> str:
        """Who throws in is not said: it would tell what the others lack."""
        game = self.game
        if self.table.is_paused:
            return self.words.html("paused")
        if not game.table:
            return self.about("waiting-lead", game.attacker)
        if game.taking:
            return self.about("waiting-after-take", game.defender)
        if game.unbeaten:
            return self.about("waiting-defence", game.defender)
        return self.words.html("waiting-throw-ins")

    def verdict(self) -> str:
        fools = self.game.fools
        if self.table.status == Status.CLOSED:
            return self.words.html("game-closed", why=self.table.closure or "stopped")
        if not fools:
            return self.words.html("draw")
        if len(fools) == 1:
            return self.about("fool", fools[0])
        return self.words.html("fools", names=", ".join(self.names[seat] for seat in fools))

    def scene(self) -> Scene:
        roles = ("attacks", "defends", "takes", "out", "fool", "draw", "trump")
        labels = {role: self.words.plain(f"picture-{role}") for role in roles}
        return Scene(
            view=self.game,
            names=bare_seat_names(self.words, self.table),
            labels=Labels(ranks=self.words.court_letters, **labels),
            computers=frozenset(i for i, s in enumerate(self.table.seats) if s.computer_plays),
        )

    def _pair(self, pair: Pair) -> str:
        attack = self.words.card(pair.attack)
        return (
            f"{attack} ← {self.words.card(pair.defence)}"
            if pair.defence
            else f"<b>{attack}</b> ← ?"
        )

    def _event(self, event: Event) -> str:
        key = f"event-{event.kind.replace('_', '-')}"
        if event.move is None:
            return self.about(key, event.seat)
        details = {"cards": self.words.cards(event.move.played)}
        if event.kind == "beat":
            details["attack"] = self.words.card(event.move.cards[0])
        line = self.about(key, event.seat, **details)
        return self.words.html("timed-out", what=line) if event.timed_out else line
