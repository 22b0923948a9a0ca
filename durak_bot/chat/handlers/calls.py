"""/callme, its buttons, and sending the calls."""

from dataclasses import replace

from durak_bot.language.words import escape, words_for
from durak_bot.screens.names import person_name
from durak_bot.screens.rule_names import rules_line
from durak_bot.service import queries
from durak_bot.service.actions import Service
from durak_bot.service.people import calls
from durak_bot.service.people.calls import Calling, CallPeople, Wish
from durak_bot.service.seating import lobbies
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.venue import Venue

from .. import buttons
from ..causes import ChatCause
from ..content import Content, start_url
from ..orders import Orders, Reply
from ..screens import calls as screen
from ..screens import pages
from ..sending.election import SenderElection
from . import membership
from .request import Request


async def call_me(request: Request, text: str) -> None:
    def show(wish: Wish) -> None:
        name = person_name(words, wish.person.name)
        line = f"🔔 {escape(name)}: {words.html('call-wish', when=wish.when)}"
        request.send(screen.choices(words, line, request.bot, _must_start(wish)))

    words, venue = request.words, request.actor.venue
    if venue is None:
        groups = await calls.groups_of(request.service, request.speaker.id)
        request.send(screen.subscriptions(words, groups))
    elif request.actor.is_anonymous:
        request.send(screen.choices(words, words.html("no-anonymous"), request.bot))
    elif when := screen.read_when(text):
        await request.perform(calls.wish(request.actor, venue, when), show)
    else:
        raise Refusal(ChatCause.CALL_WORD)


async def choose(request: Request, tap: buttons.CallMe) -> None:
    def tell(wish: Wish) -> None:
        if _must_start(wish):
            request.url = start_url(request.bot, screen.CALL_LINK)
        elif tap.when == "on":
            request.say("call-wish-more", when=wish.when)
        else:
            request.say("call-wish", when=wish.when)

    await request.perform(calls.wish(request.actor, request.require_group(), tap.when), tell)


async def choose_in_private(request: Request, tap: buttons.CallMeFrom) -> None:
    request.require_private()
    request.require_own_button()
    venue = Venue(-tap.group_number)
    if tap.when == "never" or await membership.vouch(request, venue):
        wish = calls.wish(request.actor, venue, tap.when)
        await request.perform(wish, lambda _: request.say("call-wish", when=tap.when))


async def strike_off(request: Request, tap: buttons.StrikeOffGroup) -> None:
    request.require_private()
    request.require_own_button()
    groups = await calls.groups_of(request.service, request.speaker.id)
    rest = screen.subscriptions(request.words, [g for g in groups if g[0] != -tap.group_number])
    wish = calls.wish(request.actor, Venue(-tap.group_number), "never")
    await request.perform(wish, lambda _: request.show(rest))


async def answer(request: Request, tap: buttons.AnswerCall) -> None:
    def close_call(_table: Table) -> None:
        request.show(pages.started(request.words, request.words.html("seat-confirmed")))

    def refuse(refusal: Refusal) -> None:
        request.refuse(refusal)
        if refusal.cause in (Cause.ALREADY_DEALT, Cause.TABLE_ENDED):
            request.dismiss()

    request.require_private()
    request.require_own_button()
    if (venue := (await queries.table(request.service, tap.table_id)).venue) is None:
        raise Refusal(Cause.STALE)
    if actor := await membership.vouch(request, venue):
        join = lobbies.join(replace(actor, venue=venue), tap.table_id)
        await request.perform(join, close_call, refuse)


async def call_people(service: Service, election: SenderElection, job: CallPeople) -> None:
    def send(orders: Orders, calling: Calling | None) -> None:
        if calling:
            for wish in calling.wishes:
                call = _call(service, calling, wish)
                orders.reply(wish.person.id, Reply("call", call.text, call.keyboard))

    await election.order_with(service, calls.take_turn(job), send)


def _call(service: Service, calling: Calling, wish: Wish) -> Content:
    words, subject, venue = words_for(wish.person.speaks), calling.subject, calling.venue
    about = rules_line(words, subject.rules, service.timing.limits(subject.pace))
    answer = (
        buttons.AnswerCall(subject.id) if isinstance(subject, Lobby) else buttons.Enter(subject.id)
    )
    group = venue.group_id, venue.title
    return screen.call(words, group, calling.host, about, answer, wish.when == "always")


def _must_start(wish: Wish) -> bool:
    """A bot cannot write first."""
    return wish.when != "never" and not wish.person.reachable
