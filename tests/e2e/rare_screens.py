"""A scripted route to the screens that the random walk would seldom find."""

from functools import partial

from durak_bot.sandbox import Button
from durak_bot.service import agenda, queries
from durak_bot.service.playing.moves import attend
from durak_bot.table.rights import Actor
from durak_bot.table.timeouts import cut_short
from simulation.players import has_button, is_asked, with_button
from tests.e2e.steps import redeal
from tests.e2e.tabletop import lose

AT_ONCE = {"throw_in": "anyone"}


async def reach_rare_screens(world, clock, walk):
    """Chance takes thousands of steps to finish a game or to find these."""
    (family, work), (mum, dad, ira, _) = walk.groups, walk.people

    async def tap(person, chat, *labels):
        for label in labels:
            message = await chat.until(partial(with_button, chat, label))
            await walk.tap(person, message, message.button(label))
            await clock.settle()

    await plan_and_look_back(world, clock, tap)
    await find_company(world, clock, tap, walk)
    await world.tap(mum, await world.seat(family, [mum, dad]), "Deal")
    await redeal(
        world,
        "6H 6D 7S 10H JH QC",
        "8S 9H 9D KC KD AC",
        trump="AS",
        table_id=await newest_table(world, mum),
    )
    await tap(mum, mum.chat, "✓ 6♥️ 6♦️")
    await tap(dad, dad.chat, "✓ 8♠️", "Cancel")
    await clock.run(3601, 3601, 3601)
    await tap(dad, dad.chat, "I'm back", "Menu", "Give up", "Keep playing")
    await tap(mum, mum.chat, "Menu", "Stop", "Keep playing")
    await tap(dad, dad.chat, "Menu", "Give up", "Yes, give up")
    await world.play_out([mum])
    await tap(mum, mum.chat, "Details", "Rematch")
    await tap(dad, dad.chat, "Not now")
    await clock.settle()
    await look_back_on_a_game_alone(world, tap, ira)
    await challenge_and_ask_again(world, tap)
    await world.say(dad, family, "/puzzle")
    await tap(dad, family, "Solve it")
    await world.say(dad, dad.chat, "/start")
    await tap(dad, dad.chat, "🧩 Daily puzzle", "Show me", "Start again", "Close")
    await walk.tap(dad, dad.chat.last, Button("Next level", "ladder:strong"))  # after a first win
    await world.seat(work, walk.people, "teams 24")
    await tap(mum, work, "Seats", "↑ Ira", "« Back", "Add computer", "Rules", "36 cards", "« Back")
    for label in ("Close", "2. "):
        await world.say(mum, work, "/kick")
        await walk.tap(mum, work.last, work.last.button(label))
    await walk.tap(mum, work.last, work.last.button("Oleg"))
    await world.say(mum, family, "/settings")
    await tap(mum, family, "Who changes these: anyone")
    await world.say(mum, family, "/stats")
    await tap(mum, family, "More")
    await world.say(ira, ira.chat, "/durak")
    await tap(ira, ira.chat, "normal↻", "Remove: Bot")
    await world.say(ira, ira.chat, "/settings")
    await tap(ira, ira.chat, "Pass for me: on", "Pass for me: off", "English", "Close")
    guest = world.tg.add_user("Guest", started=True)
    await world.say(guest, guest.chat, "/start")
    await tap(guest, guest.chat, "How to play", "Next »")
    await world.say(guest, guest.chat, "/durak")
    await tap(guest, guest.chat, "Deal", "Menu", "Stop", "Stop the game")
    await world.say(guest, guest.chat, "/forgetme")
    await tap(guest, guest.chat, "Erase everything")
    await walk.tap(guest, guest.chat.last, guest.chat.last.buttons[0])


