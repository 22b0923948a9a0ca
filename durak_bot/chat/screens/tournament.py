"""What a group sees of a tournament: one message from sign-up to standings, and a last picture."""

from collections.abc import Iterable
from itertools import groupby

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.screens.names import GLUE, inert, told_apart
from durak_bot.screens.picture import Podium
from durak_bot.screens.rule_names import rules_line
from durak_bot.table.clock import TimeLimits
from durak_bot.table.verdict import MOST_POINTS
from durak_bot.tournament.standings import duraks_of_the_evening, has_results, medallists, standings
from durak_bot.tournament.state import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Attendance,
    Entrant,
    Stage,
    Tournament,
)

from .. import buttons
from ..content import (
    CAPTION_LENGTH,
    TEXT_LENGTH,
    Button,
    Content,
    button,
    keyboard,
    length,
    link,
    paragraphs,
    start_url,
)
from . import calls
from .games import GAMES_LINK
from .times import moment

ENTRY_LINK = "entry"
_MEDALS = "🥇🥈🥉"
# What the buttons go round.
_ROUNDS = (1, 2, 3, 4, 5)
_WAITS = (0, 600, 1800, 3600)


def bulletin(
    words: Words,
    tournament: Tournament,
    limits: TimeLimits,
    longest_round: float,
    until: float,
    bot: str,
) -> Content:
    """`until` is when its stage ends at the latest, by the wall clock."""
    rules = rules_line(words, tournament.rules, limits)
    if tournament.stage == Stage.SIGN_UP:
        how = words.html("tournament-how", most=MOST_POINTS, time=words.duration(longest_round))
        return _sign_up(words, tournament, rules, how, until, bot)
    if not tournament.is_open and not has_results(tournament):
        text = words.html("tournament-off", why=tournament.finish or "stopped")
        return Content(text, keyboard(_ways_on(words)))
    heading = words.html(
        "standings-heading",
        over=yes_no(not tournament.is_open),
        number=tournament.round,
        count=tournament.rounds,
    )
    names = _names(words, tournament)
    lines = [(_line(place, names[e.key], e), _note(words, e)) for place, e in standings(tournament)]
    text = _listing([heading, rules], lines, _progress(words, tournament, until))
    if not tournament.is_open:
        return Content(text)
    my_cards = link(words.plain("my-cards"), start_url(bot, GAMES_LINK))
    end = button(words.plain("tournament-end"), buttons.AskToEnd(tournament.id))
    may_enter = tournament.round < tournament.rounds
    return Content(
        text, keyboard(_in_and_out(words, tournament) if may_enter else [], [my_cards, end])
    )


def podium(words: Words, tournament: Tournament) -> Content:
    """The fool is the headline here too."""
    names, best = _names(words, tournament), medallists(tournament)
    fools = duraks_of_the_evening(tournament)

    def listed(entrants: Iterable[Entrant]) -> str:
        return ", ".join(inert(names[entrant.key]) for entrant in entrants)

    headline, several = words.html("tournament-no-fool"), yes_no(len(fools) > 1)
    if fools:
        figures = {"fools": fools[0].fools, "games": fools[0].games}
        headline = words.html("tournament-fool", name=listed(fools), several=several, **figures)
    steps = [(place, [e for _, e in tied]) for place, tied in groupby(best, key=lambda row: row[0])]
    medals = [f"{_MEDALS[n - 1]} {escape(listed(tied))}: {tied[0].points}" for n, tied in steps]
    text, keys = paragraphs(headline, medals), keyboard(_ways_on(words))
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


def confirm_end(words: Words, tournament: Tournament) -> Content:
    keys = [
        button(words.plain("tournament-end-yes"), buttons.EndTournament(tournament.id), "danger"),
        button(words.plain("tournament-end-no"), buttons.Dismiss()),
    ]
    return Content(
        words.html("tournament-end-confirm", begun=yes_no(tournament.round)), keyboard(keys)
    )


def opener(words: Words) -> Button:
    return button(words.plain("tournament"), buttons.NewTournament())


