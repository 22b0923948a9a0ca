import pytest

from durak_bot.sandbox import Fault
from durak_bot.table.phases import Status
from simulation.players import cards, hand, has_button, with_button
from tests.e2e.steps import give_up
from tests.e2e.tabletop import command, from_menu, labels, plain, position, roster


@pytest.mark.parametrize(("opens", "deals"), [("/new", "/begin"), ("/NewGame", "/DEAL")])
async def test_aliases_work_in_any_letter_case(world, opens, deals):
    group, (mum, dad) = await world.family(2)
    await world.say(mum, group, opens)
    await world.say(dad, group, f"/Join@{world.tg.bot_username.upper()}")
    await world.say(mum, group, deals)

    assert len(cards(dad)) == 6


async def test_another_bots_commands_edits_and_chatter_are_ignored(world):
    group, (mum,) = await world.family(1)
    greeting = group.last

    mum.edit(mum.say(group, "hello"), "/durak")
    for text in ("/durak@otherbot", "/weather", "let's play /durak"):
        await world.say(mum, group, text)

    assert group.bot_messages == [greeting]


async def test_a_command_that_cannot_be_carried_out_gets_one_line_on_what_to_do(world):
    group, (mum, dad) = await world.family(2)
    at = f"@{world.tg.bot_username}"
    with_no_table = ("/join", "/deal", "/leave", "/table", "/hand", "/stop", "/kick")
    cases = [
        *((mum, group, text, f"/durak{at}") for text in with_no_table),
        (mum, group, "/forgetme", f"in private: {at}"),
        (mum, group, "/weather", f"/help{at}"),
        *((dad, dad.chat, text, "/durak") for text in with_no_table),
        (dad, dad.chat, "/weather", "/help"),
    ]
    for person, chat, text, advice in cases:
        before = len(chat.bot_messages)
        reply = await command(world, person, chat, text)
        assert advice in reply and "\n" not in reply and len(chat.bot_messages) == before + 1, text


async def test_help_rules_and_privacy_answer_in_a_group_and_in_private(world):
    group, (mum,) = await world.family(1)
    at = f"@{world.tg.bot_username}"
    for chat in (group, mum.chat):
        assert "The rules of Durak" in await command(world, mum, chat, "/rules")
        assert "What is stored" in await command(world, mum, chat, "/privacy")
    for text in ("/start", "/help", "/start hand1"):
        assert f"/join{at} · " in await command(world, mum, group, text)

    welcome = await world.say(mum, mum.chat, "/start")
    assert "/forgetme" not in welcome.text and "How to play" in labels(welcome)
    page = await world.say(mum, mum.chat, "/help")
    friends = world.tg.add_group("Friends", [mum])
    mum.open_link(page.button("Add me to a group").url, friends)
    await world.quiet()

    assert "/forgetme" in page.text
    assert [labels(message) for message in friends.bot_messages] == [
        ["New table", "How to play", "Tournament", "🔔 Call me"]
    ]


async def test_table_posts_the_board_again_and_hand_sends_the_hand_again(world):
    group, (mum, dad) = await world.game(2)
    board = group.last
    await command(world, dad, group, "/table")
    assert board.deleted and has_button(group.last, "My cards")

    for chat, text in ((mum.chat, "/hand"), (mum.chat, "/table"), (group, "/hand")):
        old = hand(mum)
        await command(world, mum, chat, text)
        assert old.deleted and len(cards(mum)) == 6
    assert group.last.text == "Your cards are in our private chat."


async def test_my_cards_leads_a_player_to_their_hand_and_an_onlooker_to_none(world):
    group, (mum, dad, ira) = await world.family(3)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    old = hand(dad)

    for person in (dad, ira):
        person.open_link(group.last.button("My cards").url)
    await world.quiet()

    assert old.deleted and len(cards(dad)) == 6
    assert ira.chat.last.text.startswith("You are not playing at this table.")


