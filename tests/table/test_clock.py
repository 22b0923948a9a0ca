from durak_bot.table.clock import TurnClock


def test_a_clock_stands_until_it_is_started():
    assert TurnClock(since=10).used(500) == 0
    assert TurnClock(since=10).started(at=30).used(50) == 20


def test_a_stopped_clock_keeps_what_was_used_and_runs_on_from_there():
    stopped = TurnClock(since=0).started(0).stopped(15)

    assert stopped.used(100) == 15
    assert stopped.started(100).reaches(60) == 145


def test_late_word_of_a_start_takes_no_time_in_which_the_clock_was_seen_to_stand():
    assert TurnClock(since=0).stopped(30).started(at=5).used(40) == 10
