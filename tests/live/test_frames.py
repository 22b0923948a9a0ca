from dataclasses import replace

import pytest

from durak_bot.language.words import words_for
from durak_bot.live import frames
from durak_bot.rules import Rules, apply, deal, full_deck, legal_moves
from durak_bot.screens.narration import Narrator
from durak_bot.service.timing import Timing
from durak_bot.table.clock import Pace
from durak_bot.table.offers import candidates
from durak_bot.table.seats import Seat
from durak_bot.table.view import own_view, table_view
from tests.table.tables import table_of


@pytest.mark.parametrize("pace", [Pace.NORMAL, Pace.DAY])
@pytest.mark.parametrize("is_solo", [False, True])
def test_a_state_reads_no_offer_beyond_those_always_in_sight(pace, is_solo):
    game = deal(full_deck(), 2, Rules(redeal=False))
    for _ in range(8):
        table = table_of(game, pace=pace)
        if is_solo:
            table = replace(table, seats=(table.seats[0], Seat(table.seats[1].key, level="easy")))
        public = table_view(table, Timing().limits(pace))
        narrow, full = (
            Narrator(words_for("en"), own_view(public, table, table.seats[0], among=among))
            for among in (candidates(table, frames.ALWAYS_IN_SIGHT), None)
        )
        assert frames.own_state(narrow, None) == frames.own_state(full, None)
        game = apply(game, seat := game.waiting_for[0], legal_moves(game, seat)[0])
