from durak_bot.chat.presentation import ChosenCard, Presentation
from durak_bot.chat.sending.plan import NUDGES_PER_GAME, Role, places
from durak_bot.rules import parse_card
from durak_bot.table.ending import end
from tests.rules.book import play, position
from tests.table.tables import lobby_of, table_of

LED = play(position("6H 6D KC", "7S 9H 8C"), "0 attack 6H 6D")


def planned(table, presentation=None):
    return [(p.role, p.chat_id) for p in places(table, presentation or Presentation()).values()]


def test_a_group_gets_the_lobby_then_the_board_and_the_player_to_move_is_served_first():
    assert planned(lobby_of(["Mum", "Dad"])) == [(Role.LOBBY, -1)]
    assert planned(table_of(LED)) == [(Role.HAND, 2), (Role.HAND, 1), (Role.BOARD, -1)]


def test_without_a_group_each_person_has_the_lobby_and_then_a_hand_of_their_own():
    lobby, game = lobby_of(["Mum", "Dad", None], venue=None), table_of(LED, venue=None)

    assert planned(lobby) == [(Role.LOBBY, 1), (Role.LOBBY, 2)]
    assert planned(game) == [(Role.HAND, 2), (Role.HAND, 1)]
    assert places(lobby, Presentation()).keys() == places(game, Presentation()).keys()


def test_only_a_finished_game_has_a_result():
    assert (Role.RESULT, -1) in planned(end(table_of(LED)))
    assert (Role.RESULT, -1) not in planned(end(table_of(LED), "stopped"))


def test_a_slow_player_is_nudged_only_the_first_few_times():
    def is_nudged(slow_turns):
        table = table_of(LED).with_player(1, is_slow=True, slow_turns=slow_turns)
        return (Role.NUDGE, -1) in planned(table)

    assert is_nudged(NUDGES_PER_GAME) and not is_nudged(NUDGES_PER_GAME + 1)


def test_a_half_made_choice_outlasts_a_throw_in_but_not_its_makers_next_card():
    start = play(position("6H 6D 6C", "7S 9H 8C"), "0 attack 6H 6D")
    table = table_of(start)
    seat = table.seats[1]
    shown = Presentation().choosing(seat, ChosenCard.at(table, seat, "7S"))

    assert shown.chosen_card(table_of(play(start, "0 attack 6C")), seat) == parse_card("7S")
    assert shown.chosen_card(table_of(play(start, "1 beat 6H 9H")), seat) is None
