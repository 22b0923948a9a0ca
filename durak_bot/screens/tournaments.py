"""A tournament, a season and a person's honours, in words. Each front end writes a time its way."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from durak_bot import local_time
from durak_bot.language.words import Words, escape, yes_no
from durak_bot.tournament.seasons import Honours
from durak_bot.tournament.standings import duraks, has_results, standings
from durak_bot.tournament.state import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Attendance,
    Entrant,
    Stage,
    Tournament,
)

from .names import GLUE, group_name, inert, told_apart

MEDALS = "🥇🥈🥉"
TITLES_SHOWN = 6
TIED_NAMES = 12
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

TimeForm = Literal["second", "minute", "day", "date"]
WriteTime = Callable[[float, TimeForm], str]


class Line(NamedTuple):
    place: int  # in a sign-up, the order of entering
    name: str
    entrant: Entrant
    note: str


def names_of(words: Words, entrants: Sequence[Entrant]) -> dict[int, str]:
    """By key, as a picture shows them."""
    names = told_apart(words, [e.person.name if e.person else "" for e in entrants])
    return {entrant.key: name for entrant, name in zip(entrants, names, strict=True)}


def heading(words: Words, tournament: Tournament) -> str:
    if tournament.stage == Stage.SIGN_UP:
        count = sum(entrant.is_expected for entrant in tournament.entrants)
        return words.html("tournament-heading", count=count, most=MOST_ENTRANTS)
    if is_off(tournament):
        return words.html("tournament-off", why=tournament.finish or "stopped")
    over = yes_no(not tournament.is_open)
    return words.html(
        "standings-heading", over=over, number=tournament.round, count=tournament.rounds
    )


def is_off(tournament: Tournament) -> bool:
    return not tournament.is_open and not has_results(tournament)


def lines(words: Words, tournament: Tournament) -> list[Line]:
    names, host = names_of(words, tournament.entrants), tournament.host
    if tournament.stage != Stage.SIGN_UP:
        placed = [] if is_off(tournament) else standings(tournament)
        return [Line(place, names[e.key], e, _note(words, tournament, e)) for place, e in placed]
    found = []
    for number, entrant in enumerate(tournament.entrants, 1):
        hosts = words.html("note-host") if host and entrant.person == host else ""
        note = ", ".join(filter(None, (hosts, _note(words, tournament, entrant))))
        found.append(Line(number, names[entrant.key], entrant, note))
    return found


def progress(words: Words, tournament: Tournament, until: float, time: WriteTime) -> list[str]:
    """`until` is when a round or a break ends at the latest, by the wall clock."""
    if tournament.stage == Stage.SIGN_UP:
        return [_advice(words, tournament, time), _weekly(words, tournament)]
    if not tournament.is_open:
        is_early = tournament.finish != "played" and not is_off(tournament)
        has_stopped = tournament.plan.weekly is not None and not tournament.plan.weeks_left
        return [
            planned_for(words, tournament, time),
            words.html("standings-early", why=tournament.finish or "") if is_early else "",
            words.html("weekly-stopped") if has_stopped else "",
        ]
    if tournament.stage == Stage.BREAK:
        return [words.html("standings-break", time=time(until, "second"))]
    return [words.html("standings-round", count=len(tournament.tables), time=time(until, "minute"))]


def next_round(words: Words, tournament: Tournament, reader: Entrant | None = None) -> str:
    """How the reader is dealt into it, unless their game of this round is still on."""
    if reader and reader.is_in and reader.table_id:
        return words.html("standings-playing", number=reader.table_number)
    if not (tournament.round and tournament.has_rounds_to_come):
        return ""
    if not (reader and reader.is_in and reader.person):
        return words.html("standings-late")
    return words.html("standings-entered" if reader.person.reachable else "standings-held")


def headline(words: Words, tournament: Tournament) -> str:
    """Who is the durak of an evening that is over."""
    if not (fools := duraks(tournament.entrants)):
        return words.html("tournament-no-fool")
    return words.html(
        "tournament-fool",
        name=listed(names_of(words, tournament.entrants), fools),
        several=yes_no(len(fools) > 1),
        fools=fools[0].fools,
        games=fools[0].games,
    )


def listed(names: dict[int, str], entrants: Sequence[Entrant]) -> str:
    named = ", ".join(inert(names[entrant.key]) for entrant in entrants[:TIED_NAMES])
    return f"{named} +{len(entrants) - TIED_NAMES}" if len(entrants) > TIED_NAMES else named


def planned_for(words: Words, tournament: Tournament, time: WriteTime) -> str:
    """It tells one that has not begun from its group's others."""
    starts_at = None if tournament.round else tournament.plan.starts_at
    return words.html("planned-for", time=time(starts_at, "date")) if starts_at else ""


