import re

import pytest

from durak_bot.language.words import words_for
from durak_bot.rules import format_cards, full_deck
from simulation.players import cards, hand, is_asked, is_last_hand, with_button
from tests.e2e.tabletop import labels, position, tap_data, tap_hand
from tests.rules.book import play

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]\ufe0f")


async def at(world, start, *moves):
    """The people at a table with this position on it."""
    _, people = await world.game(start.players)
    await world.arrange(play(start, *moves))
    return people


async def logged(world):
    return [f"{entry.seat} {entry.move}" for entry in await world.move_log()]


async def test_one_tap_leads_a_set_and_only_a_real_choice_costs_a_second(world):
    mum, dad = await at(world, position("8H 8D KC", "9H 7S 6C"))

    await tap_hand(world, mum, "✓ 8♥️ 8♦️")
    await tap_hand(world, dad, "✓ 7♠️")
    assert labels(hand(dad), "success") == ["✓ Beat 8♥️", "✓ Beat 8♦️"]
    await tap_hand(world, dad, "Cancel")
    assert labels(hand(dad), "success") == ["✓ 9♥️", "✓ 7♠️"]
    for label in ("✓ 7♠️", "✓ Beat 8♦️", "✓ 9♥️"):
        await tap_hand(world, dad, label)

    assert await logged(world) == ["0 attack 8H 8D", "1 beat 8D 7S", "1 beat 8H 9H", "0 pass"]
    assert "Last bout: Dad defended 8♥️←9♥️, 8♦️←7♠️" in hand(mum).text


async def test_a_card_that_could_beat_or_transfer_is_never_guessed_at(world):
    mum, dad = await at(world, position("8H KC QC", "8S 8D 6C", transfer=True), "0 attack 8H")

    await tap_hand(world, dad, "✓ 8♠️")
    assert labels(hand(dad), "success") == ["✓ Beat 8♥️", "✓ Transfer 8♠️"]
    await tap_hand(world, dad, "✓ Transfer 8♠️")

    assert await logged(world) == ["1 transfer 8S"]
    assert labels(hand(mum), "danger") == ["Take 2 cards"]


async def test_an_unplayable_card_answers_with_the_reason_and_changes_nothing(world):
    three = position("JD JH 6C", "9D QD 7C", "JC 7H")
    short = position("8H 6C", "8D 7C", transfer=True)
    four = ("8H 6C", "9H 7C", "8D", "8C")
    cases = [
        (three, [], 2, "J♣️", "It's not your turn yet."),
        (three, [], 1, "9♦️", "There is nothing to beat right now."),
        (three, ["0 attack JD"], 1, "9♦️", "9♦️ doesn't beat J♦️."),
        (three, ["0 attack JD"], 0, "6♣️", "6♣️ matches no rank on the table."),
        (three, ["0 attack JD"], 2, "J♣️", "It's not your turn yet."),
        (three, ["0 attack JD JH"], 1, "7♣️", "7♣️ beats none of these cards."),
        (three, ["0 attack JD", "1 take"], 1, "Q♦️", "You are taking."),
        (three, ["0 attack JD", "1 take", "0 pass"], 0, "J♥️", "You have passed."),
        (position("JD JH", "QD", "7H"), ["0 attack JD"], 0, "J♥️", "No more cards fit"),
        (short, ["0 attack 8H"], 1, "8♦️", "the next player has too few cards"),
        (position(*four, teams=True), ["0 attack 8H"], 3, "8♣️", "Your partner is defending."),
        (position(*four, throwers="neighbours"), ["0 attack 8H"], 3, "8♣️", "neighbours"),
    ]
    _, people = await world.game(4)
    for start, moves, seat, card, reason in cases:
        hands = [*map(format_cards, start.hands), "", ""][:4]
        game = play(position(*hands, **start.rules.differences()), *moves)
        await world.arrange(game)

        assert reason in (await tap_hand(world, people[seat], card)).text
        assert (await world.table()).game == game


async def test_a_late_tap_works_in_its_bout_and_gets_a_note_after_it(world):
    mum, dad = await at(world, position("8H 8D 8C KC", "9H 9D 6C 7C"))
    late, later = hand(mum).button("✓ 8♦️"), hand(mum).button("✓ 8♣️")
    await tap_hand(world, mum, "✓ 8♥️")
    await tap_hand(world, dad, "✓ 9♥️")

    assert not (await tap_hand(world, mum, late)).text
    assert "out of date" in (await tap_hand(world, mum, late)).text
    await tap_hand(world, dad, "Take")
    await tap_hand(world, mum, "Pass")

    assert "that bout is over" in (await tap_hand(world, mum, later)).text
    assert cards(mum) == ["8♣️", "K♣️"] and is_asked(mum)