async def plan_and_look_back(world, clock, tap):
    """In a group of its own, which is large enough for its lists to have pages."""
    people = [world.tg.add_user(f"P{number}") for number in range(25)]
    host, (club, other) = (
        people[0],
        (world.tg.add_group(name, people) for name in ("Club", "Other")),
    )
    for person in people:
        person.say(person.chat, "/start")
    for group in (club, other):
        group.add_bot(host)
    await world.say(host, other, "/tournament tomorrow 20:00")
    await tap(host, other, "Kyiv")
    await world.say(host, other, "/timezone")
    await tap(host, other, "Berlin", "🔁 Weekly: off", "Cancel", "Yes, end it")
    await world.say(host, club, "/tournament 1 round")
    await tap(host, club, "📅 Day and time", "Kyiv")
    for place in (1, -1, 1, 0, 0):  # a day, back, the day, an hour and its minute
        await tap(host, club, club.last.buttons[place].text)
    await tap(host, club, "📅 Day and time", "Host starts")
    for person in people[1:]:
        await person.tap(with_button(club, "Join"), "Join")
    await tap(host, club, "Start", "Find me")
    now = world.bot.service.clock.play_time()
    number = await queries.tournament_in(world.bot.service, club.id)
    for table_id in (await queries.tournament(world.bot.service, number)).tables:
        for seat in (await world.table(table_id)).seats:
            await world.bot.service.perform(attend(Actor(seat.person), table_id))
        await world.edit(lambda table: cut_short(table, now, world.rng), table_id)
    await clock.settle()  # or the podium could come below the answer
    await world.say(host, club, "/top")
    await tap(host, club, "Season", "Find me")
    await tap(host, club, club.last.buttons[0].text, "▶️")
    world.tg.advance(month := 32 * 24 * 3600)
    await clock.run(month)
    await world.say(host, club, "/top")
    await tap(host, club, "Season", "« ")


async def find_company(world, clock, tap, walk):
    """It leaves a slow game and a game against the computer under way."""
    (family, work), (mum, dad, ira, oleg) = walk.groups, walk.people
    await world.say(dad, work, "/callme always")
    await world.seat(work, [mum, ira], "24h")
    await dad.chat.until(lambda: has_button(dad.chat.last, "Stop calling me"))
    await tap(dad, dad.chat, "Stop calling me", "Join")
    await tap(dad, work, "Call me")
    await world.say(dad, dad.chat, "/callme")
    await tap(dad, dad.chat, "Work")
    await tap(mum, work, "Deal")
    await redeal(
        world,
        "6H 6S 7C 8C 9D KD",
        "7H 9H JH QH KS AC",
        "7D 8D 10D JC QC AD",
        trump="AS",
        table_id=await newest_table(world, mum),
        **AT_ONCE,
    )
    await tap(mum, mum.chat, "✓ 6♥️")
    await tap(dad, dad.chat, "Pass in advance")
    await world.say(mum, work, "/settings")
    await tap(mum, work, "Back to classic", "Close")

    await tap(oleg, oleg.chat, "Play a friend", "Find an opponent", "Classic")
    await clock.run(61)
    await tap(oleg, oleg.chat, "Play the computer")
    await world.say(oleg, oleg.chat, "/start")
    await tap(oleg, oleg.chat, "Play the computer")

    await tap(
        mum,
        family,
        "Tournament",
        "Cancel",
        "Keep it",
        "Cancel",
        "Yes, end it",
        "Tournament",
        "3 rounds↻",
    )
    await tap(mum, family, "Host starts↻")
    for person in (dad, ira, oleg):
        await tap(person, family, "Join")
    await tap(mum, family, "Start")
    await world.play_out(walk.people)
    await tap(oleg, family, "Leave")
    await tap(mum, family, "End it", "Yes, end it")


async def look_back_on_a_game_alone(world, tap, person):
    await world.say(person, person.chat, "/durak 24")
    await tap(person, person.chat, "Deal")
    await person.chat.until(lambda: is_asked(person))
    await tap(person, person.chat, "Hint")
    await world.play_out([person])
    await tap(person, person.chat, "Replay", "▶️", "Review")
    await person.chat.until(lambda: "🔎" in person.chat.last.text)
    await tap(person, person.chat, "Next »")
    await world.say(person, person.chat, "/games")
    await tap(person, person.chat, "Past games")
    await tap(person, person.chat, "Replay", "Fair deal", "Game record")


async def challenge_and_ask_again(world, tap):
    """Two outsiders, whose tables leave the others alone."""
    nina, petro = (world.tg.add_user(name, started=True) for name in ("Nina", "Petro"))
    for person in (nina, petro):
        await world.say(person, person.chat, "/start")
    chat = world.tg.add_group("Friends", [nina, petro])
    nina.send_inline(chat, (await nina.query())[-1])
    await tap(petro, chat, "Join", "Join")
    await tap(nina, chat, "Deal")
    await lose(world, [nina, petro], petro, await newest_table(world, nina))
    for asker, asked, answer in ((nina, petro, "Not now"), (petro, nina, "Never ask me")):
        await world.say(asker, asker.chat, "/start")
        await tap(asker, asker.chat, "Play a friend", asked.name)
        await asked.chat.until(partial(with_button, asked.chat, "Never ask me"))
        await tap(asked, asked.chat, answer)


async def newest_table(world, person):
    return max(table.id for table in (await agenda.of(world.bot.service, person.id)).tables)
