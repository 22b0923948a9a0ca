"""A table as a page is told it. Everything here is drawn from one viewer's view."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from durak_bot.language.words import Words, plain_text, yes_no
from durak_bot.rules import Card, Pair, View, format_cards
from durak_bot.screens import departures, endings, prompts
from durak_bot.screens.history import how_it_ended
from durak_bot.screens.names import bare_seat_names, heading
from durak_bot.screens.narration import Narrator
from durak_bot.screens.rule_names import rules_line
from durak_bot.table.deal import PastBout
from durak_bot.table.phases import Status
from durak_bot.table.previews import Previews
from durak_bot.table.requests import (
    AskHint,
    DealCards,
    Decline,
    GiveUp,
    Kick,
    PassAhead,
    React,
    Rematch,
    ShowReplay,
    Stop,
)
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

Json = dict[str, Any]
# The other actions of a running game are found when its menu is opened.
ALWAYS_IN_SIGHT = (AskHint, React, PassAhead)


def public_state(narrator: Narrator) -> Json:
    """What is the same for all who read one language."""
    words, table, game = narrator.words, narrator.table, narrator.game
    last = table.bouts[-1] if table.bouts else None
    return {
        "table": table.id,
        "language": words.language,
        "lobby": None,
        "seal": table.seal,
        "title": heading(words, table),
        "rules": plain(rules_line(words, table.rules, table.limits if table.has_clock else None)),
        "solo": table.is_solo,
        "seats": _seats(narrator),
        "trump": str(game.trump_card),
        "stock": game.stock_size,
        "discard": len(game.discard),
        "bout": game.bout,
        "defender": game.defender,
        "pairs": pairs(game.table) if table.status == Status.PLAYING else [],
        "authors": table.authors,
        "last": last and _past_bout(last),
        "take": words.plain("take", count=len(game.table_cards)),
        "pass": words.plain("pass", taking=yes_no(game.taking)),
    }


def tales(narrator: Narrator) -> Json:
    """The same for all but those whom they name."""
    bouts = narrator.table.bouts
    return {"story": _story(narrator, bouts[-1]) if bouts else "", "news": lines(narrator.news())}


def own_state(narrator: Narrator, rematch: TableView | None) -> Json:
    """The rest. `rematch` is the lobby of the next game."""
    words, table, game = narrator.words, narrator.table, narrator.game
    own = None if game.seat is None else table.seats[game.seat]
    is_playing = table.status == Status.PLAYING
    is_present = own is not None and not own.is_gone
    retold: Json = {}  # with "you" in place of the reader's name
    if table.bouts and table.bouts[-1].end.defender == game.seat:
        retold["story"] = _story(narrator, table.bouts[-1])
    if table.tournament or narrator.news_may_name(game.seat):
        retold["news"] = lines([*narrator.news(), endings.tournament_news(narrator)])
    return retold | {
        "you": game.seat,
        "standing": own and str(own.standing),
        "hint": table.offers(AskHint),
        "reacts": table.offers(React),
        "hand": cards(game.hand) if is_present else [],
        "moves": [str(move) for move in table.moves],
        "task": table.task,
        "ahead": None if table.passes_ahead is None else _passing_ahead(words, table.passes_ahead),
        "prompt": plain(_prompt(narrator)) if is_playing else "",
        "tip": plain(prompts.tip(narrator)),
        "votes": lines(narrator.stop_votes()) if is_playing and is_present else [],
        "partners": plain(prompts.partners(narrator)) if game.rules.teams else "",
        "result": None if is_playing else _result(narrator, rematch),
    }


def questions(words: Words, table: TableView, previews: Previews) -> Json:
    """Each is empty unless it is on offer."""
    leaving = previews.giving_up if table.offers(GiveUp) else None
    named = zip(bare_seat_names(words, table), table.seats, strict=True)
    kicks = [[name, s.key] for name, s in named if Kick(table.id, s.key) in table.actions]
    return {
        "stop": lines(departures.stopping(words, table, previews)) if table.offers(Stop) else [],
        "giveUp": lines([departures.giving_up(words, table, leaving)] if leaving else []),
        "kick": lines(departures.kicking(words, table, previews, True)) if kicks else [],
        "kicks": kicks,
    }


def cards(some: Iterable[Card]) -> list[str]:
    return format_cards(some).split()


def pairs(table: Iterable[Pair]) -> list[list[str]]:
    return [cards(filter(None, pair)) for pair in table]


def bout_roles(game: View) -> dict[int, str]:
    return {game.attacker: "attacks", game.defender: "takes" if game.taking else "defends"}


def time_mark(at: float, form: str) -> str:
    """The page writes the time there, in its own zone."""
    return f"{{{form} {at:.0f}}}"


def lines(texts: Iterable[str]) -> list[str]:
    return [plain(text) for text in texts if text]


def plain(markup: str) -> str:
    """The page has its own way to point at whoever must move."""
    return plain_text(markup).replace("👉 ", "")


def _passing_ahead(words: Words, is_on: bool) -> Json:
    return {"label": words.plain("pass-ahead", on=yes_no(is_on)), "on": is_on}


def _seats(narrator: Narrator) -> list[Json]:
    table, game = narrator.table, narrator.game
    roles = bout_roles(game) if table.status == Status.PLAYING else {}
    roles |= dict.fromkeys(game.out, "out") | dict.fromkeys(table.fools, "fool")
    names = bare_seat_names(narrator.words, table)
    return [
        {
            "key": seat.key,
            "name": names[position],
            "level": seat.level and narrator.words.plain(f"level-{seat.level}"),
            "cards": game.hand_sizes[position],
            "role": roles.get(position),
            "side": game.rules.side(position) if game.rules.teams else None,
            "away": seat.standing == Standing.AWAY,
            "computer": seat.computer_plays,
        }
        for position, seat in enumerate(table.seats)
    ]


@lru_cache(maxsize=2048)
def _past_bout(bout: PastBout) -> Json:
    return {
        "bout": bout.number,
        "pairs": pairs(bout.end.table),
        "authors": bout.authors,
        "defender": bout.end.defender,
        "taken": bout.end.taken,
    }


def _story(narrator: Narrator, bout: PastBout) -> str:
    """Who laid which card was there to be seen, and is not told again."""
    laid = narrator.words.cards(card for pair in bout.end.table for card in pair if card)
    key = "bout-taken" if bout.end.taken else "bout-beaten"
    return plain(narrator.deed(key, bout.end.defender, laid))


def _proof(table: TableView) -> Json | None:
    """What the page needs, to work the deck out for itself."""
    if (shuffle := table.shuffle) is None:
        return None
    attempt, _ = shuffle.deck(len(table.seats), table.rules)
    deck = {"size": table.rules.deck_size, "attempt": attempt}
    return {"secret": shuffle.secret, "cut": shuffle.cut, **deck}


def _prompt(narrator: Narrator) -> str:
    position = narrator.game.seat
    if position is None:
        return narrator.waiting_line()
    is_gone = narrator.table.seats[position].is_gone
    return prompts.gone(narrator) if is_gone else prompts.prompt(narrator)


def _result(narrator: Narrator, rematch: TableView | None) -> Json:
    table, trump, ladder = narrator.table, narrator.game.trump, endings.next_level(narrator)
    is_in = rematch and any(
        s.key == rematch.own_key and s.standing == Standing.SEATED for s in rematch.seats
    )
    return {
        "left": [cards(sorted(hand, key=lambda c: c.cost(trump))) for hand in table.left_with],
        "epaulettes": table.epaulettes,
        "in": [
            i
            for i, s in enumerate(table.seats)
            if table.rematch and s.key in table.rematch.accepted
        ],
        "safe": table.own_key is not None and how_it_ended(table) == "safe",
        "proof": _proof(table),
        "next": rematch and {"table": rematch.id, "seal": rematch.seal},
        "ladder": ladder and {"label": ladder[0], "level": ladder[1].level},
        "alone": table.is_solo and table.is_private,
        "verdict": lines(endings.verdict(narrator)),
        "own": plain(endings.own_result(narrator)),
        "series": plain(endings.series_line(narrator)) if table.status == Status.FINISHED else "",
        "tallies": lines([*endings.tally_lines(narrator), endings.footnote(narrator)]),
        "call": plain(endings.rematch_line(narrator) or endings.tournament_line(narrator)),
        "replay": table.offers(ShowReplay),
        "rematch": table.offers(Rematch),
        "decline": table.offers(Decline),
        "accepted": bool(is_in),
        "deal": rematch.id if rematch and DealCards(rematch.id, True) in rematch.actions else None,
    }
