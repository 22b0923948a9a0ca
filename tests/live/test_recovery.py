"""A page in Chromium through a reload, a cut connection, a killed bot and a lost worker."""

import asyncio

import pytest
from playwright.async_api import expect

from simulation.harness import NO_LIMITS, BotProcess, free_port
from simulation.live_players import move_request, opening
from simulation.players import hand
from simulation.workers import balancer
from tests.e2e.steps import DAD, MUM, at_table, played, shows
from tests.e2e.world import eventually

PATIENT = {"turn_seconds": 3600, "throw_in_seconds": 3600, **NO_LIMITS}


async def is_up(bot):
    async def says_so():
        return bot.log.count("is running") > before

    before = bot.log.count("is running")
    await eventually(says_so, 90)


async def test_a_reload_and_a_lost_answer_neither_lose_nor_repeat_a_move(world, phones):
    _, mum, _ = await at_table(world, "6H 6D 6C", DAD)
    phone = await phones.open(mum)
    await phone.play("6H")
    await expect(phone.table).to_have_count(1)
    plays, cut = [], asyncio.Event()

    def relay(socket):
        server = socket.connect_to_server()

        def to_bot(message):
            plays.extend([message] if '"play"' in message else [])
            server.send(message)

        async def to_page(message):
            if plays and not cut.is_set():
                cut.set()
                await socket.close()
            else:
                socket.send(message)

        socket.on_message(to_bot)
        server.on_message(to_page)

    await phone.page.route_web_socket("**/socket", relay)
    await phone.page.reload()
    await expect(phone.laid("6H")).to_be_visible()

    await phone.play("6D")

    await expect(phone.laid("6D")).to_be_visible()
    await expect(phone.page.locator("#game")).to_have_attribute("aria-busy", "false")
    assert len(plays) == 2 and plays[0] == plays[1]
    assert await played(world) == ["0 attack 6H", "0 attack 6D"]
    await expect(phone.toast).to_have_count(0)


@pytest.mark.long
async def test_a_move_made_while_the_bot_is_dead_is_played_when_it_is_back(
    world, tg, live, phones, tmp_path
):
    _, mum, dad = await at_table(world, MUM, DAD)
    await world.stop()
    async with BotProcess(tg, tmp_path, database_url=world.database_url, **live, **PATIENT) as bot:
        await is_up(bot)
        mums, dads = await phones.open(mum), await phones.open(dad)
        await mums.play("8H")
        await expect(dads.playable).to_have_count(3)

        await bot.kill()
        await dads.play("9H")
        await expect(dads.page.get_by_role("status")).to_have_text("Connecting…")
        await expect(dads.table).to_have_count(1)
        await bot.start()

        for phone in (mums, dads):
            await expect(phone.held("9H")).to_have_count(0)
            await expect(phone.page.get_by_role("log")).to_contain_text("defended", timeout=90_000)
        assert await bot.stop() == 0
        assert "ERROR" not in bot.log


@pytest.mark.postgres_only
async def test_pages_on_two_workers_share_a_table_and_outlive_one(
    world, tg, live, phones, tmp_path
):
    _, mum, dad = await at_table(world, "6H 6D 10H", "7H 7D KH AH")
    await world.stop()
    first, second = ports = live["http_port"], free_port()
    async with balancer(ports) as hook:
        settings = {"database_url": world.database_url, "webhook_url": hook, **live, **PATIENT}
        sender, other = (
            BotProcess(tg, tmp_path, name=str(port), **settings | {"http_port": port})
            for port in ports
        )
        async with sender:
            await is_up(sender)
            async with other:
                await is_up(other)
                elsewhere = opening(dad, hand(dad)).replace(f":{first}/", f":{second}/")
                mums, dads = await phones.open(mum), await phones.open(dad, elsewhere)
                await dads.settle()
                for label in ("React", "👍"):
                    await dads.tap(dads.key(label))
                await expect(mums.page.get_by_role("log")).to_contain_text("Dad: 👍")
                resting = hand(dad).content

                await mums.play("6H")
                await dads.play("7H")
                await mums.play("6D")
                await expect(dads.table).to_have_count(3)
                assert hand(dad).content is resting

            assert not (await shows(dad, "Beat it")).silent
            dad.tap(hand(dad), "✓ 7♦️")
            await expect(mums.page.get_by_role("log")).to_contain_text("defended")


async def test_a_lead_that_was_held_up_is_not_thrown_in_after_another(world, sit):
    _, mum, _ = await at_table(world, "6H 6D 10H", "7H 9H JH KH")
    page = await sit(mum)
    held_up = move_request(page.state, "attack 6D")
    await world.tap(mum, hand(mum), "✓ 6♥️")

    assert (await page.ask(held_up))["type"] == "refused"
    assert await played(world) == ["0 attack 6H"]


async def test_nor_is_one_from_the_chat_after_the_page_has_led(world, sit):
    _, mum, _ = await at_table(world, "6H 6D 10H", "7H 9H JH KH")
    message, held_up = hand(mum), hand(mum).button("✓ 6♦️")
    await (await sit(mum)).play("attack 6H")

    assert "has changed" in (await world.tap(mum, message, held_up)).text
    assert await played(world) == ["0 attack 6H"]
