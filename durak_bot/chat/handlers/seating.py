"""Opening a table, sitting down, and the lobby's buttons."""

from typing import Any

from durak_bot.chat.screens import lobby as lobby_screen
from durak_bot.chat.screens import pages, shortcuts
from durak_bot.chat.screens.content import Content, keyboard
from durak_bot.chat.screens.names import inert, person_name, tidy
from durak_bot.computer import Level
from durak_bot.service import house_rules, lobby, past, play
from durak_bot.service.refusal import Refusal
from durak_bot.service.rematch import rematch as open_rematch
from durak_bot.service.table import Table
from durak_bot.tableview import Page, Standing, Status

from .request import Request


async def durak(request: Request, text: str = "") -> None:
    work, chat, topic = request.work, request.chat, request.topic_id
    if request.is_anonymous:
        await request.send(pages.greeting(request.words, request.words.html("no-anonymous")))
        return
    changes, actor = _read_shortcuts(request, text), await request.actor()
    house_rules.combine(chat.rules, changes)
    is_waiting = await lobby.waiting(work, chat.id, topic) is not None
    if changes and is_waiting:
        await house_rules.change(work, chat, topic, actor, changes)
    table = await lobby.open_table(work, chat, topic, actor.person)
    if changes and not is_waiting:
        await house_rules.change(work, chat, topic, actor, changes)
    await _invite_to_private_chat(request, table)


async def join_command(request: Request, _text: str) -> None:
    if request.is_private:
        raise Refusal("groups-only")
    table = await _waiting(request)
    if request.is_anonymous:
        await play.show_again(request.work, table, None)
    await _join(request, table)


async def join(request: Request, table_id: str) -> None:
    await _join(request, await request.table(table_id))


async def deal_command(request: Request, _text: str) -> None:
    await _deal(request, await _waiting(request), without_unconfirmed=False)


async def deal(request: Request, table_id: str, without: str) -> None:
    await _deal(request, await request.table(table_id), without == "1")


async def rematch(request: Request, table_id: str) -> None:
    old = request.own(await past.read(request.work, int(table_id)))
    person = await request.person()
    seat = old.seat_of(person.id)
    # Whoever is gone may have left the group too, and can come back only from there.
    if request.is_private and not old.is_private and not (seat and seat.is_still_around):
        raise Refusal("you-left")
    table = await open_rematch(request.work, old, person)
    await _invite_to_private_chat(request, table)
    if table.status == Status.LOBBY and not request.url:
        missing = lobby_screen.unconfirmed_names(await request.own_words(), request.view(table))
        await request.say("rematch-waiting" if missing else "joined", names=missing)


async def add_computer(request: Request, table_id: str) -> None:
    await lobby.add_computer(request.work, await request.table(table_id), await request.actor())


async def set_level(request: Request, table_id: str, key: str, level: Level) -> None:
    table = await request.table(table_id)
    await lobby.set_level(request.work, table, await request.actor(), int(key), level)


async def remove_computer(request: Request, table_id: str, key: str) -> None:
    table = await request.table(table_id)
    await lobby.remove_computer(request.work, table, await request.actor(), int(key))


async def swap(request: Request, table_id: str, key: str, above: str) -> None:
    table = await request.table(table_id)
    await lobby.swap_seats(request.work, table, await request.actor(), int(key), int(above))


async def turn_page(request: Request, table_id: str, page: Page) -> None:
    await lobby.turn_page(request.work, await request.table(table_id), await request.actor(), page)


async def _waiting(request: Request) -> Table:
    table = await lobby.waiting(request.work, request.chat.id, request.topic_id)
    if table is None:
        raise Refusal("lobby")
    return table


async def _join(request: Request, table: Table) -> None:
    await lobby.join(request.work, table, await request.person())
    await _invite_to_private_chat(request, table)
    if request.is_tap and not request.url:
        await request.say("joined")


async def _invite_to_private_chat(request: Request, table: Table) -> None:
    """A bot cannot write first, so a held seat comes with a link."""
    seat = table.seat_of(request.sender.id)
    if seat is None or seat.standing != Standing.HELD:
        return
    if request.is_tap:
        request.url = lobby_screen.seat_url(request.bot, table.id)
    else:
        name = person_name(request.words, request.sender.name)
        await request.send(lobby_screen.press_start(request.words, name, table.id, request.bot))


async def _deal(request: Request, table: Table, without_unconfirmed: bool) -> None:
    try:
        await lobby.deal(request.work, table, await request.actor(), without_unconfirmed)
    except lobby.Unconfirmed:
        view = request.view(table)
        words = await request.own_words() if request.is_tap else request.words
        names = lobby_screen.unconfirmed_names(words, view)
        offer = lobby_screen.deal_without_row(words, view)
        key = "no-unconfirmed-offer" if offer else "no-unconfirmed"
        if request.is_tap:
            await request.say(key, names=names)
            await _invite_to_private_chat(request, table)
        else:
            await request.send(Content(words.html(key, names=names), keyboard(offer)))


def _read_shortcuts(request: Request, text: str) -> dict[str, Any]:
    try:
        return shortcuts.parse_shortcuts(text)
    except shortcuts.UnknownWord as error:
        known = shortcuts.known_words(request.words)
        raise Refusal("unknown-word", word=inert(tidy(error.word, 30)), known=known) from None
    except shortcuts.Contradiction as error:
        raise Refusal("contradiction", first=error.first, second=error.second) from None
