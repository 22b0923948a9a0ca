"""Telling the host that work is queuing up, in the log and the metrics."""

import asyncio
import logging
from collections.abc import Callable, Mapping

from prometheus_client import CollectorRegistry, Gauge

log = logging.getLogger(__name__)

CROWDED_FROM = 200
LOOK_SECONDS, QUIET_SECONDS = 1.0, 60.0


async def watch(queues: Mapping[str, Callable[[], int]], registry: CollectorRegistry) -> None:
    """Each queue is named by what waits in it."""
    gauge = Gauge("durak_waiting", "Work that waits for its turn", ["for"], registry=registry)
    for name, length in queues.items():
        gauge.labels(name).set_function(length)
    while True:
        long = [f"{n} {name}" for name, length in queues.items() if (n := length()) >= CROWDED_FROM]
        if long:
            log.warning("The bot is behind, and answers come late. Waiting: %s", ", ".join(long))
        await asyncio.sleep(QUIET_SECONDS if long else LOOK_SECONDS)