def short_date(words: Words, tournament: Tournament) -> str:
    """The same for a button or a toast, where a time cannot be left to the reader's clock."""
    starts_at = None if tournament.round else tournament.plan.starts_at
    zone = tournament.zone or local_time.UTC
    return local_time.date_text(zone, starts_at, words.language) if starts_at else ""


def own_place(words: Words, tournament: Tournament, person_id: int) -> str:
    """Plain text, short enough for an alert."""
    every, own = lines(words, tournament), tournament.entrant_of(person_id)
    if (line := next((line for line in every if line.entrant is own), None)) is None:
        return words.plain("no-not-entered")
    if not tournament.round:
        return words.plain("own-entry", number=line.place, count=len(every))
    place = place_line(words, line.place, len(every), line.entrant.points)
    table_id = line.entrant.table_id
    company = [
        o.name for o in every if table_id and o.entrant.table_id == table_id and o is not line
    ]
    table = words.plain("own-table", number=line.entrant.table_number, names=", ".join(company))
    return f"{place} {table}" if company else place


def place_line(words: Words, place: int, count: int, points: int) -> str:
    return words.plain("own-place", number=place, most=count, count=points)


def honours_lines(words: Words, honours: Honours, with_groups: bool) -> list[str]:
    medals = [f"{medal}{GLUE}{n}" for medal, n in zip(MEDALS, honours.medals, strict=True) if n]
    titles = [
        words.html("title", kind=kind, month=local_time.month_text(month, words.language))
        + (f" · {escape(group_name(group))}" if with_groups else "")
        for month, kind, group in honours.titles[:TITLES_SHOWN]
    ]
    more = len(honours.titles) - len(titles)
    return [
        *([words.html("medals", medals=" ".join(medals))] if medals else []),
        *titles,
        *([words.html("and-more", count=more)] if more else []),
    ]


def _note(words: Words, tournament: Tournament, entrant: Entrant) -> str:
    if entrant.table_id:
        table = words.html("entrant-table", number=entrant.table_number)
        return table if entrant.is_in else f"{table}, {words.html('entrant-left')}"
    if entrant.attendance == Attendance.ASKED:
        return words.html("entrant-asked")
    if entrant.attendance == Attendance.GONE and not tournament.is_open:
        return ""
    if not entrant.is_in:
        is_dropped = entrant.attendance == Attendance.DROPPED
        return words.html("entrant-absent" if is_dropped else "entrant-left")
    if tournament.is_open and entrant.person and not entrant.person.reachable:
        return words.html("entrant-held")
    return words.html("entrant-busy") if entrant.was_busy else ""


def _advice(words: Words, tournament: Tournament, time: WriteTime) -> str:
    plan, host = tournament.plan, tournament.host
    when = "" if plan.starts_at is None else time(plan.starts_at, _form_for(tournament))
    is_asking = any(entrant.attendance == Attendance.ASKED for entrant in tournament.entrants)
    advice = words.html(
        "tournament-advice",
        timed=yes_no(when),
        time=when,
        host=inert(told_apart(words, [host.name if host else ""])[0]),
        count=FEWEST_ENTRANTS,
    )
    put_off = words.html("tournament-put-off") if plan.was_put_off else ""
    return " ".join(filter(None, (put_off, advice, words.html("check-in-open") * is_asking)))


def _form_for(tournament: Tournament) -> TimeForm:
    is_soon = tournament.is_checking_in or 0 < tournament.wait <= 6 * 3600
    return "minute" if is_soon else "date"


def _weekly(words: Words, tournament: Tournament) -> str:
    if (slot := tournament.plan.weekly) is None:
        return ""
    city = local_time.zone_text(tournament.zone or local_time.UTC, words.language)
    weekday = WEEKDAYS[slot // local_time.MINUTES_A_DAY]
    return words.html("weekly-line", day=weekday, time=local_time.clock_text(slot), city=city)
