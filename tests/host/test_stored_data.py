"""Databases that earlier versions left behind, and the buttons that they left in chats."""

import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import aiohttp
import pytest
from alembic import command
from sqlalchemy import MetaData, NullPool, create_engine, text

from durak_bot.chat.tuning import Tuning
from durak_bot.replay import replay_file
from durak_bot.sandbox.links import shared_link
from durak_bot.sandbox.messages import Content
from durak_bot.service import queries
from durak_bot.service.people import stats
from durak_bot.store import Database, tables
from durak_bot.store.migrate import alembic_config
from durak_bot.store.tools.copy import copy_to_postgres
from durak_bot.store.urls import parse_database_url
from simulation.harness import free_port
from simulation.live_players import LivePage, opening
from simulation.players import cards, hand, has_button, is_asked, moves, with_button
from tests.e2e.steps import tally
from tests.e2e.tabletop import details, full_record
from tests.fixtures.make import FOLDER, LIVE_URL
from tests.sandbox.client import Api, picture

EMOJI = "\ufe0f"  # after a suit; old messages lack it

pytestmark = pytest.mark.postgres_too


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


async def load_into_postgres(path, url_text):
    """The same rows under the same schema, so that PostgreSQL runs the migrations itself."""
    with closing(sqlite3.connect(path)) as file:
        (revision,) = file.execute("SELECT version_num FROM alembic_version").fetchone()

    def load(connection):
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
        (schema := MetaData()).reflect(connection)
        with create_engine(f"sqlite:///{path}", poolclass=NullPool).connect() as source:
            for table in schema.sorted_tables:
                rows = source.execute(table.select()).mappings().all()
                if rows and table.name != "alembic_version":
                    connection.execute(table.insert(), rows)
        for name in {"tables", "outbox", "jobs", "tournaments"} & set(schema.tables):
            connection.execute(text(f"SELECT setval('{name}_id_seq', max(id)) FROM {name}"))

    async with Database.connect(parse_database_url(url_text)) as database, database.write() as c:
        await c.run_sync(load)


@pytest.fixture
def database_url(empty_database_url):
    return empty_database_url


async def restore(world, folder, name, file=None):
    """The database and the chats as they were. Returns the group and its people."""
    copy = shutil.copyfile(file or FOLDER / f"{name}.sqlite", folder / "durak.db")
    if world.database_url.startswith("postgres"):
        await load_into_postgres(copy, world.database_url)
    return await restore_chats(world.tg, json.loads((FOLDER / f"{name}.json").read_text("utf-8")))


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
async def test_the_bot_carries_on_from_stored_data(idle_world, tmp_path, name):
    world = idle_world
    group, (mum, dad, ira, oleg, nina, petro, *_) = await restore(world, tmp_path, name)

    # Taken before the bot can edit them.
    mover = next(filter(is_asked, (ira, oleg)))
    old_move = hand(mover), moves(hand(mover))[0]
    old_cards = [sorted(card.rstrip(EMOJI) for card in cards(p)) for p in (ira, oleg)]
    to_record = "Game record" if with_button(mum.chat, "Game record") else "Replay"
    old_record, old_deal, old_rematch = (
        (message := with_button(chat, label), message.button(label))
        for chat, label in ((mum.chat, to_record), (group, "Deal"), (group, "Rematch"))
    )

    await world.start()
    await mum.chat.until(lambda: "What is stored" in mum.chat.last.text)
    await world.quiet()
    assert [sorted(card.rstrip(EMOJI) for card in cards(p)) for p in (ira, oleg)] == old_cards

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
    if to_record == "Replay":
        await world.tap(mum, with_button(mum.chat, "Fair deal"), "Fair deal")
        assert "from before there were seals" in mum.chat.last.text
        await world.tap(mum, mum.chat.last, "Game record")
    (record := tmp_path / "record").write_bytes(mum.chat.last.document[1])
    assert replay_file(record, sys.stdout, sys.stderr) == 0
    assert "Games: 1" in await full_record(world, dad, dad.chat)
    for person in (mum, dad):
        await world.tap(person, *old_rematch)
    assert len(cards(mum)) == len(cards(dad)) == 6


