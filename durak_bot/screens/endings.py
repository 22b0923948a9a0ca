"""The lines that tell how a game ended, in agreement with what was counted."""

from durak_bot.computer import level_above
from durak_bot.language.words import escape
from durak_bot.table.phases import Status
from durak_bot.table.requests import PlayLevel
from durak_bot.table.seats import Standing
from durak_bot.table.verdict import Fate
from durak_bot.table.view import SeatView, TableView

from . import ratings
from .narration import Narrator

# As the headline, and below it.
_FORFEITS = {
    Fate.GAVE_UP: ("fool-gave-up", "gave-up-too"),
    Fate.ABSENT: ("fool-absent", "absent-too"),
}


def verdict(narrator: Narrator) -> list[str]:
    words, table = narrator.words, narrator.table
    fates = {i: seat.placing.fate for i, seat in enumerate(table.seats) if seat.placing}
    forfeits = [position for position in table.fools if fates[position].is_forfeit]
    losers = [position for position in table.fools if position not in forfeits]
    if table.status == Status.CLOSED:
        headline = [words.html("game-closed", why=table.closure or "stopped")]
    elif len(losers) > 1:
        headline = [words.html("fools", names=narrator.listed(losers))]
    elif losers:
        headline = [narrator.about("fool", losers[0])]
    elif forfeits:
        first = forfeits.pop(0)
        headline = [narrator.about(_FORFEITS[fates[first]][0], first)]
    else:
        is_draw = narrator.game.is_over and not narrator.game.fools
        headline = [words.html("draw" if is_draw else "nobody-lost")]
    if worn := table.epaulettes:
        unbeaten = (pair.attack for pair in table.bouts[-1].end.table if not pair.defence)
        cards = words.cards(sorted(unbeaten, key=lambda card: card.rank)[: worn.number])
        headline.append(narrator.about("epaulettes", worn.position, count=worn.number, cards=cards))
    if table.closure and table.status == Status.FINISHED:
        headline.append(words.html("game-broken-off", why=table.closure))
    if table.was_cut_short:
        headline.append(words.html("round-cut-short"))
    return [*headline, *(narrator.about(_FORFEITS[fates[i]][1], i) for i in forfeits)]


def own_result(narrator: Narrator) -> str:
    """How the reader did, to follow the verdict's first line."""
    words, table, position = narrator.words, narrator.table, narrator.game.seat
    if position is None or table.status != Status.FINISHED:
        return ""
    seat, parts = table.seats[position], []
    if seat.placing and not seat.placing.is_tallied:
        parts.append(words.html("own-result", how="uncounted"))
    elif (
        seat.placing
        and seat.placing.is_first_out
        and len(table.seats) > 2
        and not seat.placing.is_fool
    ):
        parts.append(words.html("own-result", how="first"))
    elif seat.placing and table.fools and not seat.placing.is_fool:
        parts.append(words.html("own-result", how="safe"))
    if seat.rating:
        parts.append(words.html("own-rating", rating=ratings.with_change(seat.rating)))
    if seat.first_beaten:
        parts.append(words.html("first-beaten", level=words.plain(f"level-{seat.first_beaten}")))
    return " ".join(parts)


def next_level(narrator: Narrator) -> tuple[str, PlayLevel] | None:
    """A label and its request, for a reader who has just beaten a level for the first time."""
    words, position = narrator.words, narrator.game.seat
    beaten = None if position is None else narrator.table.seats[position].first_beaten
    if (level := beaten and level_above(beaten)) is None:
        return None
    return words.plain("next-level", level=words.plain(f"level-{level}")), PlayLevel(level)


def footnote(narrator: Narrator) -> str:
    is_needed = any(seat.rating and seat.rating.is_provisional for seat in narrator.table.seats)
    return narrator.words.html("tally-provisional") if is_needed else ""


def series_line(narrator: Narrator, fewest: int = 2) -> str:
    table = narrator.table
    if table.series_games < fewest:
        return ""
    named = zip(narrator.names, table.seats, strict=True)
    score = " · ".join(f"{name}\u00a0{seat.series_fools}" for name, seat in named)
    return narrator.words.html("series", count=table.series_games, score=score)


def tally_lines(narrator: Narrator) -> list[str]:
    words, table = narrator.words, narrator.table
    if table.status != Status.FINISHED:
        return []
    lines = []
    for name, seat in zip(narrator.names, table.seats, strict=True):
        rating = ratings.with_change(seat.rating) if seat.rating else ""
        if seat.tally:
            line = words.html("tally", name=name, fools=seat.tally.fools, games=seat.tally.games)
            lines.append(f"{line} · {rating}" if rating else line)
        elif rating:
            lines.append(f"{escape(name)}: {rating}")
        elif seat.placing and not (seat.placing.is_tallied or seat.level):
            lines.append(words.html("tally-uncounted", name=name, why=_why_uncounted(table, seat)))
    is_rated = any(seat.rating for seat in table.seats)
    if any(seat.level for seat in table.seats):
        heading = words.html("tally-heading-computers")
    else:
        rated = ("private" if table.is_private else "yes") if is_rated else "no"
        heading = words.html("tally-heading", rated=rated)
    return [heading, *lines] if lines else []


def tournament_line(narrator: Narrator) -> str:
    """For a player whose game at a tournament's table is over."""
    words, table, position = narrator.words, narrator.table, narrator.game.seat
    if table.tournament is None or position is None:
        return ""
    if not table.tournament.is_scored:
        next_step = "over"
    elif table.tournament.round == table.tournament.rounds:
        next_step = "last"
    elif table.tournament.is_final:
        next_step = "ended"
    elif table.own_key in table.tournament.leaving:
        next_step = "dropped" if table.seats[position].computer_plays else "left"
    else:
        next_step = "on"
    points = placing.points if (placing := table.seats[position].placing) else None
    key = "round-points" if placing and placing.is_tallied else "round-walkover"
    earned = "" if points is None else words.html(key, count=points)
    return f"🏆 {earned} {words.html('round-over', next=next_step)}".replace("  ", " ")


def tournament_news(narrator: Narrator) -> str:
    """For a game that is still running."""
    round_, is_playing = narrator.table.tournament, narrator.table.status == Status.PLAYING
    return tournament_line(narrator) if round_ and round_.is_final and is_playing else ""


def rematch_line(narrator: Narrator) -> str:
    words, call, seats = narrator.words, narrator.table.rematch, narrator.table.seats
    if call is None:
        return ""
    accepted, awaited, declined = (
        narrator.listed([i for i, seat in enumerate(seats) if seat.key in keys])
        for keys in (call.accepted, call.awaited, call.declined)
    )
    lines = (
        awaited and words.html("rematch-call", accepted=accepted or "…", awaited=awaited),
        declined and words.html("rematch-declined", names=declined),
    )
    return " ".join(filter(None, lines))


def _why_uncounted(table: TableView, seat: SeatView) -> str:
    if seat.placing and seat.placing.fate == Fate.EXCUSED:
        return "removed" if seat.standing == Standing.KICKED else "absent"
    others = (other.placing for other in table.seats if other is not seat and other.placing)
    return "alone" if all(placing.fate == Fate.EXCUSED for placing in others) else "short"