def press_start(words: Words, name: str, bot: str) -> Content:
    start = link(words.plain("open-bot"), start_url(bot, ENTRY_LINK))
    return Content(words.html("seat-held", name=name), keyboard([start]))


def _sign_up(
    words: Words, tournament: Tournament, rules: str, how: str, until: float, bot: str
) -> Content:
    names, host, lines = _names(words, tournament), tournament.entrants[0], []
    for number, entrant in enumerate(tournament.entrants, 1):
        notes = [words.html("note-host") if entrant is host else "", _note(words, entrant)]
        name = escape(inert(names[entrant.key]))
        lines.append((f"{number}. {name}", ", ".join(filter(None, notes))))
    advice = words.html(
        "tournament-advice",
        timed=yes_no(tournament.wait),
        time=moment(until, "day" if tournament.wait > 6 * 3600 else "minute"),
        host=inert(names[host.key]),
        count=FEWEST_ENTRANTS,
    )
    heading = words.html("tournament-heading", count=len(lines), most=MOST_ENTRANTS)
    wait = words.duration(tournament.wait)
    plan = [
        button(
            f"{words.plain('tournament-rounds', count=tournament.rounds)}↻",
            buttons.SetRounds(tournament.id, _next(_ROUNDS, tournament.rounds)),
        ),
        button(
            f"{words.plain('tournament-wait', timed=yes_no(tournament.wait), time=wait)}↻",
            buttons.SetWait(tournament.id, _next(_WAITS, tournament.wait)),
        ),
    ]
    is_anybody_held = any(e.person and not e.person.reachable for e in tournament.entrants)
    rows = keyboard(
        _in_and_out(words, tournament),
        [link(words.plain("open-bot"), start_url(bot, ENTRY_LINK))] if is_anybody_held else [],
        plan,
        [calls.opener(words), button(words.plain("cancel"), buttons.AskToEnd(tournament.id))],
        [
            button(
                words.plain("tournament-start"), buttons.StartTournament(tournament.id), "primary"
            )
        ],
    )
    return Content(_listing([heading, rules], lines, [advice, "\n" + how]), rows)


def _listing(above: list[str], lines: list[tuple[str, str]], below: list[str]) -> str:
    """Each line has a note, unless 64 long names leave no room for those."""
    text = paragraphs(above, [" · ".join(filter(None, line)) for line in lines], below)
    return (
        text
        if length(text) <= TEXT_LENGTH
        else paragraphs(above, [line for line, _ in lines], below)
    )


def _names(words: Words, tournament: Tournament) -> dict[int, str]:
    """By key, as a picture shows them."""
    names = told_apart(words, [e.person.name if e.person else "" for e in tournament.entrants])
    return {entrant.key: name for entrant, name in zip(tournament.entrants, names, strict=True)}


def _score(name: str, entrant: Entrant) -> str:
    return f"{escape(inert(name))}: {entrant.points}"


def _line(place: int, name: str, entrant: Entrant) -> str:
    """Without markup: a message holds only a hundred pieces of it."""
    fools = f" · 🃏{GLUE}{entrant.fools}" if entrant.fools else ""
    return f"{place}. {_score(name, entrant)}{fools}"


def _note(words: Words, entrant: Entrant) -> str:
    if not entrant.is_in:
        return words.html(
            "entrant-absent" if entrant.attendance == Attendance.DROPPED else "entrant-left"
        )
    if entrant.table_id:
        return words.html("entrant-playing")
    if entrant.person and not entrant.person.reachable:
        return words.html("entrant-held")
    return words.html("entrant-busy") if entrant.was_busy else ""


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
        words.html("standings-late") if tournament.round < tournament.rounds else "",
        legend,
    ]


def _in_and_out(words: Words, tournament: Tournament) -> list[Button]:
    return [
        button(words.plain("tournament-join"), buttons.Enter(tournament.id), style="success"),
        button(words.plain("tournament-withdraw"), buttons.Withdraw(tournament.id)),
    ]


def _ways_on(words: Words) -> list[Button]:
    return [opener(words), button(words.plain("new-table"), buttons.NewTable())]


def _next(values: tuple[int, ...], current: int) -> int:
    return next((value for value in values if value > current), values[0])
