"""Setting a tournament's day and time by buttons, and the group's time zone."""

from collections.abc import Callable

from durak_bot import local_time
from durak_bot.language.words import Words, catalogues, yes_no
from durak_bot.local_time import MINUTES_A_DAY, Day
from durak_bot.screens.names import inert, tidy
from durak_bot.service import queries
from durak_bot.service.seating import house_rules
from durak_bot.service.tournaments import entering
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.tournament.entering import require_reach, require_sign_up
from durak_bot.tournament.requests import SetStart, SetWait
from durak_bot.tournament.state import DAYS_AHEAD, Tournament

from ..causes import ChatCause
from ..content import Button, Content, button, in_rows, keyboard, paragraphs
from ..context import Context
from ..registry import Listed, on_command, on_request, on_tap
from .common import close_button

# Buttons name these by their place, so only add to the end.
ZONES = (
    *("Europe/Kyiv", "Europe/Moscow", "Europe/Berlin", "Europe/London"),
    *("Asia/Jerusalem", "Asia/Tbilisi", "Asia/Tashkent", "Asia/Almaty"),
    *("America/New_York", "America/Los_Angeles", local_time.UTC),
)
QUARTERS = (0, 15, 30, 45)
_LAST_START = MINUTES_A_DAY - 15
_HOUR = 3600


def opener(words: Words, tournament_id: int) -> Button:
    return button(words.plain("pick-time"), begin(tournament_id))


def which_zone(
    words: Words, now: float, at: str, answer: Callable[[int], str], known: str | None = None
) -> Content:
    """`answer` gives the data of the button for each of ZONES."""
    keys = [
        button(f"{local_time.zone_text(zone, words.language)} {_time_in(zone, now)}", answer(place))
        for place, zone in enumerate(ZONES)
    ]
    rows = in_rows([*keys, close_button(words)], 2)
    question = words.html("which-zone")
    if known:
        question = words.html("zone-known", city=local_time.zone_text(known, words.language))
    return Content(paragraphs([question, words.html("zone-other", at=at)]), keyboard(*rows))


def which_day(words: Words, tournament_id: int, zone: str, now: float) -> Content:
    days = (
        local_time.reading(zone, Day("ahead", n), _LAST_START, now).at for n in range(DAYS_AHEAD)
    )
    keys = [
        button(local_time.day_text(zone, day, words.language), pick_day(tournament_id, int(day)))
        for day in days
        if day > now
    ]
    by_hand = button(words.plain("tournament-wait", timed="no", time=""), unplan(tournament_id))
    rows = keyboard(*in_rows(keys, 2), [by_hand, close_button(words)])
    return Content(words.html("which-day", city=local_time.zone_text(zone, words.language)), rows)


def which_hour(words: Words, tournament_id: int, zone: str, day: float, now: float) -> Content:
    """`day` is any moment of it. An hour that summer time skips is left out."""
    hours = (local_time.reading(zone, Day("ahead", 0), 60 * hour, day) for hour in range(24))
    keys = [
        button(_time_in(zone, at), pick_hour(tournament_id, int(at)))
        for at, oddity in hours
        if oddity != "skipped" and at + 60 * QUARTERS[-1] > now
    ]
    back = button(words.plain("back"), back_to_days(tournament_id))
    return Content(_question(words, zone, day), keyboard(*in_rows(keys, 4), [back]))


def which_minute(words: Words, tournament_id: int, zone: str, hour: int, now: float) -> Content:
    times = [at for quarter in QUARTERS if (at := hour + 60 * quarter) > now]
    keys = [button(_time_in(zone, at), SetStart(tournament_id, at)) for at in times]
    back = button(words.plain("back"), pick_day(tournament_id, hour))
    return Content(_question(words, zone, hour), keyboard(keys, [back]))


def state_reading(ctx: Context, tournament: Tournament, oddity: str | None) -> None:
    if oddity and tournament.zone and (at := tournament.plan.starts_at):
        ctx.say("odd-time", how=oddity, time=_time_in(tournament.zone, at))


