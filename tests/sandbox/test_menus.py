def help_as(description):
    return [{"command": "help", "description": description}]


def only_in(chat):
    return {"type": "chat", "chat_id": chat.id}


async def test_a_chats_own_menu_outranks_the_persons_language_until_it_is_deleted(
    tg, api, group, mum, dad
):
    await api.ok("setMyCommands", commands=help_as("Help"))
    await api.ok("setMyCommands", commands=help_as("Помощь"), language_code="ru")
    await api.ok("setMyCommands", commands=help_as("Довідка"), scope=only_in(dad.chat))

    assert tg.profile.menu(dad, dad.chat) == {"help": "Довідка"}
    assert tg.profile.menu(dad, group) == {"help": "Помощь"}
    assert tg.profile.menu(mum, mum.chat) == {"help": "Help"}

    await api.ok("deleteMyCommands", scope=only_in(dad.chat), language_code="ru")
    assert tg.profile.menu(dad, dad.chat) == {"help": "Довідка"}
    await api.ok("deleteMyCommands", scope=only_in(dad.chat))
    assert tg.profile.menu(dad, dad.chat) == {"help": "Помощь"}


async def test_a_chat_that_the_bot_has_never_met_can_have_no_menu(tg, api):
    scope = only_in(tg.add_user("Stranger").chat)
    assert "chat not found" in await api.refusal("setMyCommands", commands=[], scope=scope)
    assert "chat not found" in await api.refusal("deleteMyCommands", scope=scope)
