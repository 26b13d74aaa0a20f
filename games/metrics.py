"""Prometheus counters of live play."""

from prometheus_client import Counter, Histogram

ENTRIES = Counter("kon_log_entries", "Entries committed to game logs")
SOCKETS_OPENED = Counter("kon_sockets_opened", "Table sockets accepted")
SOCKETS_CLOSED = Counter("kon_sockets_closed", "Table sockets closed")
BOT_FAILURES = Counter("kon_bot_failures", "Bots that failed or overran their time")
MOVE_SECONDS = Histogram(
    "kon_move_seconds",
    "From a move's arrival on a socket to its commit",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
