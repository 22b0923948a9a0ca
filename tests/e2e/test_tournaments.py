"""A tournament, from its sign-up to its picture."""

import re

import pytest

from durak_bot.service import queries
from durak_bot.table.phases import Status
from durak_bot.tournament.state import Stage
from simulation.players import hand, has_button, is_asked, with_button
from tests.e2e.steps import give_up, put
from tests.e2e.tabletop import command, forget, lose, plain, tap_data, whole_database

MINUTE = 60


def bulletin(group):
    return next(m for m in reversed(group.bot_messages) if m.text.startswith("🏆"))


def lines(group):
    """Each name in the standings, with what follows it."""
    return dict(re.findall(r"^\d+\. (\w+): (.*)$", plain(bulletin(group)), re.MULTILINE))


async def sign_up(world, count, words="", entering=None, **options):
    group, people = await world.family(count, **options)
    await command(world, people[0], group, f"/tournament {words}")
    for person in people[1:entering]:
        await world.tap(person, bulletin(group), "Join")
    return group, people


async def begun(world, count, words="", entering=None):
    group, people = await sign_up(world, count, words, entering)
    await world.tap(people[0], bulletin(group), "Start")
    return group, people


async def tables(world, people):
    """The people at each table of this round, as they sit."""
    by_id = {person.id: person for person in people}
    ids = sorted((await queries.tournament(world.bot.service, 1)).tables)
    return {n: [by_id[seat.person.id] for seat in (await world.table(n)).seats] for n in ids}


async def finish_round(world, people, fools=()):
    for table_id, seated in (await tables(world, people)).items():
        await lose(world, seated, next((p for p in fools if p in seated), seated[0]), table_id)


async def test_a_tournament_with_a_latecomer_a_leaver_and_a_sleeper(world, clock):
    group, people = await begun(world, 8, "24", entering=7)
    late, posted_before = people[7], 2  # the greeting and the sign-up
    first, second = (await tables(world, people)).values()
    leaver, sleeper = first[0], second[0]
    assert sorted(map(len, (first, second))) == [3, 4] and "round 1 of 3" in hand(leaver).text

    assert "next round" in (await world.tap(late, bulletin(group), "Join")).text
    await give_up(world, leaver, leaver.chat)
    await world.play_out(first[1:])
    while (await world.table(2)).is_open:
        awake = [person for person in second[1:] if is_asked(person)]
        await (world.step(awake) if awake else clock.run(61 if is_asked(sleeper) else 0))

    assert (
        lines(group)[leaver.name] == "0 · 🃏 1 · left" and "dropped" in lines(group)[sleeper.name]
    )
    assert has_button(hand(sleeper), "Return to the tournament") and "break" in bulletin(group).text
    staying = [person for person in people if person not in (leaver, sleeper)]
    for _ in range(2):
        await clock.run(31)
        seated = (await tables(world, people)).values()
        assert {person for table in seated for person in table} == set(staying)
        await finish_round(world, people, fools=[late])

    assert "final standings" in bulletin(group).text and len(lines(group)) == 8
    assert group.last.photo and f"{late.name} is the durak of the evening" in group.last.text
    assert len([m for m in group.history if m.from_bot]) == posted_before + 2
    assert "last round" in hand(late).text and not has_button(hand(late), "Rematch")


async def test_it_starts_after_the_stated_wait_with_the_stated_rules(world, clock):
    group, people = await sign_up(world, 4, "30m transfer 1 round")
    assert bulletin(group).times[0][0] == pytest.approx(clock() + 30 * MINUTE, abs=2)

    await clock.run(29 * MINUTE)
    assert has_button(bulletin(group), "Start")
    await clock.run(MINUTE + 1)

    assert (await world.table()).rules.transfer and "round 1 of 1" in hand(people[0]).text
    (late := world.tg.add_user("Zoe", started=True)).join(group)
    assert "last round has been dealt" in await command(world, late, group, "/join")