async def test_with_games_in_two_groups_each_hand_names_its_group_and_commands_ask_which(world):
    _, people = await world.game(2)
    mum = people[0]
    work = world.tg.add_group("Work", people)
    work.add_bot(mum)
    await world.tap(mum, await world.seat(work, people), "Deal")
    assert [m.text.split("\n")[0] for m in mum.chat.bot_messages[1:]] == ["Family", "Work"]

    choice = await world.say(mum, mum.chat, "/leave")
    assert [text.split(" · ")[0] for text in labels(choice)] == [
        "1. Family: Dad",
        "2. Work: Dad",
        "Close",
    ]
    await world.tap(mum, choice, "Work")
    await world.tap(mum, mum.chat.last, "Yes, give up")

    assert [len((await world.table(id_)).people) for id_ in (1, 2)] == [2, 1] and choice.deleted


async def test_in_a_group_a_command_acts_on_the_senders_table_and_others_choose(world):
    group, (admin, *people) = await world.family(5)
    for pair in (people[:2], people[2:]):
        await world.tap(pair[0], await world.seat(group, pair), "Deal")

    own_board, other_board = (m for m in group.messages if has_button(m, "My cards"))
    buttons = own_board.buttons
    await command(world, people[0], group, "/table")
    assert own_board.deleted and not other_board.deleted and group.last.buttons == buttons

    assert await command(world, admin, group, "/stop") == "Which table?"
    for label in ("Oleg, Nina", "Stop the game"):
        await world.tap(admin, group.last, label)
    assert [(await world.table(id_)).status for id_ in (1, 2)] == [Status.PLAYING, Status.CLOSED]


async def test_stopping_a_game_takes_two_players_even_if_one_is_an_admin(world):
    group, (admin, dad, ira, outsider) = await world.family(4)
    await world.tap(admin, await world.seat(group, [admin, dad, ira]), "Deal")
    await command(world, admin, group, "/stop")
    question = group.last

    for _ in range(2):
        assert "One more player" in (await world.tap(admin, question, "Stop the game")).text
    assert "Only the players" in (await world.tap(outsider, question, "Stop the game")).text
    assert "Mum asks to stop" in hand(ira).text

    await from_menu(world, ira, "Stop")
    await world.tap(ira, ira.chat.last, "Stop the game")
    assert "The game was stopped. It is not counted." in dad.chat.last.text
    assert "no finished games" in await command(world, dad, group, "/stats")


async def test_an_admin_cannot_get_round_the_vote_by_leaving_first(world):
    group, (admin, *_) = await world.game(3)
    await give_up(world, admin, group)

    assert "Only the players" in await command(world, admin, group, "/stop")


async def test_the_boards_menu_leaves_kicks_and_stops_without_a_command(world):
    group, (mum, dad, ira) = await world.game(3, privacy=True)
    await world.arrange(position("8H KC", "9H 6D", "QH"))
    board = group.last

    async def choose(person, *path):
        await world.tap(person, board, "Menu")
        return [await world.tap(person, group.last, label) for label in path][-1]

    await world.tap(mum, board, "Menu")
    assert not has_button(group.last, "Kick")  # since nobody is away
    assert "You gave up" in (await choose(dad, "Give up", "Yes, give up")).text
    assert "Dad left. The computer plays those cards." in hand(mum).text
    assert "Dad 🤖" in plain(hand(mum))
    await choose(mum, "Stop", "Stop the game")
    await world.tap(ira, group.last, "Stop the game")
    assert "Game over" in board.text and "The game was stopped" in group.last.text


async def test_only_the_host_or_an_admin_closes_a_lobby(world):
    group, (_, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [dad, ira])
    assert "Only the host" in await command(world, ira, group, "/stop")
    await command(world, dad, group, "/stop")

    assert "Only the host" in (await world.tap(ira, group.last, "Stop the game")).text
    assert roster(lobby) == ["Dad", "Ira"]
    await world.tap(dad, group.last, "Stop the game")

    assert lobby.text == "This table was closed."


async def test_a_failed_question_about_admins_is_not_repeated_at_every_tap(world):
    world.tuning.admins_retry = 3600
    group, (mum, dad) = await world.family(2)
    await world.seat(group, [mum, dad])
    outage = world.tg.faults.add(Fault.restart(), method="getChatAdministrators", times=None)

    for _ in range(3):
        assert "The host" in (await world.tap(dad, with_button(group, "Deal"), "Deal")).text

    assert outage.hits == 1
