import pytest
from durak_bot.chat.handlers.routes import HAND_HANDLERS, HANDLERS

from durak_bot.chat import buttons
from durak_bot.chat.incoming import Incoming, Said, Tap
from durak_bot.rules import parse_card, parse_move

# Buttons like these are in people's chats.
RELEASED = {
    "m:1:2:3:beat 8H 10S": buttons.Play(1, 2, 3, parse_move("beat 8H 10S")),
    "c:1:2:10S": buttons.Choose(1, 2, parse_card("10S")),
    "cancel:1": buttons.CancelChoice(1),
    "w:1:2:6D": buttons.Explain(1, 2, parse_card("6D")),
    "inert:1": buttons.Placeholder(1),
    "back:1": buttons.ComeBack(1),
    "picture:1:0": buttons.ShowPicture(1, is_on=False),
    "record:1": buttons.SendRecord(1),
    "rematch:1": buttons.Rematch(1),
    "new": buttons.NewTable(),
    "join:1": buttons.Join(1),
    "leave:1": buttons.LeaveLobby(1),
    "computer:1": buttons.AddComputer(1),
    "level:1:2:hard": buttons.SetLevel(1, key=2, level="hard"),
    "unseat:1:2": buttons.RemoveComputer(1, key=2),
    "swap:1:2:3": buttons.SwapSeats(1, key=2, above_key=3),
    "page:1:order": buttons.TurnPage(1, "order"),
    "rule:0:deck_size:52": buttons.SetRule(0, name="deck_size", value="52"),
    "deal:1:1": buttons.Deal(1, without_unconfirmed=True),
    "menu:1": buttons.OpenMenu(1),
    "pick:1:leave": buttons.UseTool(1, "leave"),
    "kick:1:2": buttons.Kick(1, key=2),
    "stop:1": buttons.Stop(1),
    "keep:1": buttons.KeepPlaying(1),
    "language:uk": buttons.SetLanguage("uk"),
    "prefer:auto_pass:1": buttons.Prefer("auto_pass", is_on=True),
    "forget": buttons.Forget(),
    "dismiss": buttons.Dismiss(),
}


@pytest.mark.parametrize("data", RELEASED)
def test_a_released_button_keeps_its_data_and_its_meaning(data):
    assert (buttons.parse(data), str(RELEASED[data])) == (RELEASED[data], data)


@pytest.mark.parametrize(
    "data",
    ["", "join", "join:1:2", "join:-1", "join:١", "deal:1:2", "page:1:x", "c:1:1:ZZ", "new:"],
)
def test_other_data_is_refused(data):
    with pytest.raises(ValueError):
        buttons.parse(data)


def test_each_button_has_a_verb_of_its_own_and_each_button_and_update_a_handler():
    kinds = buttons.ButtonData.__subclasses__()
    assert len(buttons.kinds()) == len(kinds)
    assert {*HAND_HANDLERS, *HANDLERS} == {*kinds, *Incoming.__subclasses__()} - {Said, Tap}