@pytest.mark.parametrize(("words", "why"), [("10m", "too few"), ("", "nobody started")])
async def test_a_sign_up_that_comes_to_nothing_says_so_and_frees_the_group(
    world, clock, words, why
):
    group, people = await sign_up(world, 3, words)
    assert "Ready so far: 3" in (await world.tap(people[0], bulletin(group), "Start")).text

    await clock.run(10 * MINUTE, 111 * MINUTE)

    assert why in bulletin(group).text
    await world.tap(people[1], bulletin(group), "Tournament")
    assert "1. Dad · host" in bulletin(group).text


async def test_a_start_that_is_refused_names_whoever_has_not_opened_the_bot(world):
    group, (mum, *_) = await sign_up(world, 3)
    (newcomer := world.tg.add_user("Zoe")).join(group)
    await world.tap(newcomer, bulletin(group), "Join")

    answer = await world.tap(mum, bulletin(group), "Start")

    assert answer.text == "Zoe must open the bot first. It takes 4 players. Ready so far: 3."


async def test_only_the_host_or_an_admin_runs_the_sign_up_and_only_an_admin_ends_the_rest(world):
    group, (admin, dad, *others) = await world.family(5)
    await command(world, dad, group, "/tournament")
    for person in others:
        await command(world, person, group, "/join")
    for label in ("Start", "3 rounds↻", "Host starts↻", "Cancel"):
        assert "host (Dad)" in (await world.tap(others[0], bulletin(group), label)).text
    for label in ("3 rounds↻", "Host starts↻", "Start"):
        await world.tap(dad, bulletin(group), label)
    assert "round 1 of 4" in bulletin(group).text

    await finish_round(world, [dad, *others])

    assert "admin" in (await world.tap(dad, bulletin(group), "End it")).text
    await command(world, admin, group, "/stop")
    await world.tap(admin, group.last, "Yes, end it")

    assert "ended early" in bulletin(group).text and group.last.photo


async def test_players_can_neither_stop_their_table_nor_kick_nor_rematch(world):
    _, people = await begun(world, 4)
    ((table_id, seated),) = (await tables(world, people)).items()

    assert "can't be stopped" in (await world.say(seated[0], seated[0].chat, "/stop")).text
    assert "nobody can" in (await world.say(seated[0], seated[0].chat, "/kick")).text
    await finish_round(world, people)
    again = await tap_data(world, seated[0], hand(seated[0]), f"rematch:{table_id}")

    assert "out of date" in again.text


async def test_the_end_of_a_round_that_was_cut_short_is_told(world, clock):
    group, people = await begun(world, 4)
    await world.step(people)

    await clock.run(31 * MINUTE)

    assert "break" in bulletin(group).text
    assert "computer finished this game" in hand(people[0]).text


async def test_a_second_tournament_and_bad_words_are_refused_with_their_causes(world):
    group, (mum, dad) = await world.family(2)
    for words, cause in (
        ("teams", "without teams"),
        ("daily", "one sitting"),
        ("15d", "next 14 days"),
        ("10 rounds", "1 to 9 rounds"),
        ("saturday", "At what time?"),
    ):
        assert cause in await command(world, mum, group, f"/tournament {words}")
    assert "in a group" in await command(world, mum, mum.chat, "/tournament")
    await command(world, mum, group, "/tournament")
    first = bulletin(group)

    await command(world, dad, group, "/tournament transfer")

    assert any("already for that hour" in message.text for message in group.bot_messages)
    assert first not in group.messages and bulletin(group).text == first.text


async def test_somebody_at_another_table_sits_a_round_out_and_a_newcomer_must_press_start(
    world, clock
):
    group, people = await sign_up(world, 5)
    newcomer = world.tg.add_user("Zoe", started=False)
    newcomer.join(group)
    url = (await world.tap(newcomer, bulletin(group), "Join")).url
    lobby = await world.seat(group, [people[4]])
    await world.tap(people[0], bulletin(group), "Start")
    assert lines(group)["Nina"] == "0 · at another table" and "open the bot" in lines(group)["Zoe"]
    assert has_button(bulletin(group), "Open the bot")

    await world.tap(people[4], lobby, "Leave")
    newcomer.open_link(url)
    await finish_round(world, people)
    await clock.run(31)

    assert all("round 2 of 3" in hand(person).text for person in (people[4], newcomer))


