"""/stats and /top."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, get_args

from durak_bot.language.words import Words, yes_no
from durak_bot.screens.names import GLUE, inert, person_name, told_apart
from durak_bot.screens.picture import Chart
from durak_bot.screens.ratings import shown, signed
from durak_bot.screens.tournaments import honours_lines
from durak_bot.service import queries
from durak_bot.service.people import history, stats
from durak_bot.service.tournaments.seasons import honours, season
from durak_bot.table.outcome import FEW_GAMES, Score
from durak_bot.table.rating import PROVISIONAL_GAMES, Career, Duel, HeadToHead
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import OpenTable
from durak_bot.table.seats import Person
from durak_bot.tournament.seasons import Honours, Season

from ..causes import ChatCause
from ..content import Button, Content, button, keyboard, paragraphs
from ..context import Context
from ..incoming import Said
from ..registry import Listed, on_command, on_tap
from . import seasons, welcome
from .settings import CHOSEN_MARK

NO_HONOURS = Honours()
BEATEN_MARK = f"✓{GLUE}"
TopPage = Literal["fools", "rating", "month"]  # a season is a month


_Row = TypeVar("_Row")


def record(
    words: Words,
    person: Person,
    scores: Sequence[Score],
    career: Career | None,
    in_private: bool,
    against: tuple[str, Duel | None] | None = None,
    is_full: bool = False,
    ladder: Sequence[tuple[str, HeadToHead]] = (),
    won: Honours = NO_HONOURS,
    month: int | None = None,
) -> Content:
    """`against` is whoever asks about this person, and their record together, the asker first."""
    name = person_name(words, person.name)
    if not (scores or any(won.medals)):
        return Content(words.html("stats-none", name=name))
    briefly = [
        words.html("stats-brief", kind=_kind(words, s.with_computers), fools=s.fools, games=s.games)
        for s in scores
    ]
    text = paragraphs(
        words.html("stats-heading", name=name, private=yes_no(in_private)),
        _duel_lines(words, [against[0], person.name], against[1]) if against else "",
        *((_score_lines(words, score) for score in scores) if is_full else [briefly]),
        honours_lines(words, won, with_groups=in_private),
        _ladder_lines(words, ladder),
        [
            _rating_line(words, career, in_private, is_full) if career else "",
            _month_line(words, career) if career and is_full and career.month == month else "",
            words.html("stats-group-ratings") if in_private and is_full else "",
        ],
    )
    more = [] if is_full else [button(words.plain("more"), show_full_record(person.id))]
    return Content(text, keyboard(more), Chart(career.history) if career else None, text)


def top_fools(words: Words, scores: Sequence[Score]) -> Content:
    blocks = []
    for with_computers in (False, True):
        rows = [(score.name, score) for score in scores if score.with_computers == with_computers]
        blocks.append(
            [_kind(words, with_computers), *_numbered(words, rows, _fool_line)] if rows else []
        )
    note = words.html("top-chance", count=FEW_GAMES)
    text = (
        paragraphs(words.html("top-heading"), *blocks, note) if scores else words.html("top-none")
    )
    return _top_page(words, "fools", text)


def top_rated(words: Words, careers: Sequence[tuple[str, Career]]) -> Content:
    lines = _numbered(words, careers, _rated_line) or [words.html("top-unrated")]
    note = words.html("top-rating-note", count=PROVISIONAL_GAMES)
    return _top_page(words, "rating", paragraphs(words.html("top-rating-heading"), lines, note))


def top_of_season(words: Words, season: Season) -> Content:
    return _top_page(
        words, "month", seasons.text(words, season), *seasons.keys(words, season, turn_season)
    )


@on_command("stats", Listed.EVERYWHERE)
async def show_stats(ctx: Context, _text: str) -> None:
    """The sender's record or, in a group, that of whomever they are replying to."""
    service, asker, update = ctx.service, ctx.speaker, ctx.update
    person, against, group_id = asker, None, None if ctx.is_private else ctx.chat.id
    if isinstance(update, Said) and update.replied_id and group_id:
        person = Person(update.replied_id, update.replied_name)
        if person.id != asker.id and not ctx.actor.is_anonymous:
            against = asker.name, await stats.duel(service, group_id, asker.id, person.id)
    else:
        ctx.actor.require_name()
    ctx.send(await _record(ctx, person, against))


@on_tap("fullstats")
async def show_full_record(ctx: Context, person_id: int) -> None:
    ctx.require_own_button()
    if not (found := await queries.persons(ctx.service, [person_id])):
        raise Refusal(Cause.STALE)
    ctx.show(await _record(ctx, found[0], is_full=True))


async def _record(
    ctx: Context,
    person: Person,
    against: tuple[str, Duel | None] | None = None,
    is_full: bool = False,
) -> Content:
    group_id = None if ctx.is_private else ctx.chat.id
    scores = await stats.scores_of(ctx.service, person, group_id)
    career = await stats.career_of(ctx.service, person.id, group_id)
    # It covers every chat, and so is shown only to its owner's own asking.
    ladder = await history.ladder(ctx.service, person.id) if person.id == ctx.speaker.id else []
    won, month = await honours(ctx.service, person.id, group_id), stats.this_month(ctx.service)
    page = record(
        ctx.words, person, scores, career, ctx.is_private, against, is_full, ladder, won, month
    )
    return page if page.keyboard else welcome.with_way_on(ctx.words, page, ctx.at)


