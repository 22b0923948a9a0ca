import io
import re

import pytest

from durak_bot.replay import replay_file
from durak_bot.table.phases import Status
from durak_bot.table.seats import Standing
from simulation.players import cards, hand, with_button
from tests.e2e.steps import give_up
from tests.e2e.tabletop import (
    ask_for_record,
    command,
    deal_again,
    finished,
    forget,
    full_record,
    lose,
    plain,
    position,
    tap_data,
    tap_hand,
    whole_database,
)
from tests.e2e.world import eventually
from tests.table.tables import changing


async def test_results_stats_and_the_top_count_fools_beside_chance(world):
    group, people, _ = await finished(world, 2, fool=1)
    mum, dad = people
    for table_id, fool in ((2, dad), (3, mum)):
        await deal_again(world, group, people)
        await lose(world, people, fool, table_id)

    assert plain(with_button(group, "Rematch")).splitlines()[-3:] == [
        "Times the durak · rating",
        "Mum: 1 of 3 · 1533? (−32)",
        "Dad: 2 of 3 · 1467? (+32)",
    ]
    assert (await full_record(world, dad, group)).splitlines()[2:] == [
        "People only",
        "Games: 3",
        "Times the durak: 2 (chance would give 1.5)",
        "First out: 1",
        "Most games in a row safe: 1",
        "Most in a row as the durak: 2",
        "Now: safe for 1 game",
        "",
        "Rating: 1467? (provisional for 7 more games)",
        "This month: the durak in 2 of 3 rated games · rating −33",
        "",
        f"To play: /durak@{world.tg.bot_username}",
    ]
    top = await command(world, mum, group, "/top")
    assert "1. Dad: 67% · 2 of 3 (chance 1.5)\n2. Mum: 33% · 1 of 3 (chance 1.5)" in top


async def test_a_group_counts_its_own_games_and_the_private_record_counts_all(world):
    _, people, _ = await finished(world, 2, fool=1)
    mum, dad = people
    work = world.tg.add_group("Work", people)
    work.add_bot(mum)
    assert "is empty" in await command(world, mum, work, "/top")
    await deal_again(world, work, people)
    await lose(world, people, dad, table_id=2)

    assert "Games: 1" in await full_record(world, dad, work)
    assert "Games: 2" in await full_record(world, dad, dad.chat)


async def test_a_draw_is_a_game_with_no_fool_and_nobody_first(world):
    group, people = await world.game(2)
    await world.arrange(position("8H", "9H"))
    for person, label in zip(people, ("✓ 8♥️", "✓ 9♥️"), strict=True):
        await tap_hand(world, person, label)

    assert "A draw" in with_button(group, "Rematch").text
    record = await full_record(world, people[0], group)
    assert "Games: 1\nTimes the durak: 0 (chance would give 0)\nFirst out: 0" in record


async def test_leaving_is_a_forfeit_and_being_kicked_is_a_loss_but_no_giving_up(world):
    group, (mum, dad, ira, oleg) = await world.game(4)
    await world.arrange(position("AC", "6H 7D", "6D", "7H"))
    await world.edit(lambda table: changing(table, 3, standing=Standing.AWAY))
    await give_up(world, ira, group)
    await command(world, mum, group, "/kick")
    await world.tap(mum, group.last, "Oleg")

    await world.play_out([mum, dad])

    result = with_button(group, "Rematch").text
    assert re.search(r"Ira: 1 of 1 · 14\d\d\?.*\nOleg: 1 of 1 · 14", result)
    assert "with computers" not in result
    forfeit = await full_record(world, ira, group)
    assert "Games: 1\nTimes the durak: 1" in forfeit and "Gave up: 1" in forfeit
    absence = await full_record(world, oleg, group)
    assert "Games: 1\nTimes the durak: 1" in absence and "Gave up" not in absence


