"""The Season page of /top."""

from collections.abc import Callable, Sequence

from durak_bot import local_time
from durak_bot.language.words import Words, yes_no
from durak_bot.screens.tournaments import Line, listed, names_of, place_line
from durak_bot.service.tournaments import seasons
from durak_bot.tournament.seasons import Season
from durak_bot.tournament.standings import ranked

from ..content import Button, button, in_rows, paragraphs
from ..context import Context
from ..registry import on_tap
from .standings import look_back, text_of

LINES, EVENINGS = 20, 32


def text(words: Words, season: Season) -> str:
    month, over = local_time.month_text(season.month, words.language), yes_no(season.is_over)
    heading = words.html("season-heading", month=month, over=over)
    if not season.totals:
        return paragraphs(heading, words.html("season-none"))
    names = names_of(words, season.totals)
    best = ranked(season.totals)[:LINES]
    lines = [text_of(Line(place, names[e.key], e, ""), with_points=True) for place, e in best]
    more = len(season.totals) - LINES
    champions, duraks = season.champions if season.is_over else [], season.duraks
    titles = [
        words.html("season-champion", names=listed(names, champions)) if champions else "",
        words.html("season-durak", names=listed(names, duraks), over=over) if duraks else "",
    ]
    rest = words.html("and-more", count=more) if more > 0 else ""
    return paragraphs(heading, [*lines, rest], titles, words.html("season-note"))


def keys(words: Words, season: Season, turn_to: Callable[[int], str]) -> list[Sequence[Button]]:
    """Each of its tournaments, and the seasons before and after it."""
    evenings = [
        button(
            local_time.date_text(season.zone, began_at, words.language), look_back(tournament_id)
        )
        for tournament_id, began_at in season.evenings[-EVENINGS:]
    ]
    months = [
        button(form.format(local_time.month_text(month, words.language, False)), turn_to(month))
        for form, month in (("« {}", season.earlier), ("{} »", season.later))
        if month is not None
    ]
    is_long = len(season.totals) > LINES
    finder = [button(words.plain("find-me"), find_me(season.month))] if is_long else []
    return [*in_rows(evenings, 4), finder, months]


@on_tap("seasonme")
async def find_me(ctx: Context, month: int) -> None:
    ctx.require_own_button()
    totals = ranked((await seasons.season(ctx.service, ctx.chat.id, month)).totals)
    for place, entrant in totals:
        if entrant.person and entrant.person.id == ctx.speaker.id:
            ctx.toast = place_line(ctx.answer_words, place, len(totals), entrant.points)
            return
    ctx.say("season-unplayed")
