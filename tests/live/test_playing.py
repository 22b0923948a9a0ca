"""Games through the socket."""

import asyncio

from durak_bot.store import StoreUnavailable
from simulation.live_players import move_request
from simulation.players import hand, play_to_the_end
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.steps import DAD, IRA, MUM, at_table, board, played, put, shows


async def test_a_move_on_a_page_reaches_the_other_page_the_chat_and_a_watcher(world, tg, sit):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    mums, dads = await sit(mum), await sit(dad)
    watchers = await sit(tg.add_user("Guest"), board(group))

    assert (await mums.play("attack 8H"))["type"] == "done"

    assert await played(world) == ["0 attack 8H"]
    for page in (mums, dads, watchers):
        await page.until(lambda page=page: page.state["pairs"] == [["8H"]])
    assert set(dads.state["moves"]) == {"beat 8H 9H", "beat 8H JH", "beat 8H KH", "take"}
    assert [watchers.state[key] for key in ("you", "hand", "moves")] == [None, [], []]
    assert (await watchers.play("take"))["text"] == "You are not playing at this table."
    await shows(ira, "Mum led 8♥")


async def test_a_player_switches_between_page_and_chat_in_mid_bout(world, sit):
    _, mum, dad = await at_table(world, "6H 6D 10H", "7H 7D KH")
    page = await sit(dad)
    await put(world, mum, "✓ 6♥️ 6♦️")
    await page.until(lambda: page.state["task"])
    await page.play("beat 6H 7H")
    await page.hide()
    await shows(dad, "Beat it")
    await put(world, dad, "✓ 7♦️")

    assert await played(world) == ["0 attack 6H 6D", "1 beat 6H 7H", "1 beat 6D 7D"]


