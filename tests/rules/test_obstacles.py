import pytest

from durak_bot.rules import Obstacle, parse_card, why_unplayable
from tests.rules.book import play, position

FOUR = ("8H 8D 9C", "10H 7D 6C JC", "8C QD", "8S KD")
LED = play(position(*FOUR), "0 attack 8H")
TWO_LED = play(position(*FOUR), "0 attack 8H 8D")
SHORT_NEIGHBOUR = play(position("8H 9C", "8D 7C", "QD", transfer=True), "0 attack 8H")
LAST_CARD = play(position("8H 8D", "10H", "QD"), "0 attack 8H")


@pytest.mark.parametrize(
    ("game", "seat", "card", "obstacle"),
    [
        (LED, 1, "10H", None),
        (LED, 0, "8D", None),
        (LED, 0, "AS", Obstacle.NOT_IN_HAND),
        (position(*FOUR), 1, "10H", Obstacle.NOTHING_TO_BEAT),
        (position(*FOUR), 2, "8C", Obstacle.NOT_YOUR_TURN),
        (LED, 1, "7D", Obstacle.DOES_NOT_BEAT),
        (TWO_LED, 1, "7D", Obstacle.BEATS_NONE),
        (play(LED, "1 take"), 1, "10H", Obstacle.ALREADY_TAKING),
        (SHORT_NEIGHBOUR, 1, "8D", Obstacle.TRANSFER_TARGET_SHORT),
        (LED, 2, "QD", Obstacle.RANK_NOT_ON_TABLE),
        (LED, 2, "8C", Obstacle.NOT_YOUR_TURN),
        (play(LED, "1 take", "0 pass"), 0, "8D", Obstacle.ALREADY_PASSED),
        (play(position(*FOUR, throwers="nobody"), "0 attack 8H"), 0, "8D", Obstacle.NO_THROW_INS),
        (LAST_CARD, 0, "8D", Obstacle.CAP_REACHED),
        (play(position(*FOUR, teams=True), "0 attack 8H"), 3, "8S", Obstacle.PARTNER_DEFENDS),
        (
            play(position(*FOUR, throwers="neighbours"), "0 attack 8H"),
            3,
            "8S",
            Obstacle.NEIGHBOURS_ONLY,
        ),
    ],
)
def test_a_card_that_cannot_be_played_has_one_obstacle(game, seat, card, obstacle):
    assert why_unplayable(game, seat, parse_card(card)) == obstacle