@on_command("top", Listed.IN_GROUPS)
async def show_top(ctx: Context, _text: str) -> None:
    ctx.send(await _top(ctx, "fools"))


@on_tap("top")
async def turn_top(ctx: Context, page: TopPage) -> None:
    ctx.require_dialog()
    ctx.show(await _top(ctx, page))


@on_tap("season")
async def turn_season(ctx: Context, month: int) -> None:
    ctx.require_own_button()
    ctx.show(top_of_season(ctx.words, await season(ctx.service, ctx.chat.id, month)))


async def _top(ctx: Context, page: TopPage) -> Content:
    if ctx.is_private:
        raise Refusal(ChatCause.TOP_IN_GROUPS)
    service, words, group_id = ctx.service, ctx.words, ctx.chat.id
    if page == "rating":
        return top_rated(words, await stats.top_rated(service, group_id))
    if page == "month":
        return top_of_season(words, await season(service, group_id))
    return top_fools(words, await stats.top(service, group_id))


def _top_page(words: Words, page: TopPage, text: str, *above: Sequence[Button]) -> Content:
    keys = [
        button(
            (CHOSEN_MARK if each == page else "") + words.plain("top-page", page=each),
            turn_top(each),
        )
        for each in get_args(TopPage)
    ]
    return Content(text, keyboard(*above, keys, [button(words.plain("new-table"), OpenTable())]))


def _numbered(
    words: Words, rows: Sequence[tuple[str, _Row]], line: Callable[[Words, str, _Row], str]
) -> list[str]:
    names = told_apart(words, [name for name, _ in rows])
    return [
        f"{place}. {line(words, inert(name), row)}"
        for place, (name, (_, row)) in enumerate(zip(names, rows, strict=True), 1)
    ]


def _kind(words: Words, with_computers: bool) -> str:
    return words.html("stats-kind", computers=yes_no(with_computers))


def _fool_line(words: Words, name: str, score: Score) -> str:
    line = words.html(
        "top-line",
        name=name,
        rate=round(100 * score.fools / score.games),
        fools=score.fools,
        games=score.games,
        chance=round(score.fools_by_chance, 1),
    )
    return (
        f"{line} · {words.html('top-forfeits', count=score.forfeits)}" if score.forfeits else line
    )


def _rated_line(words: Words, name: str, career: Career) -> str:
    rating = career.rating
    number = shown(rating.number, rating.is_provisional)
    return words.html("top-rating-line", name=name, rating=number, count=rating.games)


def _month_line(words: Words, career: Career) -> str:
    change = signed(career.month_change)
    return words.html(
        "stats-month", fools=career.month_fools, games=career.month_games, change=change
    )


def _rating_line(words: Words, career: Career, in_private: bool, is_full: bool) -> str:
    rating = career.rating
    line = words.html(
        "stats-rating",
        rating=shown(rating.number, rating.is_provisional),
        private=yes_no(in_private),
    )
    left = PROVISIONAL_GAMES - rating.games
    return f"{line} {words.html('stats-provisional', count=left)}" if left > 0 and is_full else line


def _ladder_lines(words: Words, ladder: Sequence[tuple[str, HeadToHead]]) -> list[str]:
    if not any(record.games for _, record in ladder):
        return []
    scores = (
        f"{BEATEN_MARK if record.ahead else ''}{words.html(f'level-{level}')}"
        f"{GLUE}{record.ahead}–{record.behind}"
        for level, record in ladder
    )
    return [words.html("stats-ladder"), " · ".join(scores)]


def _duel_lines(words: Words, names: list[str], duel: Duel | None) -> str:
    one, other = map(inert, told_apart(words, names))
    if duel is None:
        return words.html("stats-no-duel", one=one, other=other)

    def score(counts: tuple[int, int]) -> str:
        return f"{one} {counts[0]}, {other} {counts[1]}"

    return words.html(
        "stats-duel", one=one, games=duel.games, ahead=score(duel.ahead), fools=score(duel.fools)
    )


def _score_lines(words: Words, score: Score) -> list[str]:
    streak = "stats-streak-fool" if score.streak < 0 else "stats-streak-safe"
    return [
        _kind(words, score.with_computers),
        words.html(
            "stats-figures",
            games=score.games,
            fools=score.fools,
            chance=round(score.fools_by_chance, 1),
            first=score.first_out,
            best=score.best_streak,
            worst=score.worst_streak,
        ),
        words.html(streak, count=abs(score.streak)) if score.streak else "",
        words.html("stats-epaulettes", count=score.epaulettes) if score.epaulettes else "",
        words.html("stats-forfeits", count=score.forfeits) if score.forfeits else "",
    ]
