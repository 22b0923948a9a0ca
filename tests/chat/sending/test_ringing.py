from dataclasses import replace

import pytest

from durak_bot.chat.sending.ringing import LOOKING_SECONDS, Prompt, Ringer
from durak_bot.chat.tuning import Tuning
from durak_bot.table.seats import Seat

LONGEST = Tuning().ring_after
PROMPT = Prompt(Seat(0, acted_at=100), began=5, id=5, allowed=60)


@pytest.mark.parametrize(("allowed", "wait"), [(60, 7), (None, 7), (10, 2.5)])
def test_an_edit_rings_after_seven_seconds_or_a_quarter_of_a_short_clock(allowed, wait):
    ringer, prompt = Ringer(), replace(PROMPT, allowed=allowed)
    ringer.went_quietly(prompt, at=101)
    ringer.went_quietly(prompt, at=102)  # a later edit does not put the ring off

    assert ringer.seconds_until_ring(prompt, LONGEST, now=102) == wait - 1


def test_whoever_has_not_tapped_for_a_while_is_rung_at_once():
    assert Ringer().seconds_until_ring(PROMPT, LONGEST, now=101 + LOOKING_SECONDS) == 0


def test_only_a_tap_after_the_edit_of_this_prompt_answers_it():
    ringer, tapped = Ringer(), replace(PROMPT, seat=Seat(0, acted_at=102))
    ringer.went_quietly(PROMPT, at=101)

    assert [ringer.is_answered(c) for c in (PROMPT, tapped, replace(tapped, began=6))] == [0, 1, 0]