async def test_private_tables_and_a_waiting_tap_go_on_in_their_old_messages(idle_world, tmp_path):
    world = idle_world
    group, (mum, dad, *_, anna, _yuri, zoe) = await restore(world, tmp_path, "b59b170")
    choice, rules, settings = anna.chat.last, zoe.chat.last, dad.chat.last
    gap, beat = choice.button("·"), choice.button("Beat 6♦")

    await world.start()
    await world.quiet()
    assert has_button(settings, "Pass for me: off")

    await world.tap(anna, choice, gap)
    assert "How do you play 7♠️?" in hand(anna).text
    await world.tap(anna, hand(anna), beat)
    assert cards(anna) == ["9♥️", "K♣️"]
    assert [m for m in anna.chat.messages if has_button(m, "Menu")] == [hand(anna)]
    await world.tap(zoe, rules, "No transfer")
    assert zoe.chat.last is rules and has_button(rules, "● Transfer")

    top = (await world.say(mum, group, "/top")).text
    assert sorted(re.findall(r"· (\d) of 1 \(chance 0.5\)", top)) == ["0", "1"]


async def test_a_released_file_moves_to_postgres(postgres_url, tmp_path):
    copy = shutil.copyfile(FOLDER / "b59b170.sqlite", tmp_path / "durak.db")

    await copy_to_postgres(str(copy), postgres_url)

    async with Database.open(postgres_url) as database, database.read() as connection:
        assert await tables.count_open(connection) == {"lobby": 2, "playing": 2}


async def test_a_forfeit_from_before_an_upgrade_is_counted_once(idle_world, tmp_path):
    """The first release left it to be counted at the game's end."""
    world = idle_world
    leave_in_first_release(shutil.copyfile(FOLDER / "b59b170.sqlite", tmp_path / "left.sqlite"))
    group, (_, _, ira, oleg, *_) = await restore(
        world, tmp_path, "b59b170", tmp_path / "left.sqlite"
    )

    await world.start()
    await world.say(oleg, oleg.chat, "/hand")
    await world.play_out([oleg])

    assert "Ira: 1 of 1" in with_button(group, "Rematch").text
    assert await tally(world, group, ira) == (1, 1, 1)


def leave_in_first_release(path):
    with closing(sqlite3.connect(path)) as file, file:
        state = json.loads(file.execute("SELECT state FROM tables WHERE id = 2").fetchone()[0])
        state["seats"][0] |= {"standing": "left", "ask": None}
        file.execute("UPDATE tables SET state = ? WHERE id = 2", [json.dumps(state)])


async def test_a_slow_game_an_invitation_and_a_tournament_go_on(idle_world, tmp_path):
    world, port = idle_world, free_port()
    world.tg.main_web_app, world.tuning.ids_a_second = LIVE_URL, Tuning().ids_a_second
    group, (mum, _, ira, *people) = await restore(world, tmp_path, "09191da")
    *entrants, vera, boris, dina, gleb, rita = people[6:]
    invitation = shared_link(hand(gleb).button("Invite a friend").url).url
    watch = opening(rita, with_button(group, "Open table")).replace(":8080", f":{port}")
    review = with_button(mum.chat, "Next"), with_button(mum.chat, "Next").button("Next")
    await world.start(http_port=port, live_url=f"http://127.0.0.1:{port}/live")
    await world.quiet()

    async with aiohttp.ClientSession() as session, LivePage.open(session, watch) as page:
        assert (await page.until(lambda: page.state))["seats"][0]["name"] == ira.name
    await world.tap(mum, *review)
    assert "2 of 2, the worst first" in review[0].text

    rita.open_link(invitation)
    await world.quiet()
    await world.tap(gleb, hand(gleb), "Deal")
    assert len(cards(rita)) == 6

    await world.play_out([vera, boris])
    assert "Dina: 1 of 1 · 1458?" in await details(world, vera)
    assert "Games: 1" in await full_record(world, dina, dina.chat)

    await world.play_out(entrants)
    final = await queries.tournament(world.bot.service, 1)
    assert [e.games for e in final.entrants] == [2] * 4 and sum(
        e.points for e in final.entrants
    ) == 96
    for person in entrants:
        career = await stats.career_of(world.bot.service, person.id, group.id)
        assert len(career.history) == 3 and abs(career.history[2] - career.history[1]) <= 75
    assert any("final standings" in message.text for message in group.bot_messages)
