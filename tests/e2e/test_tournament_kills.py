from dataclasses import replace

import pytest

from simulation import tournament

SHORT = tournament.Options(people=6, rounds=2, deck=24, kills=2)


def broken(outcome, **damage):
    return {line.partition(":")[0] for line in replace(outcome, **damage).violations()}


@pytest.mark.timeout(600)
@pytest.mark.long
async def test_killed_at_random_it_deals_each_round_once_and_rates_each_game_once(
    tmp_path, database_url
):
    options = replace(SHORT, workers=2 if database_url.startswith("postgres") else 1)

    outcome = await tournament.run(options, tmp_path, database_url)

    assert outcome.violations() == [] and len(outcome.exit_codes) == SHORT.kills
    # Here, since a run is too slow to repeat for each.
    dealt_twice = [*outcome.tables, outcome.tables[0]]
    assert broken(outcome, tables=dealt_twice) == {"rounds", "points", "ratings"}
    rated_twice = {
        person_id: replace(career, history=(*career.history, 1500))
        for person_id, career in outcome.careers.items()
    }
    assert broken(outcome, careers=rated_twice) == {"ratings"}
