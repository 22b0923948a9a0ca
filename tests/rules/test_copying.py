import dataclasses

import pytest

from durak_bot.rules import Rules, deal, full_deck
from durak_bot.rules.copying import replace

GAME = deal(full_deck(), 2, Rules(redeal=False))


def test_a_changed_copy_is_that_of_the_standard_library():
    assert replace(GAME, bout=7, taking=True) == dataclasses.replace(GAME, bout=7, taking=True)
    assert (GAME.bout, GAME.taking) == (1, False)


def test_an_unknown_field_and_a_class_that_checks_its_fields_are_refused():
    with pytest.raises(AttributeError, match="bouts"):
        replace(GAME, bouts=7)
    with pytest.raises(TypeError, match="Rules checks its fields"):
        replace(Rules(), deck_size=7)
