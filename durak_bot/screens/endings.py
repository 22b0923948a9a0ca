"""The lines that tell how a game ended, in agreement with what was counted."""

from durak_bot.language.words import escape
from durak_bot.table.phases import Status

from . import ratings
from .narration import Narrator


def verdict(narrator: Narrator) -> list[str]:
    words, table = narrator.words, narrator.table
    quitters = [i for i, seat in enumerate(table.seats) if seat.gave_up]
    losers = [position for position in table.fools if position not in quitters]
    if table.status == Status.CLOSED and table.closure != "conceded":
        headline = [words.html("game-closed", why=table.closure or "stopped")]
    elif len(losers) > 1:
        headline = [words.html("fools", names=narrator.listed(losers))]
    elif losers:
        headline = [narrator.about("fool", losers[0])]
    elif not quitters:
        headline = [words.html("draw")]
    else:
        headline = [narrator.about("fool-gave-up", quitters.pop(0))]
    if worn := table.epaulettes:
        unbeaten = (pair.attack for pair in table.bouts[-1].end.table if not pair.defence)
        cards = words.cards(sorted(unbeaten, key=lambda card: card.rank)[: worn.number])
        headline.append(narrator.about("epaulettes", worn.position, count=worn.number, cards=cards))
    if table.was_cut_short:
        headline.append(words.html("round-cut-short"))
    return [*headline, *(narrator.about("gave-up-too", position) for position in quitters)]


def series_line(narrator: Narrator) -> str:
    table = narrator.table
    if table.series_games < 2:
        return ""
    named = zip(narrator.names, table.seats, strict=True)
    score = " · ".join(f"{name}\u00a0{seat.series_fools}" for name, seat in named)
    return narrator.words.html("series", count=table.series_games, score=score)


def tally_lines(narrator: Narrator) -> list[str]:
    words, table = narrator.words, narrator.table
    lines = []
    for name, seat in zip(narrator.names, table.seats, strict=True):
        rating = ratings.with_change(seat.rating) if seat.rating else ""
        if seat.tally:
            line = words.html("tally", name=name, fools=seat.tally.fools, games=seat.tally.games)
            lines.append(f"{line} · {rating}" if rating else line)
        elif rating:
            lines.append(f"{escape(name)}: {rating}")
        elif seat.is_gone and not seat.gave_up:
            lines.append(words.html("tally-gone", name=name, why=seat.standing))
    is_rated = any(seat.rating for seat in table.seats)
    if any(seat.rating and seat.rating.is_provisional for seat in table.seats):
        lines.append(words.html("tally-provisional"))
    if table.status == Status.CLOSED:
        heading = words.html("tally-heading-stopped", why=table.closure or "stopped")
        return [heading, *lines] if is_rated else []
    if any(seat.level for seat in table.seats):
        heading = words.html("tally-heading-computers")
    else:
        rated = ("private" if table.is_private else "yes") if is_rated else "no"
        heading = words.html("tally-heading", rated=rated)
    return [heading, *lines] if lines else []


def tournament_line(narrator: Narrator) -> str:
    """For a player whose game at a tournament's table is over."""
    words, table, position = narrator.words, narrator.table, narrator.game.seat
    if table.round is None or position is None:
        return ""
    if not table.round.is_scored:
        next_step = "over"
    elif table.round.number == table.round.count:
        next_step = "last"
    elif table.seats[position].computer_plays:
        next_step = "dropped"
    else:
        next_step = "on"
    earned = words.html("round-points", count=table.points) if table.points is not None else ""
    return f"🏆 {earned} {words.html('round-over', next=next_step)}".replace("  ", " ")


def rematch_line(narrator: Narrator) -> str:
    call, seats = narrator.table.rematch, narrator.table.seats
    if call is None or not call.awaited:
        return ""
    accepted, awaited = (
        narrator.listed([i for i, seat in enumerate(seats) if seat.key in keys])
        for keys in (call.accepted, call.awaited)
    )
    return narrator.words.html("rematch-call", accepted=accepted or "…", awaited=awaited)
