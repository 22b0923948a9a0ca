"""Company without a group: a friend by link, or a stranger from the queue."""

from durak_bot.screens.names import refusal_details
from durak_bot.service.seating import invitations, pairing
from durak_bot.service.seating.invitations import Arrival
from durak_bot.table.refusals import Refusal

from .. import buttons
from ..screens import lobby, pages, strangers
from .request import Request


async def play_friend(request: Request, _tap: buttons.PlayFriend) -> None:
    def show(arrival: Arrival) -> None:
        if arrival.was_seated:
            request.orders.repost(arrival.table, arrival.table.host)

    request.require_private()
    await request.perform(invitations.open_lobby(request.actor), show)


async def follow_invitation(request: Request, ticket_text: str) -> None:
    def show(arrival: Arrival) -> None:
        table = arrival.table
        if arrival.was_seated and table.takes_guests:
            request.send(lobby.own_invitation(request.words, table.id))
        elif arrival.was_seated:
            request.orders.repost(table, request.actor.seat_at(table))
        else:
            # A new message rings, however long ago the link was sent.
            request.orders.repost(table, table.host)
            request.orders.present(table.id, lambda shown: shown.on_page("seats"))

    def refuse(refusal: Refusal) -> None:
        text = request.words.html(refusal.cause.text_key, **refusal_details(refusal), at="")
        request.send(pages.ways_to_play(request.words, text, request.bot))

    ticket = request.service.tickets.read("invite", ticket_text)
    await request.perform(invitations.accept(request.actor, ticket), show, refuse)


async def find_opponent(request: Request, _tap: buttons.FindOpponent) -> None:
    request.require_private()
    request.send(strangers.which_game(request.words))


async def seek(request: Request, tap: buttons.Seek) -> None:
    request.require_private()
    request.require_dialog()
    await request.perform(pairing.seek(request.actor, tap.game), lambda _: request.dismiss())


async def play_computer(request: Request, tap: buttons.PlayComputer) -> None:
    await request.perform(pairing.play_computer(request.actor, tap.table_id))