async def test_take_and_pass_apply_only_to_the_table_that_was_seen(world):
    mum, dad = await at(world, position("8H 8D 8C KC", "9H 9D 6C 7C"), "0 attack 8H")
    take = hand(dad).button("Take 1 card")
    await tap_hand(world, mum, "✓ 8♦️")
    assert "table has changed" in (await tap_hand(world, dad, take)).text

    for label in ("✓ 9♥️", "✓ 9♦️"):
        await tap_hand(world, dad, label)
    pass_ = hand(mum).button("Pass")
    await tap_hand(world, mum, "✓ 8♣️")

    assert "table has changed" in (await tap_hand(world, mum, pass_)).text
    assert not {"1 take", "0 pass"} & set(await logged(world))


@pytest.mark.parametrize(("deck", "size"), [(36, 30), (52, 46)])
async def test_a_huge_hand_arrives_whole_as_text_and_as_a_picture(world, deck, size):
    every = full_deck(deck)
    hands = format_cards(every[:size]), format_cards(every[size:])
    mum, _ = await at(world, position(*hands, deck_size=deck))
    assert len(cards(mum)) == size

    await tap_hand(world, mum, "Picture")
    await tap_hand(world, mum, f"✓ {cards(mum)[-1]}")

    assert len(cards(mum)) == size - 1 and hand(mum).photo


async def test_nobody_is_asked_twice_about_one_card_until_the_defender_takes(world):
    start = position("8H 8D KC", "9H 10C 6D 7D", "8C 9D QH")
    mum, dad, ira = await at(world, start, "0 attack 8H", "1 beat 8H 9H")
    await tap_hand(world, mum, "Pass")
    await tap_hand(world, ira, "✓ 8♣️")

    await tap_hand(world, dad, "✓ 10♣️")
    assert is_asked(ira) and not is_asked(mum)

    await tap_hand(world, ira, "✓ 9♦️")
    await tap_hand(world, dad, "Take")
    assert is_asked(mum) and labels(hand(mum), "success") == ["✓ 8♦️"]


async def test_a_player_can_pass_for_themselves_and_the_others_read_no_name(world):
    group, (mum, dad, ira) = await world.game(3)
    await world.tap(ira, await world.say(ira, ira.chat, "/settings"), "Pass for me: on")
    await world.tap(ira, ira.chat.last, "Close")
    await world.arrange(play(position("8H KC", "9H 6D", "QH"), "0 attack 8H"))

    await tap_hand(world, dad, "✓ 9♥️")

    assert "Nothing to throw in" in hand(ira).text and labels(hand(ira), "primary") == ["Pass"]
    for screen in (hand(mum), hand(dad), with_button(group, "My cards")):
        assert screen.text.endswith("All beaten. Waiting for throw-ins.")


async def test_a_player_who_is_out_still_sees_how_the_game_ends(world):
    mum, dad, ira = await at(world, position("8H", "9H 7C", "QH KH"))
    for person, label in ((mum, "✓ 8♥️"), (dad, "✓ 9♥️")):
        await tap_hand(world, person, label)
    assert "You are out" in hand(mum).text

    for person, label in ((dad, "✓ 7♣️"), (ira, "Take")):
        await tap_hand(world, person, label)

    assert is_last_hand(hand(mum)) and "Ira is the durak!" in hand(mum).text
    assert "You are the durak!" in hand(ira).text


async def test_no_hidden_card_reaches_the_group_or_another_player(world):
    group, people = await world.game(3)
    name = words_for("en").card
    public = set()
    for _ in range(30):
        game = (await world.table()).game
        public |= game.shown | game.discard | {game.trump_card, *game.table_cards}
        chats = [(group, set()), *zip((p.chat for p in people), game.hands, strict=True)]
        for chat, own in chats:
            for message in chat.bot_messages:
                written = " ".join([message.text, *labels(message)])
                assert set(CARD.findall(written)) <= set(map(name, public | own))
        await world.step(people)
    assert not any(CARD.search(text) for m in group.history for text in labels(m))


