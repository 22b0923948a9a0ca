import pytest

from durak_bot.chat.orders import Orders, Reply

pytestmark = pytest.mark.postgres_too


async def test_a_reply_found_in_the_store_is_not_sent_again_when_its_handler_passes_it_on(world):
    _, (anna,) = await world.family(1)
    orders = Orders()
    orders.reply(anna.chat.id, Reply("send", "Once only"))
    async with world.bot.service.database.write() as connection:
        stored = await orders.store(connection, world.bot.service)
    world.bot.service.feed.lose_track()
    await world.quiet()
    assert anna.chat.last.text == "Once only"
    sent = world.tg.counts.of("sendMessage")
    await world.bot.election.sender.log.flush()

    world.bot.election.pass_on(stored)
    await world.quiet()
    assert world.tg.counts.of("sendMessage") == sent