async def test_a_move_that_is_sent_twice_is_made_once_and_answered_alike(world, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    first, second = await sit(mum), await sit(mum)
    good = move_request(first.state, "attack 8H") | {"id": "good"}
    bad = move_request(first.state, "attack AS") | {"id": "bad"}

    for request, outcome in ((bad, "refused"), (good, "done")):
        answers = await asyncio.gather(first.ask(request), second.ask(request))
        assert [answer["type"] for answer in answers] == [outcome] * 2
    assert await played(world) == ["0 attack 8H"]


async def test_a_move_is_not_confirmed_while_it_cannot_be_saved(world, sit, monkeypatch):
    _, mum, _ = await at_table(world, MUM, DAD)
    page = await sit(mum)

    def fail():
        raise StoreUnavailable("told to")

    with monkeypatch.context() as patch:
        patch.setattr(world.bot.service.database, "write", fail)
        assert (await page.play("attack 8H", id="one"))["type"] == "later"
    assert page.state["pairs"] == []
    assert (await page.play("attack 8H", id="one"))["type"] == "done"


async def test_a_card_that_cannot_be_played_is_explained_in_the_players_language(world, sit):
    _, _, dad = await at_table(world, MUM, DAD, after=["0 attack 8H"])
    dad.language = "ru"
    page = await sit(dad)
    answer = await page.press("explain", bout=1, card="7H")
    assert page.state["language"] == "ru"
    assert answer["type"] == "refused" and "не бьёт" in answer["text"]


async def test_pages_follow_their_company_into_the_rematch(world, tg, sit):
    group, (mum, dad, ira) = await world.game(3, "24")
    pages = [await sit(mum), await sit(dad)]
    watchers = await sit(tg.add_user("Guest"), board(group))
    await asyncio.gather(
        *(page.play_to_the_end(world.rng) for page in pages), play_to_the_end(ira, world.rng)
    )

    for page in pages:
        await page.press("rematch")
    await watchers.until(lambda: "Mum, Dad" in watchers.state["result"]["call"])
    await world.tap(ira, hand(ira), "Rematch")

    for page in (*pages, watchers):
        await page.until(lambda page=page: page.state["table"] == 2 and not page.state["result"])
    assert [len(page.state["hand"]) for page in (*pages, watchers)] == [6, 6, 0]


async def test_a_rematch_can_be_dealt_without_the_absent(world, sit):
    _, people = await world.game(3, "24")
    mums, dads, iras = pages = [await sit(person) for person in people]
    await asyncio.gather(*(page.play_to_the_end(world.rng) for page in pages))
    await mums.press("rematch")
    assert not mums.state["result"]["deal"]
    await dads.press("rematch")
    await mums.until(lambda: mums.state["result"]["deal"])

    assert (await mums.press("deal", table=mums.state["result"]["deal"], without_unconfirmed=True))[
        "type"
    ] == "done"

    await dads.until(lambda: len(dads.state["seats"]) == 2)
    assert iras.state["table"] == 1


async def test_giving_up_and_stopping(world, sit):
    _, *people = await at_table(world, MUM, DAD, IRA)
    mums, dads, iras = [await sit(person) for person in people]
    await iras.press("give_up")
    assert iras.state["hand"] == [] and "gave up" in iras.state["prompt"]

    await mums.until(lambda: mums.state["seats"][2]["computer"])
    assert "The durak: Ira" in (await mums.ask({"type": "foresee"}))["questions"]["stop"]
    await mums.press("stop")
    await dads.until(lambda: dads.state["votes"])
    await dads.press("stop")

    assert (await mums.until(lambda: mums.state["result"]))["verdict"] == [
        "🏳 Ira gave up, and is the durak!",
        "The game was stopped.",
    ]


async def test_the_hint_the_replay_and_the_review(idle_world, live, tg, sit):
    world, person = idle_world, tg.add_user("Mum", started=True)
    world.thinker = ScriptedCoach()
    await world.start(**live)
    await world.tap(person, await world.say(person, person.chat, "/durak 24"), "Deal")
    page = await sit(person)
    await page.until(lambda: page.state["task"])

    assert (await page.press("hint"))["move"] == page.state["moves"][0]
    assert (await page.press("replay"))["type"] == "refused"
    await page.play_to_the_end(world.rng)

    bouts, mistakes = (await page.press("replay"))["pages"], (await page.press("review"))["pages"]
    assert [len(seat["hand"]) for seat in bouts[0]["position"]["seats"]] == [6, 6]
    assert bouts[-1]["heading"].startswith(f"🎞 Bout {len(bouts)} of {len(bouts)}")
    assert len(mistakes) == 2 and "A proved mistake" in mistakes[0]["heading"]


async def test_a_hint_is_refused_among_people(world, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    assert "against the computer alone" in (await (await sit(mum)).press("hint"))["text"]


async def test_reactions_are_limited_and_ride_on_the_next_edit_of_a_chat_hand(world, tg, sit):
    _, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    mums, dads = await sit(mum), await sit(dad)
    await world.quiet()
    before = hand(ira).content

    answers = [(await mums.press("react", emoji="😂"))["type"] for _ in range(4)]

    assert answers == ["done"] * 3 + ["refused"]
    await dads.until(lambda: {"type": "reaction", "seat": 0, "emoji": "😂"} in dads.frames)
    await world.quiet()
    assert hand(ira).content is before
    await mums.play("attack 8H")
    await shows(ira, "Mum\u00a0😂")


async def test_several_tables_are_listed_and_opened_in_turn(world, tg, live, sit):
    _, _, dad = await at_table(world, MUM, DAD)
    await world.tap(dad, await world.say(dad, dad.chat, "/durak"), "Deal")
    page = await sit(dad, dad.launch(live["live_url"]))
    (welcome,) = page.frames
    assert {line["title"] for line in welcome["tables"]} == {"Family", ""}

    for line in welcome["tables"]:
        await page.ask({"type": "open", "ticket": line["ticket"]})
        assert page.state["table"] == line["table"]
