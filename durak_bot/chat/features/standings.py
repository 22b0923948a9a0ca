"""A tournament's standings and its podium."""

from collections.abc import Sequence
from itertools import groupby

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.screens.names import GLUE, inert, told_apart
from durak_bot.screens.picture import Podium
from durak_bot.table.requests import OpenTable
from durak_bot.tournament.requests import OpenTournament
from durak_bot.tournament.standings import duraks_of_the_evening, medallists, standings
from durak_bot.tournament.state import Attendance, Entrant, Stage, Tournament

from ..content import (
    CAPTION_LENGTH,
    TEXT_LENGTH,
    Button,
    Content,
    button,
    keyboard,
    length,
    paragraphs,
)
from .common import moment

_MEDALS = "🥇🥈🥉"
TIED_NAMES = 12  # the standings, just above, name everybody


def standings_text(words: Words, tournament: Tournament, rules: str, until: float) -> str:
    over, names = yes_no(not tournament.is_open), names_of(words, tournament)
    heading = words.html(
        "standings-heading", over=over, number=tournament.round, count=tournament.rounds
    )
    lines = [(_line(place, names[e.key], e), note(words, e)) for place, e in standings(tournament)]
    return listing([heading, rules], lines, _progress(words, tournament, until))


def podium(words: Words, tournament: Tournament) -> Content:
    """The fool is the headline here too."""
    names, best = names_of(words, tournament), medallists(tournament)
    fools = duraks_of_the_evening(tournament)

    def listed(entrants: Sequence[Entrant]) -> str:
        named = ", ".join(inert(names[entrant.key]) for entrant in entrants[:TIED_NAMES])
        return f"{named} +{len(entrants) - TIED_NAMES}" if len(entrants) > TIED_NAMES else named

    headline, several = words.html("tournament-no-fool"), yes_no(len(fools) > 1)
    if fools:
        figures = {"fools": fools[0].fools, "games": fools[0].games}
        headline = words.html("tournament-fool", name=listed(fools), several=several, **figures)
    steps = [(place, [e for _, e in tied]) for place, tied in groupby(best, key=lambda row: row[0])]
    medals = [f"{_MEDALS[n - 1]} {escape(listed(tied))}: {tied[0].points}" for n, tied in steps]
    text, keys = paragraphs(headline, medals), keyboard(ways_on(words))
    if not best or length(text) > CAPTION_LENGTH:
        return Content(text, keys)
    picture = Podium(
        names=tuple(names[entrant.key] for _, entrant in best),
        points=tuple(entrant.points for _, entrant in best),
        places=tuple(place for place, _ in best),
        fool=", ".join(names[fool.key] for fool in fools) or None,
        fool_label=words.plain("durak-of-the-evening", several=several),
    )
    return Content(text, keys, picture, text)


def listing(above: list[str], lines: list[tuple[str, str]], below: list[str]) -> str:
    """Each line has a note, unless 64 long names leave no room for those."""
    text = paragraphs(above, [" · ".join(filter(None, line)) for line in lines], below)
    return (
        text
        if length(text) <= TEXT_LENGTH
        else paragraphs(above, [line for line, _ in lines], below)
    )


def names_of(words: Words, tournament: Tournament) -> dict[int, str]:
    """By key, as a picture shows them."""
    names = told_apart(words, [e.person.name if e.person else "" for e in tournament.entrants])
    return {entrant.key: name for entrant, name in zip(tournament.entrants, names, strict=True)}


def note(words: Words, entrant: Entrant) -> str:
    if not entrant.is_in:
        return words.html(
            "entrant-absent" if entrant.attendance == Attendance.DROPPED else "entrant-left"
        )
    if entrant.table_id:
        return words.html("entrant-playing")
    if entrant.person and not entrant.person.reachable:
        return words.html("entrant-held")
    return words.html("entrant-busy") if entrant.was_busy else ""


def ways_on(words: Words) -> list[Button]:
    return [
        button(words.plain("tournament"), OpenTournament()),
        button(words.plain("new-table"), OpenTable()),
    ]


def _line(place: int, name: str, entrant: Entrant) -> str:
    """Without markup: a message holds only a hundred pieces of it."""
    fools = f" · 🃏{GLUE}{entrant.fools}" if entrant.fools else ""
    return f"{place}. {escape(inert(name))}: {entrant.points}{fools}"


def _progress(words: Words, tournament: Tournament, until: float) -> list[str]:
    legend = words.html("standings-legend")
    if not tournament.is_open:
        is_early = tournament.finish != "played"
        return [
            words.html("standings-early", why=tournament.finish or "") if is_early else "",
            legend,
        ]
    if tournament.stage == Stage.BREAK:
        now = words.html("standings-break", time=moment(until, "second"))
    else:
        now = words.html(
            "standings-round", count=len(tournament.tables), time=moment(until, "minute")
        )
    return [
        now,
        words.html("standings-late") if tournament.has_rounds_to_come else "",
        legend,
    ]
