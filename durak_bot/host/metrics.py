"""All that the bot counts, for Prometheus."""

from prometheus_client import Counter, Gauge, ProcessCollector

from durak_bot.chat.metrics import ChatMetrics


class Metrics(ChatMetrics):
    def __init__(self) -> None:
        super().__init__()
        registry = self.registry
        ProcessCollector(registry=registry)
        self.moves = Counter("durak_moves", "Moves saved", registry=registry)
        self.sockets = Gauge("durak_live_sockets", "Sockets of the live table", registry=registry)
        self.open_tables = Gauge("durak_open_tables", "Open tables", ["status"], registry=registry)
