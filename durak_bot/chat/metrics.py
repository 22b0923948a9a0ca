"""What the chat counts, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram


class ChatMetrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.updates = Counter(
            "durak_updates", "Updates, by what became of them", ["outcome"], registry=registry
        )
        self.api_calls = Counter(
            "durak_api_calls", "Calls to the Bot API", ["method", "status"], registry=registry
        )
        self.send_delay = Histogram(
            "durak_send_delay_seconds",
            "Time from a change to the message that shows it",
            ["kind"],
            buckets=(0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60),
            registry=registry,
        )
        self.unsent = Gauge("durak_unsent", "Messages waiting to be sent", registry=registry)
        self.sending = Gauge("durak_sending", "1 on the worker that sends", registry=registry)
