import pytest

EVERYTHING = ["message", "my_chat_member", "chat_member"]


def changes(tg, kind="chat_member"):
    """Each change as: who made it, whose it is, from what and to what."""
    return [
        (
            change["from"]["first_name"],
            change["new_chat_member"]["user"]["first_name"],
            change["old_chat_member"]["status"],
            change["new_chat_member"]["status"],
        )
        for update in tg.updates
        if (change := update.get(kind))
    ]


async def status(api, chat, user_id):
    return (await api.ok("getChatMember", chat_id=chat.id, user_id=user_id))["status"]


async def test_an_admin_bot_that_asks_hears_who_comes_and_goes(tg, api, group, mum, dad):
    await api.ok("getUpdates", allowed_updates=EVERYTHING)
    group.promote_bot()

    dad.leave(group)
    dad.join(group)
    group.remove_member(dad, mum, ban=True)
    group.unban(dad, mum)

    assert changes(tg) == [
        ("Dad", "Dad", "member", "left"),
        ("Dad", "Dad", "left", "member"),
        ("Mum", "Dad", "member", "kicked"),
        ("Mum", "Dad", "kicked", "left"),
    ]


@pytest.mark.parametrize(
    ("is_admin", "allowed"), [(False, EVERYTHING), (True, []), (True, ["message"])]
)
async def test_any_other_bot_hears_nothing_of_a_silent_leaving(
    tg, api, group, dad, is_admin, allowed
):
    await api.ok("getUpdates", allowed_updates=allowed)
    if is_admin:
        group.promote_bot()
    before = list(tg.updates), group.messages

    dad.leave(group, silent=True)

    assert (tg.updates, group.messages) == before
    assert await status(api, group, dad.id) == "left"


async def test_a_silent_ban_is_one_update_and_keeps_the_person_out(tg, api, group, dad):
    await api.ok("getUpdates", allowed_updates=EVERYTHING)
    group.promote_bot()
    before = len(tg.updates)

    group.remove_member(dad, ban=True, silent=True)

    assert [list(update) for update in tg.updates[before:]] == [["update_id", "chat_member"]]
    assert await status(api, group, dad.id) == "kicked"
    with pytest.raises(ValueError, match="banned"):
        dad.join(group)


@pytest.mark.parametrize(
    ("loss", "after"),
    [("demote_bot", "member"), ("mute_bot", "restricted"), ("remove_bot", "kicked")],
)
async def test_a_bot_is_told_of_gaining_and_losing_its_rights(tg, api, group, dad, loss, after):
    await api.ok("getUpdates", allowed_updates=EVERYTHING)
    group.promote_bot()
    getattr(group, loss)()
    dad.leave(group)

    assert changes(tg, "my_chat_member")[1:] == [
        ("Mum", "Durak", "member", "administrator"),
        ("Mum", "Durak", "administrator", after),
    ]
    assert changes(tg) == []


async def test_an_admin_bot_is_listed_and_reads_all_even_after_an_upgrade(tg, api, mum):
    old = tg.add_group("Quiet", [mum], privacy=True)
    old.add_bot()
    old.promote_bot()
    group = old.upgrade()
    mum.say(group, "Hello")

    admins = await api.ok("getChatAdministrators", chat_id=group.id)
    assert [admin["user"]["id"] for admin in admins] == [mum.id, tg.bot_id]
    assert tg.updates[-1]["message"]["text"] == "Hello"
    assert "upgraded" in await api.refusal("getChatMember", chat_id=old.id, user_id=mum.id)


async def test_anybody_known_can_be_looked_up_while_the_bot_is_there(tg, api, group, mum, dad):
    ids = (mum.id, dad.id, tg.bot_id, tg.add_user("Stranger").id)
    found = [await status(api, group, user_id) for user_id in ids]
    assert found == ["creator", "member", "member", "left"]
    assert await status(api, mum.chat, mum.id) == "member"
    assert "not found" in await api.refusal("getChatMember", chat_id=group.id, user_id=1)

    group.remove_bot()
    assert "kicked" in await api.refusal("getChatMember", chat_id=group.id, user_id=mum.id)