@on_command("timezone", Listed.IN_GROUPS)
async def name_zone(ctx: Context, text: str) -> None:
    ctx.require_group()
    if not text:
        now = ctx.service.clock.now().wall
        ctx.send(which_zone(ctx.words, now, ctx.at, choose_zone, ctx.chat.zone), panel="plan")
    elif zone := local_time.find_zone(text, tuple(catalogues())):
        await _set_zone(ctx, zone)
    else:
        raise Refusal(ChatCause.NO_ZONE, word=inert(tidy(text, 30)))


@on_tap("zone", closes=True)
async def choose_zone(ctx: Context, place: int) -> None:
    ctx.require_own_button()
    await _set_zone(ctx, ZONES[place])


@on_tap("when")
async def begin(ctx: Context, tournament_id: int) -> None:
    tournament, now = await _own(ctx, tournament_id), ctx.service.clock.now().wall
    if tournament.zone:
        question = which_day(ctx.words, tournament_id, tournament.zone, now)
    else:
        question = which_zone(ctx.words, now, ctx.at, lambda n: zone_first(tournament_id, n))
    ctx.send(question, panel="plan")


@on_tap("whendays")
async def back_to_days(ctx: Context, tournament_id: int) -> None:
    zone = (await _own(ctx, tournament_id)).zone or local_time.UTC
    ctx.show(which_day(ctx.words, tournament_id, zone, ctx.service.clock.now().wall))


@on_tap("whenzone")
async def zone_first(ctx: Context, tournament_id: int, place: int) -> None:
    ctx.require_own_button()
    tournament, now = await _own(ctx, tournament_id), ctx.service.clock.now().wall
    zone = tournament.zone or ZONES[place]
    await ctx.perform(entering.give_first_zone(ctx.actor, tournament.venue, zone))
    ctx.show(which_day(ctx.words, tournament_id, zone, now))


@on_tap("whenday")
async def pick_day(ctx: Context, tournament_id: int, day: int) -> None:
    ctx.require_own_button()
    zone = (await _own(ctx, tournament_id)).zone or local_time.UTC
    ctx.show(which_hour(ctx.words, tournament_id, zone, day, ctx.service.clock.now().wall))


@on_tap("whenhour")
async def pick_hour(ctx: Context, tournament_id: int, hour: int) -> None:
    ctx.require_own_button()
    zone = (await _own(ctx, tournament_id)).zone or local_time.UTC
    ctx.show(which_minute(ctx.words, tournament_id, zone, hour, ctx.service.clock.now().wall))


@on_request(SetStart, closes=True)
async def set_start(ctx: Context, asked: SetStart) -> None:
    ctx.require_dialog()
    tournament = await ctx.perform(entering.submit(ctx.actor, asked))
    zone = tournament.zone or local_time.UTC
    is_first_of_two = _time_in(zone, asked.at + _HOUR) == _time_in(zone, asked.at)
    state_reading(ctx, tournament, "repeated" if is_first_of_two else None)
    ctx.dismiss()


@on_tap("unplan", closes=True)
async def unplan(ctx: Context, tournament_id: int) -> None:
    ctx.require_dialog()
    await ctx.perform(entering.submit(ctx.actor, SetWait(tournament_id, 0)))
    ctx.dismiss()


async def _own(ctx: Context, tournament_id: int) -> Tournament:
    """One whose plan the sender may change."""
    tournament = await queries.tournament(ctx.service, tournament_id)
    if ctx.chat.id != tournament.venue.group_id:
        raise Refusal(Cause.STALE)
    require_reach(tournament, ctx.actor)
    require_sign_up(tournament, ctx.actor)
    return tournament


async def _set_zone(ctx: Context, zone: str) -> None:
    await ctx.perform(house_rules.set_zone(ctx.actor, ctx.require_group(), zone))
    city = local_time.zone_text(zone, ctx.answer_words.language)
    time = _time_in(zone, ctx.service.clock.now().wall)
    ctx.say("zone-set", city=city, time=time, first=yes_no(ctx.chat.zone is None))
    ctx.close_panel("plan")


def _question(words: Words, zone: str, at: float) -> str:
    city = local_time.zone_text(zone, words.language)
    return words.html("which-time", date=local_time.day_text(zone, at, words.language), city=city)


def _time_in(zone: str, at: float) -> str:
    return local_time.clock_text(local_time.slot_of(zone, at))
