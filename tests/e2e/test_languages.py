import re

from simulation.players import hand, with_button
from tests.e2e.tabletop import command, labels, position, tap_data

# Letters that a language never uses.
FOREIGN = {"en": "[\u0400-\u04ff]", "ru": "[A-Za-zіїєґІЇЄҐ]", "uk": "[A-Za-zыэъёЫЭ]"}


async def company(world, *languages):
    """People named in digits, which belong to no language."""
    people = [world.tg.add_user(f"{n}{n}", language=code) for n, code in enumerate(languages, 1)]
    for person in people:
        person.say(person.chat, "/start")
    group = world.tg.add_group("100", people)
    group.add_bot(people[0])
    await world.quiet()
    return group, people


def everything_in(chat):
    versions = (version for m in chat.history if m.from_bot for version in m.versions)
    return re.sub(r"/[a-z]+|UTC", "", " ".join(" ".join([v.text, *labels(v)]) for v in versions))


async def test_each_player_reads_only_their_own_language_in_private(world):
    group, people = await company(world, "en", "ru-RU", "uk")
    await world.tap(people[0], await world.seat(group, people, "24"), "Deal")

    await world.play_out(people)

    for person, code, word in zip(people, FOREIGN, ("Trump", "Козырь", "Козир"), strict=True):
        text = everything_in(person.chat)
        assert word in text and not re.search(FOREIGN[code], text)
    assert not re.search(FOREIGN["en"], everything_in(group))


async def test_a_group_speaks_as_whoever_first_opens_a_table_and_a_toast_as_the_tapper(world):
    group, (english, russian, ukrainian) = await company(world, "en", "ru-RU", "uk")
    await command(world, russian, group, "/durak переводной")
    lobby = group.last
    assert "Переводной" in lobby.text

    assert (await world.tap(ukrainian, lobby, "Сесть")).text == "Ви за столом!"
    assert "Карты ещё не розданы" in await command(world, ukrainian, group, "/hand")
    await world.tap(russian, lobby, "Раздать")
    await command(world, english, group, "/durak")

    assert "Раздать" in labels(group.last)


async def test_a_groups_language_can_be_changed_and_its_tables_follow(world):
    group, people = await company(world, "en", "en")
    await world.tap(people[0], await world.seat(group, people), "Deal")
    board = group.last
    await command(world, people[0], group, "/settings")

    await world.tap(people[0], group.last, "Українська")

    assert "● Українська" in labels(group.last) and with_button(group, "Мої карти") is board
    assert "Trump" in hand(people[0]).text


async def test_a_person_follows_their_telegram_setting_until_they_choose(world):
    group, (mum, dad) = await company(world, "de", "en")
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    await world.arrange(position("JH QC", "KH AD"))
    assert "Trump" in hand(mum).text

    mum.language = "uk"
    await world.tap(mum, hand(mum), "✓ J♥️")
    assert "Ви ходите В♥️" in hand(mum).text

    await world.tap(mum, await world.say(mum, mum.chat, "/settings"), "Русский")
    await world.tap(mum, mum.chat.last, "Закрыть")
    await world.restart()
    assert "не подкинуть" in (await world.tap(mum, hand(mum), "Д♣️")).text
    assert (await tap_data(world, mum, group.last, "?")).text == "Эта кнопка устарела."
    assert "Козырь" in hand(mum).text


async def test_the_command_menu_and_the_description_follow_scope_and_language(world):
    group, (english, russian, ukrainian, german) = await company(world, "en", "ru", "uk", "de")
    profile = world.tg.profile
    await world.tg.until(lambda: world.tg.counts["setMyShortDescription", 200] == 3)

    for person, opens, describes in [
        (english, "Open a table", "Durak"),
        (russian, "Открыть стол", "Дурак"),
        (ukrainian, "Відкрити стіл", "Дурень"),
        (german, "Open a table", "Durak"),
    ]:
        in_group, in_private = profile.menu(person, group), profile.menu(person, person.chat)
        assert in_group["durak"] == opens and describes in profile.description(person)
        assert set(in_group) - set(in_private) == {
            "join",
            "deal",
            "table",
            "timezone",
            "kick",
            "top",
            "tournament",
        }
        assert set(in_private) - set(in_group) == {"hand", "games", "forgetme"}
