"""A lobby as a page is told it."""

from dataclasses import fields
from functools import cache
from typing import NamedTuple

from durak_bot.computer import LEVELS
from durak_bot.language.words import Words
from durak_bot.screens.lobby import lacks_opponent, seat_notes, team_warning
from durak_bot.screens.names import bare_seat_names, heading
from durak_bot.screens.rule_names import explained, label, pace_explained, terms
from durak_bot.service.tickets import INVITATION_LINK
from durak_bot.table.house_rules import CHOICES, word_for
from durak_bot.table.kinds import Search, StrangersTable
from durak_bot.table.phases import Status
from durak_bot.table.requests import Request
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .frames import Json, plain


class BotAddress(NamedTuple):
    username: str
    has_main_app: bool  # so that a link can open the page

    def invitation(self, ticket: str) -> str:
        action = "startapp" if self.has_main_app else "start"
        return f"https://t.me/{self.username}?{action}={INVITATION_LINK}{ticket}"


def state(words: Words, table: TableView, invitation: str | None) -> Json:
    """The page shows a key for each of the `offers`, and sends that back as it is."""
    names, kind = bare_seat_names(words, table), table.kind
    seats = [
        {
            "key": seat.key,
            "name": name,
            "level": seat.level,
            "notes": plain(seat_notes(words, table, seat)),
            "side": table.rules.side(position) if table.rules.teams else None,
            "awaited": seat.standing != Standing.SEATED,
        }
        for position, (name, seat) in enumerate(zip(names, table.seats, strict=True))
        if not seat.is_gone
    ]
    game = "transfer" if table.rules.transfer else "classic"
    lobby = {
        "seats": seats,
        "seated": table.own_key is not None,
        "held": any(s.key == table.own_key and s.standing == Standing.HELD for s in table.seats),
        "most": table.most_seats,
        "terms": plain(terms(words, table)),
        "advice": plain(team_warning(words, table) or _advice(words, table, names)),
        "invitation": invitation,
        "seeks": isinstance(kind, Search) and ("either" if kind.takes_either else game),
        "closed": "" if table.status == Status.LOBBY else _why_closed(words, table),
        "levels": [[level, words.plain(f"level-{level}")] for level in LEVELS],
    }
    return {
        "table": table.id,
        "language": words.language,
        "title": heading(words, table),
        "lobby": lobby,
        "seal": table.seal,
        "house": [] if isinstance(kind, StrangersTable) else _house_rules(words, table),
        "offers": [_message(request) for request in table.actions],
        "task": None,
        "result": None,
    }


def _advice(words: Words, table: TableView, names: tuple[str, ...]) -> str:
    if lacks_opponent(table):
        return words.html("lobby-advice-challenge")
    if table.deals_by_itself:
        return "" if isinstance(table.kind, Search) else words.html("lobby-advice-all-in")
    host = next((n for n, seat in zip(names, table.seats, strict=True) if seat.is_host), "")
    is_host = any(seat.is_host and seat.key == table.own_key for seat in table.seats)
    return words.html("live-host-deals", host=host) if host and not is_host else ""


def _why_closed(words: Words, table: TableView) -> str:
    why = table.closure or "stopped"
    if isinstance(table.kind, Search):
        return plain(words.html("seek-over", why=why))
    return plain(words.html("lobby-closed", why=why))


def _house_rules(words: Words, table: TableView) -> list[Json]:
    values = {name: getattr(table.rules, name) for name in CHOICES if name != "pace"}
    rules = [(name, value, explained(words, name, value)) for name, value in values.items()]
    if table.limits.pace.is_long:
        rules = [rule for rule in rules if rule[0] != "throw_in"]  # the pace settles that
    rules.sort(key=lambda rule: rule[0] not in ("deck_size", "transfer"))
    rules.insert(2, ("pace", table.limits.pace, pace_explained(words, table.limits)))
    return [
        {
            "name": name,
            "value": word_for(value),
            "help": plain(help_text).partition(": ")[2],
            "choices": _choices(words, name),
        }
        for name, value, help_text in rules
    ]


@cache
def _choices(words: Words, name: str) -> list[tuple[str, str]]:
    return [(word_for(value), label(words, name, value)) for value in CHOICES[name]]


def _message(request: Request) -> Json:
    named = {f.name.removesuffix("_id"): getattr(request, f.name) for f in fields(request)}
    return {"type": request.verb, **named}
