"""The page checks a deal for itself."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from durak_bot.rules import Shuffle
from durak_bot.service import requests
from durak_bot.table.requests import GiveUp
from durak_bot.table.rights import Actor
from tests.e2e.world import eventually
from tests.live.test_app import at_home


def swap_a_card(table):
    own, other = table.game.hands
    swapped = {min(own), min(other)}
    game = replace(table.game, hands=(own ^ swapped, other ^ swapped))
    return replace(table, deal=replace(table.deal, game=game))


CHEATS = {
    "nothing": lambda table: table,
    "card": swap_a_card,
    "secret": lambda table: replace(table, shuffle=Shuffle("0" * 64, table.shuffle.cut)),
    "cut": lambda table: replace(table, shuffle=replace(table.shuffle, cut="another")),
}


@pytest.mark.parametrize("changed", CHEATS)
async def test_a_changed_card_secret_or_cut_is_caught(world, phones, changed):
    _, phone = await at_home(world, phones)
    await phone.tap(phone.action("levels"))
    await phone.action("deal").wait_for()

    async def is_cut():
        return (await world.table()).shuffle.cut

    await eventually(is_cut)
    await phone.tap(phone.action("deal"))
    await expect(phone.hand).to_have_count(6)
    await world.edit(CHEATS[changed])
    table = await world.table()
    await expect(phone.held(min(table.game.hands[0]))).to_be_visible()
    await requests.submit(world.bot.service, Actor(table.seats[0].person), GiveUp(table.id))

    verdict = "checked" if changed == "nothing" else "broken"
    await expect(phone.action("fair")).to_have_attribute("data-verdict", verdict)