async def test_forged_and_garbled_data_gets_a_short_answer_and_changes_nothing(world):
    mum, dad = await at(world, position("8H KC", "9H 6D"))
    stranger = world.tg.add_user("Eve")
    page = await world.say(stranger, stranger.chat, "/privacy")
    garbled = [
        "",
        "x",
        "m",
        "m:1:1:0:",
        "m:1:1:0:attack ZZ",
        "m:1:1:0:attack 8H\n",
        "m:١:1:0:take",
        "💥",
    ]
    forged = [
        *("m:1:1:0:attack AS", "m:1:1:0:attack 8H 8H", "m:1:1:0:attack 8H KC", "m:1:1:0:take"),
        *(
            "m:1:1:0:beat 8H",
            "m:1:9:0:attack 8H",
            f"m:{'9' * 15}:1:0:pass",
            f"m:{'9' * 40}:1:0:pass",
        ),
        *(
            "c:1:1:9H",
            "w:1:1:9H",
            "record:1",
            "rematch:1",
            "deal:1:1",
            "level:1:0:hard",
            "swap:1:1:0",
        ),
        *("stop:1", "kick:1:1", "pick:1:leave", "forget", "language:xx", "rule:1:deck_size:7"),
    ]
    anothers = ["m:1:1:0:attack 8H", "c:1:1:8H", "w:1:1:KC", "back:1", "picture:1:1", "leave:1"]
    attempts = [
        *((mum, hand(mum), data) for data in garbled + forged),
        *((stranger, page, data) for data in [*anothers, "stop:1", "forget", "record:1"]),
        (dad, hand(dad), "m:1:1:0:attack 8H"),
    ]
    before = await world.table()

    for person, message, data in attempts:
        answer = await tap_data(world, person, message, data)
        assert answer.text and not CARD.search(answer.text), data

    after = await world.table()
    assert (after.game, after.rules, after.people_with_cards) == (
        before.game,
        before.rules,
        list(after.seats),
    )
    assert await logged(world) == [] and stranger.chat.bot_messages == [page]


async def test_the_picture_of_a_hand_is_one_tap_away_and_the_choice_is_kept(world):
    group, (mum, dad) = await world.game(2)
    assert with_button(group, "My cards").photo and not hand(mum).photo

    await tap_hand(world, mum, "Picture")
    assert hand(mum).photo and not hand(dad).photo
    await world.restart()
    await world.tap(mum, await world.say(mum, mum.chat, "/durak"), "Deal")
    assert hand(mum).photo

    await tap_hand(world, mum, "Text only")
    hands = [m for m in mum.chat.bot_messages if "Menu" in labels(m)]
    assert [bool(m.photo) for m in hands] == [False, False]


async def test_where_photos_are_refused_the_board_is_text_with_all_that_the_picture_shows(world):
    group, people = await world.family(2)
    group.forbid_photos()
    await world.tap(people[0], await world.seat(group, people), "Deal")
    await world.arrange(play(position("8H KC", "9H 6D", stock="7C 7S"), "0 attack 8H"))

    board = with_button(group, "My cards")
    assert not board.photo
    assert [line for line in board.text.replace("\u00a0", " ").splitlines() if line] == [
        "Trump ♠️ (7♠️) · stock 2",
        "⚔ Mum 1",
        "🛡 Dad 2",
        "8♥️ ← ?",
        "Waiting for Dad to defend.",
    ]


async def test_awful_names_and_titles_stay_text_through_a_whole_table(world):
    names = ["<b>&amp;</i>", "\u3164", "W" * 64, "\u202eשרה", "/stop", "/stop"]
    people = [world.tg.add_user(name) for name in names]
    for person in people:
        person.say(person.chat, "/start")
    group = world.tg.add_group("<a href='x'>Tea</a> & {cake}", people)
    group.add_bot(people[0])
    await world.quiet()
    lobby = await world.seat(group, people)
    assert (
        "1. <b>&amp;</i>" in lobby.text and "2. Player" in lobby.text and "\u202e" not in lobby.text
    )
    await world.tap(people[0], lobby, "Deal")
    assert hand(people[1]).text.startswith("<a href='x'>Tea</a> & {cake}\n")

    await world.arrange(position("7H 8H", "", "", "", "", "AC", attacker=5))
    await world.play_out(people)
    top = await world.say(people[0], group, "/top")

    assert "<b>&amp;</i> is the durak!" in with_button(group, "Rematch").text
    assert "stop (2): 0% · 0 of 1" in top.text and "/stop" not in top.text
    assert world.tg.counts.of(status=400) == 0
