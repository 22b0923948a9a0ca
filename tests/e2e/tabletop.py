"""Positions to put on a table, and ways to read a chat."""

from dataclasses import replace

from durak_bot.rules import full_deck
from durak_bot.store.schema import metadata
from simulation.players import as_read, hand, is_asked, is_last_hand, with_button
from tests.rules import book


def position(*hands, **options):
    """A position from the book, with the rest of the deck discarded."""
    game = book.position(*hands, **options)
    rest = frozenset(full_deck(game.rules.deck_size)).difference(game.stock, *game.hands)
    return replace(game, discard=rest)


async def command(world, user, chat, text, **options):
    """Send a command as a group's menu would. Returns the text of the bot's newest message."""
    name, *words = text.split(" ")
    addressed = " ".join([f"{name}@{world.tg.bot_username}", *words])
    return (await world.say(user, chat, addressed, **options)).text


async def full_record(world, user, chat):
    """The text of /stats, with all that is behind its button."""
    await command(world, user, chat, "/stats")
    await world.tap(user, record := chat.last, "More")
    return record.text


async def details(world, user):
    """How the user's last game was counted."""
    await tap_hand(world, user, "Details")
    text = plain(user.chat.last)
    await tap_hand(world, user, "Close")
    return text


async def tap_data(world, user, message, data):
    answer = await user.tap_data(message, data)
    await world.quiet()
    return answer


async def tap_hand(world, user, label):
    return await world.tap(user, hand(user), label)


async def from_menu(world, user, label):
    await tap_hand(world, user, "Menu")
    return await world.tap(user, user.chat.last, label)


def labels(message, style=...):
    return [as_read(button.text) for button in message.buttons if style in (..., button.style)]


def plain(message):
    return message.text.replace("\u00a0", " ")


def roster(lobby):
    """The names in a lobby, in order."""
    lines = (line for line in plain(lobby).splitlines() if line[:1].isdigit() and line[1] == ".")
    return [line[3:].split(" · ")[0] for line in lines]


async def lose(world, people, fool, table_id=1):
    """End a game among `people`, who sit in this order, with one move that fools `fool`."""
    loser = people.index(fool)
    attacker = (loser - 1) % len(people)
    hands = [{loser: "6H 7D", attacker: "AC"}.get(seat, "") for seat in range(len(people))]
    await world.arrange(position(*hands, attacker=attacker), table_id)
    for person, style in ((people[attacker], "success"), (fool, "danger")):
        assert is_asked(person)
        await tap_hand(world, person, labels(hand(person), style)[0])
    assert is_last_hand(hand(fool))


async def deal_again(world, group, people):
    await world.tap(people[0], await world.seat(group, people), "Deal")


async def finished(world, count, fool, **options):
    """A group whose first game has ended, its people, and the result."""
    group, people = await world.game(count, **options)
    await lose(world, people, people[fool])
    return group, people, with_button(group, "Rematch")


async def ask_for_record(world, person):
    await tap_hand(world, person, "Replay")
    await world.tap(person, person.chat.last, "Fair deal")
    return await world.tap(person, person.chat.last, "Game record")


async def whole_database(world):
    await world.stop()
    await world.start()
    async with world.bot.service.database.read() as connection:
        return repr(
            [(t.name, (await connection.execute(t.select())).all()) for t in metadata.sorted_tables]
        )


async def forget(world, person):
    await world.tap(person, await world.say(person, person.chat, "/forgetme"), "Erase everything")
    assert "I have nothing about you" in person.chat.last.text
