import pytest

from durak_bot.rules import Reason, legal_moves
from tests.rules.book import play, position, refusal

START = position("7H 7D 7C 9H KD", "7S 8H 9D 6C", "8D 9C", transfer=True)
LED = play(START, "0 attack 7H")
BEATEN = play(LED, "1 beat 7H 8H")
TAKING = play(LED, "1 take")
MAY_SHOW = play(position("7H 7C 9H KD", "7S 7D 8S", transfer=True, show_trump=True), "0 attack 7H")

REFUSALS = [
    (Reason.GAME_OVER, play(position("7H", "8H"), "0 attack 7H", "1 beat 7H 8H"), "0 pass"),
    (Reason.NO_SUCH_SEAT, START, "3 pass"),
    (Reason.NO_SUCH_SEAT, START, "-1 attack 8D"),
    (Reason.NOT_IN_HAND, START, "0 attack AH"),
    (Reason.NOT_IN_HAND, START, "0 attack 7H 7H"),
    (Reason.NOT_IN_HAND, LED, "1 beat 7H AH"),
    (Reason.NOT_YOUR_TURN, START, "2 attack 8D"),
    (Reason.NOT_YOUR_TURN, LED, "1 attack 7S"),
    (Reason.NOT_YOUR_TURN, BEATEN, "2 attack 8D"),
    (Reason.NOT_YOUR_TURN, BEATEN, "2 pass"),
    (Reason.NOT_DEFENDER, LED, "0 beat 7H 9H"),
    (Reason.NOT_DEFENDER, LED, "2 take"),
    (Reason.MIXED_RANKS, START, "0 attack 7H 9H"),
    (Reason.MIXED_RANKS, LED, "1 transfer 7S 8H"),
    (Reason.RANK_NOT_ON_TABLE, LED, "0 attack KD"),
    (Reason.RANK_NOT_ON_TABLE, LED, "1 transfer 8H"),
    (Reason.OVER_CAP, position("7H 7D", "8H"), "0 attack 7H 7D"),
    (Reason.ALREADY_TAKING, TAKING, "1 beat 7H 8H"),
    (Reason.ALREADY_TAKING, TAKING, "1 transfer 7S"),
    (Reason.ALREADY_TAKING, TAKING, "1 take"),
    (Reason.NOTHING_TO_BEAT, START, "1 take"),
    (Reason.NOTHING_TO_BEAT, BEATEN, "1 take"),
    (Reason.NOTHING_TO_BEAT, LED, "1 beat 7D 9D"),
    (Reason.DOES_NOT_BEAT, LED, "1 beat 7H 9D"),
    (Reason.TRANSFER_OFF, play(position("7H 8D 9D", "7S"), "0 attack 7H"), "1 transfer 7S"),
    (Reason.TRANSFER_TOO_LATE, play(BEATEN, "0 attack 7D"), "1 transfer 7S"),
    (Reason.TRANSFER_TARGET_SHORT, play(LED, "0 attack 7D"), "1 transfer 7S"),
    (Reason.CANNOT_PASS_YET, START, "0 pass"),
    (Reason.CANNOT_PASS_YET, LED, "0 pass"),
    (Reason.SHOW_OFF, LED, "1 show 7S"),
    (Reason.NOT_IN_HAND, MAY_SHOW, "1 show AS"),
    (Reason.NOT_A_TRUMP, MAY_SHOW, "1 show 7D"),
    (Reason.RANK_NOT_ON_TABLE, MAY_SHOW, "1 show 8S"),
    (Reason.TRANSFER_TOO_LATE, play(MAY_SHOW, "1 beat 7H 8S", "0 attack 7C"), "1 show 7S"),
    (Reason.ALREADY_SHOWN, play(MAY_SHOW, "1 show 7S", "0 transfer 7C"), "1 show 7S"),
]


@pytest.mark.parametrize(("reason", "game", "move"), REFUSALS)
def test_a_refusal_gives_its_reason(reason, game, move):
    assert refusal(game, move) == reason


def test_every_reason_has_a_position():
    assert {reason for reason, _, _ in REFUSALS} == set(Reason)


def test_the_legal_moves_of_each_seat_after_a_lead():
    assert [[str(move) for move in legal_moves(LED, seat)] for seat in range(3)] == [
        ["attack 7D", "attack 7C", "attack 7D 7C"],
        ["beat 7H 7S", "beat 7H 8H", "transfer 7S", "take"],
        [],
    ]
