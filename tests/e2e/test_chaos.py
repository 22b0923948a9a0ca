import copy
from dataclasses import replace

import pytest

from durak_bot.sandbox import Answer
from durak_bot.store import inbox
from durak_bot.table.outcome import Outcome
from simulation import chaos
from simulation.players import hand
from simulation.sabotage import SABOTAGES

SHORT = chaos.Options(games=3, kills=3, at_once=4, seed=1, brief=True)


@pytest.mark.timeout(600)
@pytest.mark.long
async def test_no_promise_is_broken_in_a_short_chaos_run(tmp_path, sqlite_url):
    outcome = await chaos.run(SHORT, tmp_path, sqlite_url)

    assert outcome.violations() == []
    assert len(outcome.crowd.companies) >= SHORT.games
    assert len(outcome.exit_codes) == SHORT.kills
    assert outcome.failed_calls > 0
    # Here, since a run is too slow to repeat for each.
    for promise, spoil in DAMAGE:
        damaged = replace(outcome, stored=copy.deepcopy(outcome.stored))
        with pytest.MonkeyPatch.context() as patch:
            spoil(damaged, patch)
            broken = {line.partition(":")[0] for line in damaged.violations()}
        assert promise in broken, spoil.__name__


def played(outcome):
    """A tap that was answered as played, its log, and its place there."""
    tap = next(sent.tap for sent in outcome.crowd.taps if sent.is_answered_as_played)
    return next(
        (tap, log, index)
        for log in outcome.stored.logs.values()
        for index, entry in enumerate(log)
        if entry.update_id == tap.update["update_id"]
    )


def lose_a_tap(outcome, _patch):
    _, log, index = played(outcome)
    log[index] = log[index]._replace(update_id=None)


def play_a_tap_twice(outcome, _patch):
    _, log, index = played(outcome)
    log.append(log[index])


def play_a_refused_tap(outcome, patch):
    patch.setattr(played(outcome)[0], "answer", Answer("Too late"))


def lose_a_live_move(outcome, _patch):
    for log in outcome.stored.logs.values():
        log[:] = [e._replace(update_id=None) if (e.update_id or 0) < 0 else e for e in log]


def leave_an_update_waiting(outcome, _patch):
    outcome.stored.updates[1] = inbox.PENDING


def drop_the_last_move(outcome, _patch):
    outcome.stored.logs[min(outcome.stored.logs)].pop()


def close_a_table(outcome, _patch):
    table = outcome.stored.tables[min(outcome.stored.tables)]
    outcome.stored.tables[table.id] = replace(table, outcome=Outcome(closure="stopped"))


def count_a_game_twice(outcome, _patch):
    outcome.stored.tallies[0].games += 1


def leave_a_hand_behind(outcome, patch):
    message = hand(outcome.crowd.companies[0].people[0])
    patch.setattr(message, "versions", [replace(message.content, html="Your lead")])


def crash(outcome, _patch):
    outcome.exit_codes = [1]


def log_an_error(outcome, _patch):
    outcome.log += "2030-01-01 00:00:00,000 ERROR durak_bot: update=1 is set aside\n"


DAMAGE = [
    ("moves", lose_a_tap),
    ("moves", play_a_tap_twice),
    ("moves", play_a_refused_tap),
    ("live", lose_a_live_move),
    ("updates", leave_an_update_waiting),
    ("replay", drop_the_last_move),
    ("ending", close_a_table),
    ("tallies", count_a_game_twice),
    ("screens", leave_a_hand_behind),
    ("process", crash),
    ("log", log_an_error),
]


@pytest.mark.parametrize("name", SABOTAGES)
def test_each_sabotage_replaces_something_that_the_bot_has(name):
    for change in SABOTAGES[name]():
        original = getattr(change.getter(), change.attribute)
        with change:
            assert getattr(change.getter(), change.attribute) is not original
