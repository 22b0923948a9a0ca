import pytest

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace
from simulation.players import hand, with_button
from tests.e2e.steps import at_table, put
from tests.e2e.tabletop import command, labels, plain, roster


async def test_every_rule_and_the_pace_is_set_by_a_button_and_one_tap_goes_back(world):
    group, (mum,) = await world.family(1)
    lobby = await world.seat(group, [mum])
    await world.tap(mum, lobby, "Rules")
    common = ["52 cards", "Everyone throws in", "No transfer", "Normal pace", "Fast pace"]
    fine = [
        "No showing",
        "Throw in by turn",
        "First bout of 6",
        "With redeal",
        "Durak defends",
        "Draws",
    ]

    for page, count, way_on in [(common, 4, "Fine print »"), (fine, 6, "« Back")]:
        for label in page:
            await world.tap(mum, lobby, label)
        chosen = [label[2:] for label in labels(lobby) if label.startswith("● ")]
        assert len(chosen) == count and all(f"\n{label}: " in lobby.text for label in chosen)
        await world.tap(mum, lobby, way_on)

    table = await world.table()
    assert table.rules == Rules(
        52, "anyone", "neighbours", True, False, True, False, False, True, False
    )
    assert table.pace == Pace.SLOW and "● Fine print »" in labels(lobby)

    for label in ("Back to classic", "« Back"):
        await world.tap(mum, lobby, label)
    assert "Classic rules · 60 min a move" in lobby.text


async def test_a_table_of_five_moves_between_the_decks_that_serve_it(world):
    group, people = await world.family(5)
    lobby = await world.seat(group, people)
    await world.tap(people[0], lobby, "Rules")

    assert "24 cards serve only 4" in (await world.tap(people[0], lobby, "24 cards")).text
    for size in (52, 36):
        await world.tap(people[0], lobby, f"{size} cards")
        assert (await world.table()).rules.deck_size == size


async def test_teams_that_cannot_work_are_explained(world):
    group, people = await world.family(3)
    lobby = await world.seat(group, people, "teams")

    assert "Teams need 4, 6 or 8 players, not 3" in lobby.text
    assert "Teams need" in (await world.tap(people[0], lobby, "Deal")).text
    await world.tap(people[0], lobby, "Rules")
    assert "Teams need" in lobby.text


async def test_a_groups_fine_print_keeps_showing_the_trump_and_transfer_in_step(world):
    group, (mum,) = await world.family(1)
    await world.seat(group, [mum])
    settings = await world.say(mum, group, "/settings")

    for label in ("Fine print »", "No showing", "Draws", "« Back"):
        await world.tap(mum, settings, label)
    assert (await world.table()).rules == Rules(transfer=True, show_trump=True, draws=False)
    await world.tap(mum, settings, "● Transfer")

    assert (await world.table()).rules == Rules(draws=False)


async def test_a_trump_that_is_shown_transfers_and_stays_in_the_hand(world):
    rules = {"transfer": True, "show_trump": True}
    _, mum, dad = await at_table(world, "6H 8H 9H", "6S 7D", after=["0 attack 6H"], rules=rules)

    await put(world, dad, "✓ 6♠️")
    assert labels(hand(dad), "success") == ["✓ Beat 6♥️", "✓ Transfer 6♠️", "✓ Show 6♠️"]
    await put(world, dad, "✓ Show 6♠️")

    assert "Dad transferred by showing 6♠️" in plain(hand(mum)) and "✓ 8♥️" in labels(hand(mum))
    assert "6♠️" in "".join(labels(hand(dad))) and "Menu" in labels(hand(dad))
    assert "How do you play" not in hand(dad).text and "Cancel" not in labels(hand(dad))


async def test_in_simple_durak_a_matching_card_says_why_it_cannot_be_thrown_in(world):
    rules = {"throwers": "nobody"}
    _, mum, _ = await at_table(world, "6H 6D", "7H 9D", after=["0 attack 6H"], rules=rules)

    assert await put(world, mum, "6♦️") == "This is simple Durak: nobody throws in."


async def test_only_the_host_or_an_admin_changes_a_waiting_tables_rules(world):
    group, (admin, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [dad, ira])
    await world.tap(ira, lobby, "Rules")
    await command(world, ira, group, "/settings")

    for message in (lobby, group.last):
        assert "Only the host" in (await world.tap(ira, message, "No transfer")).text
    assert "Only the host" in await command(world, ira, group, "/durak 52")
    await world.tap(admin, lobby, "No transfer")

    assert (await world.table()).rules == Rules(transfer=True)


async def test_a_groups_choice_is_remembered_and_a_running_game_keeps_its_own(world):
    group, (mum, dad, ira) = await world.family(3)
    await world.tap(mum, await world.seat(group, [mum, dad], "transfer fast"), "Deal")
    await command(world, ira, group, "/settings")
    await world.tap(ira, group.last, "24 cards")
    await world.restart()

    assert "24 cards · Transfer · 30 min a move" in (await world.seat(group, [ira])).text
    for chat in (group, dad.chat):
        explained = await command(world, dad, chat, "/rules")
        assert (
            "36 cards" in explained and "Transfer: " in explained and "30 min to lead" in explained
        )
    assert (await world.table()).rules == Rules(transfer=True)


async def test_words_that_cannot_be_followed_are_named_and_open_no_table(world):
    group, (mum,) = await world.family(1)
    for words, reply in [
        ("transfer <poker>", 'the word "<poker>". Try: 24, 36, 52, classic, transfer'),
        ("24 52", '"24" and "52"'),
        ("simple neighbours", '"simple" and "neighbours"'),
    ]:
        assert reply in await command(world, mum, group, f"/durak {words}")
    assert with_button(group, "Deal") is None


async def test_a_team_game_is_seated_in_the_lobby_and_lost_together(world):
    group, people = await world.family(4)
    lobby = await world.seat(group, people, "teams 24")
    for label in ("Seats", "↑ Ira", "« Back"):
        await world.tap(people[0], lobby, label)
    assert roster(lobby) == ["🔵 Mum", "🟪 Ira", "🔵 Dad", "🟪 Oleg"]
    await world.tap(people[0], lobby, "Deal")
    assert "🔵 Dad" in plain(hand(people[0]))

    await world.play_out(people)

    game = (await world.table()).game
    verdicts = {(0, 2): "The duraks: Mum, Dad!", (1, 3): "The duraks: Ira, Oleg!", (): "A draw"}
    assert game == await world.replayed()
    assert verdicts[game.fools] in with_button(group, "Rematch").text


@pytest.mark.parametrize(
    ("count", "words", "rules"),
    [
        (3, "transfer 24", Rules(24, transfer=True)),
        (4, "24 teams проездной", Rules(24, teams=True, transfer=True, show_trump=True)),
        (2, "24 простой без ничьей", Rules(24, throwers="nobody", draws=False)),
        (8, "52", Rules(52)),
        (
            4,
            "24 anyone neighbours five noredeal",
            Rules(24, "anyone", "neighbours", first_bout_five=True, redeal=False),
        ),
    ],
    ids=["transfer", "showing in teams", "simple", "eight seats", "the other rules"],
)
async def test_a_game_with_house_rules_is_played_to_the_end_by_buttons(world, count, words, rules):
    group, people = await world.family(count)
    group.forbid_photos()  # with the limits lifted, a picture would be drawn for every move
    await world.tap(people[0], await world.seat(group, people, words), "Deal")

    await world.play_out(people)

    game = (await world.table()).game
    assert (game.rules, game.players, game.is_over) == (rules, count, True)
    assert game == await world.replayed() and with_button(group, "Rematch")
