import asyncio

from durak_bot.computer.thinker import Thinker
from durak_bot.rules import TAKE
from durak_bot.table.phases import Status
from simulation.players import cards, hand, is_asked, with_button
from tests.e2e.tabletop import command, labels, plain, position, roster, tap_hand
from tests.e2e.world import eventually
from tests.table.tables import changing


async def private_lobby(world, words=""):
    mum = world.tg.add_user("Mum")
    return mum, await world.say(mum, mum.chat, f"/durak {words}".strip())


async def test_a_computer_is_seated_at_once_and_can_be_changed_and_removed(world):
    group, (mum, outsider) = await world.family(2)
    lobby = await world.seat(group, [mum])
    assert "Join first" in (await world.tap(outsider, lobby, "Add computer")).text

    await world.tap(mum, lobby, "Add computer")
    for level in ("normal", "strong", "hard", "master", "easy", "normal"):
        assert f"🤖 Bot · {level}" in plain(lobby)
        await world.tap(mum, lobby, f"Bot: {level}")
    await world.tap(mum, lobby, "Remove")

    assert roster(lobby) == ["Mum"]


async def test_a_private_game_is_one_message_from_the_lobby_to_the_end(world):
    mum, lobby = await private_lobby(world, "24")
    assert roster(lobby) == ["Mum", "🤖 Bot"] and "Join" not in labels(lobby)
    await world.tap(mum, lobby, "Deal")
    assert "already have a game" in await command(world, mum, mum.chat, "/durak")
    reply = mum.chat.last

    [last_hand] = await world.play_out([mum])

    assert set(mum.chat.bot_messages) == {last_hand, reply}
    assert (await world.table()).game == await world.replayed()
    await tap_hand(world, mum, "Rematch")
    assert len(cards(mum)) == 6 and (await world.table(2)).rules.deck_size == 24


async def test_a_game_alone_has_no_clock_and_the_pace_is_offered_only_for_friends_to_come(world):
    mum, lobby = await private_lobby(world)
    assert "a move" not in lobby.text
    assert "pace" not in await command(world, mum, mum.chat, "/rules")

    await world.tap(mum, lobby, "Rules")
    assert "Normal pace" in labels(lobby)


async def test_the_only_player_stops_a_private_game_alone(world):
    mum, lobby = await private_lobby(world)
    await world.tap(mum, lobby, "Deal")

    await world.tap(mum, await world.say(mum, mum.chat, "/stop"), "Stop the game")
    await tap_hand(world, mum, "New game")

    assert (await world.table()).status == Status.CLOSED and "Deal" in labels(mum.chat.last)


async def test_computers_fill_a_team_game_and_are_in_for_the_rematch(world):
    group, (mum,) = await world.family(1)
    lobby = await world.seat(group, [mum], "teams 24")
    for label in (
        "Add computer",
        "Add computer",
        "Add computer",
        "Bot (2): normal",
        "Bot (2): strong",
        "Bot (2): hard",
        "Bot (2): master",
    ):
        await world.tap(mum, lobby, label)
    await world.tap(mum, lobby, "Deal")

    await world.play_out([mum])
    await world.tap(mum, with_button(group, "Rematch"), "Rematch")

    again = await world.table(2)
    assert again.status == Status.PLAYING
    assert [seat.level for seat in again.seats] == [None, "normal", "easy", "normal"]


async def test_a_computer_waits_before_it_moves_so_that_people_can_follow(idle_world):
    world = idle_world
    await world.start(timing={"computer_delay": 3600})
    mum, lobby = await private_lobby(world)
    await world.tap(mum, lobby, "Deal")
    await world.arrange(position("8H KC", "9H 6D"))

    await tap_hand(world, mum, "✓ 8♥️")

    row = await world.row()
    assert row.computer_due_at == row.updated_at + 3600
    assert "Waiting for 🤖 Bot to defend" in plain(hand(mum))


async def hard_defender(world, start):
    mum, lobby = await private_lobby(world)
    for level in ("normal", "strong"):
        await world.tap(mum, lobby, f"Bot: {level}")
    # The deal would let the computer lead before the position is arranged.
    await world.edit(lambda table: changing(table, 1, was_fool=True))
    await world.tap(mum, lobby, "Deal")
    assert is_asked(mum) and (await world.table()).seats[1].level == "hard"
    await world.arrange(start)
    return mum


async def test_a_hard_computer_plays_to_the_end(world):
    mum = await hard_defender(world, position("8H 9C KC", "9H 7S AC QD"))

    await world.play_out([mum])

    assert (await world.table()).status == Status.FINISHED
    assert any(entry.seat == 1 and entry.move != "pass" for entry in await world.move_log())


async def test_a_search_for_a_position_that_has_moved_on_is_dropped(idle_world):
    world, searches = idle_world, asyncio.Queue()

    class ToldWhatToPlay(Thinker):
        async def choose(self, view, _level):
            answer = asyncio.Future()
            searches.put_nowait((view, answer))
            return await answer

    world.thinker = ToldWhatToPlay()
    await world.start()
    mum = await hard_defender(world, position("8H 8D KC", "9H 9D 6C"))
    await tap_hand(world, mum, "✓ 8♥️")
    _, outdated = await searches.get()

    await tap_hand(world, mum, "✓ 8♦️")
    outdated.set_result(TAKE)
    view, current = await searches.get()
    current.set_result(view.legal[0])

    async def third_move():
        return (await world.move_log())[2:]

    assert len(view.table) == 2 and (await eventually(third_move))[0].move == "beat 8H 9H"
