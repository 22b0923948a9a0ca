"""A tournament's one message in its group, from sign-up to final standings."""

from typing import NamedTuple

from durak_bot.language.words import Words, yes_no
from durak_bot.screens import tournaments as told
from durak_bot.screens.rule_names import rules_line
from durak_bot.service.timing import Timing
from durak_bot.table.verdict import MOST_POINTS
from durak_bot.tournament.requests import (
    ROUNDS,
    WAITS,
    Enter,
    SetRounds,
    SetWait,
    SetWeekly,
    StartTournament,
    Withdraw,
    offered_to_anybody,
)
from durak_bot.tournament.state import Now, Stage, Tournament

from ..content import Button, Content, button, keyboard, link, paragraphs, start_url
from . import calls, planning, standings
from .common import GAMES_LINK, moment
from .tournaments import ENTRY_LINK, ask_to_end


class Links(NamedTuple):
    bot: str
    word: str  # that names this tournament after /start
    watch: str | None  # its page, if there is a live table


def bulletin(
    words: Words, tournament: Tournament, timing: Timing, now: Now, links: Links
) -> Content:
    until = now.wall + (timing.stage_ends_at(tournament) - now.play)
    heading = told.heading(words, tournament)
    progress = told.progress(words, tournament, round(until), moment)
    if told.is_off(tournament):
        return Content(paragraphs([heading, *progress]), keyboard(standings.ways_on(words)))
    top = [heading, rules_line(words, tournament.rules, timing.limits(tournament.pace))]
    lines = standings.first_lines(words, tournament)
    finders = standings.finders(words, tournament, links.bot, links.word)
    if tournament.stage == Stage.SIGN_UP:
        longest = words.duration(timing.longest_round(tournament.pace))
        how = words.html("tournament-how", most=MOST_POINTS, time=longest)
        rows = keyboard(
            _in_and_out(words, tournament, now),
            finders,
            *_sign_up_keys(words, tournament, now, links.bot),
        )
        return Content(paragraphs(top, lines, progress, how), rows)
    notes = [*progress, told.next_round(words, tournament), words.html("standings-legend")]
    text = paragraphs(top, lines, notes)
    if not tournament.is_open:
        return Content(text, keyboard(finders))
    watch = [link(words.plain("watch-tournament"), links.watch)] if links.watch else []
    my_cards = link(words.plain("my-cards"), start_url(links.bot, GAMES_LINK))
    end = button(words.plain("tournament-end"), ask_to_end(tournament.id))
    ways_in = _in_and_out(words, tournament, now), _to_the_bot(words, tournament, links.bot)
    return Content(text, keyboard(*ways_in, finders, watch, [my_cards, end]))


def _sign_up_keys(words: Words, tournament: Tournament, now: Now, bot: str) -> list[list[Button]]:
    number, plan = tournament.id, tournament.plan
    rounds = f"{words.plain('tournament-rounds', count=tournament.rounds)}↻"
    counts = [button(rounds, SetRounds(number, _next(ROUNDS, tournament.rounds)))]
    # A time that was set by the calendar is changed by it, and not by one stray tap.
    if plan.starts_at is None or tournament.wait in WAITS[1:]:
        time = words.duration(tournament.wait)
        wait = f"{words.plain('tournament-wait', timed=yes_no(tournament.wait), time=time)}↻"
        counts.append(button(wait, SetWait(number, _next(WAITS, tournament.wait))))
    calendar = [planning.opener(words, number)]
    if (repeat := SetWeekly(number, plan.weekly is None)) in offered_to_anybody(tournament, now):
        calendar.append(button(words.plain("weekly", on=yes_no(plan.weekly is not None)), repeat))
    start = words.plain("tournament-start")
    return [
        _to_the_bot(words, tournament, bot),
        counts,
        calendar,
        [calls.opener(words), button(words.plain("cancel"), ask_to_end(number))],
        [button(start, StartTournament(number), "primary" if tournament.is_at_hand else None)],
    ]


def _to_the_bot(words: Words, tournament: Tournament, bot: str) -> list[Button]:
    people = (e.person for e in tournament.entrants if e.person and e.is_expected)
    if tournament.has_rounds_to_come and not all(person.reachable for person in people):
        return [link(words.plain("open-bot"), start_url(bot, ENTRY_LINK))]
    return []


def _in_and_out(words: Words, tournament: Tournament, now: Now) -> list[Button]:
    offers = offered_to_anybody(tournament, now)
    enter, leave = Enter(tournament.id), Withdraw(tournament.id)
    keys = {
        enter: button(words.plain("tournament-join"), enter, style="success"),
        leave: button(words.plain("tournament-withdraw"), leave),
    }
    return [key for request, key in keys.items() if request in offers]


def _next(values: tuple[int, ...], current: int) -> int:
    return next((value for value in values if value > current), values[0])
