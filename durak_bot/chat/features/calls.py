"""/callme: asking to be called when a table opens, and the call itself."""

from collections.abc import Sequence
from typing import Literal

from durak_bot.language.words import Words, catalogues, escape, words_for, yes_no
from durak_bot.screens.names import group_name, person_name
from durak_bot.screens.rule_names import rules_line
from durak_bot.service import queries
from durak_bot.service.actions import Service
from durak_bot.service.people import calls
from durak_bot.service.people.calls import Calling, CallPeople, When, Wish
from durak_bot.table.phases import Lobby
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import Join
from durak_bot.table.venue import Venue
from durak_bot.tournament.requests import Enter

from ..causes import ChatCause
from ..content import Button, Content, button, keyboard, link, paragraphs, start_url
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import Listed, on_command, on_job, on_link, on_tap
from . import lessons
from .common import close_button

CALL_LINK = "call"
WHENS: tuple[Literal["next", "always", "never"], ...] = ("next", "always", "never")


def opener(words: Words) -> Button:
    return button(words.plain("call-me"), choose("on"))


def read_when(text: str) -> When | None:
    """The word after /callme, in any language."""
    for words in catalogues().values():
        for when in WHENS:
            if text.casefold().strip(" .!") in words.plain(f"call-word-{when}").split(", "):
                return when
    return None if text else "on"


def choices(words: Words, line: str, bot: str, must_start: bool = False) -> Content:
    """In a group. The buttons act for whoever taps them."""
    keys = [button(words.plain("call-when", when=when), choose(when)) for when in WHENS]
    start = [link(words.plain("open-bot"), start_url(bot, CALL_LINK))] if must_start else []
    return Content(
        paragraphs(line, words.html("call-choices")), keyboard(keys[:2], keys[2:], start)
    )


def subscriptions(words: Words, groups: Sequence[tuple[int, str]]) -> Content:
    rows = [
        [button(f"🔕 {group_name(title)}", strike_off(-group_id))] for group_id, title in groups
    ]
    close = close_button(words)
    text = words.html("call-list" if groups else "call-list-empty")
    return Content(text, keyboard(*rows, [close]))


def call(words: Words, calling: Calling, about: str, is_every_time: bool) -> Content:
    subject, venue, is_table = calling.subject, calling.venue, isinstance(calling.subject, Lobby)
    host, group = person_name(words, calling.host), group_name(venue.title)
    heading = words.html("call", name=host, group=group, table=yes_no(is_table))
    answer_it = answer(subject.id) if is_table else Enter(subject.id)
    join = button(words.plain("join" if is_table else "tournament-join"), answer_it, "success")
    if is_every_time:
        later = button(words.plain("call-stop"), choose_in_private(-venue.group_id, "never"))
    else:
        later = button(words.plain("call-again"), choose_in_private(-venue.group_id, "next"))
    return Content(paragraphs([heading, about]), keyboard([join], [later]))


@on_command("callme", Listed.EVERYWHERE)
async def call_me(ctx: Context, text: str) -> None:
    words, venue = ctx.words, ctx.venue
    if venue is None:
        ctx.send(
            subscriptions(words, await calls.groups_of(ctx.service, ctx.speaker.id)), panel="calls"
        )
    elif ctx.actor.is_anonymous:
        ctx.send(choices(words, words.html("no-anonymous"), ctx.bot))
    elif when := read_when(text):
        wish = await ctx.perform(calls.wish(ctx.actor, venue, when))
        name = escape(person_name(words, wish.person.name))
        line = f"🔔 {name}: {words.html('call-wish', when=wish.when)}"
        ctx.send(choices(words, line, ctx.bot, _must_start(wish)))
    else:
        raise Refusal(ChatCause.CALL_WORD)


@on_link(CALL_LINK)
async def confirm(ctx: Context) -> None:
    ctx.send(lessons.confirmation(ctx.words, ctx.words.html("call-confirmed")))


@on_tap("call")
async def choose(ctx: Context, when: When) -> None:
    wish = await ctx.perform(calls.wish(ctx.actor, ctx.require_group(), when))
    if _must_start(wish):
        ctx.url = start_url(ctx.bot, CALL_LINK)
    else:
        ctx.say("call-wish-more" if when == "on" else "call-wish", when=wish.when)


@on_tap("callfrom", closes=True)
async def choose_in_private(
    ctx: Context, group_number: int, when: Literal["next", "never"]
) -> None:
    """The number is the group's id without its minus."""
    ctx.require_private()
    ctx.require_own_button()
    if when != "never":
        await ctx.vouch(Venue(-group_number))
    # The call may be older than a wish for every time.
    asked: When = "on" if when == "next" else when
    wish = await ctx.perform(calls.wish(ctx.actor, Venue(-group_number), asked))
    ctx.say("call-wish", when=wish.when)
    ctx.close_panel("calls")


@on_tap("strike")
async def strike_off(ctx: Context, group_number: int) -> None:
    ctx.require_private()
    ctx.require_own_button()
    groups = await calls.groups_of(ctx.service, ctx.speaker.id)
    await ctx.perform(calls.wish(ctx.actor, Venue(-group_number), "never"))
    ctx.show(subscriptions(ctx.words, [group for group in groups if group[0] != -group_number]))


@on_tap("answer", closes=True)
async def answer(ctx: Context, table_id: int) -> None:
    ctx.require_private()
    ctx.require_own_button()
    if venue := (await queries.table(ctx.service, table_id)).venue:
        await ctx.vouch(venue)
    try:
        await ctx.submit(Join(table_id))
    except Refusal as refusal:
        if refusal.cause in (Cause.ALREADY_DEALT, Cause.TABLE_ENDED):
            ctx.dismiss()
        raise
    ctx.show(lessons.confirmation(ctx.words, ctx.words.html("seat-confirmed")))


@on_job
async def call_people(service: Service, sending: Sending, job: CallPeople) -> None:
    def send(orders: Orders, calling: Calling | None) -> None:
        if calling is None:
            return
        for person, when in calling.wishes:
            words, subject = words_for(person.speaks), calling.subject
            about = rules_line(words, subject.rules, service.timing.limits(subject.pace))
            content = call(words, calling, about, when == "always")
            orders.reply(person.id, Reply("call", content.text, content.keyboard))

    await sending.order_with(service, calls.take_turn(job), send)


def _must_start(wish: Wish) -> bool:
    """A bot cannot write first."""
    return wish.when != "never" and not wish.person.reachable
