"""A tournament's list, a page at a time, and its podium."""

import math
from collections.abc import Sequence
from itertools import groupby

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.screens import tournaments as told
from durak_bot.screens.names import GLUE, group_name, inert
from durak_bot.screens.picture import Podium
from durak_bot.screens.tournaments import MEDALS, Line, listed, names_of
from durak_bot.service import queries
from durak_bot.service.tickets import TOURNAMENT_LINK
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import OpenTable
from durak_bot.tournament.requests import OpenTournament
from durak_bot.tournament.standings import duraks, medallists
from durak_bot.tournament.state import Tournament

from ..content import (
    CAPTION_LENGTH,
    Button,
    Content,
    button,
    keyboard,
    length,
    link,
    paragraphs,
    start_url,
)
from ..context import Context
from ..registry import on_link, on_tap
from .common import close_button, moment

LINES_A_PAGE = 24
OWN_PAGE = 0  # in place of a page's number


def first_lines(words: Words, tournament: Tournament) -> list[str]:
    """For the group's own message, which nobody's tap may turn away from the others."""
    lines = told.lines(words, tournament)
    more = len(lines) - LINES_A_PAGE
    rest = [words.html("and-more", count=more)] if more > 0 else []
    return [*(text_of(line, bool(tournament.round)) for line in lines[:LINES_A_PAGE]), *rest]


def finders(words: Words, tournament: Tournament, bot: str, word: str) -> list[Button]:
    """For a list that is longer than a page. `word` is its link's."""
    if len(told.lines(words, tournament)) <= LINES_A_PAGE:
        return []
    whole = link(words.plain("whole-list"), start_url(bot, word))
    return [button(words.plain("find-me"), find_me(tournament.id)), whole]


def page(
    words: Words, tournament: Tournament, number: int, reader_id: int, more: Sequence[Button] = ()
) -> Content:
    """Pages count from 1. The arrows go round."""
    lines, own = told.lines(words, tournament), tournament.entrant_of(reader_id)
    count = max(1, math.ceil(len(lines) / LINES_A_PAGE))
    index = next((i for i, line in enumerate(lines) if line.entrant is own), None)
    number = min(number or (index or 0) // LINES_A_PAGE + 1, count)
    texts = [
        ("👉 " if line.entrant is own else "") + text_of(line, bool(tournament.round))
        for line in lines[(number - 1) * LINES_A_PAGE : number * LINES_A_PAGE]
    ]
    began_at = tournament.plan.starts_at
    about = [escape(group_name(tournament.venue.title)), began_at and moment(began_at, "date")]
    turns = {"◀️": (number - 2) % count + 1, f"{number}/{count} ↻": number, "▶️": number % count + 1}
    keys = [button(label, turn_to(tournament.id, to)) for label, to in turns.items()]
    to_own = [button(words.plain("find-me"), turn_to(tournament.id, OWN_PAGE))]
    rows = keyboard(keys if count > 1 else [], more, [*to_own * (count > 1), close_button(words)])
    legend = words.html("standings-legend") if tournament.round else ""
    heading = [told.heading(words, tournament), " · ".join(map(str, filter(None, about)))]
    return Content(paragraphs(heading, texts, legend), rows)


def podium(words: Words, tournament: Tournament) -> Content:
    """The fool is the headline here too."""
    names, best = names_of(words, tournament.entrants), medallists(tournament)
    fools = duraks(tournament.entrants)
    steps = [(place, [e for _, e in tied]) for place, tied in groupby(best, key=lambda row: row[0])]
    medals = [
        f"{MEDALS[n - 1]} {escape(listed(names, tied))}: {tied[0].points}" for n, tied in steps
    ]
    text, keys = paragraphs(told.headline(words, tournament), medals), keyboard(ways_on(words))
    if not best or length(text) > CAPTION_LENGTH:
        return Content(text, keys)
    picture = Podium(
        names=tuple(names[entrant.key] for _, entrant in best),
        points=tuple(entrant.points for _, entrant in best),
        places=tuple(place for place, _ in best),
        fool=", ".join(names[fool.key] for fool in fools) or None,
        fool_label=words.plain("durak-of-the-evening", several=yes_no(len(fools) > 1)),
    )
    return Content(text, keys, picture, text)


def text_of(line: Line, with_points: bool) -> str:
    """Without markup: a message holds only a hundred pieces of it."""
    entrant, text = line.entrant, f"{line.place}. {escape(inert(line.name))}"
    fools = f"🃏{GLUE}{entrant.fools}" if entrant.fools else ""
    text += f": {entrant.points}" if with_points else ""
    return " · ".join(filter(None, (text, fools, line.note)))


def ways_on(words: Words) -> list[Button]:
    return [
        button(words.plain("tournament"), OpenTournament()),
        button(words.plain("new-table"), OpenTable()),
    ]


@on_tap("findme")
async def find_me(ctx: Context, tournament_id: int) -> None:
    tournament = await _read(ctx, tournament_id)
    ctx.toast = told.own_place(ctx.answer_words, tournament, ctx.speaker.id)


@on_link(f"({TOURNAMENT_LINK}.+)")
async def follow_link(ctx: Context, word: str) -> None:
    if (tournament_id := ctx.service.tickets.tournament_in(word)) is None:
        raise Refusal(Cause.STALE)
    tournament = await queries.tournament(ctx.service, tournament_id)
    ctx.send(_page_for(ctx, tournament, OWN_PAGE), panel="standings")


@on_tap("standings")
async def turn_to(ctx: Context, tournament_id: int, number: int) -> None:
    ctx.show(_page_for(ctx, await _read(ctx, tournament_id), number))


@on_tap("evening")
async def look_back(ctx: Context, tournament_id: int) -> None:
    ctx.send(_page_for(ctx, await _read(ctx, tournament_id), 1), panel="standings")


async def _read(ctx: Context, tournament_id: int) -> Tournament:
    """Its standings are for its group, and for whoever has followed the group's link."""
    tournament = await queries.tournament(ctx.service, tournament_id)
    if ctx.is_private:
        ctx.require_own_button()
    elif ctx.chat.id != tournament.venue.group_id:
        raise Refusal(Cause.STALE)
    return tournament


def _page_for(ctx: Context, tournament: Tournament, number: int) -> Content:
    url = f"{ctx.live_url}?table={ctx.service.tickets.for_tournament(tournament.id)}"
    is_watchable = ctx.is_private and ctx.live_url and tournament.is_open
    watch = [Button(ctx.words.plain("watch-tournament"), web_app=url)] if is_watchable else []
    reader_id = ctx.speaker.id if ctx.is_private or number == OWN_PAGE else 0  # all see it there
    return page(ctx.words, tournament, number, reader_id, watch)
