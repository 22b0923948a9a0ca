"""Asking somebody whom one has played to another game, and being asked."""

from collections.abc import Sequence
from dataclasses import replace

from durak_bot.language.words import Words, words_for, yes_no
from durak_bot.screens.names import inert, person_name, told_apart
from durak_bot.screens.rule_names import terms
from durak_bot.service import queries, requests
from durak_bot.service.actions import Service
from durak_bot.service.seating.invitations import AskToPlay, Friend, TellOfNo
from durak_bot.table.kinds import ChallengeTable
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.requests import AskAgain, Join, Leave
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from ..content import Content, button, fitted, keyboard, paragraphs
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import on_job, on_request, on_tap
from .common import close_button


def friends_to_ask(words: Words, friends: Sequence[Friend]) -> Content:
    names = told_apart(words, [friend.name for friend in friends])
    keys = [
        button(inert(name), friend.request) for name, friend in zip(names, friends, strict=True)
    ]
    return Content(words.html("ask-again"), keyboard(*fitted(keys, 2), [close_button(words)]))


def request_to_play(words: Words, lobby: TableView) -> Content:
    host = next((seat.name for seat in lobby.seats if seat.is_host), "")
    is_challenge = isinstance(lobby.kind, ChallengeTable)
    line = words.html(
        "asked-to-play", name=person_name(words, host), challenge=yes_no(is_challenge)
    )
    answers = [
        button(words.plain("join"), answer(lobby.id, True), "success"),
        button(words.plain("decline"), answer(lobby.id, False)),
    ]
    never = [] if is_challenge else [button(words.plain("ask-never"), never_ask(lobby.id))]
    return Content(paragraphs([line, terms(words, lobby)]), keyboard(answers, never))


@on_request(AskAgain, closes=True)
async def ask_again(ctx: Context, asked: AskAgain) -> None:
    ctx.require_private()
    await ctx.perform(requests.starting(ctx.actor, asked))
    ctx.say("ask-sent")


@on_tap("asked", closes=True)
async def answer(ctx: Context, table_id: int, is_yes: bool) -> None:
    ctx.require_private()
    ctx.dismiss()
    await ctx.submit(Join(table_id) if is_yes else Leave(table_id))
    ctx.say("joined" if is_yes else "declined")


@on_tap("neverask", closes=True)
async def never_ask(ctx: Context, table_id: int) -> None:
    ctx.require_private()
    await ctx.perform(requests.never_ask(ctx.actor, table_id))
    ctx.dismiss()
    ctx.close_panel("settings")
    ctx.say("ask-stopped")


@on_job
async def ask_to_play(service: Service, sending: Sending, job: AskToPlay) -> None:
    def ask(orders: Orders, table: Table) -> None:
        seat = table.seat_of(job.person_id)
        if (
            isinstance(table, Lobby)
            and seat
            and seat.person
            and seat.standing == Standing.INVITED
            and seat.person.reachable
        ):
            content = request_to_play(words_for(seat.person.speaks), service.view(table, seat))
            orders.reply(job.person_id, replace(Reply.sending(content), panel="asked"))

    await sending.order_with(service, lambda work: work.table(job.table_id), ask)


@on_job
async def tell_of_no(service: Service, sending: Sending, job: TellOfNo) -> None:
    asked = await queries.persons(service, [job.person_id])

    def tell(orders: Orders, table: Table) -> None:
        if asked and table.host and (host := table.host.person) and host.reachable:
            words = words_for(host.speaks)
            line = words.html("ask-declined", name=person_name(words, asked[0].name))
            orders.reply(host.id, Reply.sending(Content(line, keyboard([close_button(words)]))))

    await sending.order_with(service, lambda work: work.table(job.table_id), tell)
