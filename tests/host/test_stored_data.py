"""Databases that earlier versions left behind, and the buttons that they left in chats."""

import json
import shutil
import sys

import aiohttp
import pytest

from durak_bot.replay import replay_file
from durak_bot.sandbox.messages import Content
from durak_bot.store.moving import copy_to_postgres
from simulation.players import cards, hand, is_asked, moves, with_button
from tests.fixtures.make import FOLDER
from tests.sandbox.client import Api, picture


async def restore_chats(tg, recorded):
    """The same people and group, with the bot's messages under their old ids."""
    people = [tg.add_user(name, started=True) for name in recorded["people"]]
    group = tg.add_group("Family", people)
    group.add_bot(people[0])
    chats = {chat.id: chat for chat in (group, *(person.chat for person in people))}
    assert list(chats) == [recorded["group"], *recorded["people"].values()]

    async with aiohttp.ClientSession() as http:
        api = Api(tg, http)
        await api.ok("getUpdates", offset=tg.updates[-1]["update_id"] + 1)
        last_id = group.history[-1].id
        for old in recorded["messages"]:
            for _ in range(last_id + 1, old["id"]):
                group.erase(group.post(None, Content("A gap in the numbering")))
            fields = {"chat_id": old["chat"], "parse_mode": "HTML"}
            fields["reply_markup"] = json.dumps({"inline_keyboard": old["keyboard"]})
            if old["is_photo"]:
                await api.upload("sendPhoto", "photo", picture(), caption=old["html"], **fields)
            else:
                await api.ok("sendMessage", text=old["html"], **fields)
            last_id = chats[old["chat"]].last.id
            assert last_id == old["id"]
    tg.faults.jump_update_id()
    return group, people


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
async def test_the_bot_carries_on_from_stored_data(idle_world, tmp_path, name):
    world = idle_world
    copy = shutil.copyfile(FOLDER / f"{name}.sqlite", tmp_path / "durak.db")
    if world.database_url.startswith("postgres"):
        await copy_to_postgres(str(copy), world.database_url)
    recorded = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    group, (mum, dad, ira, oleg, nina, petro) = await restore_chats(world.tg, recorded)

    # Taken before the bot can edit them.
    mover = next(filter(is_asked, (ira, oleg)))
    old_move = hand(mover), moves(hand(mover))[0]
    old_cards = [sorted(cards(person)) for person in (ira, oleg)]
    old_record, old_deal, old_rematch = (
        (message := with_button(chat, label), message.button(label))
        for chat, label in ((mum.chat, "Game record"), (group, "Deal"), (group, "Rematch"))
    )

    await world.start()
    await mum.chat.until(lambda: "What is stored" in mum.chat.last.text)
    await world.quiet()
    assert [sorted(cards(person)) for person in (ira, oleg)] == old_cards

    made = len(await world.move_log(2))
    tap = mover.tap(*old_move)
    assert (await tap).text == ""
    assert (await world.move_log(2))[made].update_id == tap.update["update_id"]
    await world.play_out([ira, oleg])
    game = (await world.table(2)).game
    assert game.is_over and game.players == 3 and game == await world.replayed(2)

    # Petro's /join was waiting in the inbox.
    await world.tap(nina, *old_deal)
    assert len(cards(nina)) == len(cards(petro)) == 6

    await world.tap(mum, *old_record)
    (record := tmp_path / "record").write_bytes(mum.chat.last.document[1])
    assert replay_file(record, sys.stdout, sys.stderr) == 0
    assert "Games: 1" in (await world.say(dad, dad.chat, "/stats")).text
    for person in (mum, dad):
        await world.tap(person, *old_rematch)
    assert len(cards(mum)) == len(cards(dad)) == 6