async def test_games_dealt_with_computers_are_counted_apart(world):
    group, (mum, dad), _ = await finished(world, 2, fool=1)
    lobby = await world.seat(group, [mum, dad])
    await world.tap(mum, lobby, "Add computer")
    await world.tap(mum, lobby, "Deal")
    await world.arrange(position("AC", "6H 7D", ""), table_id=2)
    await world.play_out([mum, dad])

    assert "with computers\nMum: 0 of 1\nDad: 1 of 1" in with_button(group, "Rematch").text
    top = await command(world, mum, group, "/top")
    assert "People only\n1. Dad: 100% · 1 of 1 (chance 0.5)" in top
    assert "With computers\n1. Dad: 100% · 1 of 1 (chance 0.3)" in top


async def test_the_game_record_is_a_file_that_passes_replay(world, tmp_path):
    group, people, result = await finished(world, 2, fool=1, words="transfer 24")
    for person in people:
        await world.tap(person, result, "Rematch")
    assert (
        "once the game is over"
        in (await tap_data(world, people[0], hand(people[0]), "record:2")).text
    )
    await world.play_out(people)

    await ask_for_record(world, people[0])

    name, content = people[0].chat.last.document
    (tmp_path / name).write_bytes(content)
    assert replay_file(tmp_path / name, io.StringIO(), io.StringIO()) == 0
    assert b'"last_fool": 1' in content and b'"transfer": true' in content
    assert "in private" in (await tap_data(world, people[0], group.last, "record:2")).text


async def test_forgetme_asks_first(world):
    group, (_, dad), _ = await finished(world, 2, fool=1)

    await world.tap(dad, await world.say(dad, dad.chat, "/forgetme"), "Cancel")

    assert "Games: 1" in await full_record(world, dad, group)


@pytest.mark.postgres_too
async def test_forgetme_leaves_no_trace_of_the_person_and_all_of_the_others(world):
    group, people, _ = await finished(world, 4, fool=1)
    mum, dad, ira, oleg = people
    await deal_again(world, group, people)
    work = world.tg.add_group("Work", people)
    work.add_bot(mum)
    lobby = await world.seat(work, [oleg, mum])
    for steps in (["Deal", "/leave"], ["/leave"], []):
        await world.say(oleg, oleg.chat, "/durak")
        if "Deal" in steps:
            await tap_hand(world, oleg, "Deal")
        if "/leave" in steps:
            choice = await world.say(oleg, oleg.chat, "/leave")
            await world.tap(oleg, choice, next(b for b in choice.buttons if "Bot" in b.text))
        if "Deal" in steps:
            await world.tap(oleg, with_button(oleg.chat, "Yes, give up"), "Yes, give up")
    before = await whole_database(world)
    assert "Oleg" in before and str(oleg.id) in before
    held, posted = cards(mum), [len(chat.history) for chat in (group, work)]

    await forget(world, oleg)

    after = await whole_database(world)
    assert "Oleg" not in after and not re.search(rf"\b{oleg.id}\b", after)
    assert [len(chat.history) for chat in (group, work)] == posted
    assert cards(mum) == held and "Player 🤖" in plain(hand(mum)) and "Mum · host" in lobby.text
    top = await command(world, mum, group, "/top")
    assert "Dad: 100% · 1 of 1" in top and "Oleg" not in top

    await world.arrange(position("AC", "6H 7D", "6D", "7H"), table_id=2)
    await world.play_out([mum, dad, ira])
    assert (await world.table(2)).status == Status.FINISHED


async def test_a_finished_game_keeps_its_record_and_rematch_when_a_player_is_erased(world):
    group, (mum, dad, ira), _ = await finished(world, 3, fool=1)
    await forget(world, dad)

    await tap_data(world, mum, hand(mum), "record:1")
    assert mum.chat.last.document
    for person in (mum, ira):
        await tap_hand(world, person, "Rematch")

    assert (await world.table(2)).game.players == 2
    assert "no finished games" in await command(world, dad, group, "/stats")


async def test_an_erased_name_leaves_the_databases_files(world, tmp_path):
    async def is_gone():
        return not any(b"Oleg" in file.read_bytes() for file in tmp_path.glob("durak.db*"))

    _, people, _ = await finished(world, 4, fool=3)
    assert not await is_gone()

    await forget(world, people[3])

    await eventually(is_gone)
