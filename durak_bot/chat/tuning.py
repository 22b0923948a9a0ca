"""The chat's waits and rates that are not settings. Each part reads them when it needs them."""

from collections.abc import Callable
from dataclasses import dataclass

from . import failures


@dataclass(slots=True)
class Tuning:
    """Times are in seconds."""

    start_patience: float = 60.0  # with a failure that may pass
    ids_a_second: int = 100  # far more than tables are opened; with 0, ids count from 1

    # Calls
    call_timeout: float = 20.0  # the server holds a call through a flood wait of up to 8
    pause_after: Callable[..., float] = failures.pause_after
    admins_timeout: float = 3.0
    admins_retry: float = 10.0

    # Intake
    quiet_fetch: float = 10
    poll_slack: float = 5
    backlog_check: float = 0.2
    # Intake reports far more often, so a longer silence means that the process was not running.
    longest_silence: float = 30.0
    # After this long an update is taken to have been left by a worker that died.
    orphan_age: float = 2.0
    taps_per_second: float = 10
    tap_burst: int = 40
    commands_per_second: float = 1
    command_burst: int = 20
    store_patience: float = 3.0  # before whoever waits for the database is told

    # Sending
    # Retries come often at first, so that play resumes soon after a short outage.
    short_outage: float = 300.0
    reply_lifetime: float = 15 * 60.0
    ring_after: float = 7.0  # a call that came as an edit and got no tap
    board_moves_every: float = 30.0  # at most, to come down from under other messages
    idle_hand_every: int = 4  # in a chat's sends
    election_check: float = 1.0

    # Health
    stuck_after: float = 60.0