async def test_whoever_gave_up_comes_back_from_private_unless_they_have_left_the_group(
    world, clock
):
    group, people = await begun(world, 5, "24")
    (ira, *rest), (oleg, *others) = (await tables(world, people)).values()
    for person in (ira, oleg):
        await give_up(world, person, person.chat)
    group.remove_member(oleg, oleg)
    outsider = world.tg.add_user("Zoe", started=True)
    forged = await tap_data(
        world, outsider, await world.say(outsider, outsider.chat, "/start"), "enter:1"
    )

    assert "out of date" in forged.text
    assert "not in that group" in await put(world, oleg, "Return to the tournament")
    assert "from the next round" in await put(world, ira, "Return to the tournament")
    await world.play_out([*rest, *others])
    await put(world, rest[0], "Leave the tournament")
    await clock.run(31)

    assert (await tables(world, people))[3] and "round 2" in hand(ira).text
    assert "round 1" in hand(oleg).text and "round 1" in hand(rest[0]).text


@pytest.mark.parametrize("order", ["old_first", "silent"])
@pytest.mark.postgres_too
async def test_a_tournament_goes_on_in_the_supergroup(world, clock, order):
    group, people = await begun(world, 4, "2 rounds")
    supergroup = group.upgrade(order)
    await world.quiet()

    await finish_round(world, people)
    await clock.run(31)
    await finish_round(world, people)

    assert "final standings" in bulletin(supergroup).text and supergroup.last.photo


async def test_removing_the_bot_ends_the_tournament_and_lets_its_games_finish(world, clock):
    group, people = await begun(world, 4)
    (seated,) = (await tables(world, people)).values()
    group.remove_bot()
    await world.quiet()

    await lose(world, seated, seated[0])
    await clock.run(31)

    assert (await queries.tournament(world.bot.service, 1)).stage == Stage.OVER
    assert (await world.table()).status == Status.FINISHED and await world.row(2) is None
    assert "no points" in hand(seated[1]).text and "Points for" not in hand(seated[1]).text


async def test_bans_maintenance_and_the_admins_lock_hold(idle_world):
    world, owner = idle_world, idle_world.tg.add_user("Owner", started=True)
    await world.start(owner_ids=frozenset([owner.id]))
    group, (mum, dad, *_) = await sign_up(world, 5)

    await world.say(owner, owner.chat, f"/ban {dad.id}")
    assert "Dad" not in bulletin(group).text
    assert "blocked" in (await world.tap(dad, bulletin(group), "Join")).text
    await world.say(owner, owner.chat, "/maintenance on")
    assert "serviced" in (await world.tap(mum, bulletin(group), "Start")).text
    for text in ("/maintenance off", f"/ban {group.id}", f"/unban {group.id}", f"/unban {dad.id}"):
        await world.say(owner, owner.chat, text)
    assert "called off" in bulletin(group).text

    await world.tap(mum, await world.say(mum, group, "/settings"), "Who opens tables: anyone")
    assert "only admins" in await command(world, dad, group, "/tournament")


@pytest.mark.postgres_too
async def test_forgetme_reaches_standings_calls_and_the_queue_and_leaves_the_others(world, clock):
    group, people = await begun(world, 4)
    oleg = people[3]
    await finish_round(world, people, fools=[oleg])
    await command(world, oleg, group, "/callme always")
    await world.tap(oleg, with_button(oleg.chat, "Find an opponent"), "Find an opponent")
    await put(world, oleg, "Classic")
    others = {name: line for name, line in lines(group).items() if name != "Oleg"}

    await forget(world, oleg)

    stored = await whole_database(world)
    assert "Oleg" not in stored and not re.search(rf"\b{oleg.id}\b", stored)
    assert lines(group) == others | {"Player": "0 · 🃏 1 · left"}


async def test_the_standings_come_back_if_deleted_and_the_picture_is_text_where_it_must_be(world):
    group, people = await begun(world, 4, "1 round")
    people[0].delete(bulletin(group))
    group.forbid_photos()

    await finish_round(world, people)

    assert "final standings" in bulletin(group).text
    assert "durak of the evening" in group.last.text and group.last.photo is None
