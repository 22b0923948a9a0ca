"""Short arranged games, and the steps that tests of faults share."""

from dataclasses import replace

from durak_bot.rules import Rules, deal, full_deck, parse_cards
from durak_bot.sandbox import Fault
from durak_bot.store import tallies
from durak_bot.table import flow
from durak_bot.table.seats import Standing
from simulation.players import hand, has_button, with_button
from tests.rules.book import play, position
from tests.table.tables import changing

# No rank is in two hands, so nobody has a throw-in, and each hand beats the one before it.
MUM, DAD, IRA = "6H 8H 10H QH", "7H 9H JH KH", "AH AD AC AS"
SENDS = ("sendMessage", "sendPhoto")
EDITS = ("editMessageText", "editMessageMedia")


async def arrange(world, *hands, after=(), stock="", rules=None, attacker=0, bout=1, table_id=1):
    """Put these hands on a table and make these moves."""
    game = position(*hands, stock=stock, attacker=attacker, **(rules or {}))
    await world.arrange(play(replace(game, bout=bout), *after), table_id)


async def redeal(world, *hands, trump, table_id=1, **rules):
    """Unlike an arranged game, this one has a record that can be replayed."""
    top = parse_cards(" ".join([*hands, trump]))
    deck = (*top, *(card for card in full_deck(36) if card not in top))
    await world.edit(
        lambda table: replace(table, deal=replace(table.deal, deck=deck), shuffle=None), table_id
    )
    await world.arrange(deal(deck, len(hands), Rules(**rules)), table_id)


async def at_table(
    world, *hands, after=(), stock="", rules=None, attacker=0, bout=1, **group_options
):
    """A group and its people, who hold these hands and have made these moves."""
    group, people = await world.game(len(hands), **group_options)
    await arrange(
        world, *hands, after=after, stock=stock, rules=rules, attacker=attacker, bout=bout
    )
    return group, *people


async def put(world, person, label):
    """Tap a button on the person's hand. Returns the answer's text."""
    return (await world.tap(person, hand(person), label)).text


async def played(world, table_id=1):
    """The move log without its passes."""
    log = await world.move_log(table_id)
    return [f"{entry.seat} {entry.move}" for entry in log if entry.move != "pass"]


async def send_away(world, position, table_id=1):
    """As two missed turns would."""
    now = world.bot.service.clock.play_time()

    def change(table):
        return flow.advance(changing(table, position, standing=Standing.AWAY), now, world.rng)

    await world.edit(change, table_id)
    await world.quiet()


async def kick(world, group, by, whom):
    """Returns the answer's text, or the question's if it does not offer that."""
    dialog = await world.say(by, group, "/kick")
    if not has_button(dialog, whom.name):
        return dialog.text
    return (await world.tap(by, dialog, whom.name)).text


async def give_up(world, person, chat):
    await world.tap(person, await world.say(person, chat, "/leave"), "Yes, give up")


async def tally(world, group, person):
    """(games, times the fool, forfeits) in this group."""
    async with world.bot.service.database.read() as connection:
        rows = await tallies.of_person(connection, group.id, person.id)
    return tuple(sum(getattr(row, n) for row in rows) for n in ("games", "fools", "forfeits"))


def board(group):
    return with_button(group, "Menu")


def results(group):
    return [m for m in group.messages if any(b.text == "Rematch" for b in m.buttons)]


def mentions(group):
    """Every reminder that was ever posted."""
    return [m for m in group.history if m.from_bot and "your move" in m.text]


def hold(tg, chat):
    """Nothing reaches the chat until the rule is lifted."""
    return tg.faults.add(Fault.hang(), method=SENDS + EDITS, chat=chat, times=None)


async def shows(person, text):
    """Wait until the person's hand has this text. Returns the hand."""
    await person.chat.until(lambda: hand(person) and text in hand(person).text)
    return hand(person)
