import pytest

from durak_bot.chat import features, registry
from durak_bot.chat.content import button
from durak_bot.chat.features import (
    common,
    erasure,
    fair_deal,
    games,
    hand_keys,
    questions,
    settings,
)
from durak_bot.chat.incoming import Incoming, Query, Said, Tap
from durak_bot.rules import parse_card, parse_move
from durak_bot.table import requests

features.declare_all()

# Buttons like these are in people's chats.
RELEASED = {
    "m:1:2:3:beat 8H 10S": requests.Play(1, 2, 3, parse_move("beat 8H 10S")),
    "c:1:2:10S": requests.PickUp(1, 2, parse_card("10S")),
    "cancel:1": hand_keys.cancel_choice(1),
    "w:1:2:6D": requests.Explain(1, 2, parse_card("6D")),
    "back:1": requests.ComeBack(1),
    "picture:1:0": hand_keys.show_picture(1, False),
    "record:1": fair_deal.send_record(1),
    "rematch:1": requests.Rematch(1),
    "new": requests.OpenTable(),
    "join:1": requests.Join(1),
    "leave:1": requests.Leave(1),
    "computer:1": requests.AddComputer(1),
    "level:1:2:hard": requests.SetLevel(1, key=2, level="hard"),
    "unseat:1:2": requests.RemoveComputer(1, key=2),
    "swap:1:2:3": requests.SwapSeats(1, key=2, above_key=3),
    "page:1:order": settings.turn_page(1, "order"),
    "rule:0:deck_size:52": requests.SetRule(0, name="deck_size", value="52"),
    "deal:1:1": requests.DealCards(1, without_unconfirmed=True),
    "menu:1": questions.open_menu(1),
    "pick:1:leave": games.use_tool(1, "leave"),
    "kick:1:2": requests.Kick(1, key=2),
    "stop:1": requests.Stop(1),
    "keep:1": requests.KeepPlaying(1),
    "language:uk": settings.set_language("uk"),
    "prefer:auto_pass:1": settings.prefer("auto_pass", True),
    "forget": erasure.forget(),
    "dismiss": common.dismiss(),
}


@pytest.mark.parametrize("data", RELEASED)
def test_a_released_button_keeps_its_data_and_its_meaning(data):
    kind, arguments = registry.parse(data)

    assert button("", RELEASED[data]).data == data
    assert kind.request is None or arguments == [RELEASED[data]]


@pytest.mark.parametrize(
    "data",
    ["", "join", "join:1:2", "join:-1", "join:١", "deal:1:2", "page:1:x", "c:1:1:ZZ", "new:"],
)
def test_other_data_is_refused(data):
    with pytest.raises(ValueError):
        registry.parse(data)


def test_two_buttons_cannot_share_a_verb():
    async def handler(_ctx: object) -> None: ...

    with pytest.raises(ValueError, match="two buttons"):
        registry.on_tap("dismiss")(handler)


def test_each_kind_of_update_has_a_handler():
    assert set(registry.EVENTS) == set(Incoming.__subclasses__()) - {Said, Tap, Query}
