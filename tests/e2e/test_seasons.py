"""Planning tournaments in the chat, and the seasons that they make."""

from dataclasses import replace
from datetime import datetime

import pytest

from durak_bot.service import queries
from durak_bot.service.playing import moves
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from durak_bot.tournament.standings import standings
from simulation.players import hand, has_button, is_asked, with_button
from tests.e2e.tabletop import command, labels, plain, position, tap_hand
from tests.e2e.test_tournaments import bulletin, lines, sign_up

MINUTE = 60


def at(text):
    """Far enough ahead that the clock never has to go back. The 28th of March is a Sunday."""
    return datetime.fromisoformat(f"2055-{text}").timestamp()


async def run_until(clock, text):
    await clock.run(at(text) - clock())


def start_of(message):
    return message.times[0][0]


async def in_kyiv(world, host, group, words):
    await command(world, host, group, f"/tournament {words}")
    assert "What time is it" in group.last.text
    return await world.tap(
        host, group.last, next(b for b in group.last.buttons if "Kyiv" in b.text)
    )


async def check_in(world, number, *people):
    for person in people:
        chat = person.chat
        await chat.until(lambda chat=chat: f"enter:{number}" in [b.data for b in chat.last.buttons])
        await world.tap(person, chat.last, "I'm here")


@pytest.mark.postgres_too
@pytest.mark.long
async def test_three_weeks_across_summer_time_and_a_months_end_make_two_seasons(world, clock):
    await run_until(clock, "03-17T12:00+02")
    group, people = await world.family(5)
    mum, dad, ira, oleg, nina = people
    await in_kyiv(world, mum, group, "every saturday 20:00 1 round")
    weeks = (
        ("03-20T20:00+02", (mum, dad, ira, oleg)),
        ("03-27T20:00+02", (dad, mum, ira, oleg)),
        ("04-03T20:00+03", (nina, oleg, dad, mum)),
    )
    for number, (start, order) in enumerate(weeks, 1):
        await group.until(lambda: has_button(bulletin(group), "Start"))
        assert start_of(bulletin(group)) == at(start)
        assert "Every Saturday at 20:00, Kyiv time" in bulletin(group).text
        for person in people[1:]:
            await world.tap(person, bulletin(group), "Join")
        await clock.run(at(start) - 10 * MINUTE - clock())
        await check_in(world, number, *order)
        if number == 2:
            await clock.restart()
        await run_until(clock, start)
        await clock.run(1)
        (no_show,) = set(people) - set(order)
        assert set(lines(group)) == {person.name for person in order}
        assert has_button(no_show.chat.last, "I'm here") and not is_asked(no_show)
        await end_in_order(world, number, order)
    assert len([m for m in nina.chat.history if "Are you here?" in m.versions[0].text]) == 3

    await command(world, ira, group, "/top")
    await world.tap(ira, top := group.last, "Season")
    assert "April 2055 · so far" in top.text and "1. Nina: 24" in top.text
    assert "Champion" not in top.text and "Durak of the season, so far: Mum" in top.text
    await world.tap(ira, top, "« March")
    assert "March 2055 · final\n\n1. Mum: 40\n1. Dad: 40\n3. Ira: 16\n4. Oleg: 0 · 🃏 2" in plain(
        top
    )
    assert "Champion: Mum, Dad" in top.text and "Durak of the season: Oleg" in top.text
    await world.tap(ira, top, "20 Mar")
    assert "1. Mum: 24\n2. Dad: 16\n3. Ira: 8" in group.last.text

    await command(world, dad, group, "/stats")
    assert "🥇 1 🥈 1 🥉 1\n👑 Champion of the season: March 2055" in plain(group.last)
    assert (
        "Durak of the season: March 2055 · Family"
        in (await world.say(oleg, oleg.chat, "/stats")).text
    )
    assert "of the season" not in await command(world, nina, group, "/stats")


async def end_in_order(world, number, order):
    """Two are out already. The third leads their last card, which the fool takes."""
    (table_id,) = (await queries.tournament(world.bot.service, number)).tables
    seated = [seat.person.id for seat in (await world.table(table_id)).seats]
    *winners, fool = (seated.index(person.id) for person in order)

    def ended(table):
        going_out = tuple((seat,) for seat in winners[:2])
        return replace(table, deal=replace(table.deal, going_out=going_out))

    hands = [{fool: "6H 7D", winners[2]: "AC"}.get(seat, "") for seat in range(4)]
    await world.arrange(position(*hands, attacker=winners[2]), table_id)
    await world.edit(ended, table_id)
    for person in order:
        await world.bot.service.perform(
            moves.attend(Actor(Person(person.id, person.name)), table_id)
        )
    await world.quiet()
    for person, style in ((order[2], "success"), (order[3], "danger")):
        await tap_hand(world, person, labels(hand(person), style)[0])


async def test_a_day_and_time_are_set_by_buttons_and_the_zone_is_asked_once(world, clock):
    await run_until(clock, "03-24T12:00+02")
    group, (mum, dad) = await sign_up(world, 2)
    sheet = bulletin(group)
    assert "host (Mum)" in (await world.tap(dad, sheet, "📅 Day and time")).text

    await world.tap(mum, sheet, "📅 Day and time")
    for label in ("Kyiv 12:00", "Sun 28 Mar"):
        await world.tap(mum, group.last, label)
    assert "03:00" not in labels(group.last), "summer time skips that hour"
    for label in ("19:00", "19:30"):
        await world.tap(mum, group.last, label)
    await world.tap(mum, sheet, "🔁 Weekly: off")

    assert group.last is sheet and start_of(sheet) == at("03-28T19:30+03")
    assert "Every Sunday at 19:30" in sheet.text
    await command(world, dad, group, "/tournament завтра 19:30")
    assert start_of(bulletin(group)) == at("03-25T19:30+02")


@pytest.mark.parametrize(
    ("now", "start", "told"),
    [
        ("03-27T12:00+02", "03-28T04:30+03", "skip this time, so I have taken it as 04:30"),
        ("10-30T12:00+03", "10-31T03:30+03", "03:30 comes twice. I have taken the first"),
    ],
)
async def test_a_time_that_summer_time_makes_odd_gets_a_stated_reading(
    world, clock, now, start, told
):
    await run_until(clock, now)
    group, (mum,) = await world.family(1)
    assert "keeps Kyiv time" in await command(world, mum, group, "/timezone Київ")

    await command(world, mum, group, "/tournament tomorrow 3:30")

    assert start_of(bulletin(group)) == at(start)
    assert any(told in message.text for message in group.messages)


@pytest.mark.parametrize(("minutes", "told"), [(20, "it is put off"), (120, "is off: I was away")])
async def test_a_start_that_the_bot_slept_through_is_told_anew(world, clock, minutes, told):
    group, people = await sign_up(world, 4, "3h")
    before = bulletin(group)
    await world.stop()
    clock.jump((180 + minutes) * MINUTE)

    await world.start()
    await clock.run(0)

    assert told in group.last.text and before not in group.messages
    assert not any(map(is_asked, people))


async def test_a_long_list_pages_and_finds_my_place(world):
    people = [world.tg.add_user(f"P{number:02}", started=True) for number in range(30)]
    group = world.tg.add_group("Club", people)
    group.add_bot(people[0])
    await command(world, people[0], group, "/tournament")
    for person in people:
        person.say(person.chat, "/start")
        await person.tap(bulletin(group), "Join")
    await world.tap(people[0], bulletin(group), "Start")
    _, entrant = standings(await queries.tournament(world.bot.service, 1))[-1]
    last, sheet = next(p for p in people if p.id == entrant.person.id), bulletin(group)
    assert len(lines(group)) == 24 and "and 6 more" in sheet.text
    assert all("table " in line for line in lines(group).values())

    answer = await world.tap(last, sheet, "Find me")
    assert (
        answer.text.startswith("Your place: 1 of 30. Points: 0. Table ")
        and ", with P" in answer.text
    )

    last.open_link(sheet.button("Whole list").url)
    await world.quiet()
    page = with_button(last.chat, "▶️")
    assert f"👉 1. {last.name}: 0" in page.text and has_button(page, "2/2 ↻")
    await world.tap(last, page, "▶️")
    assert "table 1" in page.text and "👉" not in page.text
    await world.tap(last, page, "Find me")
    assert "👉" in page.text
    assert "Club" not in (await world.say(last, last.chat, "/start cup1-" + "A" * 20)).text


async def test_several_plans_are_told_apart_and_a_new_zone_moves_none(world, clock):
    await run_until(clock, "03-17T12:00+02")
    group, (mum,) = await world.family(1)
    await in_kyiv(world, mum, group, "every saturday 20:00")
    weekly = bulletin(group)
    await command(world, mum, group, "/tournament tomorrow 19:00")

    listing = await world.say(mum, mum.chat, "/games")
    assert labels(listing)[:2] == ["Leave: 🏆 Family 18 Mar", "Leave: 🏆 Family 20 Mar"]
    await world.tap(mum, weekly, "Cancel")
    assert start_of(group.last) == at("03-20T20:00+02")

    assert "have not moved" in await command(world, mum, group, "/timezone Tokyo")
    assert start_of(weekly) == at("03-20T20:00+02") and "Every Sunday at 03:00" in weekly.text
